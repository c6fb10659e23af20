//! `/start`, `/help`, `/rules`, and text that is no command.

use super::club::{membership, preferences, tournaments};
use super::coach::{exercises, puzzles, reviews};
use super::play::{actions, friends, offers, private_boards, session_commands, touch_board};
use super::{Handled, Reply, Request, commands};
use crate::chat::{Message, SessionCommand, invitation_code, say, screens, tidy};
use crate::coach::GameId;
use crate::games::{JobSize, Refused};
use crate::session::{Lang, Refusal, SessionId};

/// A link to the bot says in its words what it is for.
pub async fn start(request: &mut Request<'_>, words: &str) -> Handled {
    match words.split_once('_').unwrap_or((words, "")) {
        ("board", id) => private_boards::follow_link(request, id).await,
        ("open", target) => touch_board::open_from_group(request, target).await,
        ("daily", id) => puzzles::solve_by_link(request, id).await,
        ("join", code) => offers::join(request, code).await,
        ("alerts", _) => preferences::call_in_private(request).await,
        ("id", _) if request.chat().private => {
            Ok(Reply::own(say!(request.words(), "your-id", id = request.words().code(request.chat().address))))
        }
        ("inline", _) => Ok(Reply::own(say!(request.words(), "inline-opened"))),
        (what @ ("review" | "replay" | "export"), game) => look_back(request, what, game).await,
        ("tournament", _) => tournaments::private_chat_opened(request),
        // The link that adds the bot to a group sends this.
        ("help", _) if !request.chat().private => Ok(membership::greet(request)),
        _ => friends::added_to(request, screens::start(&request.context())).await.map(Reply::own),
    }
}

/// The buttons under a finished inline game lead here, with its session in hex and its number.
async fn look_back(request: &mut Request<'_>, what: &str, game: &str) -> Handled {
    let read = |(session, number): (&str, &str)| {
        Some(GameId { session: SessionId(i64::from_str_radix(session, 16).ok()?), number: number.parse().ok()? })
    };
    let game = game.split_once('_').and_then(read).ok_or(Refused::NoSuchSubject)?;
    let session = request.session(game.session).await?;
    request.seat_in(&session).ok_or(Refusal::NotSeated)?;
    match what {
        "review" => reviews::open(request, game).await,
        "replay" => reviews::replay(request, game).await,
        _ => session_commands::run(request, &session, SessionCommand::Export(Some(game.number))).await,
    }
}

pub async fn help(request: &mut Request<'_>, _: &str) -> Handled {
    Ok(Reply::own(screens::help(&request.context(), request.abilities())))
}

pub fn all_commands(request: &Request<'_>) -> Reply {
    Reply::replace(screens::all_commands(request.words(), commands::names()))
}

pub async fn help_in(request: &mut Request<'_>, lang: Lang) -> Handled {
    preferences::set_lang(request, lang).await?;
    Ok(Reply::replace(help(request, "").await?.screen))
}

pub async fn rules(request: &mut Request<'_>, _: &str) -> Handled {
    let (words, theme) = (request.words(), request.chat().settings.theme);
    Ok(request.computed_later(JobSize::Quick, move || screens::rules(words, theme)))
}

/// It may be a move or an invitation's code. In a group the rest gets no answer.
pub async fn conversation(request: &mut Request<'_>, message: &Message) -> Handled {
    let text = tidy(&message.text);
    if !text.starts_with('/') && invitation_code(&text).is_none() {
        if let Some(reply) = exercises::bare_move(request, &text).await? {
            return Ok(reply);
        }
        if let Some(reply) = actions::bare_move(request, &text).await? {
            return Ok(reply);
        }
    }
    // A bare unknown command may be another bot's. The adapter lets no other bot's name through.
    let names_us = text.split(' ').next().is_some_and(|name| name.contains('@'));
    let is_for_us = request.chat().private || text.starts_with('/') && (request.is_reply_to_bot() || names_us);
    match invitation_code(&text) {
        _ if !is_for_us => Ok(Reply::silent()),
        Some(code) => offers::join(request, &code).await,
        None => Ok(Reply::own(say!(request.words(), "not-a-command"))),
    }
}
