use strum::VariantArray;

use super::review::{GameReview, Mistake};
use crate::computer::ReasonKind;
use crate::rules::Color;

/// A family of mistakes, by the reasons for the plays that were missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Habit {
    Shots,
    Pins,
    Points,
    Stacks,
    Timing,
    Race,
}

impl Habit {
    /// It takes so many reviewed games to tell.
    pub const GAMES: usize = 10;

    pub(super) fn of(kind: ReasonKind) -> Option<Habit> {
        use ReasonKind::*;
        Some(match kind {
            GuardsMother | FewerShots | AwkwardRolls => Habit::Shots,
            Wins | Pins | KeepsPin | GivesUpPin | Builders => Habit::Pins,
            Closes | Wall | Blocks => Habit::Points,
            Unstacks | Spares => Habit::Stacks,
            Buries | Timing | KillsNumbers | ForcedOffPin | Squeezes => Habit::Timing,
            SavesGammon | Crossings | WastesLess | BearsOff | FillsGap | FewerRolls => Habit::Race,
            Replies | NextRoll => return None,
        })
    }

    /// With the points that it cost a game, counting the costliest few of each.
    /// Each review comes with the player's colour in it.
    pub fn costliest(reviews: &[(GameReview, Color)]) -> Option<(Habit, f32)> {
        let mistakes = reviews.iter().flat_map(|(review, color)| &review.mistakes[*color]);
        let with_habit = |mistake: &Mistake| Some((Habit::of(mistake.reason()?.kind)?, mistake.cost));
        let found: Vec<(Habit, f32)> = mistakes.filter_map(with_habit).collect();
        let cost = |habit| found.iter().filter(|it| it.0 == habit).map(|it| it.1).sum::<f32>() / reviews.len() as f32;
        let costs = Habit::VARIANTS.iter().map(|&habit| (habit, cost(habit)));
        costs.filter(|&(_, cost)| cost > 0.0).max_by(|one, two| one.1.total_cmp(&two.1))
    }
}
