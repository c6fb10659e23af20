//! Telegram's settings.

use url::Url;

use crate::adapters::Token;

#[derive(Clone, Debug)]
pub struct Config {
    /// `TELEGRAM_TOKEN`
    pub token: Token,
    /// `TELEGRAM_API_URL`
    pub api_url: Option<Url>,
    /// Without one, updates are polled for.
    pub webhook: Option<Webhook>,
}

#[derive(Clone, Debug)]
pub struct Webhook {
    /// `TELEGRAM_WEBHOOK_URL`: the full public address that leads to `POST /telegram`.
    pub url: Url,
    /// `TELEGRAM_WEBHOOK_SECRET`
    pub secret: Token,
}
