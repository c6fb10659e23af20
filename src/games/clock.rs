use std::time::{SystemTime, UNIX_EPOCH};

use crate::session::Time;

#[derive(Clone, Debug)]
pub enum Clock {
    System,
    #[cfg(test)]
    ByHand(std::sync::Arc<std::sync::atomic::AtomicI64>),
}

impl Clock {
    pub fn now(&self) -> Time {
        match self {
            Clock::System => Time(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default(),
            #[cfg(test)]
            Clock::ByHand(millis) => Time(millis.load(std::sync::atomic::Ordering::SeqCst)),
        }
    }
}
