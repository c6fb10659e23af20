//! Whether a message that calls someone makes a sound.

use super::Alert;

use crate::games::Transaction;
use crate::platform::Address;
use crate::session::MINUTE;
use crate::store::{Chat, Result, Wait, Write};
use crate::subjects::Drawn;

/// A call, and the person for whom it stands for those of their other games too.
pub(super) struct Call {
    pub alert: Alert,
    shared_by: Option<Address>,
}

impl Call {
    pub const NONE: Call = Call { alert: Alert::None, shared_by: None };

    pub async fn new(tx: &Transaction<'_>, chat: &Chat, drawn: &Drawn) -> Result<Call> {
        if drawn.is_night || chat.settings.silent {
            return Ok(Call { alert: Alert::Badge, shared_by: None });
        }
        let shared_by = drawn.called(chat).filter(|_| drawn.can_wait).map(|id| Address { id, ..chat.address });
        let was_rung = match shared_by {
            Some(user) => tx.store.waits().until(user, Wait::Ring, tx.now).await?.is_some(),
            None => false,
        };
        Ok(Call { alert: if was_rung { Alert::Badge } else { Alert::Ring }, shared_by })
    }

    pub fn note_made(&self, results: &mut Transaction<'_>) {
        if let Some(user) = self.shared_by.filter(|_| self.alert == Alert::Ring) {
            results.write(Write::Wait { user, wait: Wait::Ring, until: results.now + MINUTE });
        }
    }
}
