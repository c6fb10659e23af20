use super::point::Descending;
use super::{Die, Ending, Illegal, Point, Position, Roll, RuleSet, Step, Steps};

/// A roll being played one step at a time. It only takes steps that can be finished as a legal play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    start: Position,
    position: Position,
    roll: Roll,
    steps: Steps,
    /// How many steps the high and the low die have left. A double keeps all four in the first.
    left: [u8; 2],
}

impl Turn {
    /// A turn with no step played yet.
    pub fn new(position: Position, roll: Roll) -> Turn {
        let left = if roll.is_double() { [4, 0] } else { [1, 1] };
        Turn { start: position, position, roll, steps: Steps::NONE, left }
    }

    /// The turn after these steps, one for each die, in the order played.
    pub(crate) fn replayed(position: Position, roll: Roll, steps: Steps) -> Result<Turn, Illegal> {
        steps.iter().try_fold(Turn::new(position, roll), |turn, &step| turn.with(step))
    }

    /// The position before the first step.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position after the steps so far, with the mover still first.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The dice.
    pub fn roll(&self) -> Roll {
        self.roll
    }

    /// The steps so far.
    pub fn steps(&self) -> Steps {
        self.steps
    }

    /// The dice not yet used, highest first. A double counts four times.
    pub fn dice_left(&self) -> impl DoubleEndedIterator<Item = Die> + use<> {
        let times = |die: Die, left: u8| std::iter::repeat_n(die, usize::from(left));
        times(self.roll.high(), self.left[0]).chain(times(self.roll.low(), self.left[1]))
    }

    /// Whether nothing more can be played.
    pub fn is_complete(&self) -> bool {
        self.candidates().next().is_none()
    }

    /// Every step that may come next, from the highest point down and the longer first.
    pub fn next_steps(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = self.candidates().filter(|&step| self.with(step).is_ok()).collect();
        steps.sort_by_key(|step| (std::cmp::Reverse(step.from), step.to));
        steps.dedup();
        steps
    }

    /// Plays one die.
    ///
    /// # Errors
    /// The rule that the step breaks. The turn is then unchanged.
    pub fn play(&mut self, step: Step) -> Result<(), Illegal> {
        *self = self.with(step)?;
        Ok(())
    }

    /// Plays hops such as `13/5`, each of which takes one die or several. They are tried in the order given and then
    /// in any other, with as few dice as will do.
    ///
    /// # Errors
    /// Why a hop fails once as many of the others as possible are played. The turn is then unchanged.
    pub fn play_hops(&mut self, hops: &[Step]) -> Result<(), Illegal> {
        if hops.len() > 4 {
            return Err(Illegal::NoDieLeft);
        }
        *self = self.after_hops(hops, false).ok_or_else(|| self.fault_among(hops))?;
        Ok(())
    }

    /// The whole play that the hops stand for, if any. Here `6/off` takes both dice of 6-1 where one would not end the turn.
    pub(crate) fn completed_by(&self, hops: Steps) -> Option<Turn> {
        self.after_hops(&hops, true)
    }

    /// The turn after as many of the hops as can be played, and the hops left over. Earlier hops are preferred, and
    /// then fewer dice.
    pub(crate) fn furthest(&self, hops: &[Step]) -> (Turn, Vec<Step>) {
        let mut best = (*self, hops.to_vec());
        for first in 0..hops.len() {
            let rest = [&hops[..first], &hops[first + 1..]].concat();
            let ends = self.routes(hops[first]).into_iter().map(|next| next.furthest(&rest));
            let end = ends.min_by_key(|(turn, left)| (left.len(), turn.steps().len()));
            best = end.filter(|(_, left)| left.len() < best.1.len()).unwrap_or(best);
        }
        best
    }

    /// The turn as it was one step ago, if a step has been played.
    #[must_use]
    pub fn undone(&self) -> Option<Turn> {
        let (_, earlier) = self.steps.split_last()?;
        Turn::replayed(self.start, self.roll, Steps::from_slice(earlier)?).ok()
    }

    /// If this turn has pinned the mother, a way to finish it that keeps the pin and wins.
    pub(crate) fn winning_finish(&self, rules: RuleSet) -> Option<Turn> {
        if self.start.other.is_pinned(Point::START) || !self.position.other.is_pinned(Point::START) {
            return None;
        }
        if self.is_complete() {
            return (self.position.ending(rules) == Some(Ending::Mother)).then_some(*self);
        }
        self.next_steps().into_iter().find_map(|step| self.with(step).ok()?.winning_finish(rules))
    }

