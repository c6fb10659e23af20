//! What a game is played for, and so what each result is worth.

use std::sync::LazyLock;

use super::odds::Payoff;
use crate::rules::{Color, RuleSet};

/// The longest match that the table covers.
const LONGEST: usize = 25;
/// By the network's view of the start position, the share of games worth two points, and the share that the starter wins.
const DOUBLE_RATE: f64 = 0.41;
const STARTER_WINS: f64 = 0.53;

/// `TABLE[a][b]` is the chance of the match for one who needs `a` points against `b` and starts the next game.
static TABLE: LazyLock<[[f64; LONGEST + 1]; LONGEST + 1]> = LazyLock::new(|| {
    let mut table = [[0.0; LONGEST + 1]; LONGEST + 1];
    table[0].fill(1.0);
    for total in 2..=2 * LONGEST {
        for own in total.saturating_sub(LONGEST).max(1)..=LONGEST.min(total - 1) {
            let after_win = |winner: usize, loser: usize| {
                (1.0 - DOUBLE_RATE) * table[winner - 1][loser] + DOUBLE_RATE * table[winner.saturating_sub(2)][loser]
            };
            let other = total - own;
            table[own][other] =
                STARTER_WINS * after_win(own, other) + (1.0 - STARTER_WINS) * (1.0 - after_win(other, own));
        }
    }
    table
});

/// The rule set and the match score, both of which can change the best play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stakes {
    /// What pinning the mother does.
    pub rules: RuleSet,
    /// The match points that the mover and the other player still need, or `None` to play for points. A need is
    /// read as at least 1 and at most 25.
    pub needs: Option<[u8; 2]>,
}

impl Stakes {
    /// Stakes with these rules and needs.
    pub fn new(rules: RuleSet, needs: Option<[u8; 2]>) -> Stakes {
        Stakes { rules, needs }
    }

    /// For `first`, given White's and Black's points and the match's length, if it is a match.
    pub(crate) fn at_score(rules: RuleSet, score: Option<([u8; 2], u8)>, first: Color) -> Stakes {
        let needs =
            |(score, length): ([u8; 2], u8)| [first, !first].map(|color| length.saturating_sub(score[color]).max(1));
        Stakes::new(rules, score.map(needs))
    }

    /// The same stakes for the other player.
    pub(crate) fn flipped(self) -> Stakes {
        Stakes { needs: self.needs.map(|[own, other]| [other, own]), ..self }
    }

    pub(super) fn payoff(self) -> Payoff {
        let Some(needs) = self.needs else { return Payoff::POINTS };
        let [own, other] = needs.map(|need| usize::from(need).clamp(1, LONGEST));
        let won = |points| TABLE[own.saturating_sub(points)][other];
        let lost = |points| 1.0 - TABLE[other.saturating_sub(points)][own];
        let chances = [won(2), won(1), (won(0) + lost(0)) / 2.0, lost(1), lost(2)];
        let (middle, unit) = ((won(1) + lost(1)) / 2.0, (won(1) - lost(1)) / 2.0);
        Payoff(chances.map(|chance| ((chance - middle) / unit) as f32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn payoff(needs: [u8; 2]) -> [f32; 5] {
        Stakes::new(RuleSet::Mahbousa, Some(needs)).payoff().0
    }

    #[test]
    fn a_second_point_is_worth_nothing_to_a_player_who_needs_one() {
        assert_eq!(payoff([1, 1]), [1.0, 1.0, 0.0, -1.0, -1.0]);
        let [double_win, single_win, _, single_loss, double_loss] = payoff([1, 2]);
        assert_eq!(double_win, single_win);
        assert!(double_loss < single_loss - 1.0);
    }

    #[test]
    fn a_long_level_match_is_nearly_play_for_points() {
        for (worth, points) in payoff([25, 25]).into_iter().zip(Payoff::POINTS.0) {
            assert!((worth - points).abs() < 0.1, "{worth} against {points}");
        }
    }

    #[test]
    fn at_every_score_a_better_result_is_worth_no_less() {
        for own in (0..=26).chain([255]) {
            for other in (0..=26).chain([255]) {
                assert!(payoff([own, other]).is_sorted_by(|better, worse| better >= worse), "{own} {other}");
            }
        }
    }
}
