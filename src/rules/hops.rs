//! Moves as people write them: one checker's journey may take several dice, and the order may be any.

use super::{Illegal, Step, Turn};

impl Turn {
    /// Plays hops such as `13/5`, each of which takes one die or several. They are tried in the order given and then
    /// in any other, with as few dice as will do.
    ///
    /// # Errors
    /// Why the first hop that fails does so, in the order given. The turn is then unchanged.
    pub fn play_hops(&mut self, hops: &[Step]) -> Result<(), Illegal> {
        if hops.len() > 4 {
            return Err(Illegal::NoDieLeft);
        }
        *self = self.after_hops(hops).ok_or_else(|| self.first_fault(hops))?;
        Ok(())
    }

    fn after_hops(&self, hops: &[Step]) -> Option<Turn> {
        if hops.is_empty() {
            return Some(*self);
        }
        let starting_with = |first: usize| {
            let rest = [&hops[..first], &hops[first + 1..]].concat();
            self.routes(hops[first]).into_iter().filter_map(move |turn| turn.after_hops(&rest))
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

    fn first_fault(&self, hops: &[Step]) -> Illegal {
        let mut turn = *self;
        for &hop in hops {
            match turn.routes(hop).into_iter().min_by_key(|next| next.steps().len()) {
                Some(next) => turn = next,
                None => return turn.fault(hop),
            }
        }
        Illegal::NoDieLeft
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
