//! Languages, settings, and being forgotten.

use std::time::Duration;

use super::reply::{Handled, Reply};
use super::request::Request;
use crate::chat::{Lang, Preference, Screen, Setting, clean_name, read_lang, say, screens};
use crate::games::tournaments;
use crate::rules::Color;
use crate::session::Status::{Offered, Playing, Shelved};
use crate::session::{Action, ChatId, Closed, Refusal, Status};
use crate::store::{Chat, Mark, Player, Scope, Stored, ViewKey, Write};

const FORGET_QUESTION_LIFE: Duration = Duration::from_mins(10);

pub(super) fn settings_menu(request: &Request<'_>) -> Screen {
    match request.sender() {
        Ok(player) => owned(request, screens::own_settings(request.words(), &player.name, player.preferences)),
        Err(_) => chat_menu(request),
    }
}

fn chat_menu(request: &Request<'_>) -> Screen {
    let chat = request.chat();
    let is_in_a_topic = !chat.private && request.input.origin.topic.is_some_and(|topic| topic > 0);
    let has_rooms = is_in_a_topic || chat.layers.is_some() || !chat.settings.rooms.is_empty();
    owned(request, screens::chat_settings(request.words(), chat, has_rooms))
}

/// The caller has checked that the sender is an admin.
pub(super) fn use_server_settings(request: &mut Request<'_>) -> Screen {
    request.drop_chat_overrides();
    chat_menu(request)
}

/// An anonymous admin cannot be told from anyone else, so their page is no one's.
fn owned(request: &Request<'_>, page: Screen) -> Screen {
    match request.sender() {
        Ok(player) => screens::owned_by(page, player.address.id),
        Err(_) => page,
    }
}

pub(super) async fn change_setting(request: &mut Request<'_>, setting: Setting) -> Handled {
    match setting {
        Setting::OwnPage => return Ok(Reply::Replace(settings_menu(request))),
        Setting::Preference(preference, on) => {
            set_preference(request, preference, on).await?;
            return Ok(Reply::Replace(settings_menu(request)));
        }
        Setting::ChatPage => {}
        Setting::Lang(lang) => {
            if !set_lang(request, lang).await? {
                return Ok(Reply::Note(say!(request.words(), "lang-set-by-admin")));
            }
        }
        Setting::Points(points) => request.change_chat_settings(|settings| settings.terms.points = points),
        Setting::Rules(rules) => request.change_chat_settings(|settings| settings.terms.rules = rules),
        Setting::Clock(minutes) => request.change_chat_settings(|settings| settings.terms.clock_minutes = minutes),
        Setting::Theme(theme) => {
            request.change_chat_settings(|settings| settings.theme = theme);
            redraw_own_boards(request).await?;
        }
    }
    Ok(Reply::Replace(chat_menu(request)))
}

pub(super) async fn set_preference(request: &mut Request<'_>, preference: Preference, on: bool) -> Handled<()> {
    let player = request.change_sender(|player| *preference.of(&mut player.preferences) = on)?;
    if preference == Preference::PrivateBoards {
        super::private_boards::apply_preference(request, on).await?;
    }
    if preference == Preference::TextBoard {
        redraw_own_boards(request).await?;
    }
    if preference == Preference::PrivateAlerts && on && !request.chat().private {
        match request.tx.chat_at(player.address).await? {
            Some(private) => request.tx.write(Write::Unpark(private.id)),
            None => request.tx.save_chat(&Chat::new(request.games.random.draw(ChatId::random), player.address, true)),
        }
    }
    Ok(())
}

pub(super) async fn lang_command(request: &mut Request<'_>, typed: &str) -> Handled {
    let words = request.words();
    let lang = if typed.is_empty() { Some(words.lang.other()) } else { read_lang(typed) };
    let lang = lang.ok_or_else(|| say!(words, "lang-unknown", word = words.quote(&clean_name(typed))))?;
    let key = if set_lang(request, lang).await? { "lang-set" } else { "lang-set-by-admin" };
    Ok(Reply::Note(say!(request.words(), key)))
}

