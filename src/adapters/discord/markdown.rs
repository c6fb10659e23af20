//! A screen's text as Discord's Markdown.

use crate::adapters::length::{clip, units};
use crate::chat::{Screen, Span, Text, TimeParts};

/// The markup counts towards it.
const CONTENT_LIMIT: usize = 2000;

/// A message's content. Where it is too long the text is cut, and the dice's small print is kept.
pub fn render(screen: &Screen) -> String {
    let lines = markup(&screen.small_print, CONTENT_LIMIT / 3);
    let small_print = match lines.split_once('\n') {
        None if lines.is_empty() => lines,
        None => format!("\n-# {lines}"),
        Some((first, folded)) => format!("\n-# {first} ||{}||", folded.replace('\n', " ").trim()),
    };
    markup(&screen.text, CONTENT_LIMIT.saturating_sub(units(&small_print))) + &small_print
}

fn markup(text: &Text, limit: usize) -> String {
    let mut markdown = String::new();
    let mut used = 0;
    for span in text.spans() {
        let start = markdown.len();
        push_span(&mut markdown, span);
        used += units(&markdown[start..]);
        if used >= limit {
            // Only plain text can be cut without leaving markup open.
            let end = if let Span::Plain(_) = span { clip(&markdown, limit.saturating_sub(1)).len() } else { start };
            markdown.truncate(markdown[..end].trim_end_matches('\\').len());
            markdown.push('…');
            break;
        }
    }
    markdown
}

fn push_span(markdown: &mut String, span: &Span) {
    match span {
        Span::Plain(text) => push_escaped(markdown, text),
        Span::Bold(text) | Span::Code(text) if text.is_empty() => {}
        Span::Bold(text) => {
            markdown.push_str("**");
            push_escaped(markdown, text);
            markdown.push_str("**");
        }
        Span::Code(code) => markdown.extend(["`", code, "`"]),
        Span::Mention { user, .. } => markdown.push_str(&format!("<@{user}>")),
        Span::Time { unix, parts, .. } => {
            let style = match parts {
                TimeParts::Date => 'd',
                TimeParts::Hour => 't',
                TimeParts::Both => 'F',
            };
            markdown.push_str(&format!("<t:{unix}:{style}>"));
        }
        Span::Channel(id) => markdown.push_str(&format!("<#{id}>")),
        Span::Handle(handle) => push_escaped(markdown, &format!("@{handle}")),
        // Discord does not mask a link whose label is itself an address. The angle brackets hide the preview.
        Span::Link { label, url } if label.contains("://") => markdown.extend(["<", url, ">"]),
        Span::Link { label, url } => {
            markdown.push('[');
            push_escaped(markdown, label);
            markdown.extend(["](<", url, ">)"]);
        }
    }
}

/// Escapes a character only where it could be markup, as notifications show the backslashes.
fn push_escaped(markdown: &mut String, text: &str) {
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied();
        let line = || markdown.rsplit('\n').next().unwrap_or_default().trim_start();
        let is_markup = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<' | '@' => true,
            // Quotes, headings, subtext and lists.
            '>' | '#' | '-' | '+' => line().is_empty(),
            '.' => !line().is_empty() && line().bytes().all(|c| c.is_ascii_digit()),
            // Addresses and emoji names, but not 24:15.
            ':' => next.is_some_and(|next| {
                next.is_ascii_graphic() && !(next.is_ascii_digit() && markdown.ends_with(|c: char| c.is_ascii_digit()))
            }),
            _ => false,
        };
        if is_markup {
            markdown.push('\\');
        }
        markdown.push(c);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markdown(span: Span) -> String {
        render(&Text::from(span).into())
    }

    fn plain(text: &str) -> String {
        markdown(Span::Plain(text.into()))
    }

    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(plain(r"*_~`|\ @everyone <@13>"), r"\*\_\~\`\|\\ \@everyone \<\@13>");
        assert_eq!(plain("[x](https://x.test) :smile:"), r"\[x\](https\://x.test) \:smile:");
        assert_eq!(plain("# a\n > b\n-# c\n12. d"), "\\# a\n \\> b\n\\-# c\n12\\. d");
        assert_eq!(markdown(Span::Bold("a**".into())), r"**a\*\***");
        let link = Span::Link { label: "a](b".into(), url: "https://x.test".into() };
        assert_eq!(markdown(link), r"[a\](b](<https://x.test>)");
    }

    #[test]
    fn a_time_is_left_to_its_readers_app() {
        assert_eq!(markdown(Span::Time { unix: 60, parts: TimeParts::Hour, written: "00:01 UTC".into() }), "<t:60:t>");
    }

    #[test]
    fn the_games_own_notation_is_left_alone() {
        let notation = "Rolled 6-5: 13/8 (2), 24:15.";
        assert_eq!(plain(notation), notation);
    }

    #[test]
    fn small_print_is_subtext_with_all_but_its_first_line_in_a_spoiler() {
        let mut small_print = Text::from(Span::Plain("Salt".into()));
        small_print.paragraph(Span::Code("a_b".into()).into());
        let screen = Screen { small_print, ..Text::from(Span::Mention { user: 7, name: "Omar".into() }).into() };
        assert_eq!(render(&screen), "<@7>\n-# Salt ||`a_b`||");
    }

    #[test]
    fn a_long_text_is_cut_and_keeps_its_small_print() {
        let small_print = Span::Code("6d4e".into()).into();
        let content = render(&Screen { small_print, ..Text::from(Span::Plain("*".repeat(3000))).into() });
        assert!(units(&content) <= CONTENT_LIMIT);
        assert!(content.ends_with("\\*…\n-# `6d4e`"));
    }
}