    /// The steps that some unused die allows, whether or not the rest of the roll could follow.
    fn candidates(&self) -> impl Iterator<Item = Step> + use<> {
        let (position, open) = (self.position, self.position.open());
        let dice = [(self.roll.high(), self.left[0]), (self.roll.low(), self.left[1])];
        dice.into_iter()
            .filter(|&(_, left)| left > 0)
            .flat_map(move |(die, _)| Descending(position.sources(open, die)).map(move |from| Step::by(from, die)))
    }

    fn with(&self, step: Step) -> Result<Turn, Illegal> {
        let next = self.with_unchecked_rest(step)?;
        // A double's steps never get in each other's way, and a second step has nothing after it.
        if self.roll.is_double() || !self.steps.is_empty() || next.position.mover.held == 0 || !next.is_complete() {
            return Ok(next);
        }
        let mut others = self.candidates().filter_map(|other| self.with_unchecked_rest(other).ok());
        if others.any(|other| !other.is_complete()) {
            Err(Illegal::WastesDie(step))
        } else if next.left[0] > 0 && self.position.sources(self.position.open(), self.roll.high()) != 0 {
            Err(Illegal::HigherDieFirst(self.roll.high()))
        } else {
            Ok(next)
        }
    }

    fn with_unchecked_rest(&self, step: Step) -> Result<Turn, Illegal> {
        if self.left == [0, 0] {
            return Err(Illegal::NoDieLeft);
        }
        self.position.check_ends(step)?;
        let open = self.position.open();
        let fits = |&die: &Die| Step::by(step.from, die) == step;
        // Where both dice would bear this checker off, every other checker is as low, so the choice changes nothing.
        let playable = |&die: &Die| self.position.sources(open, die) & step.from.bit() != 0;
        let Some(die) = self.dice_left().rev().filter(fits).find(playable) else {
            return Err(match self.position.mover.points().next() {
                Some(highest) if self.dice_left().any(|die| fits(&die)) => Illegal::HigherChecker(highest),
                _ => Illegal::WrongDistance(step),
            });
        };
        let mut next = Turn { position: self.position.after(step), steps: self.steps.with(step), ..*self };
        next.left[usize::from(die != self.roll.high())] -= 1;
        Ok(next)
    }

    fn after_hops(&self, hops: &[Step], whole_play: bool) -> Option<Turn> {
        if hops.is_empty() {
            return (!whole_play || self.is_complete()).then_some(*self);
        }
        let starting_with = |first: usize| {
            let rest = [&hops[..first], &hops[first + 1..]].concat();
            self.routes(hops[first]).into_iter().filter_map(move |turn| turn.after_hops(&rest, whole_play))
        };
        (0..hops.len()).flat_map(starting_with).min_by_key(|turn| turn.steps().len())
    }

    /// Every way to take one checker along the hop.
    fn routes(&self, hop: Step) -> Vec<Turn> {
        let mut routes = Vec::new();
        for step in self.candidates().filter(|step| step.from == hop.from && step.to >= hop.to) {
            match (self.with(step), step.to) {
                (Ok(next), to) if to == hop.to => routes.push(next),
                (Ok(next), Some(from)) => routes.extend(next.routes(Step { from, to: hop.to })),
                _ => {}
            }
        }
        routes
    }

    fn fault_among(&self, hops: &[Step]) -> Illegal {
        let (reached, left) = self.furthest(hops);
        left.first().map_or(Illegal::NoDieLeft, |&hop| reached.fault(hop))
    }

    fn fault(&self, hop: Step) -> Illegal {
        let distance = hop.from.number().saturating_sub(hop.to.map_or(0, |to| to.number()));
        let mut sums = self.dice_left().scan(0, |sum, die| {
            *sum += die.pips();
            Some(*sum)
        });
        match self.with(hop) {
            Err(Illegal::WrongDistance(_)) if sums.any(|sum| sum == distance) => Illegal::NoWayThrough(hop),
            Err(fault) => fault,
            Ok(_) => Illegal::NoDieLeft,
        }
    }
}
