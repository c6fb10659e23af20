//! The platforms whose tokens have been accepted.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::Messenger;
use crate::chat::Identity;
use crate::platform::Platform;
use crate::sync::locked;

#[derive(Default)]
pub struct Connections(Mutex<BTreeMap<Platform, Connection>>);

struct Connection {
    identity: Identity,
    messenger: Arc<dyn Messenger>,
}

impl Connections {
    pub fn add(&self, identity: Identity, messenger: Arc<dyn Messenger>) {
        locked(&self.0).insert(identity.platform, Connection { identity, messenger });
    }

    pub fn remove(&self, platform: Platform) {
        locked(&self.0).remove(&platform);
    }

    /// Who the bot is on this platform.
    pub fn identity(&self, platform: Platform) -> Option<Identity> {
        locked(&self.0).get(&platform).map(|connection| connection.identity.clone())
    }

    pub(super) fn identities(&self) -> Vec<Identity> {
        locked(&self.0).values().map(|connection| connection.identity.clone()).collect()
    }

    pub(super) fn platforms(&self) -> Vec<Platform> {
        locked(&self.0).keys().copied().collect()
    }

    pub(super) fn messenger(&self, platform: Platform) -> Option<Arc<dyn Messenger>> {
        locked(&self.0).get(&platform).map(|connection| connection.messenger.clone())
    }
}
