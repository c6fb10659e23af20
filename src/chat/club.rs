//! The words that may follow `/top` and `/season`.

use super::typed::folded;

/// Which games a table counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Season,
    Month,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TablePage {
    pub period: Period,
    /// From 0.
    pub page: u16,
}

impl TablePage {
    pub fn first(period: Period) -> TablePage {
        TablePage { period, page: 0 }
    }

    /// Reads the words after `/top`, such as `month 2`. The error is the word that means nothing.
    pub fn parse(words: &str) -> Result<TablePage, &str> {
        let mut asked = TablePage::first(Period::Season);
        for word in words.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty()) {
            let folded = folded(word);
            match folded.strip_prefix("ال").unwrap_or(&folded) {
                "season" | "موسم" => asked.period = Period::Season,
                "month" | "monthly" | "شهر" | "شهري" => asked.period = Period::Month,
                "all" | "alltime" | "ever" | "overall" | "كل" | "كلي" | "عام" => asked.period = Period::All,
                "this" | "time" | "page" | "هذا" | "اوقات" | "وقت" | "صفحه" => {}
                _ if word.bytes().all(|letter| letter.is_ascii_digit()) => {
                    asked.page = word.parse().unwrap_or(u16::MAX).saturating_sub(1);
                }
                _ => return Err(word),
            }
        }
        Ok(asked)
    }
}

/// Whether the words after `/season` ask for a new one.
pub fn asks_for_new_season(words: &str) -> bool {
    folded(words).split(' ').any(|word| matches!(word, "new" | "start" | "end" | "جديد"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_asked_for_in_either_language() {
        for (words, period, page) in [
            ("", Period::Season, 0),
            ("3", Period::Season, 2),
            ("0", Period::Season, 0),
            ("99999999999", Period::Season, u16::MAX - 1),
            ("This Month page 2", Period::Month, 1),
            ("هذا الشهر", Period::Month, 0),
            ("all-time", Period::All, 0),
            ("كل الأوقات", Period::All, 0),
            ("الكل 2", Period::All, 1),
        ] {
            assert_eq!(TablePage::parse(words), Ok(TablePage { period, page }), "{words}");
        }
        assert_eq!(TablePage::parse("last month"), Err("last"));
        assert_eq!(TablePage::parse("ال"), Err("ال"));
    }
}
