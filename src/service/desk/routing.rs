//! Which session a typed command is for: the one that it replies to, else the only one that fits, else the bot asks.

use super::visit::Visit;
use super::{Outcome, Response, Stop};
use crate::chat::{Ask, MessageId, Wish, say};
use crate::rules::Color;
use crate::service::limits::GAMES_A_PERSON;
use crate::session::Status::{Offered, Over, Playing, Shelved};
use crate::session::{Act, Phase, Session, Status};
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

    pub(super) async fn route(&mut self, quoted: Option<MessageId>, wish: Wish) -> Outcome<Stored> {
        if let Some(session) = self.quoted_session(quoted).await? {
            return Ok(session);
        }
        let watchable = matches!(wish, Wish::Ask(Ask::Board | Ask::Position));
        let looks_back = matches!(wish, Wish::Ask(Ask::Review(_) | Ask::Replay(_)));
        let mut sessions = Vec::new();
        if !watchable || self.sender_id().is_some() {
            let own = Scope::PlayerIn(self.sender()?.id, self.chat.id);
            let live: &[Status] =
                if wish == Wish::Act(Act::Cancel) { &[Offered, Playing, Shelved] } else { &[Playing, Shelved] };
            sessions = self.find(own, live).await?;
            let none_running = !sessions.iter().any(|session| session.status() == Playing);
            if looks_back || wish == Wish::Ask(Ask::Export) && none_running {
                sessions.extend(self.store().sessions(own, &[Over], if looks_back { 5 } else { 1 }, None).await?);
                sessions.sort_by_key(|session| std::cmp::Reverse(session.touched));
            }
        }
        if sessions.is_empty() && watchable {
            sessions = self.find(Scope::Chat(self.chat.id), &[Playing]).await?;
        }
        let mut fitting: Vec<Stored> = sessions.iter().filter(|session| self.fits(session, wish)).cloned().collect();
        if looks_back {
            fitting.truncate(1);
        }
        // With none that fits, the latest gives the refusal that says why.
        self.one_of(fitting, wish)
            .await?
            .or(sessions.into_iter().next())
            .ok_or_else(|| say!(self.words, "no-game").into())
    }

    /// The only one, or the only one in this topic. With several left, the visit stops and asks.
    pub(super) async fn one_of(&self, mut sessions: Vec<Stored>, wish: Wish) -> Outcome<Option<Stored>> {
        let in_topic = |session: &Stored| {
            session.place_in(self.chat.id).is_some_and(|place| place.topic == self.input.origin.topic)
        };
        if sessions.iter().any(in_topic) {
            sessions.retain(in_topic);
        }
        if sessions.len() > 1 {
            let question = self.numbered_list(say!(self.words, "which-game"), &sessions, wish).await?;
            return Err(Stop::Reply(Box::new(Response::Own(question))));
        }
        Ok(sessions.pop())
    }

    pub(super) fn seat_in(&self, session: &Session) -> Option<Color> {
        session.color_of(self.sender_id()?)
    }

    /// `/cancel` withdraws a challenge, and a second `/finish` takes the race back.
    pub(super) fn adapted(&self, session: &Session, wish: Wish) -> Wish {
        match (wish, session.contest().zip(self.seat_in(session))) {
            (Wish::Act(Act::Cancel), _) if session.contest().is_none() => Wish::Ask(Ask::Decline),
            (Wish::Act(Act::Autopilot(_)), Some((contest, color))) => {
                Wish::Act(Act::Autopilot(!contest.seats[color].autopilot))
            }
            _ => wish,
        }
    }

    fn fits(&self, session: &Session, wish: Wish) -> bool {
        let Some(contest) = session.contest() else { return true };
        let (game, seat, playing) = (&contest.game, self.seat_in(session), session.status() == Playing);
        let on_turn = playing && seat == Some(game.mover());
        match wish {
            Wish::Act(Act::Roll) => on_turn && game.phase == Phase::ToRoll,
            Wish::Act(Act::Move(_)) => on_turn && game.turn().is_some(),
            Wish::Ask(Ask::Hint) => on_turn && game.turn().is_some() && contest.allows_hints(&session.terms),
            Wish::Act(Act::Undo) => playing && seat.is_some() && game.undoer() == seat,
            Wish::Act(Act::Autopilot(_)) => playing && game.position().is_race(),
            Wish::Act(Act::Cancel) => contest.can_cancel(),
            Wish::Act(Act::Resume) => session.status() == Shelved,
            Wish::Ask(Ask::Review(_) | Ask::Replay(_)) => contest.games().any(|game| game.outcome().is_some()),
            _ => playing,
        }
    }
}
