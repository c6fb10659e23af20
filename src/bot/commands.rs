//! From a command or a button to what it asks for.

use super::reply::{Handled, Reply};
use super::request::Request;
use super::{
    club, coach, exercises, listings, membership, offers, play, preferences, private_boards, reviews, rooms, routing,
    session_commands, stats, tables, touch_board, tournaments,
};
use crate::chat::screens::{self, ScreenJob};
use crate::chat::{
    ButtonData, CoachButton, Command, Event, GamesPage, Intent, Message, Preference, Screen, SessionCommand, Shortcut,
    Tap, invitation_code, say, tidy,
};
use crate::session::Action;

pub(super) async fn dispatch(request: &mut Request<'_>) -> Handled {
    if let Some(reply) = rooms::turn_away(request).await? {
        return Ok(reply);
    }
    let input = request.input;
    if let Some(obstacle) = input.origin.obstacle.filter(|_| !input.needs_no_post()) {
        return Ok(Reply::Own(screens::cannot_post(request.words(), obstacle, request.bot().as_ref())));
    }
    // Anyone's settings open the same, so they need not wait for Telegram to say who is an admin.
    let is_in_doubt = input.lookup_failed && input.needs_admin() && input.command() != Some(Command::Settings);
    match &input.event {
        _ if is_in_doubt => Err(say!(request.words(), "lookup-failed").into()),
        Event::Joined => Ok(membership::greet(request)),
        Event::Message(message) => match Command::parse(&message.text) {
            Some((command, words)) => typed_command(request, message, command, &words).await,
            None => conversation(request, message).await,
        },
        Event::Tap(tap) => tapped_button(request, tap).await,
        _ => Ok(Reply::Silent),
    }
}

async fn typed_command(request: &mut Request<'_>, message: &Message, command: Command, words: &str) -> Handled {
    let quoted = message.quoted.as_ref().map(|quoted| quoted.message);
    if let Some(reply) = exercises::typed_command(request, message, command, words).await? {
        return Ok(reply);
    }
    let intent = match command {
        Command::NewGame => return offers::new_game(request, message, words).await,
        Command::Solo => return offers::solo(request, words).await,
        Command::Invite => return offers::invite(request, words).await,
        Command::Join => return offers::join(request, words).await,
        Command::Accept => return offers::accept_typed(request, quoted, words).await,
        Command::Move => return play::move_command(request, quoted, words).await,
        Command::Open => return touch_board::open_typed(request, quoted).await,
        Command::Learn => return coach::learn(request).await,
        Command::Puzzle => return coach::puzzle(request, words).await,
        Command::Stats => {
            let stats = stats::stats(request, message).await?;
            return reviews::with_progress(request, stats).await;
        }
        Command::Games => return listings::games(request, GamesPage::First).await.map(Reply::Own),
        Command::Top => return tables::top(request, words).await,
        Command::Season => return tables::season_command(request, words).await,
        Command::Here => return rooms::choose_this(request),
        Command::Tournament => return tournaments::command(request, words).await,
        Command::End => return routing::end_menu(request, quoted).await,
        Command::Settings => return Ok(Reply::Own(preferences::settings_menu(request))),
        Command::Lang => return preferences::lang_command(request, words).await,
        Command::Forget => return preferences::forget_question(request),
        Command::Rules => return shortcut(request, Shortcut::Rules).await,
        Command::Start if words.starts_with(private_boards::LINK_PREFIX) => {
            return private_boards::follow_link(request, words).await;
        }
        Command::Start if words == "alerts" => return shortcut(request, Shortcut::Alerts).await,
        Command::Start if words.starts_with("open_") => {
            return touch_board::open_from_group(request, &words["open_".len()..]).await;
        }
        Command::Start if words == "tournament" => return tournaments::private_chat_opened(request),
        Command::Start if words.starts_with("daily_") => return coach::solve_by_link(request, words).await,
        Command::Start if words.starts_with("join_") => return offers::join(request, words).await,
        // The link that adds the bot to a group sends this.
        Command::Start if words == "help" && !request.chat().private => return Ok(membership::greet(request)),
        Command::Start => return Ok(Reply::Own(screens::start(request.words(), request.chat().private))),
        Command::Help => return Ok(Reply::Own(help(request))),
        Command::Roll => Intent::Action(Action::Roll),
        Command::Undo => Intent::Action(Action::Undo),
        Command::Finish => Intent::Action(Action::Autopilot(true)),
        Command::Cancel => Intent::Action(Action::Cancel),
        Command::Resume => Intent::Action(Action::Resume),
        Command::Private => Intent::Command(SessionCommand::PrivateBoard(None)),
        Command::Board => Intent::Command(SessionCommand::Board),
        Command::Hint => Intent::Command(SessionCommand::Hint),
        Command::Resign => Intent::Command(SessionCommand::Resign),
        Command::Review => Intent::Command(SessionCommand::Review(None)),
        Command::Replay => Intent::Command(SessionCommand::Replay(None)),
        Command::Position => Intent::Command(SessionCommand::Position),
        Command::Export => Intent::Command(SessionCommand::Export(None)),
    };
    let session = routing::route(request, quoted, intent).await?;
    match routing::adapted(request, &session, intent) {
        Intent::Action(action) => play::act(request, &session, action, None).await,
        Intent::Command(command) => session_commands::run(request, &session, command).await,
    }
}

