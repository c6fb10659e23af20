//! Who the token belongs to, and how its application is set up.

use serde::Deserialize;
use serenity::all::{ApplicationId, UserId};
use serenity::http::Route;

use super::api::{Api, Error};
use crate::chat::{Identity, Platform};

pub struct Account {
    pub user: BotUser,
    pub application: Application,
}

#[derive(Deserialize)]
pub struct BotUser {
    pub id: UserId,
    pub username: String,
}

/// Only what we use, so that a change elsewhere in this large object cannot keep the bot from starting.
#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    pub verify_key: String,
    pub bot_public: bool,
    pub bot_require_code_grant: bool,
    pub interactions_endpoint_url: Option<String>,
}

impl Account {
    pub async fn fetch(api: &Api) -> Result<Account, Error> {
        Ok(Account {
            user: api.get(Route::UserMe).await?,
            application: api.get(Route::Oauth2ApplicationCurrent).await?,
        })
    }

    pub fn identity(&self) -> Identity {
        Identity {
            platform: Platform::Discord,
            id: self.user.id.into(),
            handle: self.user.username.clone(),
            application: self.application.id.into(),
            has_main_web_app: false,
        }
    }

    pub fn has_endpoint(&self) -> bool {
        self.application.interactions_endpoint_url.as_ref().is_some_and(|url| !url.is_empty())
    }

    /// Why no interaction can reach a bot that has this public key, or none.
    pub fn mismatch(&self, public_key: Option<[u8; 32]>) -> Option<&'static str> {
        match public_key {
            Some(key) if !hex::encode(key).eq_ignore_ascii_case(&self.application.verify_key) => Some(
                "DISCORD_PUBLIC_KEY is not this application's key: copy it from General Information in the \
                 Developer Portal",
            ),
            None if self.has_endpoint() => Some(
                "The application has an Interactions Endpoint URL, so Discord sends no commands to the gateway: \
                 clear it in the Developer Portal, or set DISCORD_PUBLIC_KEY",
            ),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn account(endpoint: Option<&str>) -> Account {
        let application = Application {
            id: ApplicationId::new(1),
            verify_key: "ab".repeat(32),
            bot_public: true,
            bot_require_code_grant: false,
            interactions_endpoint_url: endpoint.map(str::to_owned),
        };
        Account { user: BotUser { id: UserId::new(1), username: "Mahbousa".into() }, application }
    }

    #[test]
    fn the_application_must_send_interactions_where_we_listen() {
        let (gateway, http) = (account(None), account(Some("https://bot.test/discord")));
        assert_eq!(gateway.mismatch(None), None);
        assert_eq!(http.mismatch(Some([0xab; 32])), None);
        assert!(http.mismatch(None).unwrap().contains("Interactions Endpoint URL"));
        assert!(http.mismatch(Some([0; 32])).unwrap().contains("DISCORD_PUBLIC_KEY is not"));
    }
}
