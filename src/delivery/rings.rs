//! Whether a message that calls someone makes a sound.

use super::Alert;
use crate::chat::Screen;
use crate::games::Transaction;
use crate::platform::Address;
use crate::session::MINUTE;
use crate::store::{Chat, Result, Wait, Write};

/// A call, and the person for whom it stands for those of their other games too.
pub(super) struct Call {
    pub alert: Alert,
    shared_by: Option<Address>,
}

impl Call {
    pub const NONE: Call = Call { alert: Alert::None, shared_by: None };

    /// `can_wait` says that a ring from another game, within the last minute, will do for this one.
    pub async fn new(tx: &Transaction<'_>, chat: &Chat, screen: &Screen, can_wait: bool) -> Result<Call> {
        let shared_by = screen.text.mentions().next().filter(|_| can_wait).map(|id| Address { id, ..chat.address });
        let was_rung = match shared_by {
            Some(user) => tx.store.waits().until(user, Wait::Ring, tx.now).await?.is_some(),
            None => false,
        };
        Ok(Call { alert: if was_rung || chat.settings.silent { Alert::Badge } else { Alert::Ring }, shared_by })
    }

    pub fn note_made(&self, results: &mut Transaction<'_>) {
        if let Some(user) = self.shared_by.filter(|_| self.alert == Alert::Ring) {
            results.write(Write::Wait { user, wait: Wait::Ring, until: results.now + MINUTE });
        }
    }
}