/// Sets the chat's language, and that of the sender's own games in it. Other people's games keep theirs. False
/// if the chat keeps the one that an admin chose.
pub(super) async fn set_lang(request: &mut Request<'_>, lang: Lang) -> Handled<bool> {
    for session in own_sessions(request, &[Offered, Playing, Shelved]).await? {
        translate(request, &session, lang).await?;
    }
    Ok(request.set_chat_lang(lang))
}

/// The switch on a challenge is for its host and for whoever may accept it.
pub(super) async fn set_offer_lang(request: &mut Request<'_>, session: &Stored, lang: Lang) -> Handled {
    let player = request.sender()?;
    let may_accept =
        session.open_offer().is_some_and(|offer| offer.admits(player.id, player.handle.as_deref()).is_ok());
    if !may_accept && request.seat_in(session).is_none() {
        return Err(Refusal::NotSeated.into());
    }
    translate(request, session, lang).await?;
    request.set_chat_lang(lang);
    Ok(Reply::Silent)
}

pub(super) fn forget_question(request: &Request<'_>) -> Handled {
    let player = request.sender()?;
    let until = request.tx.now + FORGET_QUESTION_LIFE;
    Ok(Reply::Own(screens::forget_question(request.words(), &player.name, player.address.id, until)))
}

/// Leaves every game first, since no one could finish it afterwards.
pub(super) async fn forget(request: &mut Request<'_>) -> Handled {
    let player = request.sender()?;
    for tournament in request.tx.store.tournaments().entered_by(player.id).await? {
        tournaments::withdraw(request.games, &mut request.tx, tournament.id, player.id).await?;
    }
    let mut sessions = request.tx.sessions(Scope::Player(player.id), &[Offered, Playing, Shelved], i64::MAX).await?;
    sessions.extend(offers_to_handle(request, &player).await?);
    for stored in sessions.into_iter().filter(|stored| stored.status() != Status::Over) {
        let color = stored.color_of(player.id).unwrap_or(Color::Black);
        let leaving = request.games.change(&mut request.tx, &stored, |session, cx| match session.as_match() {
            None => session.close([Closed::Withdrawn, Closed::Declined][color], cx),
            Some(the_match) if the_match.can_cancel() => session.act(color, Action::Cancel, None, cx),
            Some(_) => session.act(color, Action::Resign { whole_match: true }, None, cx),
        });
        leaving.await?;
    }
    request.tx.write(Write::Forget(player.address));
    Ok(Reply::Replace(say!(request.words(), "forgotten").into()))
}

/// Other people's challenges that name the player by username.
async fn offers_to_handle(request: &mut Request<'_>, player: &Player) -> Handled<Vec<Stored>> {
    let (sessions, mut found) = (request.tx.store.sessions(), Vec::new());
    for id in sessions.offers_without_guest(player.address.platform).await? {
        let names_them = |session: &Stored| {
            session
                .open_offer()
                .is_some_and(|offer| offer.host != player.id && offer.names(player.id, player.handle.as_deref()))
        };
        match sessions.get(id).await {
            Err(crate::store::Error::Unreadable(_)) => {}
            session => found.extend(session?.filter(names_them)),
        }
    }
    Ok(found)
}

async fn own_sessions(request: &mut Request<'_>, statuses: &[Status]) -> Handled<Vec<Stored>> {
    let Some(player) = request.sender_id() else { return Ok(Vec::new()) };
    Ok(request.sessions(Scope::PlayerIn(player, request.chat().id), statuses).await?)
}

/// Other people's boards follow at their next move, which spares the chat's allowance.
async fn redraw_own_boards(request: &mut Request<'_>) -> Handled<()> {
    for session in own_sessions(request, &[Playing]).await? {
        request.tx.mark(ViewKey::main(&session, request.chat().id), Mark::EDIT);
    }
    Ok(())
}

async fn translate(request: &mut Request<'_>, stored: &Stored, lang: Lang) -> Handled<()> {
    let chat = request.chat().id;
    if stored.place_in(chat).is_some_and(|place| place.lang != lang) {
        let translating = request.games.change(&mut request.tx, stored, |session, _| {
            session.stage.change_places(chat, |place| place.lang = lang);
            Ok(())
        });
        translating.await?;
        request.tx.mark(ViewKey::main(stored, chat), Mark::EDIT);
    }
    Ok(())
}
