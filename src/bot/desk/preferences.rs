//! Languages, settings, and being forgotten.

use super::visit::Visit;
use super::{Outcome, Response};
use crate::bot::viewing::main_view;
use crate::chat::{Lang, Preference, Screen, Setting, Words, say, screens};
use crate::rules::Color;
use crate::session::Status::{Offered, Playing, Shelved};
use crate::session::{Action, ChatId, Closed, Preferences, Refusal, Session};
use crate::store::{Chat, Scope, Stored, Write};

impl Visit<'_> {
    pub(super) fn settings_menu(&self) -> Screen {
        match self.sender() {
            Ok(player) => screens::own_settings(*self.words, &player.name, player.preferences),
            Err(_) => self.chat_menu(),
        }
    }

    fn chat_menu(&self) -> Screen {
        screens::chat_settings(*self.words, self.chat.settings.theme, self.chat.settings.terms, self.chat.private)
    }

    pub(super) async fn change_setting(&mut self, setting: Setting) -> Outcome {
        let settings = &mut self.chat.settings;
        match setting {
            Setting::OwnPage => return Ok(Response::Replace(self.settings_menu())),
            Setting::ChatPage => return Ok(Response::Replace(self.chat_menu())),
            Setting::Preference(preference, on) => {
                let preferences = self.set_preference(preference, on).await?;
                return Ok(Response::Replace(screens::own_settings(*self.words, &self.sender()?.name, preferences)));
            }
            Setting::Lang(lang) => self.set_lang(lang).await?,
            Setting::Points(points) => settings.terms.points = points,
            Setting::Rules(rules) => settings.terms.rules = rules,
            Setting::Clock(minutes) => settings.terms.clock_minutes = minutes,
            Setting::Theme(theme) => {
                settings.theme = theme;
                self.redraw_own_boards().await?;
            }
        }
        self.save_chat_settings();
        Ok(Response::Replace(self.chat_menu()))
    }

    fn save_chat_settings(&mut self) {
        self.enrol_chat();
        self.work.writes.push(Write::ChatSettings(self.chat.clone()));
    }

    async fn own_sessions(&self, statuses: &[crate::session::Status]) -> Outcome<Vec<Stored>> {
        let Some(player) = self.sender_id() else { return Ok(Vec::new()) };
        self.find(Scope::PlayerIn(player, self.chat.id), statuses).await
    }

    /// Other people's boards follow at their next move, which spares the chat's allowance.
    async fn redraw_own_boards(&mut self) -> Outcome<()> {
        for session in self.own_sessions(&[Playing]).await? {
            self.redraw(&session);
        }
        Ok(())
    }

    fn redraw(&mut self, session: &Session) {
        let view = main_view(session, self.chat.id);
        self.work.mark(view.session, view.chat, view.role, None);
    }

    pub(super) async fn set_preference(&mut self, preference: Preference, on: bool) -> Outcome<Preferences> {
        let mut player = self.sender()?;
        *preference.of(&mut player.preferences) = on;
        self.enrol();
        self.work.writes.push(Write::Preferences(player.id, player.preferences));
        if preference == Preference::TextBoard {
            self.redraw_own_boards().await?;
        }
        if preference == Preference::PrivateAlerts && on && !self.chat.private {
            self.work.writes.push(match self.store().chat_at(player.address).await? {
                Some(private) => Write::Park(private.id, false),
                None => Write::NewChat(Chat::new(self.service.draw(ChatId::random), player.address, true)),
            });
        }
        Ok(player.preferences)
    }

    /// Sets the chat's language, and that of the sender's own games in it. Other people's games keep theirs.
    pub(super) async fn set_lang(&mut self, lang: Lang) -> Outcome<()> {
        for session in self.own_sessions(&[Offered, Playing, Shelved]).await? {
            self.translate(&session, lang);
        }
        self.set_chat_lang(lang);
        Ok(())
    }

    fn set_chat_lang(&mut self, lang: Lang) {
        (self.chat.settings.lang, *self.words) = (Some(lang), Words::new(lang));
        self.save_chat_settings();
    }

    fn translate(&mut self, stored: &Stored, lang: Lang) {
        if stored.place_in(self.chat.id).is_some_and(|place| place.lang != lang) {
            let mut session = Session::clone(stored);
            session.change_places(self.chat.id, |place| place.lang = lang);
            self.work.save(session, stored.revision, false);
            self.redraw(stored);
        }
    }

    /// The switch on a challenge is for its host and for whoever may accept it.
    pub(super) async fn set_offer_lang(&mut self, session: &Stored, lang: Lang) -> Outcome {
        let player = self.sender()?;
        let may_accept =
            session.open_offer().is_some_and(|offer| offer.admits(player.id, player.handle.as_deref()).is_ok());
        if !may_accept && self.seat_in(session).is_none() {
            return self.refused(Refusal::NotSeated);
        }
        self.translate(session, lang);
        self.set_chat_lang(lang);
        Ok(Response::Silent)
    }

    /// Leaves every game first, since no one could finish it afterwards.
    pub(super) async fn forget(&mut self) -> Outcome {
        let player = self.sender()?;
        let (store, handle) = (self.store(), player.handle.as_deref());
        let mut sessions =
            store.sessions(Scope::Player(player.id), &[Offered, Playing, Shelved], i64::MAX, None).await?;
        for id in store.offers_to_handle(player.address.platform, handle.unwrap_or_default()).await? {
            let names_them = |session: &Stored| {
                session.open_offer().is_some_and(|offer| offer.host != player.id && offer.names(player.id, handle))
            };
            sessions.extend(store.session(id, None).await?.filter(names_them));
        }
        for stored in sessions {
            let color = stored.color_of(player.id).unwrap_or(Color::Black);
            let left = self.work.change(&stored, None, |session, cx| match session.as_match() {
                None => session.close([Closed::Withdrawn, Closed::Declined][color], cx),
                Some(the_match) if the_match.can_cancel() => session.act(color, Action::Cancel, None, cx),
                Some(_) => session.act(color, Action::Resign { whole_match: true }, None, cx),
            });
            left.await?.or_else(|refusal| self.refused(refusal))?;
        }
        self.work.writes.push(Write::Forget(player.address));
        Ok(Response::Replace(say!(self.words, "forgotten").into()))
    }
}
