//! The HTTP client that reaches a platform, and what its errors mean.

use std::error::Error;
use std::time::Duration;

use url::{Host, Url};

use super::Fatal;
use super::length::shorten;
use crate::delivery::Failure;

/// A client with no overall time limit, since a long poll and a toast need different ones.
/// `setting` is where `api_url` came from.
pub fn client(api_url: Option<&Url>, setting: &str) -> Result<reqwest::Client, Fatal> {
    let mut builder = reqwest::Client::builder()
        .connect_timeout(Duration::from_secs(5))
        .tcp_nodelay(true)
        .tcp_keepalive(Duration::from_secs(30))
        // A server that closes an idle connection first, commonly after a minute, breaks the call that was reusing it.
        .pool_idle_timeout(Duration::from_secs(50))
        // A redirect could lead from the configured server to the real one.
        .redirect(reqwest::redirect::Policy::none());
    if let Some(url) = api_url {
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Fatal(format!("{setting} must begin with http:// or https://")));
        }
        if is_loopback(url) {
            builder = builder.no_proxy();
        }
    }
    builder.build().map_err(|error| Fatal(format!("cannot set up an HTTP client: {}", root_cause(&error))))
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

pub fn failure(error: &reqwest::Error) -> Failure {
    if error.is_connect() {
        Failure::Unreachable(root_cause(error))
    } else if error.is_timeout() {
        Failure::TimedOut
    } else {
        Failure::Unsure(root_cause(error))
    }
}

/// reqwest's own message holds the URL, and so a token. The errors beneath it do not.
fn root_cause(error: &reqwest::Error) -> String {
    let root = std::iter::successors(error.source(), |&cause| cause.source()).last();
    root.map_or_else(|| "the request failed".into(), |cause| redact(&cause.to_string()))
}

/// A server's words without anything that could be a URL or a token, which a proxy may echo.
pub fn redact(words: &str) -> String {
    let harmless = |word: &str| word.len() <= 32 && !word.contains('/');
    let kept: Vec<&str> = words.split_whitespace().map(|word| if harmless(word) { word } else { "…" }).collect();
    shorten(&kept.join(" "), 200)
}

/// A failure in words, for a log line or a finding.
pub fn describe(failure: &Failure) -> &str {
    match failure {
        Failure::Unreachable(cause) | Failure::Unsure(cause) | Failure::Shut(cause) | Failure::Rejected(cause) => cause,
        Failure::Throttled(_) => "too many requests",
        Failure::TimedOut => "no reply in time",
        Failure::MessageGone => "the message is gone",
        Failure::TopicGone => "the topic is gone",
        Failure::NoAttachments => "attachments are forbidden",
        Failure::Migrated(_) => "the chat has a new id",
    }
}

/// How long the platform asked to be left alone.
pub fn asked_wait(failure: &Failure) -> Option<Duration> {
    match failure {
        Failure::Throttled(wait) => *wait,
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_echoed_url_or_token_is_left_out() {
        let echo = format!("Cannot POST /bot1:short/getMe as 123456:{}", "t".repeat(35));
        assert_eq!(redact(&echo), "Cannot POST … as …");
    }

    #[test]
    fn an_api_url_that_is_not_http_is_refused_by_name() {
        let url = Url::parse("localhost:8081").unwrap();
        assert!(client(Some(&url), "SOME_API_URL").unwrap_err().0.contains("SOME_API_URL"));
    }
}
