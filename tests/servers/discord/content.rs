//! Reading and checking what a message holds: its Markdown, its components and its attachment.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use crate::servers::listener::{items, text};
use crate::servers::post::{check_length, legible, new_id};
use crate::servers::{Button, File, Post};

pub const EPHEMERAL: u64 = 1 << 6;
const SILENT: u64 = 1 << 12;

pub fn new_post(chat: i64, fields: &Value, upload: Option<File>) -> Result<Post, String> {
    let (post, flags) = (fill(Post::new(chat), fields, upload)?, fields["flags"].as_u64().unwrap_or(0));
    let is_allowed = |user: &i64| items(&fields["allowed_mentions"]["users"]).contains(&user.to_string().into());
    let pinged = flags & SILENT == 0 && post.mentions.iter().any(is_allowed);
    Ok(Post { pinged, ephemeral: flags & EPHEMERAL != 0, ..post })
}

/// Changes the parts of a post that `fields` names.
pub fn fill(mut post: Post, fields: &Value, upload: Option<File>) -> Result<Post, String> {
    if let Some(content) = fields["content"].as_str() {
        check_length("the content", content, 0..=2000)?;
        if !fields["allowed_mentions"]["parse"].as_array().is_some_and(Vec::is_empty) {
            return Err("a message leaves it to its text whom it pings".into());
        }
        (post.text, post.mentions) = read_markdown(content);
    }
    if let Some(rows) = fields["components"].as_array() {
        post.buttons = components(rows)?;
    }
    match (fields["attachments"].as_array().map(Vec::as_slice), upload) {
        (None, Some(_)) if post.file.is_some() => return Err("an edit leaves the old picture beside the new".into()),
        (Some([listed]), Some(File::Picture)) => {
            check_length("a picture's description", text(&listed["description"]), 1..=1024)?;
            post.file = Some(File::Picture);
        }
        (None, None) => {}
        (_, upload) => post.file = upload,
    }
    Ok(post)
}

/// Gives the reply to a call that makes or edits a message what was sent, as Discord would.
pub fn echoed(mut reply: Value, fields: &Value) -> Value {
    if let Some(content) = fields["content"].as_str().filter(|_| reply["content"].is_string()) {
        (reply["content"], reply["components"]) = (content.into(), fields["components"].clone());
        reply["mentions"] = read_markdown(content).1.iter().map(|user| json!({"id": user.to_string()})).collect();
        reply["attachments"] =
            items(&fields["attachments"]).iter().map(|_| json!({"id": new_id().to_string()})).collect();
    }
    reply
}

/// The text that is shown, and the users that it mentions. Markup that is not escaped is not shown.
fn read_markdown(content: &str) -> (String, BTreeSet<i64>) {
    let (mut shown, mut mentions, mut in_code) = (String::new(), BTreeSet::new(), false);
    let mut chars = content.chars();
    while let Some(c) = chars.next() {
        let mention = || chars.as_str().strip_prefix('@')?.split_once('>')?.0.parse::<i64>().ok();
        match c {
            '`' => in_code = !in_code,
            _ if in_code => shown.push(c),
            '\\' => shown.extend(chars.next()),
            '*' | '_' | '~' | '|' => {}
            '<' => {
                mentions.extend(mention());
                shown.push(c);
            }
            _ => shown.push(c),
        }
    }
    (legible(&shown), mentions)
}

/// The buttons and the menus' options.
fn components(rows: &[Value]) -> Result<Vec<Button>, String> {
    let fits = |row: &Value| match items(&row["components"]) {
        [_] => true,
        parts => (2..=5).contains(&parts.len()) && parts.iter().all(|part| part["type"] == 2),
    };
    if rows.len() > 5 || !rows.iter().all(fits) {
        return Err("a message has over 5 rows, or a row that is not one menu or 1 to 5 buttons".into());
    }
    let (mut buttons, mut ids) = (Vec::new(), HashSet::new());
    for part in rows.iter().flat_map(|row| items(&row["components"])) {
        if let Some(link) = part["url"].as_str() {
            check_length("a button's link", link, 1..=512)?;
            buttons.push(Button {
                label: legible(text(&part["label"])),
                data: link.into(),
                menu: None,
                is_coloured: false,
            });
            continue;
        }
        let (id, options) = (text(&part["custom_id"]), items(&part["options"]));
        check_length("a custom_id", id, 1..=100)?;
        if !ids.insert(id) || options.len() > 25 {
            return Err(format!("{id} is used twice, or has over 25 options"));
        }
        let button = |entry: &Value, data: &str, menu: Option<&str>| {
            check_length("a label", text(&entry["label"]), 1..=80)?;
            Ok::<_, String>(Button {
                label: legible(text(&entry["label"])),
                data: data.into(),
                menu: menu.map(Into::into),
                is_coloured: false,
            })
        };
        if options.is_empty() {
            buttons.push(button(part, id, None)?);
        }
        for option in options {
            buttons.push(button(option, text(&option["value"]), Some(id))?);
        }
    }
    Ok(buttons)
}

/// Checks a slash command, or one of its options.
pub fn check_command(command: &Value) -> Result<(), String> {
    let name = text(&command["name"]);
    if !name.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')) {
        return Err(format!("{name} is no name for a command"));
    }
    check_length("a command's name", name, 1..=32)?;
    let translations = command["description_localizations"].as_object().into_iter().flat_map(|all| all.values());
    for description in translations.chain([&command["description"]]) {
        check_length("a command's description", text(description), 1..=100)?;
    }
    items(&command["options"]).iter().try_for_each(check_command)
}
