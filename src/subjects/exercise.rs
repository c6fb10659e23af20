//! The board of a lesson or a puzzle.

use async_trait::async_trait;

use super::{Behaviour, Drawing, Drawn, Reader};
use crate::chat::screens;
use crate::coach::ExerciseId;
use crate::store::{StoredExercise, View};

#[async_trait]
impl Behaviour for ExerciseId {
    async fn view(&self, Reader { presenter, tx, chat }: &mut Reader<'_>, _: View) -> Drawing {
        let Some(StoredExercise { exercise, revision, .. }) = tx.store.exercises().get(*self).await? else {
            return Ok(None);
        };
        let Some(player) = tx.player(exercise.player).await? else { return Ok(None) };
        let screen = screens::exercise(&presenter.context(chat, tx.now), &exercise, &player, tx.now);
        Ok(Some(Drawn::new(screen, exercise.place.topic, revision)))
    }
}
