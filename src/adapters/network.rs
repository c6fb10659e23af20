//! The HTTP client that reaches a platform, and what its errors mean.

use std::error::Error;
use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use url::{Host, Url};

use super::Fatal;
use super::length::shorten;
use crate::delivery::Failure;

const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

/// A client with no overall time limit, since a long poll and a toast need different ones.
/// It goes through the proxy that the environment names, except to this machine. `setting` is where `server` came from.
pub fn client(server: &str, setting: &str) -> Result<reqwest::Client, Fatal> {
    let mut builder = reqwest::Client::builder()
        .connect_timeout(Duration::from_secs(5))
        .tcp_nodelay(true)
        .tcp_keepalive(Duration::from_secs(30))
        // A server that closes an idle connection first, commonly after a minute, breaks the call that was reusing it.
        .pool_idle_timeout(Duration::from_secs(50))
        // A redirect could lead from the configured server to the real one.
        .redirect(reqwest::redirect::Policy::none());
    let url = Url::parse(server).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    if is_loopback(&url.ok_or_else(|| Fatal(format!("{setting} must begin with http:// or https://")))?) {
        builder = builder.no_proxy();
    } else if let Some(proxy) = resolving_socks_proxy(server) {
        builder = builder.proxy(proxy);
    }
    builder.build().map_err(|error| Fatal(format!("cannot set up an HTTP client: {}", root_cause(&error))))
}

/// The `socks5://` proxy for `server`, made to look up names as well. Where a platform is blocked, so is its name.
fn resolving_socks_proxy(server: &str) -> Option<reqwest::Proxy> {
    let named = Matcher::from_env().intercept(&server.parse().ok()?)?;
    let address = named.uri().authority().filter(|_| named.uri().scheme_str() == Some("socks5"))?;
    let proxy = reqwest::Proxy::all(format!("socks5h://{address}")).ok()?;
    Some(match named.raw_auth() {
        Some((user, password)) => proxy.basic_auth(user, password),
        None => proxy,
    })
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

/// What a reply means that the platform did not write: a proxy's or an edge server's page.
pub fn failure_on_the_way(status: u16, wait: Option<Duration>) -> Failure {
    let cause = format!("HTTP {status} from a server on the way");
    match status {
        413 => Failure::Rejected(cause),
        429 => Failure::Throttled(wait),
        200..=299 | 408 | 500.. => Failure::Unsure(cause),
        _ => Failure::Unreachable(cause),
    }
}

/// A platform's number of seconds to wait, unless it is nonsense.
pub fn wait_of(seconds: f64) -> Option<Duration> {
    Some(Duration::try_from_secs_f64(seconds).ok()?.min(LONGEST_WAIT))
}

/// The seconds in a reply's `Retry-After` header.
pub fn retry_after(response: &reqwest::Response) -> Option<f64> {
    response.headers().get(reqwest::header::RETRY_AFTER)?.to_str().ok()?.parse().ok()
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
        assert!(client("localhost:8081", "SOME_API_URL").unwrap_err().0.contains("SOME_API_URL"));
    }
}
