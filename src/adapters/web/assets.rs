//! The page's files, compiled in and compressed once.

use std::io::Write;
use std::sync::LazyLock;

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::words;
use crate::chat::Words;
use crate::session::Lang;

macro_rules! files {
    ($($path:literal,)*) => { &[$(($path, include_bytes!(concat!("page/", $path)))),*] };
}

/// The style sheets apply in this order.
const FILES: &[(&str, &[u8])] = files![
    "themes.css",
    "page.css",
    "board/board.css",
    "table.css",
    "sheet.css",
    "review/review.css",
    "exercise/exercise.css",
    "back.js",
    "board/board.js",
    "board/checkers.js",
    "board/dice.js",
    "board/dragging.js",
    "board/drawings.js",
    "board/layout.js",
    "board/marks.js",
    "board/moves.js",
    "board/points.js",
    "board/position.js",
    "board/shapes.js",
    "board/woodwork.js",
    "connection.js",
    "controls.js",
    "elements.js",
    "exercise/buttons.js",
    "exercise/model.js",
    "exercise/screen.js",
    "feedback.js",
    "game/buttons.js",
    "game/card.js",
    "game/clocks.js",
    "game/ending.js",
    "game/fairness.js",
    "game/focus.js",
    "game/hint.js",
    "game/log.js",
    "game/menu.js",
    "game/model.js",
    "game/narration.js",
    "game/offer.js",
    "game/outbox.js",
    "game/playback.js",
    "game/questions.js",
    "game/screen.js",
    "game/sheets.js",
    "game/table.js",
    "game/timeline.js",
    "icon.svg",
    "icons.js",
    "launch.js",
    "list.js",
    "mahbousa-sans.woff2",
    "main.js",
    "notice.js",
    "plate.js",
    "players.js",
    "protocol.js",
    "review/chart.js",
    "review/page.js",
    "settings.js",
    "sheet.js",
    "sight.js",
    "storage.js",
    "telegram.js",
    "toast.js",
    "too-old.js",
    "wake.js",
    "words.js",
];

const INDEX: &str = include_str!("page/index.html");

/// Changes with any of the files. A page that was loaded before an upgrade knows by it to load itself again.
pub static VERSION: LazyLock<String> =
    LazyLock::new(|| fingerprint(&FILES.iter().flat_map(|&(_, bytes)| bytes).copied().collect::<Vec<u8>>()));

fn fingerprint(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

/// Only the paths of these files are routes, so nothing else can be reached under `folder`.
pub fn routes(folder: &str, lang: Lang) -> Router {
    let fixed = FILES.iter().map(|&(path, bytes)| (path.to_owned(), Bytes::from_static(bytes)));
    let wording = Lang::ALL.map(|lang| (format!("words/{}.json", lang.code()), words::json(lang).into()));
    fixed.chain(wording).chain([(String::new(), index(lang).into())]).fold(Router::new(), |router, (path, bytes)| {
        let asset = Asset::new(&path, bytes);
        router.route(&format!("{folder}{path}"), get(async move |headers: HeaderMap| asset.response(&headers)))
    })
}

/// It names every file, so that a phone asks for them all at once and not one import after another.
fn index(lang: Lang) -> String {
    let link = |&(path, _): &(&str, _)| match extension(path) {
        "css" => Some(format!(r#"<link rel="stylesheet" href="{path}" />"#)),
        "js" if !INDEX.contains(path) => Some(format!(r#"<link rel="modulepreload" href="{path}" />"#)),
        "woff2" => Some(format!(r#"<link rel="preload" as="font" crossorigin href="{path}" />"#)),
        _ => None,
    };
    let links: String = FILES.iter().filter_map(link).collect();
    let page = INDEX.replace("{lang}", lang.code()).replace("{version}", &VERSION).replace("<!-- links -->", &links);
    page.replace("<!-- too old -->", &Lang::ALL.map(too_old).concat())
}

/// It is in the page from the start, since a browser that needs it may be unable to fetch the wording.
fn too_old(lang: Lang) -> String {
    let [text, way_out] = ["web-too-old", "web-to-chat"].map(|key| Words::new(lang).text(key, Vec::new()).plain());
    let code = lang.code();
    format!(r#"<p lang="{code}" dir="auto">{text}</p><button type="button" lang="{code}">{way_out}</button>"#)
}

fn extension(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

#[derive(Clone)]
struct Asset {
    media_type: &'static str,
    tag: String,
    plain: Bytes,
    gzipped: Bytes,
}

impl Asset {
    fn new(path: &str, plain: Bytes) -> Asset {
        let media_type = match extension(path) {
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "json" => "application/json",
            "svg" => "image/svg+xml",
            "woff2" => "font/woff2",
            _ => "text/html; charset=utf-8",
        };
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let gzipped = encoder.write_all(&plain).and_then(|()| encoder.finish()).expect("writing to memory succeeds");
        Asset { media_type, tag: format!("W/\"{}\"", fingerprint(&plain)), plain, gzipped: gzipped.into() }
    }

    fn response(self, request: &HeaderMap) -> Response {
        let has = |name, word: &str| {
            request.get(name).and_then(|value| value.to_str().ok()).is_some_and(|v| v.contains(word))
        };
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::ETAG, &self.tag),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
        ];
        if has(header::IF_NONE_MATCH, &self.tag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if has(header::ACCEPT_ENCODING, "gzip") {
            (headers, [(header::CONTENT_ENCODING, "gzip")], self.gzipped).into_response()
        } else {
            (headers, self.plain).into_response()
        }
    }
}
