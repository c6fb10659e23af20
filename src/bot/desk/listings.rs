//! Lists of games, and the standings.

use super::visit::Visit;
use super::{Outcome, Response};
use crate::chat::screens::{self, Rivalry};
use crate::chat::{Address, Intent, Message, MessageId, Named, Screen, SessionCommand, Text, clean_name, say};
use crate::rules::Color;
use crate::session::Status::{Offered, Playing, Shelved};
use crate::store::{Scope, Stored};

/// With their links, ten lines are about as much as one Discord message holds.
const LISTED: usize = 10;
const RIVALS: i64 = 3;
const RANKED: i64 = 15;

impl Visit<'_> {
    /// A line and a button for each session. The button does `wish` to it.
    pub(super) async fn numbered_list(&self, heading: Text, sessions: &[Stored], intent: Intent) -> Outcome<Screen> {
        let (mut text, mut buttons) = (heading, Vec::new());
        for (session, number) in sessions.iter().take(LISTED).zip(1..) {
            let (viewing, reader) = (self.viewing(session).await?, self.seat_in(session));
            let shown_in =
                if self.chat.private { session.places()[reader.unwrap_or(Color::White)].chat } else { self.chat.id };
            let (title, link) = self.service.whereabouts(session, shown_in).await?;
            text.line(viewing.list_line(number, reader, if shown_in == self.chat.id { "" } else { &title }, link));
            buttons.extend(viewing.list_button(number, reader, self.adapted(session, intent)));
        }
        if sessions.len() > LISTED {
            text.line(say!(self.words, "list-more", n = sessions.len() - LISTED));
        }
        Ok(buttons.chunks(5).fold(text.into(), |screen: Screen, row| screen.with_row(row.to_vec())))
    }

    pub(super) async fn games(&mut self) -> Outcome {
        let player = self.sender()?.id;
        let scope = if self.chat.private { Scope::Player(player) } else { Scope::PlayerIn(player, self.chat.id) };
        let mut sessions = self.find(scope, &[Playing, Offered, Shelved]).await?;
        if sessions.is_empty() {
            return Err(say!(self.words, "no-game").into());
        }
        sessions.sort_by_key(|session| match (session.status(), session.as_match()) {
            (Playing, Some(the_match)) if session.player(the_match.game.mover()) == Some(player) => 0,
            (Offered, _) if session.player(Color::Black) == Some(player) => 1,
            (Playing, _) => 2,
            (Offered, _) => 3,
            _ => 4,
        });
        Ok(Response::Own(
            self.numbered_list(say!(self.words, "your-games"), &sessions, Intent::Command(SessionCommand::Board))
                .await?,
        ))
    }

    /// Even one game is listed with a button, which serves as the confirmation.
    pub(super) async fn end_menu(&mut self, quoted: Option<MessageId>) -> Outcome {
        self.require_admin()?;
        let mut sessions = match self.quoted_session(quoted).await? {
            Some(session) => vec![session],
            None => self.find(Scope::Chat(self.chat.id), &[Playing, Offered, Shelved]).await?,
        };
        if sessions.is_empty() {
            return Err(say!(self.words, "end-nothing").into());
        }
        sessions.sort_by_key(|session| session.touched);
        Ok(Response::Own(
            self.numbered_list(say!(self.words, "end-which"), &sessions, Intent::Command(SessionCommand::End)).await?,
        ))
    }

    /// The sender's own figures, with their record against the person named or else their usual opponents.
    pub(super) async fn stats(&mut self, message: &Message) -> Outcome {
        let (player, store, platform) = (self.sender()?, self.store(), self.chat.address.platform);
        let replied_to =
            message.quoted.as_ref().and_then(|quoted| quoted.author.clone()).filter(|author| !author.is_bot);
        let named = match message.named.clone().or(replied_to.map(Named::Person)) {
            Some(Named::Person(person)) => {
                Some((store.player_at(Address { platform, id: person.id }).await?, person.name))
            }
            Some(Named::Handle(handle)) => Some((store.player_called(platform, &handle).await?, handle)),
            None => None,
        };
        let mut rivalries = Vec::new();
        let rivals = match named {
            Some((Some(rival), _)) => vec![rival.id],
            Some((None, name)) => {
                rivalries.push(Rivalry { name: Some(clean_name(&name)), totals: screens::Totals::default() });
                Vec::new()
            }
            // A group is not told whom its members play elsewhere.
            None => store.rivals(player.id, (!self.chat.private).then_some(self.chat.id), RIVALS).await?,
        };
        for rival in rivals.into_iter().filter(|&rival| rival != player.id) {
            let [known, _] = store.players([Some(rival), None]).await?;
            rivalries.push(Rivalry {
                name: known.map(|known| known.name),
                totals: store.totals(player.id, Some(rival)).await?,
            });
        }
        Ok(Response::Public(screens::stats(
            *self.words,
            &player.name,
            store.totals(player.id, None).await?,
            &rivalries,
        )))
    }

    pub(super) async fn top(&mut self) -> Outcome {
        Ok(Response::Public(screens::top(*self.words, &self.store().standings(self.chat.id, RANKED).await?)))
    }
}
