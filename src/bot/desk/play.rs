//! What can be done to one session, once it is known which.

use super::visit::Visit;
use super::{Outcome, Response, Stop};
use crate::bot::viewing::main_view;
use crate::chat::screens::{self, ScreenJob};
use crate::chat::{SessionCommand, Tap, TypedMove, Words, say};
use crate::rules::Color;
use crate::session::{Action, Refusal, Session, Status, TurnKey};
use crate::store::{Item, Stored};

impl Visit<'_> {
    pub(super) fn refused<T>(&self, refusal: Refusal) -> Outcome<T> {
        Err(screens::refusal(*self.words, refusal, None).into())
    }

    /// Checks that the session is shown in this chat, and takes on its language.
    fn enter(&mut self, session: &Session) -> Outcome<()> {
        let place = session.place_in(self.chat.id).ok_or_else(|| say!(self.words, "unknown-button"))?;
        *self.words = Words::new(place.lang);
        Ok(())
    }

    /// The sender's seat, which counts only in the chat that they play in.
    pub(super) fn seat(&mut self, session: &Session) -> Outcome<Color> {
        self.enter(session)?;
        let seat = session.color_of(self.sender()?.id).filter(|&color| session.places()[color].chat == self.chat.id);
        seat.map_or_else(|| self.refused(Refusal::NotSeated), Ok)
    }

    pub(super) async fn play(&mut self, session: &Stored, action: Action, key: Option<TurnKey>) -> Outcome {
        let color = self.seat(session)?;
        if let Err(refusal) = self.work.change(session, None, |session, cx| session.act(color, action, key, cx)).await?
        {
            let turn = session.as_match().and_then(|the_match| the_match.game.turn());
            let attempt = if let Action::Move(hops) = action { turn.map(|turn| (turn, hops)) } else { None };
            let text = screens::refusal(*self.words, refusal, attempt);
            // The game waits for this one, so it is not among the notes that a busy chat may drop.
            let is_awaited = key.is_none() && matches!(refusal, Refusal::Illegal(_));
            return Err(if is_awaited { Stop::Reply(Box::new(Response::Own(text.into()))) } else { text.into() });
        }
        Ok(match action {
            Action::Move(steps) => Response::Played(screens::play_words(*self.words, steps, false).plain()),
            Action::Roll => Response::Played(self.rolled(session)),
            _ => Response::Silent,
        })
    }

    /// The dice that the change just made has shown, so that a player need not wait for the picture.
    fn rolled(&self, before: &Session) -> String {
        let after = self.work.writes.iter().rev().find_map(|write| match write {
            crate::store::Write::Session { stored, .. } => stored.as_match(),
            _ => None,
        });
        let roll = before.as_match().zip(after).and_then(|(before, after)| {
            let game = after.games().find(|game| game.number == before.game.number)?;
            game.turns.get(before.game.turns.len()).map(|played| played.roll).or(game.turn().map(|turn| turn.roll()))
        });
        roll.map(|roll| format!("🎲 {}", self.words.ltr(roll).plain())).unwrap_or_default()
    }

    pub(super) async fn play_typed(&mut self, session: &Stored, typed: &TypedMove) -> Outcome {
        let hops = typed.reading_for(session.as_match().and_then(|the_match| the_match.game.turn()));
        self.play(session, Action::Move(hops), None).await
    }

    pub(super) async fn play_tapped(
        &mut self,
        tap: &Tap,
        session: &Stored,
        key: TurnKey,
        action: Action,
        menu_of: Option<Color>,
    ) -> Outcome {
        let color = self.seat(session)?;
        if menu_of.is_some_and(|owner| owner != color) {
            return Err(say!(self.words, "not-your-button").into());
        }
        let private_menu = menu_of.is_some() && self.chat.address.platform.has_private_replies();
        // A stray board, left by a lost reply, counts like any other and is then removed. So is a used menu.
        let board = self.store().view(main_view(session, self.chat.id)).await?.and_then(|view| view.message);
        let is_stray = board != Some(tap.message) && !private_menu;
        // A menu carries a move as it was typed, which cannot be told from the steps since played.
        let moved_on = menu_of.is_some()
            && matches!(action, Action::Move(_))
            && session.as_match().is_some_and(|the_match| the_match.game.key() != key);
        let played = if moved_on { self.refused(Refusal::Stale) } else { self.play(session, action, Some(key)).await };
        if is_stray
            && (played.is_ok()
                || session.as_match().is_none_or(|the_match| the_match.game.key() != key || the_match.wait().is_none()))
        {
            self.work.post(self.chat.id, session.id, Item::Remove { message: tap.message, strip: false });
            if played.is_err() {
                self.keep();
            }
        }
        played.map(|response| if private_menu { Response::Replace(say!(self.words, "done").into()) } else { response })
    }

    pub(super) async fn ask(&mut self, session: &Stored, ask: SessionCommand) -> Outcome {
        if ask == SessionCommand::Board {
            return self.repost(session);
        }
        self.enter(session)?;
        let the_match = match (ask, session.as_match()) {
            (SessionCommand::Accept(level), _) => return self.accept(session, level, "").await,
            (SessionCommand::Decline, _) => return self.decline(session).await,
            (SessionCommand::Lang(lang), _) => return self.set_offer_lang(session, lang).await,
            (SessionCommand::End, _) => return self.end(session).await,
            (SessionCommand::Rematch, _) => return self.rematch(session).await,
            (_, None) => return Err(say!(self.words, "not-started").into()),
            (_, Some(the_match)) => the_match,
        };
        let viewing = self.viewing(session).await?;
        let finished = |number: Option<u32>| {
            the_match
                .games()
                .rfind(|game| game.outcome().is_some() && number.is_none_or(|number| number == game.number))
        };
        let errand = |errand: Option<ScreenJob>| Ok(errand.map_or(Response::Silent, Response::ScreenJob));
        match ask {
            SessionCommand::Position => Ok(Response::Own(viewing.position(the_match))),
            SessionCommand::Export => Ok(viewing.export().map_or(Response::Silent, Response::Own)),
            SessionCommand::Replay(number) => errand(viewing.replay(finished(number).unwrap_or(&the_match.game))),
            SessionCommand::Review(number) => {
                errand(viewing.review(finished(number).ok_or_else(|| say!(self.words, "review-unfinished"))?))
            }
            SessionCommand::Resign if session.status() == Status::Over => self.refused(Refusal::Over),
            SessionCommand::Resign => Ok(Response::Own(viewing.resign_question(the_match, self.seat(session)?))),
            _ if !the_match.allows_hints(&session.terms) => Err(say!(self.words, "hints-not-agreed").into()),
            _ if the_match.wait().is_none() => self.refused(Refusal::Over),
            _ if self.seat(session)? != the_match.game.mover() => self.refused(Refusal::NotYourTurn),
            _ if the_match.game.turn().is_none() => self.refused(Refusal::RollFirst),
            _ => errand(viewing.hint(&the_match.game)),
        }
    }

    /// From a private list of games, the board is posted in the chat where its player has it.
    fn repost(&mut self, session: &Session) -> Outcome {
        let own = self.seat_in(session).map(|color| session.places()[color]);
        let place = own.filter(|_| self.chat.private).or(session.place_in(self.chat.id));
        let view = main_view(session, place.ok_or_else(|| say!(self.words, "unknown-button"))?.chat);
        if session.status() == Status::Closed {
            return self.refused(Refusal::OfferClosed);
        }
        self.work.mark(view.session, view.chat, view.role, Some(false));
        Ok(if view.chat == self.chat.id {
            Response::Silent
        } else {
            Response::Note(say!(self.words, "reposted-there"))
        })
    }

    /// The caller has checked that the sender is an admin.
    async fn end(&mut self, session: &Stored) -> Outcome {
        // Everyone runs their own private chat, which must not let them void a game that they are losing.
        if self.chat.private
            && session.as_match().is_some_and(|the_match| !the_match.is_solo() && !the_match.can_cancel())
        {
            return self.refused(Refusal::TooLateToCancel);
        }
        let ended = self.work.change(session, None, |session, cx| match session.as_match() {
            Some(_) => session.end_by_admin(cx),
            None => session.close(crate::session::Closed::Withdrawn, cx),
        });
        ended.await?.or_else(|refusal| self.refused(refusal))?;
        Ok(Response::Replace(say!(self.words, "done").into()))
    }
}
