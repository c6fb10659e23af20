//! How many pages may be open, so that no player and no crowd of spectators takes the room of the rest.

use std::collections::HashMap;
use std::sync::Mutex;

use super::visitor::Visitor;
use crate::platform::Address;
use crate::session::SessionId;
use crate::sync::locked;

const PAGES_A_PLAYER: usize = 16;
const SPECTATORS_A_GAME: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Player(Address),
    Game(SessionId),
    Spectators,
}

#[derive(Default)]
pub struct Capacity(Mutex<HashMap<Group, usize>>);

/// It counts until it is dropped.
pub struct Admission<'a> {
    capacity: &'a Capacity,
    groups: Vec<Group>,
}

impl Capacity {
    /// `sockets` is how many the server can hold in all. Spectators get half.
    pub fn admit(&self, visitor: &Visitor, sockets: usize) -> Option<Admission<'_>> {
        let limits = match visitor {
            Visitor::Player { player, .. } => vec![(Group::Player(player.address), PAGES_A_PLAYER)],
            Visitor::Spectator(game) => vec![(Group::Game(*game), SPECTATORS_A_GAME), (Group::Spectators, sockets / 2)],
        };
        let mut counts = locked(&self.0);
        if limits.iter().any(|(group, limit)| counts.get(group).unwrap_or(&0) >= limit) {
            return None;
        }
        let groups: Vec<Group> = limits.into_iter().map(|(group, _)| group).collect();
        groups.iter().for_each(|&group| *counts.entry(group).or_default() += 1);
        Some(Admission { capacity: self, groups })
    }
}

impl Drop for Admission<'_> {
    fn drop(&mut self) {
        let mut counts = locked(&self.capacity.0);
        for &group in &self.groups {
            if let Some(count @ 2..) = counts.remove(&group) {
                counts.insert(group, count - 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Platform;
    use crate::session::{PlayerId, Time};
    use crate::store::Player;

    #[test]
    fn spectators_fill_their_own_share_and_leave_the_players_theirs() {
        let capacity = Capacity::default();
        let fill = |visitor: Visitor| std::iter::from_fn(|| capacity.admit(&visitor, 1_200)).collect::<Vec<_>>();
        let crowds = [1, 2, 3].map(|game| fill(Visitor::Spectator(SessionId(game))));
        assert_eq!(crowds.each_ref().map(Vec::len), [500, 100, 0]);
        let player = Player::new(PlayerId(1), Address { platform: Platform::Discord, id: 1 });
        assert_eq!(fill(Visitor::Player { player, until: Time(0) }).len(), 16);
        drop(crowds);
        assert!(locked(&capacity.0).is_empty());
    }
}
