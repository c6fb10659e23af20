//! Discord's settings.

use url::Url;

use crate::adapters::Token;
use crate::store::Shards;

#[derive(Clone, Debug)]
pub struct Config {
    /// `DISCORD_TOKEN`
    pub token: Token,
    /// `DISCORD_API_URL`
    pub api_url: Option<Url>,
    /// `DISCORD_PUBLIC_KEY`. With it, interactions arrive at `POST /discord` and the gateway is not used.
    pub public_key: Option<[u8; 32]>,
    /// `DISCORD_SHARDS`. Without it, this process runs as many as Discord recommends.
    pub shards: Option<Shards>,
}
