//! Which session a typed command is for: the one that it replies to, else the only one that fits, else the bot asks.

use super::visit::Visit;
use super::{Outcome, Response, Stop};
use crate::bot::limits::GAMES_A_PERSON;
use crate::chat::{Intent, MessageId, SessionCommand, say};
use crate::rules::Color;
use crate::session::Status::{Offered, Over, Playing, Shelved};
use crate::session::{Action, Phase, Session, Status};
use crate::store::{Scope, Stored};

impl Visit<'_> {
    pub(super) async fn quoted_session(&self, quoted: Option<MessageId>) -> Outcome<Option<Stored>> {
        let Some(message) = quoted else { return Ok(None) };
        let Some(id) = self.store().session_shown_by(self.chat.id, message).await? else { return Ok(None) };
        self.session(id).await.map(Some)
    }

    pub(super) async fn find(&self, scope: Scope, statuses: &[Status]) -> Outcome<Vec<Stored>> {
        Ok(self.store().sessions(scope, statuses, 2 * GAMES_A_PERSON, Some(self.chat.address)).await?)
    }

    pub(super) async fn route(&mut self, quoted: Option<MessageId>, intent: Intent) -> Outcome<Stored> {
        if let Some(session) = self.quoted_session(quoted).await? {
            return Ok(session);
        }
        let watchable = matches!(intent, Intent::Command(SessionCommand::Board | SessionCommand::Position));
        let looks_back = matches!(intent, Intent::Command(SessionCommand::Review(_) | SessionCommand::Replay(_)));
        let mut sessions = Vec::new();
        if !watchable || self.sender_id().is_some() {
            let own = Scope::PlayerIn(self.sender()?.id, self.chat.id);
            let live: &[Status] = if intent == Intent::Action(Action::Cancel) {
                &[Offered, Playing, Shelved]
            } else {
                &[Playing, Shelved]
            };
            sessions = self.find(own, live).await?;
            let none_running = !sessions.iter().any(|session| session.status() == Playing);
            if looks_back || intent == Intent::Command(SessionCommand::Export) && none_running {
                sessions.extend(self.store().sessions(own, &[Over], if looks_back { 5 } else { 1 }, None).await?);
                sessions.sort_by_key(|session| std::cmp::Reverse(session.touched));
            }
        }
        if sessions.is_empty() && watchable {
            sessions = self.find(Scope::Chat(self.chat.id), &[Playing]).await?;
        }
        let mut fitting: Vec<Stored> = sessions.iter().filter(|session| self.fits(session, intent)).cloned().collect();
        if looks_back {
            fitting.truncate(1);
        }
        // With none that fits, the latest gives the refusal that says why.
        self.one_of(fitting, intent)
            .await?
            .or(sessions.into_iter().next())
            .ok_or_else(|| say!(self.words, "no-game").into())
    }

    /// The only one, or the only one in this topic. With several left, the visit stops and asks.
    pub(super) async fn one_of(&self, mut sessions: Vec<Stored>, intent: Intent) -> Outcome<Option<Stored>> {
        let in_topic = |session: &Stored| {
            session.place_in(self.chat.id).is_some_and(|place| place.topic == self.input.origin.topic)
        };
        if sessions.iter().any(in_topic) {
            sessions.retain(in_topic);
        }
        if sessions.len() > 1 {
            let question = self.numbered_list(say!(self.words, "which-game"), &sessions, intent).await?;
            return Err(Stop::Reply(Box::new(Response::Own(question))));
        }
        Ok(sessions.pop())
    }

    pub(super) fn seat_in(&self, session: &Session) -> Option<Color> {
        session.color_of(self.sender_id()?)
    }

    /// `/cancel` withdraws a challenge, and a second `/finish` takes the race back.
    pub(super) fn adapted(&self, session: &Session, intent: Intent) -> Intent {
        match (intent, session.as_match().zip(self.seat_in(session))) {
            (Intent::Action(Action::Cancel), _) if session.as_match().is_none() => {
                Intent::Command(SessionCommand::Decline)
            }
            (Intent::Action(Action::Autopilot(_)), Some((the_match, color))) => {
                Intent::Action(Action::Autopilot(!the_match.seats[color].autopilot))
            }
            _ => intent,
        }
    }

    fn fits(&self, session: &Session, intent: Intent) -> bool {
        let Some(the_match) = session.as_match() else { return true };
        let (game, seat, playing) = (&the_match.game, self.seat_in(session), session.status() == Playing);
        let on_turn = playing && seat == Some(game.mover());
        match intent {
            Intent::Action(Action::Roll) => on_turn && game.phase == Phase::ToRoll,
            Intent::Action(Action::Move(_)) => on_turn && game.turn().is_some(),
            Intent::Command(SessionCommand::Hint) => {
                on_turn && game.turn().is_some() && the_match.allows_hints(&session.terms)
            }
            Intent::Action(Action::Undo) => playing && seat.is_some() && game.undoer() == seat,
            Intent::Action(Action::Autopilot(_)) => playing && game.position().is_race(),
            Intent::Action(Action::Cancel) => the_match.can_cancel(),
            Intent::Action(Action::Resume) => session.status() == Shelved,
            Intent::Command(SessionCommand::Review(_) | SessionCommand::Replay(_)) => {
                the_match.games().any(|game| game.outcome().is_some())
            }
            _ => playing,
        }
    }
}
