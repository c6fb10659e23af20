//! Text measured in UTF-16 units, as Telegram counts it. Discord counts characters, which is never more.

pub fn units(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// The longest beginning of `text` that has at most `limit` units.
pub fn clip(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    let mut used = 0;
    let over = text.char_indices().find(|(_, c)| {
        used += c.len_utf16();
        used > limit
    });
    over.map_or(text, |(end, _)| &text[..end])
}

/// `text`, ending in an ellipsis if it had to be cut to `limit` units.
pub fn shorten(text: &str, limit: usize) -> String {
    if clip(text, limit).len() == text.len() {
        text.into()
    } else {
        format!("{}…", clip(text, limit.saturating_sub(1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_never_splits_a_character() {
        assert_eq!(units("🎲 نرد"), 6);
        assert_eq!(clip("🎲🎲", 3), "🎲");
        assert_eq!(shorten("🎲🎲", 4), "🎲🎲");
        assert_eq!(shorten("🎲🎲!", 4), "🎲…");
    }
}
