//! The address at which players reach the touch board, and the links into it.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use url::{Host, Url};

use crate::coach::ExerciseId;
use crate::session::SessionId;

/// What the page opens on. Its text is safe in an address and in a Telegram link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageTarget {
    Game(SessionId),
    Exercise(ExerciseId),
}

impl fmt::Display for PageTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PageTarget::Game(id) => write!(f, "{}", id.0),
            PageTarget::Exercise(id) => write!(f, "exercise_{}", id.0),
        }
    }
}

impl FromStr for PageTarget {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<PageTarget, ParseIntError> {
        Ok(match text.strip_prefix("exercise_") {
            Some(id) => PageTarget::Exercise(ExerciseId(id.parse()?)),
            None => PageTarget::Game(SessionId(text.parse()?)),
        })
    }
}

/// It ends with a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(Url);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, &'static str> {
        let not_https = "must be an https:// address, such as https://bot.example.com; http:// is for 127.0.0.1 only";
        let mut url = Url::parse(text).map_err(|_| not_https)?;
        // Telegram refuses a whole message for a button that leads to a host without a dot.
        if url.host() == Some(Host::Domain("localhost")) {
            url.set_host(Some("127.0.0.1")).map_err(|_| not_https)?;
        }
        let (is_loopback, has_dot) = match url.host().ok_or(not_https)? {
            Host::Ipv4(address) => (address.is_loopback(), true),
            Host::Ipv6(address) => (address.is_loopback(), true),
            Host::Domain(name) => (false, name.contains('.')),
        };
        if !(url.scheme() == "https" && has_dot || url.scheme() == "http" && is_loopback) {
            return Err(not_https);
        }
        if url.query().or(url.fragment()).or(url.password()).is_some() || !url.username().is_empty() {
            return Err("must be only a scheme, a host and perhaps a path, with no ?, # or password");
        }
        // The page's own address is what people are likeliest to paste.
        let path = url.path().trim_end_matches('/').trim_end_matches("/play").to_owned();
        if !path.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.~%".contains(c)) {
            return Err("may have only letters, digits, -, _, . and ~ in its path");
        }
        url.set_path(&format!("{path}/"));
        Ok(PublicUrl(url))
    }
}

impl PublicUrl {
    pub fn url(&self) -> &Url {
        &self.0
    }

    pub fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// The page, on this target or else on the player's list. It proves nothing by itself.
    pub fn page(&self, target: Option<PageTarget>) -> String {
        format!("{}play/{}", self.0, target.map(|target| format!("?game={target}")).unwrap_or_default())
    }

    /// A secret rides in the fragment, which a browser sends to no server and so to no proxy's log.
    pub fn personal(&self, target: Option<PageTarget>, secret: &str) -> String {
        format!("{}#key={secret}", self.page(target))
    }

    pub fn picture(&self, name: &str) -> String {
        format!("{}pictures/{name}", self.page(None))
    }

    pub fn watch(&self, game: SessionId, key: &str) -> String {
        format!("{}#watch={}.{key}", self.page(None), game.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(text: &str) -> Option<String> {
        text.parse().ok().map(|url: PublicUrl| url.page(None))
    }

    #[test]
    fn an_address_is_read_however_it_ends() {
        for text in ["https://bot.test", "https://bot.test/", "HTTPS://Bot.Test:443/play/"] {
            assert_eq!(page(text).as_deref(), Some("https://bot.test/play/"));
        }
        assert_eq!(page("https://bot.test/games//").as_deref(), Some("https://bot.test/games/play/"));
        assert_eq!(page("http://localhost:8080").as_deref(), Some("http://127.0.0.1:8080/play/"));
    }

    #[test]
    fn an_address_that_would_leak_a_secret_or_break_a_button_is_refused() {
        let refused = ["bot.test", "http://bot.test", "http://0.0.0.0", "https://bot", "https://me:word@bot.test"];
        for text in refused.into_iter().chain(["https://bot.test/?a=1", "https://bot.test/#a", "https://bot.test/:id"])
        {
            assert_eq!(page(text), None, "{text}");
        }
    }
}
