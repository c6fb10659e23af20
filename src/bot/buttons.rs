//! What is checked of each button, and what it does.

use super::checks::{Admin, Outside};
use super::club::{preferences, rooms, tables, tournaments};
use super::coach::{exercises, puzzles, reviews};
use super::owner::status;
use super::play::{actions, friends, inline, listings, offers, private_boards, session_commands};
use super::{Checks, Handled, Reply, Request, general};
use crate::chat::{ButtonData, Menu, SessionCommand, Setting, Shortcut, Tap, TournamentButton, say};
use crate::session::{Invitee, Status, TurnKey};
use crate::store::Mark;

pub fn checks(button: Option<ButtonData>) -> Checks {
    Checks { inline: button.is_none_or(works_inline), ..usual_checks(button) }
}

/// Those of a game, and of what it leads to.
fn works_inline(button: ButtonData) -> bool {
    use ButtonData::{
        Challenge, Dice, Dismiss, Exercise, OpenExercise, Play, Replay, Review, ReviewPage, Session, TryAgain,
    };
    match button {
        Session(_, command) | Challenge(_, command) => command != SessionCommand::End,
        Play { .. } | Dice(_) | Dismiss(_) | Review(_) | Replay(_) | ReviewPage(..) => true,
        TryAgain(_) | Exercise { .. } | OpenExercise(_) | ButtonData::SelfTest(_) => true,
        _ => false,
    }
}

fn usual_checks(button: Option<ButtonData>) -> Checks {
    // Most buttons belong to something that is under way, which may be finished where it is.
    let usual = Checks { outside: Outside::Anyone, ..Checks::USUAL };
    let (starts_something, page) = (Checks::USUAL, Checks { replaces: true, ..usual });
    let own_page = Checks { needs_post: false, ..page };
    let Some(button) = button else { return usual };
    match button {
        ButtonData::Session(_, command) => match command {
            SessionCommand::Accept(_) | SessionCommand::Decline => Checks { answers_challenge: true, ..usual },
            SessionCommand::Lang(_) => Checks { admin: Admin::Matters, ..usual },
            SessionCommand::Open | SessionCommand::More => Checks { needs_post: false, ..usual },
            SessionCommand::Rematch => starts_something,
            SessionCommand::End => Checks { admin: Admin::Required, ..page },
            _ => usual,
        },
        ButtonData::Setting(owner, setting) => match setting {
            Setting::OwnPage | Setting::ChatPage | Setting::ZonePage | Setting::Preference(..) | Setting::Zone(_) => {
                Checks { owner, ..own_page }
            }
            Setting::Lang(_) => Checks { owner, admin: Admin::Matters, ..own_page },
            _ => Checks { owner, admin: Admin::Required, ..own_page },
        },
        ButtonData::Shortcut(Shortcut::Help(_)) => Checks { admin: Admin::Matters, ..own_page },
        ButtonData::Shortcut(Shortcut::Commands) => own_page,
        ButtonData::Shortcut(Shortcut::PrivateCalls | Shortcut::PrivateBoard) => usual,
        ButtonData::Shortcut(_) | ButtonData::Friend(..) | ButtonData::Challenge(..) => starts_something,
        ButtonData::Tournament(button) => match button {
            TournamentButton::Open(_) => Checks { admin: Admin::Matters, ..starts_something },
            TournamentButton::AllowMembers(_) => Checks { admin: Admin::Required, ..usual },
            TournamentButton::Leave(_, user) => Checks { owner: Some(user), ..usual },
            TournamentButton::Act(_, action) if !action.is_for_organisers() => usual,
            TournamentButton::Menu(_, Menu::Leave) => usual,
            _ => Checks { admin: Admin::Matters, ..usual },
        },
        ButtonData::Owner(_) => own_page,
        ButtonData::Dice(_) | ButtonData::SelfTest(_) => Checks { needs_post: false, ..usual },
        ButtonData::UseServerSettings | ButtonData::Rooms(_) => Checks { admin: Admin::Required, ..own_page },
        ButtonData::AskNewSeason | ButtonData::EndSeason(_) => Checks { admin: Admin::Required, ..page },
        ButtonData::EveryDay(_) => Checks { admin: Admin::Required, ..usual },
        ButtonData::Games(owner, _) => Checks { owner, ..own_page },
        ButtonData::Forget(user, _) | ButtonData::Dismiss(user) | ButtonData::Close(user) => {
            Checks { owner: Some(user), ..own_page }
        }
        ButtonData::ReviewPage(place) => Checks { owner: place.owner, ..page },
        ButtonData::Table(_) | ButtonData::Seasons(_) => page,
        ButtonData::Watch(_) | ButtonData::Refresh(_) | ButtonData::Finished(_) => page,
        ButtonData::Play { .. } | ButtonData::Review(_) | ButtonData::Replay(_) | ButtonData::TryAgain(_) => usual,
        ButtonData::Exercise { .. } | ButtonData::OpenExercise(_) | ButtonData::Solve(_) => usual,
    }
}

