//! Keeps other sites away from the demo. Listening on loopback does not, since a browser will call it for them.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub async fn own_page_only(request: Request, next: Next) -> Response {
    if !is_own(request.headers()) {
        let why = "the demo answers only its own page, at localhost or a loopback address\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    (HEADERS, next.run(request).await).into_response()
}

/// A site can point its own name at 127.0.0.1, and then only `Host` gives it away.
fn is_own(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    host.is_some_and(|host| {
        let name = host.host().trim_matches(['[', ']']);
        let is_local = name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        is_local && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(host: &str, origin: Option<&str>) -> bool {
        let headers = [(header::HOST, host)].into_iter().chain(origin.map(|origin| (header::ORIGIN, origin)));
        is_own(&headers.map(|(name, value)| (name, value.parse().unwrap())).collect())
    }

    #[test]
    fn the_page_is_admitted_under_each_loopback_name() {
        for host in ["127.0.0.1:8080", "localhost:8080", "[::1]:8080", "localhost"] {
            assert!(admits(host, None) && admits(host, Some(&format!("http://{host}"))), "{host}");
        }
    }

    #[test]
    fn another_site_is_refused() {
        assert!(!admits("example.com:8080", None));
        assert!(!admits("localhost.example.com", None));
        assert!(!admits("127.0.0.1:8080", Some("http://example.com")));
        assert!(!admits("127.0.0.1:8080", Some("http://127.0.0.1:9090")));
        assert!(!admits("127.0.0.1:8080", Some("null")));
        assert!(!is_own(&HeaderMap::new()));
    }
}
