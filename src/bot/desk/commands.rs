//! From a command or a button to what it asks for.

use super::visit::Visit;
use super::{Outcome, Response};
use crate::chat::screens::{self, ScreenJob};
use crate::chat::{
    ButtonData, Command, Intent, Message, SessionCommand, Shortcut, Tap, TypedMove, invitation_code, read_lang, say,
    tidy,
};
use crate::session::Action;

impl Visit<'_> {
    pub(super) async fn message(&mut self, message: &Message) -> Outcome {
        let Some((command, words)) = Command::parse(&message.text) else { return self.conversation(message).await };
        let quoted = message.quoted.as_ref().map(|quoted| quoted.message);
        let intent = match command {
            Command::NewGame => return self.new_game(message, &words).await,
            Command::Solo => return self.solo(&words).await,
            Command::Invite => return self.invite(&words).await,
            Command::Join => return self.join(&words).await,
            Command::Accept => return self.accept_typed(quoted, &words).await,
            Command::Move => {
                let typed =
                    TypedMove::parse(&words).map_err(|unreadable| screens::unreadable(*self.words, &unreadable))?;
                let session = self.route(quoted, Intent::Action(Action::Move(typed.likeliest()))).await?;
                return self.play_typed(&session, &typed).await;
            }
            Command::Games => return self.games().await,
            Command::Stats => return self.stats(message).await,
            Command::Top => return self.top().await,
            Command::Settings => return Ok(Response::Own(self.settings_menu())),
            Command::Lang => {
                let lang = if words.is_empty() { Some(self.words.lang.other()) } else { read_lang(&words) };
                self.set_lang(lang.ok_or_else(|| {
                    say!(self.words, "lang-unknown", word = self.words.quote(&crate::chat::clean_name(&words)))
                })?)
                .await?;
                return Ok(Response::Note(say!(self.words, "lang-set")));
            }
            Command::Rules => return self.shortcut(Shortcut::Rules).await,
            Command::Start if words == "alerts" => return self.shortcut(Shortcut::Alerts).await,
            Command::Start if words.starts_with("join_") => return self.join(&words).await,
            Command::Help | Command::Start => return Ok(Response::Own(self.help())),
            Command::End => return self.end_menu(quoted).await,
            Command::Forget => {
                let player = self.sender()?;
                return Ok(Response::Own(screens::forget_question(*self.words, &player.name, player.address.id)));
            }
            Command::Roll => Intent::Action(Action::Roll),
            Command::Undo => Intent::Action(Action::Undo),
            Command::Finish => Intent::Action(Action::Autopilot(true)),
            Command::Cancel => Intent::Action(Action::Cancel),
            Command::Resume => Intent::Action(Action::Resume),
            Command::Board => Intent::Command(SessionCommand::Board),
            Command::Hint => Intent::Command(SessionCommand::Hint),
            Command::Resign => Intent::Command(SessionCommand::Resign),
            Command::Review => Intent::Command(SessionCommand::Review(None)),
            Command::Replay => Intent::Command(SessionCommand::Replay(None)),
            Command::Position => Intent::Command(SessionCommand::Position),
            Command::Export => Intent::Command(SessionCommand::Export),
        };
        let session = self.route(quoted, intent).await?;
        match self.adapted(&session, intent) {
            Intent::Action(action) => self.play(&session, action, None).await,
            Intent::Command(ask) => self.ask(&session, ask).await,
        }
    }

    /// Text that is not a command is a move only from the player on turn, as a reply to their board or in private.
    async fn conversation(&mut self, message: &Message) -> Outcome {
        let (text, private) = (tidy(&message.text), self.chat.private);
        let Ok(typed) = TypedMove::parse(&text)
            .map_err(drop)
            .and_then(|typed| if text.starts_with('/') { Err(()) } else { Ok(typed) })
        else {
            // A bare unknown command may be another bot's. The adapter lets no other bot's name through.
            let is_ours = text.starts_with('/')
                && (message.quoted.as_ref().and_then(|quoted| quoted.author.as_ref()).map(|author| author.id)
                    == self.bot().map(|bot| bot.id)
                    || text.split(' ').next().is_some_and(|name| name.contains('@')));
            return match invitation_code(&text) {
                _ if !private && !is_ours => Ok(Response::Silent),
                Some(code) => self.join(&code).await,
                None => Ok(Response::Own(screens::welcome(*self.words))),
            };
        };
        let quoted = message.quoted.as_ref().map(|quoted| quoted.message);
        let session = match self.quoted_session(quoted).await? {
            Some(session) => session,
            None if private => self.route(None, Intent::Action(Action::Move(typed.likeliest()))).await?,
            None => return Ok(Response::Silent),
        };
        let game = session.as_match().filter(|the_match| the_match.wait().is_some()).map(|the_match| &the_match.game);
        let on_turn =
            game.is_some_and(|game| session.player(game.mover()).is_some_and(|id| Some(id) == self.sender_id()));
        let last_roll =
            game.and_then(|game| game.turn().map(|turn| turn.roll()).or(game.turns.last().map(|last| last.roll)));
        if !(on_turn || private) || last_roll.is_some_and(|roll| typed.only_repeats(roll)) {
            return Ok(Response::Silent);
        }
        self.play_typed(&session, &typed).await
    }

    pub(super) async fn tap(&mut self, tap: &Tap) -> Outcome {
        let data = ButtonData::decode(&tap.data).ok_or_else(|| say!(self.words, "unknown-button"))?;
        if data.needs_admin() {
            self.require_admin()?;
        }
        // These replace the message that was tapped, and forged ones must not replace a board or a commitment.
        let replaces = matches!(
            data,
            ButtonData::Setting(_)
                | ButtonData::Shortcut(Shortcut::Help(_))
                | ButtonData::Forget(_)
                | ButtonData::Session(_, SessionCommand::End)
        );
        if replaces && self.store().session_shown_by(self.chat.id, tap.message).await?.is_some() {
            return Err(say!(self.words, "unknown-button").into());
        }
        match data {
            ButtonData::Play { session, key, action, seat } => {
                self.play_tapped(tap, &self.session(session).await?, key, action, seat).await
            }
            ButtonData::Session(session, ask) => self.ask(&self.session(session).await?, ask).await,
            ButtonData::Setting(setting) => self.change_setting(setting).await,
            ButtonData::Shortcut(shortcut) => self.shortcut(shortcut).await,
            ButtonData::Forget(user) if user == tap.from.id => self.forget().await,
            ButtonData::Forget(_) => Err(say!(self.words, "not-your-button").into()),
        }
    }

    async fn shortcut(&mut self, shortcut: Shortcut) -> Outcome {
        match shortcut {
            Shortcut::Solo => self.solo("").await,
            Shortcut::Invite => self.invite("").await,
            Shortcut::Rules => Ok(Response::ScreenJob(ScreenJob::rules(*self.words, self.chat.settings.theme))),
            Shortcut::Alerts => {
                self.set_preference(crate::chat::Preference::PrivateAlerts, true).await?;
                Ok(Response::Note(say!(self.words, "alerts-on")))
            }
            Shortcut::Help(lang) => {
                self.set_lang(lang).await?;
                Ok(Response::Replace(self.help()))
            }
        }
    }

    fn help(&self) -> crate::chat::Screen {
        screens::help(*self.words, self.chat.private, self.bot().as_ref())
    }
}
