//! Replies that a test puts in place of a server's own.

use std::sync::Mutex;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::Value;

use super::locked;

#[derive(Default)]
pub struct Faults {
    replies: Mutex<Vec<Fault>>,
    /// Each with the words that a call is refused for holding, and the body of that 400.
    refusals: Mutex<Vec<(&'static str, Value)>>,
    /// Each with the calls whose results it changes.
    twists: Mutex<Vec<(&'static str, Twist)>>,
}

pub type Twist = fn(&mut Value);

struct Fault {
    call: String,
    times: usize,
    status: u16,
    body: String,
}

impl Faults {
    /// The next `times` calls whose HTTP method and path, in lower case, hold `call` get this reply.
    pub fn add(&self, call: &str, times: usize, status: u16, body: impl ToString) {
        locked(&self.replies).push(Fault { call: call.to_lowercase(), times, status, body: body.to_string() });
    }

    /// As by a server that does not know a feature, and says so.
    pub fn refuse_all_holding(&self, words: &'static str, body: Value) {
        locked(&self.refusals).push((words, body));
    }

    /// As by a server that takes a call and makes something else of it.
    pub fn twist(&self, call: &'static str, twist: Twist) {
        locked(&self.twists).push((call, twist));
    }

    pub fn clear(&self) {
        locked(&self.replies).clear();
    }

    pub(super) fn twisted(&self, call: &str, mut result: Value) -> Value {
        let twists = locked(&self.twists);
        twists.iter().filter(|(name, _)| call.to_lowercase().contains(name)).for_each(|(_, twist)| twist(&mut result));
        result
    }

    pub fn are_spent(&self) -> bool {
        locked(&self.replies).iter().all(|fault| fault.times == 0)
    }

    pub(super) fn reply_to(&self, call: &str, fields: &Value) -> Option<Response> {
        if let Some((_, body)) = locked(&self.refusals).iter().find(|(words, _)| fields.to_string().contains(words)) {
            return Some((StatusCode::BAD_REQUEST, body.to_string()).into_response());
        }
        let (mut faults, call) = (locked(&self.replies), call.to_lowercase());
        let fault = faults.iter_mut().find(|fault| fault.times > 0 && call.contains(&fault.call))?;
        fault.times -= 1;
        Some((StatusCode::from_u16(fault.status).unwrap(), fault.body.clone()).into_response())
    }
}
