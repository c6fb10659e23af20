use super::dice::{Dice, Secret, Secrets};
use super::{Fault, GameRecord, Record, RecordError};
use crate::rules::{Color, Illegal, Outcome, Position, Reason, Steps, Turn};

/// What [`Record::verify`] was able to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The turns replayed, in all games.
    pub turns: usize,
    /// Whether every game had its secret, so that its dice were checked against the commitment.
    pub dice: bool,
    /// Whether the salt held a player's word that came after every secret, which proves that the bot did not choose
    /// the dice.
    pub word: bool,
}

impl Record {
    /// Replays every game, and checks each move, the result and, where the secret is given, the dice.
    ///
    /// # Errors
    /// The first fault, with its line.
    pub fn verify(&self) -> Result<Verified, RecordError> {
        let mut first = 0;
        for (index, game) in self.games.iter().enumerate() {
            if game.number == 1 {
                first = index;
            }
            let earlier = &self.games[first..index];
            game.follows(earlier)?;
            game.replay(earlier.last().and_then(|last| last.outcome?.winner()))?;
        }
        let has_word = |salt: &String| salt.split_once(':').is_some_and(|(_, word)| !word.is_empty());
        Ok(Verified {
            turns: self.games.iter().map(|game| game.turns.len()).sum(),
            dice: self.games.iter().all(|game| game.secret.is_some()),
            word: self.games.iter().all(|game| game.renewals.is_empty() && game.salt.as_ref().is_some_and(has_word)),
        })
    }
}

impl GameRecord {
    /// The fault, at the tag's line or else at the game's first.
    fn error_at_tag(&self, tag: &str, fault: Fault) -> RecordError {
        fault.at(self.lines.iter().find(|(name, _)| *name == tag).or(self.lines.first()).map_or(0, |&(_, line)| line))
    }

    fn follows(&self, earlier: &[GameRecord]) -> Result<(), RecordError> {
        let expected = earlier.len() as u32 + 1;
        if self.number != expected {
            return Err(self.error_at_tag("Game", Fault::GameNumber(expected)));
        }
        let inherited = earlier.last().map_or(&[][..], |last| &last.renewals);
        let own = self.renewals.strip_prefix(inherited);
        if !own.is_some_and(|own| own.iter().all(|it| it.game == self.number) && own.is_sorted_by_key(|it| it.turn)) {
            let fault = Fault::BadTag("Renewed", "the renewals of the games before, and then this game's in order");
            return Err(self.error_at_tag("Renewed", fault));
        }
        let [first, ..] = earlier else { return Ok(()) };
        let score =
            |color| earlier.iter().filter_map(|game| game.outcome).map(|won| u32::from(won.points_for(color))).sum();
        let decided = first
            .match_points
            .is_some_and(|points| Color::BOTH.map(score).iter().any(|score: &u32| *score >= points.into()));
        if decided || earlier.last().is_some_and(|last| last.outcome.is_none()) {
            return Err(self.error_at_tag("Game", Fault::ExtraGame));
        }
        let same = [
            ("Rules", self.rules == first.rules),
            ("Match", self.match_points == first.match_points),
            ("Commitment", self.commitment == first.commitment),
            ("Salt", self.salt == first.salt),
        ];
        same.into_iter()
            .find(|(_, same)| !same)
            .map_or(Ok(()), |(tag, _)| Err(self.error_at_tag(tag, Fault::Differs(tag))))
    }

    fn error_at_secret(&self, fault: Fault) -> RecordError {
        self.error_at_tag(if self.renewals.is_empty() { "Secret" } else { "Secrets" }, fault)
    }

    /// Each is checked against its commitment.
    fn secrets(&self, first: [u8; 32]) -> Result<Secrets, RecordError> {
        let checked = |bytes: Option<[u8; 32]>, commitment: [u8; 32]| {
            let secret = Secret::from_bytes(bytes.ok_or_else(|| self.error_at_secret(Fault::Missing("Secrets")))?);
            if secret.commitment() == commitment { Ok(secret) } else { Err(self.error_at_secret(Fault::WrongSecret)) }
        };
        let commitment = self.commitment.ok_or_else(|| self.error_at_secret(Fault::Missing("Commitment")))?;
        let mut secrets = Secrets::from(checked(Some(first), commitment)?);
        for renewal in &self.renewals {
            secrets.renewed.push(((renewal.game, renewal.turn), checked(renewal.secret, renewal.commitment)?));
        }
        Ok(secrets)
    }

