//! Replies that a test puts in place of a server's own.

use std::sync::Mutex;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::locked;

#[derive(Default)]
pub struct Faults(Mutex<Vec<Fault>>);

struct Fault {
    call: String,
    times: usize,
    status: u16,
    body: String,
}

impl Faults {
    /// The next `times` calls whose HTTP method and path, in lower case, hold `call` get this reply.
    pub fn add(&self, call: &str, times: usize, status: u16, body: impl ToString) {
        locked(&self.0).push(Fault { call: call.to_lowercase(), times, status, body: body.to_string() });
    }

    pub fn clear(&self) {
        locked(&self.0).clear();
    }

    pub fn are_spent(&self) -> bool {
        locked(&self.0).iter().all(|fault| fault.times == 0)
    }

    pub(super) fn reply_to(&self, call: &str) -> Option<Response> {
        let (mut faults, call) = (locked(&self.0), call.to_lowercase());
        let fault = faults.iter_mut().find(|fault| fault.times > 0 && call.contains(&fault.call))?;
        fault.times -= 1;
        Some((StatusCode::from_u16(fault.status).unwrap(), fault.body.clone()).into_response())
    }
}
