//! Who the token belongs to, and how its application is set up.

use std::collections::HashMap;

use serde::Deserialize;
use serenity::all::{ApplicationId, Permissions, UserId};
use serenity::http::Route;

use super::api::Api;
use super::error::Error;
use super::place;
use crate::chat::Identity;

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
    pub bot_public: Option<bool>,
    pub bot_require_code_grant: Option<bool>,
    pub interactions_endpoint_url: Option<String>,
    /// By where the application can be installed: `"0"` for servers, and `"1"` for users.
    pub integration_types_config: Option<HashMap<String, Option<Integration>>>,
    /// What older applications have instead.
    pub install_params: Option<InstallSettings>,
    pub custom_install_url: Option<String>,
}

#[derive(Deserialize)]
pub struct Integration {
    pub oauth2_install_params: Option<InstallSettings>,
}

/// What Discord's own Add App button asks a server for.
#[derive(Deserialize)]
pub struct InstallSettings {
    pub scopes: Vec<String>,
    pub permissions: Permissions,
}

impl Account {
    pub async fn fetch(api: &Api) -> Result<Account, Error> {
        Ok(Account {
            user: api.get(Route::UserMe).await?,
            application: api.get(Route::Oauth2ApplicationCurrent).await?,
        })
    }

    pub fn identity(&self) -> Identity {
        let application =
            place::Application { id: self.application.id.into(), for_users: self.application.is_for_users() };
        place::identity(self.user.id.into(), self.user.username.clone(), application)
    }
}

impl Application {
    pub fn is_for_users(&self) -> bool {
        self.integration_types_config.as_ref().is_some_and(|places| places.contains_key("1"))
    }

    pub fn has_endpoint(&self) -> bool {
        self.interactions_endpoint_url.as_ref().is_some_and(|url| !url.is_empty())
    }

    /// Why no interaction can reach a bot that has this public key, or none.
    pub fn problem(&self, public_key: Option<[u8; 32]>) -> Option<&'static str> {
        match public_key {
            Some(key) if !hex::encode(key).eq_ignore_ascii_case(&self.verify_key) => Some(
                "DISCORD_PUBLIC_KEY is not this application's key: copy it from General Information in the \
                 Developer Portal",
            ),
            Some(_) if !self.has_endpoint() => Some(
                "DISCORD_PUBLIC_KEY is set, but the application has no Interactions Endpoint URL: with the bot \
                 running, enter the public address of its /discord under General Information in the Developer Portal",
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
    use serde_json::json;

    use super::*;

    fn application(endpoint: Option<&str>) -> Application {
        let fields = json!({"id": "1", "verify_key": "ab".repeat(32), "interactions_endpoint_url": endpoint});
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn the_application_must_send_interactions_where_we_listen() {
        let (gateway, http) = (application(None), application(Some("https://bot.test/discord")));
        assert_eq!(gateway.problem(None), None);
        assert_eq!(http.problem(Some([0xab; 32])), None);
        assert!(http.problem(None).unwrap().contains("Interactions Endpoint URL"));
        assert!(http.problem(Some([0; 32])).unwrap().contains("DISCORD_PUBLIC_KEY is not"));
    }
}
