//! The touch board: a page under `/play/`, and the socket by which it sees and plays a game.

mod analysis;
mod assets;
mod capacity;
mod doctor;
mod exercises;
mod init_data;
mod list;
mod moves;
mod offers;
mod page;
mod presence;
mod protocol;
mod socket;
mod state;
mod visitor;
mod words;

use std::any::Any;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Extension, RawQuery, State, WebSocketUpgrade};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio_util::sync::CancellationToken;

use self::capacity::Capacity;
pub use self::doctor::check;
use super::Token;
use crate::bot::Service;
use crate::chat::PublicUrl;

/// Init data is the longest thing that a page sends.
const LONGEST_MESSAGE: usize = 8 << 10;

pub struct Config {
    pub address: PublicUrl,
    /// What Telegram signs init data with.
    pub telegram_token: Option<Token>,
    /// Whether a page's requests are slowed to a person's pace.
    pub pacing: bool,
}

/// One of the HTTP server's places for lasting connections, which is taken until this is dropped.
#[derive(Clone)]
pub struct SocketPlace {
    pub _held: Arc<dyn Any + Send + Sync>,
    /// How many there are in all.
    pub total: usize,
}

/// What all pages share.
struct Web {
    service: Arc<Service>,
    init_data: Option<init_data::Verifier>,
    capacity: Capacity,
    pacing: bool,
    stop: CancellationToken,
}

/// Has the chats' boards link to the page, and returns its routes.
pub fn routes(config: Config, service: Arc<Service>, stop: CancellationToken) -> Router {
    let (lang, headers) = (service.default_lang(), headers(&config.address));
    // Some proxies strip the public address's path, and some pass it on.
    let mut folders = vec!["/play/".to_owned(), format!("{}play/", config.address.url().path())];
    folders.dedup();
    service.offer_touch_board(config.address);
    let init_data = config.telegram_token.as_ref().map(init_data::Verifier::new);
    let web = Arc::new(Web { service, init_data, capacity: Capacity::default(), pacing: config.pacing, stop });
    let under = |router: Router, folder: &String| {
        let router = router.merge(assets::routes(folder, lang)).route(folder.trim_end_matches('/'), get(to_folder));
        router.route(&format!("{folder}socket"), get(upgrade).with_state(web.clone()))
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

/// The origin is not checked: a socket carries no cookie, so another site's can do nothing without a proof.
async fn upgrade(
    State(web): State<Arc<Web>>,
    upgrade: WebSocketUpgrade,
    Extension(place): Extension<SocketPlace>,
) -> Response {
    // The default buffers would take 256 KiB for each page.
    let upgrade = upgrade.read_buffer_size(1 << 10).write_buffer_size(0);
    let upgrade = upgrade.max_frame_size(LONGEST_MESSAGE).max_message_size(LONGEST_MESSAGE);
    upgrade.on_upgrade(move |socket| socket::serve(web, socket, place))
}
