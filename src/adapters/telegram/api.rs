//! Calls to the Bot API.
//!
//! teloxide builds the payloads that it knows and we send them: its `Bot` drops a reply's status, and sleeps for 10 s
//! after a 5xx.

use std::time::Duration;

use reqwest::RequestBuilder;
use reqwest::multipart::{Form, Part};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use teloxide::requests::Payload;
use url::Url;

use super::config::Config;
use super::error::{Error, Refusal, rejected_token};
use super::features::{Feature, Refused};
use crate::adapters::retry::{self, CallError};
use crate::adapters::{Fatal, Token, network};
use crate::delivery::Failure;

const CALL_LIMIT: Duration = Duration::from_secs(20);
/// For one attempt at a question that holds up a chat.
const LOOKUP_LIMIT: Duration = Duration::from_secs(2);
/// Stands in a field for the file that is sent with it.
pub const UPLOADED: &str = "attach://file";

/// A call that says which kinds of update are wanted. teloxide does not know all of them.
#[derive(Serialize)]
pub struct Listening<P> {
    #[serde(flatten)]
    payload: P,
    allowed_updates: [&'static str; 6],
}

impl<P> Listening<P> {
    pub fn new(payload: P) -> Listening<P> {
        let allowed_updates =
            ["message", "callback_query", "inline_query", "guest_message", "my_chat_member", "chat_member"];
        Listening { payload, allowed_updates }
    }
}

impl<P: Payload> Payload for Listening<P> {
    type Output = P::Output;
    const NAME: &'static str = P::NAME;
}

pub struct Api {
    client: reqwest::Client,
    /// All of a call's address but the method's name.
    prefix: Token,
    pub refused: Refused,
}

impl Api {
    pub fn new(config: &Config) -> Result<Api, Fatal> {
        let server = config.api_url.as_ref().map_or(teloxide::net::TELEGRAM_API_URL, Url::as_str);
        let prefix = format!("{}/bot{}/", server.trim_end_matches('/'), config.token.expose());
        Ok(Api {
            client: network::client(server, "TELEGRAM_API_URL")?,
            prefix: Token::new(prefix),
            refused: Refused::default(),
        })
    }

    /// `T` is the part of the result that the caller reads.
    pub async fn call<T: DeserializeOwned>(&self, payload: &(impl Payload + Serialize)) -> Result<T, Error> {
        self.call_within(CALL_LIMIT, payload).await
    }

    pub async fn call_within<T: DeserializeOwned>(
        &self,
        limit: Duration,
        payload: &(impl Payload + Serialize),
    ) -> Result<T, Error> {
        send(self.request(name_of(payload)).json(payload).timeout(limit)).await
    }

    /// Repeats a call through any outage. It fails only if the token is rejected.
    pub async fn call_until_answered<T: DeserializeOwned>(
        &self,
        payload: &(impl Payload + Serialize),
    ) -> Result<T, Fatal> {
        let may_heal = |error: &Error| !error.rejects_token();
        let answer = retry::repeat("cannot reach Telegram", retry::ENDLESS, may_heal, || self.call(payload)).await;
        answer.map_err(|_| rejected_token())
    }

    /// Asks what an input is waiting for, a few times and briefly.
    pub async fn look_up<T: DeserializeOwned>(&self, payload: &(impl Payload + Serialize)) -> Result<T, Error> {
        let may_heal_soon = |error: &Error| error.is_passing() && error.asked_wait() <= LOOKUP_LIMIT;
        let ask = || self.call_within(LOOKUP_LIMIT, payload);
        retry::repeat("a lookup on Telegram failed", retry::BRIEF, may_heal_soon, ask).await
    }

    /// A call with fields that are newer than teloxide. Those that are null are left out. With a `file`, which is a name and
    /// its bytes, one of them is [`UPLOADED`].
    pub async fn call_with<T: DeserializeOwned>(
        &self,
        method: &str,
        mut fields: Value,
        file: Option<(&'static str, &[u8])>,
    ) -> Result<T, Error> {
        for feature in Feature::IN_FIELDS.into_iter().filter(|&feature| self.refused.contains(feature)) {
            feature.remove_from(&mut fields);
        }
        let mut removed = Vec::new();
        loop {
            let error = match self.send_fields(method, fields.clone(), file).await {
                Ok(result) => {
                    removed.into_iter().for_each(|feature| self.refused.add(feature));
                    return Ok(result);
                }
                Err(error) => error,
            };
            let mut suspects = Feature::IN_FIELDS.into_iter().filter(|feature| feature.may_have_caused(&error));
            let Some(suspect) = suspects.find(|feature| feature.remove_from(&mut fields)) else { return Err(error) };
            removed.push(suspect);
        }
    }

    async fn send_fields<T: DeserializeOwned>(
        &self,
        method: &str,
        fields: Value,
        file: Option<(&'static str, &[u8])>,
    ) -> Result<T, Error> {
        let Value::Object(mut fields) = fields else {
            return Err(Failure::Rejected("the request cannot be built".into()).into());
        };
        fields.retain(|_, value| !value.is_null());
        let request = self.request(method).timeout(CALL_LIMIT);
        let Some((name, bytes)) = file else { return send(request.json(&fields)).await };
        let mut form = Form::new();
        for (field, value) in fields {
            form = match value {
                Value::String(text) => form.text(field, text),
                other => form.text(field, other.to_string()),
            };
        }
        send(request.multipart(form.part("file", Part::bytes(bytes.to_vec()).file_name(name)))).await
    }

    fn request(&self, method: &str) -> RequestBuilder {
        self.client.post(format!("{}{method}", self.prefix.expose()))
    }
}

fn name_of<P: Payload>(_: &P) -> &'static str {
    P::NAME
}

async fn send<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Success<T> {
        result: T,
    }
    let response = request.send().await.map_err(|error| network::failure(&error))?;
    let (status, wait) = (response.status().as_u16(), network::retry_after(&response).and_then(network::wait_of));
    let body = response.bytes().await.map_err(|error| network::failure(&error))?;
    if let Ok(Success { result }) = serde_json::from_slice(&body) {
        return Ok(result);
    }
    Err(match serde_json::from_slice::<Refusal>(&body) {
        Ok(refusal) => Error::Refused(refusal),
        Err(_) => network::failure_on_the_way(status, wait).into(),
    })
}
