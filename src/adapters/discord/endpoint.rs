//! Interactions that Discord posts to us, which lets several processes share one bot.

use std::sync::{Arc, OnceLock};
use std::time::{SystemTime, UNIX_EPOCH};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use serenity::all::InteractionType;
use serenity::interactions_endpoint::Verifier;
use tokio::sync::oneshot;
use tracing::warn;

use super::dispatcher::{Dispatcher, Via};
use super::wire::Header;
use crate::adapters::Fatal;

/// How far a signed time may be from ours. Within it, a replayed request is recognised by its id.
const SKEW_SECONDS: u64 = 300;
/// serenity's own pong has a `data` field, which Discord's example does not.
const PONG: u8 = 1;

pub fn verifier(public_key: [u8; 32]) -> Result<Verifier, Fatal> {
    Verifier::try_new(public_key).map_err(|_| {
        Fatal("DISCORD_PUBLIC_KEY is no Ed25519 key: copy it from General Information in the Developer Portal".into())
    })
}

struct Endpoint {
    verifier: Verifier,
    dispatcher: Arc<OnceLock<Arc<Dispatcher>>>,
}

pub fn routes(verifier: Verifier, dispatcher: Arc<OnceLock<Arc<Dispatcher>>>) -> Router {
    Router::new().route("/discord", post(receive)).with_state(Arc::new(Endpoint { verifier, dispatcher }))
}

async fn receive(
    State(endpoint): State<Arc<Endpoint>>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Json<Value>, StatusCode> {
    let dispatcher = endpoint
        .dispatcher
        .get()
        .filter(|dispatcher| !dispatcher.is_closed())
        .ok_or(StatusCode::SERVICE_UNAVAILABLE)?;
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    if !is_authentic(&endpoint.verifier, &headers, &body, now) {
        return Err(StatusCode::UNAUTHORIZED);
    }
    let Header { kind } = serde_json::from_slice(&body).map_err(|_| StatusCode::BAD_REQUEST)?;
    if kind == InteractionType::Ping {
        return Ok(Json(json!({"type": PONG})));
    }
    let (response, acknowledgement) = oneshot::channel();
    if !dispatcher.submit(&body, Via::Response(response)) {
        return Err(StatusCode::BAD_REQUEST);
    }
    acknowledgement.await.map(|response| Json(json!(response))).map_err(|_| StatusCode::SERVICE_UNAVAILABLE)
}

fn is_authentic(verifier: &Verifier, headers: &HeaderMap, body: &[u8], now: u64) -> bool {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let timestamp = header("x-signature-timestamp");
    if verifier.verify(header("x-signature-ed25519"), timestamp, body).is_err() {
        return false;
    }
    let fresh = timestamp.parse().is_ok_and(|signed| now.abs_diff(signed) <= SKEW_SECONDS);
    if !fresh {
        warn!("refused a Discord interaction signed at another time: it is a replay, or this machine's clock is wrong");
    }
    fresh
}

#[cfg(test)]
mod tests {
    use ed25519_dalek::{Signer, SigningKey};

    use super::*;

    const NOW: u64 = 1_800_000_000;

    fn signed(key: u8, time: u64, body: &str) -> HeaderMap {
        let signature = SigningKey::from_bytes(&[key; 32]).sign(format!("{time}{body}").as_bytes());
        let mut headers = HeaderMap::new();
        headers.insert("x-signature-ed25519", hex::encode(signature.to_bytes()).parse().unwrap());
        headers.insert("x-signature-timestamp", time.into());
        headers
    }

    fn accepts(headers: &HeaderMap) -> bool {
        let verifier = verifier(SigningKey::from_bytes(&[1; 32]).verifying_key().to_bytes()).unwrap();
        is_authentic(&verifier, headers, b"{}", NOW)
    }

    #[test]
    fn a_request_needs_discords_signature_over_its_own_body() {
        assert!(accepts(&signed(1, NOW, "{}")));
        assert!(!accepts(&signed(2, NOW, "{}")));
        assert!(!accepts(&signed(1, NOW, "[]")));
        assert!(!accepts(&HeaderMap::new()));
    }

    #[test]
    fn a_signature_goes_stale_and_cannot_be_redated() {
        assert!(accepts(&signed(1, NOW - SKEW_SECONDS, "{}")));
        assert!(!accepts(&signed(1, NOW + SKEW_SECONDS + 1, "{}")));
        let mut old = signed(1, NOW - SKEW_SECONDS - 1, "{}");
        assert!(!accepts(&old));
        old.insert("x-signature-timestamp", NOW.into());
        assert!(!accepts(&old));
    }
}
