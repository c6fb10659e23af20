//! The page's files: those that are compiled in, its wording, and the index that names them.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::words;
use crate::adapters::assets::{self, File};
use crate::chat::Words;
use crate::session::Lang;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/adapters/web/page");

/// Changes with any of the files. A page that was loaded before an upgrade knows by it to load itself again.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    assets::fingerprint(&Vec::from_iter(assets::files(&PAGE).iter().flat_map(|file| file.1).copied()))
});

pub fn all(lang: Lang) -> Vec<File> {
    let (template, mut files): (Vec<File>, _) =
        assets::files(&PAGE).into_iter().partition(|(path, _)| path == "index.html");
    let page = index(&String::from_utf8_lossy(template[0].1), &files, lang);
    files.push(("index.html".into(), page.leak().as_bytes()));
    files.extend(Lang::ALL.map(|lang| (format!("words/{}.json", lang.code()), words::json(lang).leak().as_bytes())));
    files
}

/// It names every script, so that a phone asks for them all at once and not one import after another.
fn index(template: &str, files: &[File], lang: Lang) -> String {
    let scripts = files.iter().filter(|(path, _)| path.ends_with(".js") && !template.contains(path));
    let links: String = scripts.map(|(path, _)| format!(r#"<link rel="modulepreload" href="{path}" />"#)).collect();
    let page = template.replace("{lang}", lang.code()).replace("{version}", &VERSION).replace("<!-- links -->", &links);
    page.replace("<!-- too old -->", &Lang::ALL.map(too_old).concat())
}

/// It is in the page from the start, since a browser that needs it may be unable to fetch the wording.
fn too_old(lang: Lang) -> String {
    let [text, way_out] = ["web-too-old", "web-to-chat"].map(|key| Words::new(lang).text(key, Vec::new()).plain());
    let code = lang.code();
    format!(r#"<p lang="{code}" dir="auto">{text}</p><button type="button" lang="{code}">{way_out}</button>"#)
}
