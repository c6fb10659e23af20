//! How many pages may be open and how fast they may ask, so that no player and no crowd of spectators takes the room
//! or the time of the rest. Opening more pages, or the same one again, gains nothing.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use super::visitor::Visitor;
use crate::delivery::Rate;
use crate::platform::Address;
use crate::session::{MINUTE, SessionId, Time};
use crate::sync::locked;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Player(Address),
    /// The spectators of one game, who have no names to be told apart by.
    Game(SessionId),
    Spectators,
}

impl Group {
    fn all_of(visitor: &Visitor) -> Vec<Group> {
        match visitor {
            Visitor::Player { player, .. } => vec![Group::Player(player.address)],
            Visitor::Spectator(game) => vec![Group::Game(*game), Group::Spectators],
        }
    }

    /// `room` is how many the server can hold in all.
    fn most_pages(self, room: usize) -> usize {
        match self {
            Group::Player(_) => 16,
            Group::Game(_) => 500,
            Group::Spectators => room / 2,
        }
    }

    /// A page waits with one request at most, and at these rates a full group's are served before a page gives up.
    fn rate(self) -> Rate {
        match self {
            Group::Player(_) => Rate::new(50, 40),
            Group::Game(_) => Rate::new(10, 200),
            Group::Spectators => Rate::new(1, 2_000),
        }
    }
}

#[derive(Default)]
struct Usage {
    pages: usize,
    /// When the allowance of requests will be whole again.
    paced_until: Time,
}

#[derive(Default)]
struct Table {
    pages: usize,
    groups: HashMap<Group, Usage>,
    next_trim: Time,
}

impl Table {
    /// A group outlasts its last page until its allowance is whole.
    fn trim_if_due(&mut self, now: Time) {
        if self.next_trim <= now {
            self.groups.retain(|_, usage| usage.pages > 0 || usage.paced_until > now);
            self.next_trim = now + MINUTE;
        }
    }
}

#[derive(Default)]
pub struct Capacity(Mutex<Table>);

impl Capacity {
    /// `room` is how many pages the server can hold in all.
    pub fn admit(&self, visitor: &Visitor, room: usize, now: Time) -> Option<Admission<'_>> {
        let (groups, mut table) = (Group::all_of(visitor), locked(&self.0));
        table.trim_if_due(now);
        let is_full = |group: &Group| table.groups.get(group).map_or(0, |usage| usage.pages) >= group.most_pages(room);
        if table.pages >= room || groups.iter().any(is_full) {
            return None;
        }
        table.pages += 1;
        groups.iter().for_each(|&group| table.groups.entry(group).or_default().pages += 1);
        Some(Admission { capacity: self, groups })
    }
}

/// It counts until it is dropped.
pub struct Admission<'a> {
    capacity: &'a Capacity,
    groups: Vec<Group>,
}

impl Admission<'_> {
    /// Counts a request, and says how long it must wait.
    pub fn charge(&self, now: Time) -> Duration {
        let (mut table, mut opens) = (locked(&self.capacity.0), now);
        for &group in &self.groups {
            let (usage, rate) = (table.groups.entry(group).or_default(), group.rate());
            opens = opens.max(rate.opens(usage.paced_until, 0));
            usage.paced_until = rate.charged(usage.paced_until, now);
        }
        opens.since(now)
    }
}

impl Drop for Admission<'_> {
    fn drop(&mut self) {
        let mut table = locked(&self.capacity.0);
        table.pages -= 1;
        self.groups.iter().for_each(|&group| table.groups.entry(group).or_default().pages -= 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Platform;
    use crate::session::PlayerId;
    use crate::store::Player;

    const NOW: Time = Time(1_000_000);

    fn player(id: i64) -> Visitor {
        let player = Player::new(PlayerId(id), Address { platform: Platform::Discord, id });
        Visitor::Player { player, until: Time(0) }
    }

    /// In milliseconds, for requests that each come from a new page.
    fn waits(capacity: &Capacity, visitor: &Visitor, count: usize, now: Time) -> Vec<u128> {
        (0..count).map(|_| capacity.admit(visitor, 100, now).unwrap().charge(now).as_millis()).collect()
    }

    #[test]
    fn spectators_fill_their_own_share_and_leave_the_players_theirs() {
        let capacity = Capacity::default();
        let fill = |visitor: Visitor| std::iter::from_fn(|| capacity.admit(&visitor, 1_200, NOW)).collect::<Vec<_>>();
        let crowds = [1, 2, 3].map(|game| fill(Visitor::Spectator(SessionId(game))));
        assert_eq!(crowds.each_ref().map(Vec::len), [500, 100, 0]);
        let players: Vec<_> = (0..40).map(|id| fill(player(id))).collect();
        assert_eq!((players[0].len(), players.iter().flatten().count()), (16, 600));
        drop((crowds, players));
        let _later = capacity.admit(&player(1), 1, NOW + MINUTE).unwrap();
        assert_eq!(locked(&capacity.0).groups.len(), 1);
    }

    #[test]
    fn a_player_has_twenty_requests_a_second_after_forty_however_many_pages_they_open() {
        let capacity = Capacity::default();
        assert_eq!(waits(&capacity, &player(1), 43, NOW)[38..], [0, 0, 50, 100, 150]);
        assert_eq!(waits(&capacity, &player(2), 1, NOW), [0]);
        assert_eq!(waits(&capacity, &player(1), 18, NOW + Duration::from_secs(1))[16..], [0, 50]);
    }

    #[test]
    fn spectators_share_an_allowance_for_each_game_and_one_for_all() {
        let capacity = Capacity::default();
        let watching = |game, count| waits(&capacity, &Visitor::Spectator(SessionId(game)), count, NOW);
        assert_eq!(watching(0, 202)[199..], [0, 10, 20]);
        assert_eq!((1..10).flat_map(|game| watching(game, 200)).collect::<Vec<_>>()[1_797..], [0, 1, 2]);
        assert_eq!(waits(&capacity, &player(1), 1, NOW), [0]);
    }
}
