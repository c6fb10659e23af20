/// The idea that a [`Reason`](super::Reason) is about, which says what its point, figures and rolls mean. Its text
/// form is its name in kebab case, such as `keeps-pin`.
///
/// "It" is the better play. Rolls are counted out of 36. What is counted of the player's own next roll takes the board
/// as it stands, before the opponent's reply.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// It wins the game at once.
    Wins,
    /// It makes a new pin on the point.
    Pins,
    /// It keeps the pin on the point.
    KeepsPin,
    /// It gives up the pin on the point while no roll can pin in return, where the worse play buries a checker to hold on.
    GivesUpPin,
    /// It brings builders to bear on the lone checker on the point. The figures are the rolls that would pin it.
    Builders,
    /// It leaves fewer rolls that pin the mother, which the figures count.
    GuardsMother,
    /// It leaves fewer rolls that pin, which the figures count.
    FewerShots,
    /// It leaves fewer of the player's next rolls that would force a lone checker into reach of one die. The figures
    /// count them, and the rolls are those that do so only after the worse play.
    AwkwardRolls,
    /// It closes the point, which an opposing checker has yet to pass.
    Closes,
    /// It has the longer wall of closed points, which the figures measure. The rolls cannot move the opposing checker
    /// on the point.
    Wall,
    /// It blocks more of the six numbers for the opposing checker on the point, which the figures count.
    Blocks,
    /// It leaves fewer checkers stacked on the point, which the figures count.
    Unstacks,
    /// It has spare checkers on more points, which the figures count.
    Spares,
    /// The worse play takes a checker deep into the last quarter, to the point, and it takes none so far.
    Buries,
    /// It leaves more pips to play before the pin on the point, or the mother's guard on 24, must be given up. The
    /// figures count them, leaving out checkers that have four of their six numbers blocked.
    Timing,
    /// It leaves numbers that cannot be played, and so cost no time. The rolls are their doubles.
    KillsNumbers,
    /// After the worse play the rolls would force the player off the pin on the point. The figures count all such rolls.
    ForcedOffPin,
    /// After it the rolls force the opponent off a pin. The figures count all such rolls.
    Squeezes,
    /// It leaves more rolls that bear off a first checker and so save the gammon, which the figures count.
    SavesGammon,
    /// It leaves fewer quarters to cross before bearing off, which the figures count.
    Crossings,
    /// It leaves fewer pips to play before bearing off, which the figures count.
    WastesLess,
    /// It bears off more checkers, which the figures count.
    BearsOff,
    /// It leaves no gap on the point. The figures are the rolls needed to bear off, on average.
    FillsGap,
    /// It needs fewer rolls to bear off, on average, which the figures give.
    FewerRolls,
    /// The search finds the difference in the opponent's replies to the rolls. The figures are the player's expected
    /// points after them.
    Replies,
    /// The search finds the difference in the player's own next rolls, whatever the reply. The figures are the same.
    NextRoll,
}
