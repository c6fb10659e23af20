//! From a command or a button to what it asks for.

use super::visit::Visit;
use super::{Outcome, Response};
use crate::chat::screens::{self, Errand};
use crate::chat::{
    Ask, Command, Message, Press, Shortcut, Tap, TypedMove, Wish, invitation_code, read_lang, say, tidy,
};
use crate::session::Act;

impl Visit<'_> {
    pub(super) async fn message(&mut self, message: &Message) -> Outcome {
        let Some((command, words)) = Command::parse(&message.text) else { return self.conversation(message).await };
        let quoted = message.quoted.as_ref().map(|quoted| quoted.message);
        let wish = match command {
            Command::NewGame => return self.new_game(message, &words).await,
            Command::Solo => return self.solo(&words).await,
            Command::Invite => return self.invite(&words).await,
            Command::Join => return self.join(&words).await,
            Command::Accept => return self.accept_typed(quoted, &words).await,
            Command::Move => {
                let typed =
                    TypedMove::parse(&words).map_err(|unreadable| screens::unreadable(*self.words, &unreadable))?;
                let session = self.route(quoted, Wish::Act(Act::Move(typed.likeliest()))).await?;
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
            Command::Roll => Wish::Act(Act::Roll),
            Command::Undo => Wish::Act(Act::Undo),
            Command::Finish => Wish::Act(Act::Autopilot(true)),
            Command::Cancel => Wish::Act(Act::Cancel),
            Command::Resume => Wish::Act(Act::Resume),
            Command::Board => Wish::Ask(Ask::Board),
            Command::Hint => Wish::Ask(Ask::Hint),
            Command::Resign => Wish::Ask(Ask::Resign),
            Command::Review => Wish::Ask(Ask::Review(None)),
            Command::Replay => Wish::Ask(Ask::Replay(None)),
            Command::Position => Wish::Ask(Ask::Position),
            Command::Export => Wish::Ask(Ask::Export),
        };
        let session = self.route(quoted, wish).await?;
        match self.adapted(&session, wish) {
            Wish::Act(act) => self.play(&session, act, None).await,
            Wish::Ask(ask) => self.ask(&session, ask).await,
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
            None if private => self.route(None, Wish::Act(Act::Move(typed.likeliest()))).await?,
            None => return Ok(Response::Silent),
        };
        let game = session.contest().filter(|contest| contest.wait().is_some()).map(|contest| &contest.game);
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
        let press = Press::decode(&tap.data).ok_or_else(|| say!(self.words, "unknown-button"))?;
        if press.needs_admin() {
            self.require_admin()?;
        }
        // These replace the message that was tapped, and forged ones must not replace a board or a commitment.
        let replaces = matches!(
            press,
            Press::Setting(_) | Press::Shortcut(Shortcut::Help(_)) | Press::Forget(_) | Press::Ask(_, Ask::End)
        );
        if replaces && self.store().session_shown_by(self.chat.id, tap.message).await?.is_some() {
            return Err(say!(self.words, "unknown-button").into());
        }
        match press {
            Press::Play { session, key, act, seat } => {
                self.play_tapped(tap, &self.session(session).await?, key, act, seat).await
            }
            Press::Ask(session, ask) => self.ask(&self.session(session).await?, ask).await,
            Press::Setting(setting) => self.change_setting(setting).await,
            Press::Shortcut(shortcut) => self.shortcut(shortcut).await,
            Press::Forget(user) if user == tap.from.id => self.forget().await,
            Press::Forget(_) => Err(say!(self.words, "not-your-button").into()),
        }
    }

    async fn shortcut(&mut self, shortcut: Shortcut) -> Outcome {
        match shortcut {
            Shortcut::Solo => self.solo("").await,
            Shortcut::Invite => self.invite("").await,
            Shortcut::Rules => Ok(Response::Errand(Errand::rules(*self.words, self.chat.settings.theme))),
            Shortcut::Alerts => {
                self.set_habit(crate::chat::Habit::PrivateAlerts, true).await?;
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
