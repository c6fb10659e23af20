//! What tasks share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::rngs::StdRng;

/// A panic elsewhere must not take every chat with it, and nothing behind these locks is left half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The one source of ids and dice secrets. Outside tests it is seeded by the operating system.
#[derive(Clone)]
pub struct Random(Arc<Mutex<StdRng>>);

impl Random {
    pub fn new(generator: StdRng) -> Random {
        Random(Arc::new(Mutex::new(generator)))
    }

    pub fn draw<T>(&self, draw: impl FnOnce(&mut StdRng) -> T) -> T {
        draw(&mut locked(&self.0))
    }
}