pub async fn tapped(request: &mut Request<'_>, tap: &Tap) -> Handled {
    let Some(button) = ButtonData::decode(&tap.data) else { return not_understood(request).await };
    match button {
        ButtonData::Play { session, key, action, seat } => {
            actions::tapped(request, tap, session, key, action, seat).await
        }
        ButtonData::Session(session, command) => {
            let session = request.session(session).await?;
            session_commands::tapped(request, &session, command).await
        }
        ButtonData::Challenge(challenge, command) => inline::challenge_tapped(request, challenge, command).await,
        ButtonData::Friend(friend, terms) => friends::challenge(request, friend, terms).await,
        ButtonData::Dice(roll) => Ok(actions::dice_toast(request, roll)),
        ButtonData::Setting(_, setting) => preferences::change_setting(request, setting).await,
        ButtonData::UseServerSettings => Ok(Reply::replace(preferences::use_server_settings(request))),
        ButtonData::Rooms(action) => rooms::change(request, action).map(Reply::replace),
        ButtonData::Shortcut(which) => shortcut(request, which).await,
        ButtonData::Tournament(button) => tournaments::tapped(request, button).await,
        ButtonData::Review(game) => reviews::open(request, game).await,
        ButtonData::Replay(game) => reviews::replay(request, game).await,
        ButtonData::ReviewPage(place) => reviews::turn_page(request, place).await,
        ButtonData::TryAgain(turn) => reviews::try_again(request, turn).await,
        ButtonData::Exercise { id, undos, steps, action } => {
            exercises::tapped(request, id, TurnKey { game: 0, turn: 0, undos, steps }, action).await
        }
        ButtonData::OpenExercise(id) => exercises::open_tapped(request, id).await,
        ButtonData::Solve(id) => puzzles::solve(request, id).await,
        ButtonData::EveryDay(on) => puzzles::set_every_day(request, on).await,
        ButtonData::Table(page) => tables::table(request, page).await.map(Reply::replace),
        ButtonData::Seasons(page) => tables::seasons(request, page).await.map(Reply::replace),
        ButtonData::AskNewSeason => tables::new_season_question(request).await.map(Reply::replace),
        ButtonData::EndSeason(number) => tables::end_season(request, number).await,
        ButtonData::Games(_, page) => listings::games(request, page).await.map(Reply::replace),
        ButtonData::Watch(session) => listings::watch(request, session).await,
        ButtonData::Refresh(session) => listings::snapshot(request, session).await.map(Reply::replace),
        ButtonData::Finished(game) => listings::finished_game(request, game).await.map(Reply::own),
        ButtonData::Forget(_, until) => preferences::forget(request, until).await,
        ButtonData::Owner(button) if status::is_open_to(request) => status::tapped(request, button).await,
        ButtonData::Owner(_) => not_understood(request).await,
        ButtonData::SelfTest(_) => Ok(Reply::note(say!(request.words(), "self-test-taken"))),
        ButtonData::Close(_) => Ok(Reply::silent().closing_menu()),
        ButtonData::Dismiss(_) => Ok(Reply::replace(say!(request.words(), "dismissed"))),
    }
}

async fn shortcut(request: &mut Request<'_>, shortcut: Shortcut) -> Handled {
    match shortcut {
        Shortcut::Challenge => offers::challenge(request, Invitee::Anyone, "").await,
        Shortcut::Solo => offers::solo(request, "").await,
        Shortcut::PlayEasy => offers::solo(request, "easy").await,
        Shortcut::Invite => offers::invite(request, "").await,
        Shortcut::Rules => general::rules(request, "").await,
        Shortcut::Help(lang) => general::help_in(request, lang).await,
        Shortcut::Learn => puzzles::learn(request, "").await,
        Shortcut::Puzzle => puzzles::puzzle(request, "").await,
        Shortcut::PrivateBoard => private_boards::take_suggestion(request).await,
        Shortcut::PrivateCalls => preferences::call_in_private(request).await,
        Shortcut::Commands => Ok(general::all_commands(request)),
    }
}

/// A view is drawn again, with today's buttons. From any other message, the sender's game here is brought down.
async fn not_understood(request: &mut Request<'_>) -> Handled {
    if let Some(view) = request.tapped_view().await? {
        request.tx.mark(view, Mark::EDIT);
    } else if let Some(latest) = request.own_sessions(&[Status::Playing]).await?.first() {
        request.bring_down(latest);
    }
    Ok(Reply::note(say!(request.words(), "unknown-button")))
}
