//! Languages, settings, and being forgotten.

use std::time::Duration;

use super::zones;
use crate::bot::{Handled, Reply, Request};
use crate::chat::{Lang, Preference, Screen, Setting, clean_name, read_lang, say, screens};
use crate::games::{self, play};
use crate::rules::Color;
use crate::session::Status::{Offered, Playing, Shelved};
use crate::session::Time;
use crate::store::{Mark, Scope, StoredSession, ViewKey};

const FORGET_QUESTION_LIFE: Duration = Duration::from_mins(10);

pub async fn command(request: &mut Request<'_>, _: &str) -> Handled {
    Ok(Reply::own(settings_menu(request).await?))
}

/// Calls in private show as on for as long as any game may make them, so that one tap stops them.
async fn settings_menu(request: &mut Request<'_>) -> Handled<Screen> {
    let Ok(player) = request.sender() else { return Ok(chat_menu(request)) };
    let calls_from = |game: &StoredSession| player.is_called_in_private_from(game.places()[Color::White]);
    let is_called = player.is_called_in_private()
        || request.sessions(Scope::Player(player.id), &[Playing]).await?.iter().any(calls_from);
    Ok(screens::own_settings(request.words(), &player, is_called))
}

fn chat_menu(request: &Request<'_>) -> Screen {
    let (chat, owner) = (request.chat(), request.input.sender().map(|person| person.id));
    let is_in_a_topic = !chat.private && request.input.origin.topic.is_some_and(|topic| topic > 0);
    let has_rooms = is_in_a_topic || chat.layers.is_some() || !chat.settings.rooms.is_empty();
    screens::chat_settings(request.words(), chat, owner, has_rooms)
}

pub fn use_server_settings(request: &mut Request<'_>) -> Screen {
    request.drop_chat_overrides();
    chat_menu(request)
}

pub async fn change_setting(request: &mut Request<'_>, setting: Setting) -> Handled {
    match setting {
        Setting::OwnPage => return Ok(Reply::replace(settings_menu(request).await?)),
        Setting::Preference(preference, on) => {
            set_preference(request, preference, on).await?;
            return Ok(Reply::replace(settings_menu(request).await?));
        }
        Setting::ZonePage => return Ok(Reply::replace(zones::page(request))),
        Setting::Zone(zone) => return zones::set_own(request, Some(zone)).map(Reply::replace),
        Setting::ChatPage => {}
        Setting::Lang(lang) => {
            if !set_lang(request, lang).await? {
                return Ok(Reply::note(say!(request.words(), "lang-set-by-admin")));
            }
        }
        Setting::Points(points) => request.change_chat_settings(|settings| settings.terms.points = points),
        Setting::Rules(rules) => request.change_chat_settings(|settings| settings.terms.rules = rules),
        Setting::Clock(minutes) => request.change_chat_settings(|settings| settings.terms.clock_minutes = minutes),
        Setting::Silent(silent) => request.change_chat_settings(|settings| settings.silent = silent),
        Setting::Theme(theme) => {
            request.change_chat_settings(|settings| settings.theme = theme);
            redraw_own_boards(request).await?;
        }
    }
    Ok(Reply::replace(chat_menu(request)))
}

pub async fn call_in_private(request: &mut Request<'_>) -> Handled {
    set_preference(request, Preference::PrivateCalls, true).await?;
    Ok(Reply::note(say!(request.words(), "private-calls-on")))
}

async fn set_preference(request: &mut Request<'_>, preference: Preference, on: bool) -> Handled<()> {
    let (player, lang) =
        (request.change_sender(|player| preference.set(&mut player.preferences, on))?, request.words().lang);
    match preference {
        Preference::PrivateCalls => {
            if on {
                games::reopened_private_place(&mut request.tx, &player, lang).await?;
            }
            Ok(games::redirect_calls(&mut request.tx, &player).await?)
        }
        Preference::TextBoard | Preference::Mirrored => redraw_own_boards(request).await,
        Preference::AutoRoll | Preference::Confirm | Preference::NoReminders | Preference::NoNights => Ok(()),
    }
}

pub async fn lang(request: &mut Request<'_>, typed: &str) -> Handled {
    let words = request.words();
    let lang = if typed.is_empty() { Some(words.lang.other()) } else { read_lang(typed) };
    let lang = lang.ok_or_else(|| say!(words, "lang-unknown", word = words.quote(&clean_name(typed))))?;
    let key = if set_lang(request, lang).await? { "lang-set" } else { "lang-set-by-admin" };
    Ok(Reply::note(say!(request.words(), key)))
}

/// Sets the chat's language, and that of the sender's own games in it. Other people's games keep theirs. False
/// if the chat keeps the one that an admin chose.
pub async fn set_lang(request: &mut Request<'_>, lang: Lang) -> Handled<bool> {
    for session in request.own_sessions(&[Offered, Playing, Shelved]).await? {
        let by = request.requester()?;
        play::translate(&mut request.tx, &by, &session, lang).await?;
    }
    Ok(request.set_chat_lang(lang))
}

/// The switch on a challenge.
pub async fn set_offer_lang(request: &mut Request<'_>, session: &StoredSession, lang: Lang) -> Handled {
    let by = request.requester()?;
    play::translate(&mut request.tx, &by, session, lang).await?;
    request.set_chat_lang(lang);
    Ok(Reply::silent())
}

pub async fn forget_question(request: &mut Request<'_>, _: &str) -> Handled {
    let (player, until) = (request.sender()?, request.tx.now + FORGET_QUESTION_LIFE);
    Ok(Reply::own(screens::forget_question(request.words(), &player.name, player.address.id, until)))
}

pub async fn forget(request: &mut Request<'_>, until: Time) -> Handled {
    if until < request.tx.now {
        return Ok(Reply::replace(say!(request.words(), "forget-expired")));
    }
    let player = request.sender()?;
    games::forget(&mut request.tx, &player).await?;
    Ok(Reply::replace(say!(request.words(), "forgotten")))
}

/// Other people's boards follow at their next move, which spares the chat's allowance.
async fn redraw_own_boards(request: &mut Request<'_>) -> Handled<()> {
    for session in request.own_sessions(&[Playing]).await? {
        request.tx.mark(ViewKey::main(&session, request.chat().id), Mark::EDIT);
    }
    Ok(())
}