/// Text that is not a command may be a move or an invitation's code. In a group the rest gets no answer.
async fn conversation(request: &mut Request<'_>, message: &Message) -> Handled {
    let text = tidy(&message.text);
    if !text.starts_with('/') && invitation_code(&text).is_none() {
        if let Some(reply) = exercises::bare_move(request, message, &text).await? {
            return Ok(reply);
        }
        if let Some(reply) = play::bare_move(request, message, &text).await? {
            return Ok(reply);
        }
    }
    // A bare unknown command may be another bot's. The adapter lets no other bot's name through.
    let replies_to_us = request.is_reply_to_bot(message);
    let names_us = text.split(' ').next().is_some_and(|name| name.contains('@'));
    let is_for_us = request.chat().private || text.starts_with('/') && (replies_to_us || names_us);
    match invitation_code(&text) {
        _ if !is_for_us => Ok(Reply::Silent),
        Some(code) => offers::join(request, &code).await,
        None => Ok(Reply::Own(screens::welcome(request.words()))),
    }
}

async fn tapped_button(request: &mut Request<'_>, tap: &Tap) -> Handled {
    let data = ButtonData::decode(&tap.data).ok_or_else(|| say!(request.words(), "unknown-button"))?;
    if data.owner().is_some_and(|owner| owner != tap.from.id) {
        return Err(say!(request.words(), "not-your-button").into());
    }
    if data.needs_admin() {
        request.require_admin()?;
    }
    // These replace the message that was tapped, and forged ones must not replace a board or a commitment.
    let replaces = matches!(
        data,
        ButtonData::Setting(_)
            | ButtonData::Shortcut(Shortcut::Help(_))
            | ButtonData::OwnedSetting(..)
            | ButtonData::Forget(_)
            | ButtonData::ForgetUntil(..)
            | ButtonData::Dismiss(_)
            | ButtonData::Coach(CoachButton::ReviewPage { .. })
            | ButtonData::Club(_)
            | ButtonData::Session(_, SessionCommand::End)
    );
    if replaces && request.tx.store.views().subject_of(request.chat().id, tap.message).await?.is_some() {
        return Err(say!(request.words(), "unknown-button").into());
    }
    match data {
        ButtonData::Play { session, key, action, seat } => {
            let session = request.session(session).await?;
            play::tapped(request, tap, &session, key, action, seat).await
        }
        ButtonData::Session(session, command) => {
            let session = request.session(session).await?;
            session_commands::run(request, &session, command).await
        }
        ButtonData::Dice(roll) => Ok(play::dice_toast(request, roll)),
        ButtonData::Setting(setting) | ButtonData::OwnedSetting(_, setting) => {
            preferences::change_setting(request, setting).await
        }
        ButtonData::Tournament(button) => tournaments::tapped(request, tap, button).await,
        ButtonData::Coach(button) => coach::tapped(request, tap, button).await,
        ButtonData::Club(button) => club::tapped(request, button).await,
        ButtonData::Shortcut(which) => shortcut(request, which).await,
        ButtonData::ForgetUntil(_, until) if until < request.tx.now => {
            Ok(Reply::Replace(say!(request.words(), "forget-expired").into()))
        }
        ButtonData::Forget(_) | ButtonData::ForgetUntil(..) => preferences::forget(request).await,
        ButtonData::Dismiss(_) => Ok(Reply::Replace(say!(request.words(), "dismissed").into())),
    }
}

async fn shortcut(request: &mut Request<'_>, shortcut: Shortcut) -> Handled {
    match shortcut {
        Shortcut::Challenge => offers::open_challenge(request).await,
        Shortcut::Solo => offers::solo(request, "").await,
        Shortcut::Invite => offers::invite(request, "").await,
        Shortcut::Rules => Ok(Reply::Job(ScreenJob::rules(request.words(), request.chat().settings.theme))),
        Shortcut::PrivateBoard => private_boards::take_suggestion(request).await,
        Shortcut::PrivateBoardsAlways => {
            preferences::set_preference(request, Preference::PrivateBoards, true).await?;
            Ok(Reply::Note(say!(request.words(), "private-boards-on")))
        }
        Shortcut::Alerts => {
            preferences::set_preference(request, Preference::PrivateAlerts, true).await?;
            Ok(Reply::Note(say!(request.words(), "alerts-on")))
        }
        Shortcut::Help(lang) => {
            preferences::set_lang(request, lang).await?;
            Ok(Reply::Replace(help(request)))
        }
    }
}

fn help(request: &Request<'_>) -> Screen {
    screens::help(request.words(), request.chat().private, request.bot().as_ref())
}
