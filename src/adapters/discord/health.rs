//! Watches whether Discord answers our calls, and sends interactions where this process listens.

use std::convert::Infallible;
use std::time::Duration;

use serenity::http::Route;
use tokio::time::sleep;
use tracing::error;

use super::account::Application;
use super::api::{self, Api};
use crate::adapters::retry::{self, CallError};
use crate::games::PROBE_EVERY;

/// Beside the gateway, whose heartbeats show that Discord is within reach. Over HTTP only this check does.
const CHECK_EVERY: Duration = Duration::from_secs(15);
const CHECK_LIMIT: Duration = Duration::from_secs(15);

pub async fn watch(
    api: &Api,
    mut application: Application,
    public_key: Option<[u8; 32]>,
    set_healthy: impl Fn(bool),
) -> Infallible {
    let fetch = || api.get::<Application>(Route::Oauth2ApplicationCurrent);
    let (mut had_endpoint, mut logged) = (false, None);
    loop {
        had_endpoint |= application.has_endpoint();
        let problem = application.problem(public_key);
        if let Some(problem) = problem.filter(|_| problem != logged) {
            error!("{problem}");
        }
        logged = problem;
        // Discord takes an endpoint only once it answers, so a bot that is waiting for its first must count as ready.
        set_healthy(problem.is_none() || !had_endpoint);
        sleep(if public_key.is_some() { PROBE_EVERY } else { CHECK_EVERY }).await;
        let check = retry::repeat("cannot reach Discord", retry::BRIEF, CallError::is_passing, fetch);
        application = match tokio::time::timeout(CHECK_LIMIT, check).await {
            Ok(Ok(application)) => application,
            _ => {
                set_healthy(false);
                api::until_answered(fetch).await
            }
        };
    }
}
