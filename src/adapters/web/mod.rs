//! The touch board: a page under `/play/`, and the socket by which it sees and plays a game.

mod analysis;
mod capacity;
mod changes;
mod credential;
mod doctor;
mod exercises;
mod files;
mod friends;
mod init_data;
mod list;
mod moves;
mod page;
mod pings;
mod presence;
pub mod protocol;
mod shown_clock;
mod sign_in;
mod socket;
mod state;
mod visitor;
mod wire;
mod words;

use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::extract::{Extension, Path, RawQuery, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use tokio_util::sync::CancellationToken;

use self::capacity::Capacity;
pub use self::doctor::check;
pub use self::sign_in::SignIn;
use self::wire::Wire;
use super::connections::Connection;
use super::{Token, assets};
use crate::bot::Service;
use crate::chat::PublicUrl;
use crate::session::{Lang, Time};

pub struct Config {
    pub address: PublicUrl,
    /// What Telegram signs init data with.
    pub telegram_token: Option<Token>,
    /// Whether each player's requests are slowed to a person's pace.
    pub pacing: bool,
}

/// What all pages share.
struct Web {
    service: Arc<Service>,
    init_data: Option<init_data::Verifier>,
    capacity: Capacity,
    pacing: bool,
    started: Instant,
    stop: CancellationToken,
}

impl Web {
    /// For pacing, which a clock that is set back would hold up.
    fn steady_time(&self) -> Time {
        Time(0) + self.started.elapsed()
    }
}

/// Has the chats' boards link to the page, and returns its routes.
pub fn routes(config: Config, service: Arc<Service>, stop: CancellationToken) -> Router {
    service.offer_touch_board(config.address.clone());
    let (lang, init_data) = (service.default_lang(), config.telegram_token.as_ref().map(init_data::Verifier::new));
    let (capacity, started) = (Capacity::default(), Instant::now());
    let web = Arc::new(Web { service, init_data, capacity, pacing: config.pacing, started, stop });
    let others = [("pictures/{name}", get(picture).with_state(web.clone())), ("socket", get(upgrade).with_state(web))];
    site(&config.address, lang, &others)
}

/// The page's files, with other routes in the same folder.
fn site(address: &PublicUrl, lang: Lang, others: &[(&str, MethodRouter)]) -> Router {
    let (files, headers) = (files::all(lang), headers(address));
    // Some proxies strip the public address's path, and some pass it on.
    let mut folders = vec!["/play/".to_owned(), format!("{}play/", address.url().path())];
    folders.dedup();
    let under = |router: Router, folder: &String| {
        let router = router.merge(assets::routes(folder, &files)).route(folder.trim_end_matches('/'), get(to_folder));
        others.iter().fold(router, |router, (path, route)| router.route(&format!("{folder}{path}"), route.clone()))
    };
    let secured = move |response: Response| std::future::ready((headers.clone(), response).into_response());
    folders.iter().fold(Router::new(), under).route_layer(map_response(secured))
}

fn headers(address: &PublicUrl) -> [(&'static str, String); 3] {
    // Safari before 15.4 does not count a socket as `'self'`.
    let socket = address.url().origin().ascii_serialization().replacen("http", "ws", 1);
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; \
         connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; \
         frame-ancestors https://web.telegram.org https://*.telegram.org; require-trusted-types-for 'script'"
    );
    [
        ("content-security-policy", policy),
        ("x-content-type-options", "nosniff".into()),
        ("referrer-policy", "no-referrer".into()),
    ]
}

/// The page's own addresses are relative, so they need the slash.
async fn to_folder(RawQuery(query): RawQuery) -> Redirect {
    Redirect::temporary(&query.map_or("play/".into(), |query| format!("play/?{query}")))
}

/// An inline board's, for its platform to fetch.
async fn picture(State(web): State<Arc<Web>>, Path(name): Path<String>) -> Response {
    match web.service.picture(&name).await {
        Ok(Some(png)) => {
            ([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "no-store")], png).into_response()
        }
        Ok(None) => StatusCode::NOT_FOUND.into_response(),
        Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

/// The origin is not checked: a socket carries no cookie, so another site's can do nothing without a proof.
async fn upgrade(
    State(web): State<Arc<Web>>,
    upgrade: WebSocketUpgrade,
    Extension(connection): Extension<Arc<Connection>>,
) -> Response {
    Wire::configure(upgrade).on_upgrade(move |socket| socket::serve(web, socket, connection))
}