    fn dice<'a>(&'a self, secrets: &'a Secrets) -> Result<Dice<'a>, RecordError> {
        let salt = self.salt.as_ref().ok_or_else(|| self.error_at_secret(Fault::Missing("Salt")))?;
        Ok(Dice { secrets, salt, game: self.number })
    }

    fn how_it_ended(&self, outcome: Outcome) -> String {
        let Outcome::Won { winner, reason, .. } = outcome else {
            return "both mothers were pinned, which is a draw".into();
        };
        let deed = match reason {
            Reason::Mother => format!("pinned the mother, which wins under the {} rules", self.rules),
            Reason::Gammon => "bore off all 15 checkers, for a gammon".into(),
            _ => "bore off all 15 checkers".into(),
        };
        format!("{} {deed} (\"{outcome}\")", ["White", "Black"][winner])
    }

    fn replay(&self, last_winner: Option<Color>) -> Result<(), RecordError> {
        let secrets = self.secret.map(|first| self.secrets(first)).transpose()?;
        let dice = secrets.as_ref().map(|secrets| self.dice(secrets)).transpose()?;
        let (mut mover, opening) = match dice {
            Some(dice) => dice.start(last_winner),
            None => (last_winner.or(self.turns.first().map(|turn| turn.color)).unwrap_or(Color::White), Vec::new()),
        };
        let (mut position, mut ended) = (Position::START, None);
        for (index, played) in self.turns.iter().enumerate() {
            if let Some(outcome) = ended {
                return Err(Fault::AfterTheEnd { turn: index, how: self.how_it_ended(outcome) }.at(played.line));
            }
            let committed = dice.map_or(played.roll, |dice| dice.roll(opening.len(), index));
            let checked = match Turn::replayed(position, played.roll, played.steps) {
                _ if played.color != mover => Err(Fault::OutOfTurn(mover.letter())),
                _ if played.roll != committed => Err(Fault::WrongDice(committed)),
                Ok(turn) if !turn.is_complete() => Err(Fault::Incomplete),
                Ok(turn) => Ok(turn),
                Err(illegal) => Err(fault_as_hops(Turn::new(position, played.roll), played.steps, illegal)),
            };
            let turn = checked.map_err(|fault| fault.at(played.line))?;
            ended = turn.position().ending(self.rules).map(|ending| ending.outcome(mover));
            (position, mover) = (turn.position().flipped(), !mover);
        }
        if self.played_out.is_some_and(|turn| ended.is_none() || !(1..=self.turns.len()).contains(&turn)) {
            let fault = Fault::BadTag("PlayedOut", "the number of a turn, in a game that was played to its end");
            return Err(self.error_at_tag("PlayedOut", fault));
        }
        let expected = match (ended, self.outcome) {
            (None, Some(Outcome::Won { winner, reason: Reason::Resign, .. })) if self.agreed => {
                Some(Outcome::Won { winner, points: 1, reason: Reason::Resign })
            }
            (None, Some(Outcome::Won { winner, reason: reason @ (Reason::Resign | Reason::Timeout), .. })) => {
                let loser = if winner == mover { position.other() } else { position.mover() };
                Some(Outcome::forfeit(!winner, loser.borne_off(), reason))
            }
            _ => ended,
        };
        if self.outcome == expected {
            return Ok(());
        }
        Err(self.error_at_tag("Result", Fault::WrongResult(expected.map_or("*".into(), |outcome| outcome.to_string()))))
    }
}

/// A play such as `24/16` is not wrong for using two dice, so its true fault is looked for.
fn fault_as_hops(mut turn: Turn, hops: Steps, as_steps: Illegal) -> Fault {
    match turn.play_hops(&hops) {
        Err(illegal) => illegal.into(),
        Ok(()) if !turn.is_complete() => Fault::Incomplete,
        Ok(()) => as_steps.into(),
    }
}
