//! Gathers what the screens of lessons and puzzles need.

use super::Presenter;
use crate::chat::screens::{self, Style};
use crate::chat::{ButtonData, CoachButton, PageTarget, Screen, Target, Words};
use crate::coach::{DailyId, Day, Exercise, ExerciseId, Round};
use crate::session::Time;
use crate::store::{Chat, Player, Result, Revision, Transaction};

/// A screen, its topic, and the revision of what it was made from.
pub(super) struct Drawn {
    pub screen: Screen,
    pub topic: Option<i64>,
    pub revision: Revision,
}

pub fn style(presenter: &Presenter, chat: &Chat, now: Time) -> Style {
    let words = Words::new(presenter.lang_of(chat));
    Style { words, theme: chat.settings.theme, pictures: chat.no_pictures_until <= now }
}

pub fn exercise_board(presenter: &Presenter, chat: &Chat, exercise: &Exercise, player: &Player, now: Time) -> Screen {
    let (platform, page) = (chat.address.platform, Some(PageTarget::Exercise(exercise.id)));
    let open = presenter.public_url.get().map(|address| {
        let bot = presenter.connections.identity(platform);
        let link_request = || Target::Data(ButtonData::Coach(CoachButton::Open(exercise.id)).encode());
        screens::mini_app_target(address, platform, chat.private, bot.as_ref(), page).unwrap_or_else(link_request)
    });
    screens::exercise(style(presenter, chat, now), exercise, player, Day::of(now), open)
}

pub(super) async fn exercise(
    presenter: &Presenter,
    tx: &mut Transaction<'_>,
    chat: &Chat,
    id: ExerciseId,
) -> Result<Option<Drawn>> {
    let Some(stored) = tx.store.exercises().get(id).await? else { return Ok(None) };
    let Some(player) = tx.player(stored.exercise.player).await? else { return Ok(None) };
    let screen = exercise_board(presenter, chat, &stored.exercise, &player, tx.now);
    Ok(Some(Drawn { screen, topic: stored.exercise.place.topic, revision: stored.revision }))
}

pub(super) async fn daily(
    presenter: &Presenter,
    tx: &Transaction<'_>,
    chat: &Chat,
    id: DailyId,
) -> Result<Option<Drawn>> {
    let Some(stored) = tx.store.dailies().get(id).await? else { return Ok(None) };
    let (style, bot) = (style(presenter, chat, tx.now), presenter.connections.identity(chat.address.platform));
    Ok(stored.daily.round.as_ref().map(|round| Drawn {
        screen: screens::daily(style, id, round, stored.daily.every_day, bot.as_ref()),
        topic: stored.daily.topic,
        revision: stored.revision,
    }))
}

/// The finders are read now rather than kept in the outbox, so that no name outlives `/forget`.
pub(super) async fn daily_answer(
    presenter: &Presenter,
    tx: &Transaction<'_>,
    chat: &Chat,
    round: &Round,
) -> Result<Option<Drawn>> {
    let Some(stored) = tx.store.dailies().of_chat(chat.id).await? else { return Ok(None) };
    let answers = tx.store.dailies().answers(round.day, chat.id).await?;
    let screen = screens::daily_answer(style(presenter, chat, tx.now), round, &answers);
    Ok(Some(Drawn { screen, topic: stored.daily.topic, revision: stored.revision }))
}
