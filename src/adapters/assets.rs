//! A page's files, compiled in. `memory_serve` compresses each once, and answers whoever has it already with a 304.

use axum::Router;
use include_dir::Dir;
use memory_serve::{Asset, CacheControl, MemoryServe};
use sha2::{Digest, Sha256};

/// A path below the page's folder, and what is there.
pub type File = (String, &'static [u8]);

/// All but the type declarations, which are for the type checker alone.
pub fn files(folder: &'static Dir<'static>) -> Vec<File> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents()));
    own.filter(|(path, _)| !path.ends_with(".ts")).chain(folder.dirs().flat_map(files)).collect()
}

pub fn fingerprint(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

/// Only these files are routes, so nothing else can be reached under `folder`. That itself gives `index.html`.
pub fn routes<S: Clone + Send + Sync + 'static>(folder: &str, files: &[File]) -> Router<S> {
    let asset = |(path, bytes): &File| Asset {
        route: format!("{folder}{}", path.trim_end_matches("index.html")).leak(),
        path: "",
        etag: fingerprint(bytes).leak(),
        content_type: mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream"),
        bytes: Some(bytes),
        is_compressed: false,
        should_compress: !path.ends_with(".woff2"),
    };
    let served = MemoryServe::new(Vec::from_iter(files.iter().map(asset)).leak()).index_file(None);
    let served = served.cache_control(CacheControl::NoCache).html_cache_control(CacheControl::NoCache);
    served.enable_gzip(true).enable_brotli(false).into_router()
}
