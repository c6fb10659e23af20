//! Making and answering challenges, invitations, rematches and solo games.

use super::visit::Visit;
use super::{Outcome, Response};
use crate::bot::limits::{GAMES_A_CHAT, GAMES_A_PERSON, OFFERS_A_CHAT, OFFERS_A_PERSON};
use crate::chat::{
    Intent, Message, MessageId, Named, Options, SessionCommand, invitation_code, new_invitation_code, say, screens,
};
use crate::computer::Level;
use crate::rules::Color;
use crate::session::{
    Closed, DAY, Invitee, Offer, PlayerId, Refusal, Secret, Session, SessionId, Status, Terms, Time, Who, salt,
};
use crate::store::{Role, Scope, Stored};

impl Visit<'_> {
    fn options(&self, words: &str, solo: bool) -> Outcome<Options> {
        Options::parse(words, self.chat.settings.terms, solo)
            .map_err(|bad| screens::bad_option(*self.words, &bad, solo).into())
    }

    pub(super) async fn new_game(&mut self, message: &Message, words: &str) -> Outcome {
        let (host, bot) = (self.sender()?, self.bot());
        let mut named = message.named.clone();
        // A reply to a board is no challenge to the bot that posted it.
        if let (None, Some(quoted)) = (&named, &message.quoted)
            && self.store().session_shown_by(self.chat.id, quoted.message).await?.is_none()
        {
            let author = quoted.author.clone().ok_or_else(|| say!(self.words, "challenge-anonymous"))?;
            named = Some(Named::Person(author));
        }
        let is_handle =
            |handle: &str, other: Option<&str>| other.is_some_and(|other| other.eq_ignore_ascii_case(handle));
        let to = match named {
            Some(Named::Person(person)) if bot.as_ref().is_some_and(|bot| bot.id == person.id) => {
                return self.solo(words).await;
            }
            Some(Named::Handle(handle)) if is_handle(&handle, bot.as_ref().map(|bot| &*bot.handle)) => {
                return self.solo(words).await;
            }
            _ if self.chat.private => return self.invite(words).await,
            None => Invitee::Anyone,
            Some(Named::Person(person)) if person.id == host.address.id => return self.refused(Refusal::OwnOffer),
            Some(Named::Handle(handle)) if is_handle(&handle, host.handle.as_deref()) => {
                return self.refused(Refusal::OwnOffer);
            }
            Some(Named::Person(person)) if !person.is_bot => Invitee::Player(self.player(&person).await?.id),
            // Telegram keeps names that end in "bot" for bots.
            Some(Named::Handle(handle)) if !handle.to_ascii_lowercase().ends_with("bot") => Invitee::Handle(handle),
            Some(_) => return Err(say!(self.words, "challenge-bot").into()),
        };
        self.offer(self.options(words, false)?.terms, self.plain_offer(to)?).await
    }

    pub(super) async fn solo(&mut self, words: &str) -> Outcome {
        let Options { terms, level } = self.options(words, true)?;
        self.offer(
            Terms { hints: false, ..terms },
            self.plain_offer(Invitee::Computer(level.unwrap_or(Level::Medium)))?,
        )
        .await
    }

    pub(super) async fn invite(&mut self, words: &str) -> Outcome {
        let code = self.service.draw(new_invitation_code);
        self.offer(self.options(words, false)?.terms, self.plain_offer(Invitee::Code(code))?).await
    }

    pub(super) async fn rematch(&mut self, session: &Stored) -> Outcome {
        let color = self.seat(session)?;
        let the_match = session.as_match().filter(|_| session.status() == Status::Over);
        let opponent = the_match.ok_or_else(|| say!(self.words, "unknown-button"))?.seats[!color];
        let open = self.find(Scope::PlayerIn(self.sender()?.id, self.chat.id), &[Status::Offered]).await?;
        if open.iter().any(|other| other.open_offer().is_some_and(|offer| offer.rematch_of == Some(session.id))) {
            return Err(say!(self.words, "rematch-offered").into());
        }
        let to = match opponent.who {
            Who::Computer(level) => Invitee::Computer(level),
            Who::Player(player) if self.store().players([Some(player), None]).await?[0].is_some() => {
                Invitee::Player(player)
            }
            Who::Player(_) => return Err(say!(self.words, "rematch-gone").into()),
        };
        let places = [session.places()[color], opponent.place];
        self.offer(session.terms, Offer { places, rematch_of: Some(session.id), ..self.plain_offer(to)? }).await
    }

    fn plain_offer(&self, to: Invitee) -> Outcome<Offer> {
        Ok(Offer::new(self.sender()?.id, to, self.place(), self.work.now.at))
    }

    async fn offer(&mut self, terms: Terms, offer: Offer) -> Outcome {
        if self.store().count_offers_by(offer.host).await? >= OFFERS_A_PERSON {
            return Err(say!(self.words, "limit-offers-person", n = OFFERS_A_PERSON).into());
        }
        if self.store().count_sessions(Scope::Chat(self.chat.id), Status::Offered, Time(0)).await? >= OFFERS_A_CHAT {
            return Err(say!(self.words, "limit-offers-chat", n = OFFERS_A_CHAT).into());
        }
        self.check_room_for_a_game(offer.host).await?;
        self.enrol();
        let (id, secret) = self.service.draw(|random| (SessionId::random(random), Secret::random(random)));
        let ([host, guest], names_someone) =
            (offer.places, !matches!(offer.to, Invitee::Code(_) | Invitee::Computer(_)));
        self.work.save(Session::new(id, terms, secret, offer, self.work.now.at), 0, true);
        self.work.mark(id, host.chat, Role::Offer, None);
        self.work.mark(id, guest.chat, Role::Offer, Some(names_someone));
        Ok(Response::Silent)
    }

    async fn check_room_for_a_game(&self, player: PlayerId) -> Outcome<()> {
        if self.store().count_sessions(Scope::Player(player), Status::Playing, Time(0)).await? >= GAMES_A_PERSON {
            return Err(say!(self.words, "limit-games-person", n = GAMES_A_PERSON).into());
        }
        if self.store().count_sessions(Scope::Chat(self.chat.id), Status::Playing, self.work.now.at - DAY).await?
            >= GAMES_A_CHAT
        {
            return Err(say!(self.words, "limit-games-chat", n = GAMES_A_CHAT).into());
        }
        Ok(())
    }

    pub(super) async fn accept_typed(&mut self, quoted: Option<MessageId>, word: &str) -> Outcome {
        if let Some(session) = self.quoted_session(quoted).await? {
            return self.accept(&session, None, word).await;
        }
        let (player, offers) = (self.sender()?, self.find(Scope::Chat(self.chat.id), &[Status::Offered]).await?);
        let handle = player.handle.as_deref();
        let those = |test: &dyn Fn(&Offer) -> bool| -> Vec<Stored> {
            offers.iter().filter(|session| session.open_offer().is_some_and(test)).cloned().collect()
        };
        let mut fitting = those(&|offer| offer.names(player.id, handle));
        if fitting.is_empty() {
            fitting = those(&|offer| offer.admits(player.id, handle).is_ok());
        }
        // A button cannot carry the word, so with one the newest challenge is taken without asking.
        if !word.is_empty() {
            fitting.truncate(1);
        }
        let session =
            self.one_of(fitting, Intent::Command(SessionCommand::Accept(None))).await?.or(offers.first().cloned());
        self.accept(&session.ok_or_else(|| say!(self.words, "no-challenge"))?, None, word).await
    }

    pub(super) async fn accept(&mut self, session: &Stored, level: Option<Level>, word: &str) -> Outcome {
        let player = self.sender()?;
        let Some(offer) = session.open_offer() else { return self.refused(Refusal::OfferClosed) };
        offer.admits(player.id, player.handle.as_deref()).or_else(|refusal| self.refused(refusal))?;
        match offer.to {
            _ if offer.places[Color::Black].chat != self.chat.id => self.refused(Refusal::NotInvited),
            Invitee::Computer(proposed) => {
                self.seat_guest(session, Who::Computer(level.unwrap_or(proposed)), word).await
            }
            _ => self.seat_guest(session, Who::Player(player.id), word).await,
        }
    }

    /// `words` holds the code, and after it perhaps a word for the salt.
    pub(super) async fn join(&mut self, words: &str) -> Outcome {
        let code = invitation_code(words).ok_or_else(|| say!(self.words, "join-no-code"))?;
        let id = self.store().invitation(&code).await?.ok_or_else(|| say!(self.words, "join-unknown"))?;
        let after_code = words.to_ascii_uppercase().find(&code).map_or("", |at| &words[at + code.len()..]);
        self.seat_guest(&self.session(id).await?, Who::Player(self.sender()?.id), after_code).await
    }

    async fn seat_guest(&mut self, session: &Stored, guest: Who, word: &str) -> Outcome {
        let (player, place, salt) = (self.sender()?, self.place(), salt(&self.input.id, word));
        self.check_room_for_a_game(player.id).await?;
        self.enrol();
        let newcomer = guest.player().map(|_| &player);
        let accepted =
            self.work.change(session, newcomer, |session, cx| session.accept(guest, place, salt, cx)).await?;
        accepted.map_or_else(|refusal| self.refused(refusal), |()| Ok(Response::Silent))
    }

    pub(super) async fn decline(&mut self, session: &Stored) -> Outcome {
        let player = self.sender()?;
        let why = match session.open_offer() {
            None => return self.refused(Refusal::OfferClosed),
            Some(offer) if offer.host == player.id => Closed::Withdrawn,
            Some(offer) if offer.names(player.id, player.handle.as_deref()) => Closed::Declined,
            Some(_) => return Err(say!(self.words, "not-your-button").into()),
        };
        let closed = self.work.change(session, None, |session, cx| session.close(why, cx)).await?;
        closed.map_or_else(|refusal| self.refused(refusal), |()| Ok(Response::Silent))
    }
}
