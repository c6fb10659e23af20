//! A screen's text as Telegram's HTML.

use serde_json::Value;

use crate::adapters::length::{shorten, units};
use crate::chat::{Screen, Span, Text, TimeParts};

const CAPTION_LIMIT: usize = 1024;
const TEXT_LIMIT: usize = 4096;
/// A closed quotation shows three lines, so this puts all but the first out of sight.
const FOLD: &str = "\n\n\n";
const WORD_JOINER: char = '\u{2060}';

/// The text of a message or its caption. Where it is too long the text is cut, and the dice's small print is kept.
pub fn render(screen: &Screen) -> String {
    let limit = if screen.attachment.is_some() { CAPTION_LIMIT } else { TEXT_LIMIT };
    let (small_print, used) = markup(&screen.small_print, limit / 2);
    if small_print.is_empty() {
        return markup(&screen.text, limit).0;
    }
    let (text, _) = markup(&screen.text, limit - used - FOLD.len());
    let small_print = small_print.replacen('\n', FOLD, 1);
    format!("{text}\n<blockquote expandable>{small_print}</blockquote>")
}

/// The markup, and the number of units that it shows, which is what Telegram limits.
fn markup(text: &Text, limit: usize) -> (String, usize) {
    let mut html = String::new();
    let mut room = limit;
    for span in text.spans() {
        let whole = match span {
            Span::Plain(text)
            | Span::Bold(text)
            | Span::Mention { name: text, .. }
            | Span::Link { label: text, .. } => defuse_mentions(text),
            Span::Code(text) | Span::Time { written: text, .. } => text.clone(),
            Span::Handle(handle) => format!("@{handle}"),
            Span::Channel(id) => format!("#{id}"),
        };
        // Part of a username would mention someone else.
        if room == 0 || matches!(span, Span::Handle(_)) && units(&whole) > room {
            break;
        }
        let shown = shorten(&whole, room);
        room -= units(&shown);
        let inner = escape(&shown);
        html += &match span {
            Span::Plain(_) | Span::Handle(_) | Span::Channel(_) => inner,
            Span::Bold(_) => format!("<b>{inner}</b>"),
            Span::Code(_) => format!("<code>{inner}</code>"),
            Span::Mention { user, .. } => format!("<a href=\"tg://user?id={user}\">{inner}</a>"),
            Span::Time { unix, parts, .. } => {
                let format = match parts {
                    TimeParts::Date => "d",
                    TimeParts::Hour => "t",
                    TimeParts::Both => "wdt",
                };
                format!("<tg-time unix=\"{unix}\" format=\"{format}\">{inner}</tg-time>")
            }
            Span::Link { url, .. } => format!("<a href=\"{}\">{inner}</a>", escape(url)),
        };
        if shown != whole {
            break;
        }
    }
    (html, limit - room)
}

/// Leaves each time as it is written, in every text among a call's fields.
pub fn drop_time_tags(fields: &mut Value) {
    match fields {
        Value::String(html) => {
            let mut pieces = html.split("<tg-time ");
            let first = pieces.next().unwrap_or_default().to_owned();
            let untagged = pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, rest)| rest));
            *html = untagged.fold(first, |html, piece| html + piece).replace("</tg-time>", "");
        }
        Value::Object(fields) => fields.values_mut().for_each(drop_time_tags),
        _ => {}
    }
}

/// Telegram finds `@name` in any text and notifies its owner. `/command@bot` is no mention, and must stay tappable.
fn defuse_mentions(text: &str) -> String {
    let mut defused = String::with_capacity(text.len());
    for c in text.chars() {
        let mentions = c == '@' && !defused.ends_with(|before: char| before.is_ascii_alphanumeric());
        defused.push(c);
        if mentions {
            defused.push(WORD_JOINER);
        }
    }
    defused
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{Attachment, Content};

    fn html(span: Span) -> String {
        render(&Text::from(span).into())
    }

    #[test]
    fn markup_in_a_name_stays_text() {
        let name = "</a><b>x & \"y\"".to_owned();
        let escaped = "&lt;/a&gt;&lt;b&gt;x &amp; &quot;y&quot;";
        assert_eq!(html(Span::Bold(name.clone())), format!("<b>{escaped}</b>"));
        assert_eq!(html(Span::Mention { user: 7, name }), format!("<a href=\"tg://user?id=7\">{escaped}</a>"));
        let link = Span::Link { label: "go".into(), url: "https://t.me/x?a=\"&b".into() };
        assert_eq!(html(link), "<a href=\"https://t.me/x?a=&quot;&amp;b\">go</a>");
    }

    #[test]
    fn a_time_is_tagged_for_its_readers_zone_and_can_do_without() {
        let time = html(Span::Time { unix: 60, parts: TimeParts::Both, written: "00:01 UTC".into() });
        assert_eq!(time, r#"<tg-time unix="60" format="wdt">00:01 UTC</tg-time>"#);
        let mut fields = serde_json::json!({ "media": { "caption": format!("<b>By</b> {time}, {time}.") } });
        drop_time_tags(&mut fields);
        assert_eq!(fields["media"]["caption"], "<b>By</b> 00:01 UTC, 00:01 UTC.");
    }

    #[test]
    fn only_a_handle_mentions_by_username() {
        assert_eq!(html(Span::Handle("omar_92".into())), "@omar_92");
        assert_eq!(html(Span::Plain("I am @omar_92".into())), "I am @\u{2060}omar_92");
        assert_eq!(html(Span::Plain("/board@our_bot".into())), "/board@our_bot");
    }

    #[test]
    fn a_long_caption_is_cut_and_keeps_its_small_print() {
        let screen = Screen {
            text: Span::Bold("<".repeat(2000)).into(),
            small_print: Text::lines([Span::Plain("Dice".into()).into(), Span::Code("6d4e".into()).into()]),
            attachment: Some(Attachment { content: Content::Png(Vec::new()), description: String::new() }),
            ..Screen::default()
        };
        let kept = "&lt;".repeat(CAPTION_LIMIT - "\nDice\n\n\n6d4e".len() - 1);
        assert_eq!(
            render(&screen),
            format!("<b>{kept}…</b>\n<blockquote expandable>Dice\n\n\n<code>6d4e</code></blockquote>")
        );
    }
}
