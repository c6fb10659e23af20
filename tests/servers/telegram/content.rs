//! Reading and checking what a message holds: its HTML and its keyboard.

use serde_json::{Value, json};

use crate::servers::listener::{items, text};
use crate::servers::post::{check_length, legible, new_id};
use crate::servers::{Button, Post};

const TAGS: [&str; 9] = ["a", "b", "blockquote", "code", "i", "pre", "s", "tg-time", "u"];

/// Gives a post the text or caption in `fields`.
pub fn fill(mut post: Post, fields: &Value) -> Result<Post, String> {
    if fields["parse_mode"] != "HTML" {
        return Err("only HTML is read here".into());
    }
    let (field, allowed) = if post.file.is_some() { ("caption", 0..=1024) } else { ("text", 1..=4096) };
    let (shown, linked) = read_html(text(&fields[field]))?;
    check_length(field, &shown, allowed)?;
    // Telegram also finds a username in plain text.
    let named = shown.split("@player").skip(1).filter_map(leading_number);
    (post.mentions, post.text) = (linked.into_iter().chain(named).collect(), legible(&shown));
    Ok(post)
}

/// The text that is shown, and the users that it links to.
fn read_html(html: &str) -> Result<(String, Vec<i64>), String> {
    let malformed = || format!("can't parse entities in {html:?}");
    let mut pieces = html.split('<');
    let (mut shown, mut open, mut users) = (pieces.next().unwrap_or_default().to_owned(), Vec::new(), Vec::new());
    for piece in pieces {
        let (tag, after) = piece.split_once('>').ok_or_else(malformed)?;
        let name = tag.split(' ').next().unwrap_or_default();
        match name.strip_prefix('/') {
            Some(closed) if open.pop() == Some(closed) => {}
            None if TAGS.contains(&name) => open.push(name),
            _ => return Err(malformed()),
        }
        users.extend(tag.strip_prefix("a href=\"tg://user?id=").and_then(leading_number));
        shown.push_str(after);
    }
    if !open.is_empty() {
        return Err(malformed());
    }
    Ok((shown.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&"), users))
}

fn leading_number(text: &str) -> Option<i64> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Gives the reply to a call what Telegram would say of its markup, its buttons and its upload.
pub fn echoed(mut message: Value, fields: &Value) -> Value {
    let html = [&fields["text"], &fields["caption"], &fields["media"]["caption"]].map(text).concat();
    let kinds = [
        ("<b>", "bold"),
        ("<code>", "code"),
        ("href=\"http", "text_link"),
        ("<tg-time", "date_time"),
        ("<blockquote expandable", "expandable_blockquote"),
    ];
    let marked = kinds.into_iter().filter(|(tag, _)| html.contains(tag)).map(|(_, kind)| json!({"type": kind}));
    let linked = read_html(&html).map(|(_, users)| users).unwrap_or_default();
    let mentions = linked.into_iter().map(|id| json!({"type": "text_mention", "user": {"id": id}}));
    let entities = if message["caption"].is_string() { "caption_entities" } else { "entities" };
    (message[entities], message["reply_markup"]) = (marked.chain(mentions).collect(), fields["reply_markup"].clone());
    if let Some(photo) = message.pointer_mut("/photo/0/file_unique_id") {
        *photo = new_id().to_string().into();
    }
    message
}

pub fn keyboard(markup: &Value) -> Result<Vec<Button>, String> {
    let rows = items(&markup["inline_keyboard"]);
    if rows.iter().any(|row| items(row).len() > 8) || rows.iter().flat_map(items).count() > 100 {
        return Err("a keyboard has over 8 buttons in a row, or over 100".into());
    }
    let button = |key: &Value| {
        let link = key["url"]
            .as_str()
            .or(key["web_app"]["url"].as_str())
            .or(key["switch_inline_query_current_chat"].as_str())
            .or(key["switch_inline_query_chosen_chat"]["query"].as_str());
        let data = link.or(key["callback_data"].as_str().filter(|data| (1..=64).contains(&data.len())));
        let data = data.ok_or_else(|| format!("BUTTON_DATA_INVALID: {key}"))?;
        Ok(Button {
            label: legible(text(&key["text"])),
            data: data.into(),
            menu: None,
            is_coloured: key["style"].is_string(),
        })
    };
    rows.iter().flat_map(items).map(button).collect()
}

pub fn check_command(command: &Value) -> Result<(), String> {
    let name = text(&command["command"]);
    if !name.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'_')) {
        return Err(format!("BOT_COMMAND_INVALID: {name}"));
    }
    check_length("a command", name, 1..=32)?;
    check_length("a command's description", text(&command["description"]), 1..=256)
}
