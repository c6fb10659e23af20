//! The wording in `locales/`, turned into [`Text`].
//!
//! Each topic is one file in each language's folder. In those files `` `this` `` is something to copy and `~this~` is
//! bold. Arguments are put in after that markup is read, so nothing in a name can act as markup.
//!
//! The Arabic is model-written Modern Standard Arabic. It suits a player of either gender, so it prefers nouns to verbs.

use std::fmt::Display;
use std::sync::LazyLock;
use std::time::Duration;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};

use super::screen::{Button, Target};
use super::text::{Span, Text, TimeParts};
use crate::session::{Lang, Time, Zone};

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/chat/locales");

const LEFT_TO_RIGHT: char = '\u{2066}';
const OWN_DIRECTION: char = '\u{2068}';
const END: char = '\u{2069}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const WORD_JOINER: char = '\u{2060}';
/// Argument `n` passes through Fluent as this private-use character plus `n`.
const PLACEHOLDER: u32 = 0xe000;

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 2]> = LazyLock::new(|| {
    Lang::ALL.map(|lang| {
        let mut bundle = FluentBundle::new_concurrent(vec![lang.code().parse().expect("a language code")]);
        bundle.set_use_isolating(false);
        for (name, source) in topics(lang) {
            let resource = FluentResource::try_new(source.into())
                .unwrap_or_else(|(_, errors)| panic!("{name}.ftl does not parse: {errors:?}"));
            bundle.add_resource(resource).unwrap_or_else(|errors| panic!("{name}.ftl repeats a key: {errors:?}"));
        }
        bundle
    })
});

/// Each topic's name and text.
pub(super) fn topics(lang: Lang) -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = LOCALES.get_dir(lang.code()).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?.strip_suffix(".ftl")?, file.contents_utf8()?)))
}

/// Of one topic's messages.
pub fn keys(topic: &str) -> impl Iterator<Item = &'static str> {
    let lines = topics(Lang::En).filter(move |(name, _)| *name == topic).flat_map(|(_, source)| source.lines());
    lines.filter(|line| line.starts_with(char::is_alphabetic)).filter_map(|line| line.split(' ').next())
}

/// `say!(words, "key", name = value, …)` gives the message as a [`Text`].
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.text($key, vec![$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

pub enum Arg {
    /// Picks a plural form.
    Number(i64),
    /// Picks a variant.
    Choice(&'static str),
    Text(Text),
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Arg {
            fn from(number: $number) -> Arg {
                Arg::Number(number as i64)
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, usize, i64);

impl From<&'static str> for Arg {
    fn from(choice: &'static str) -> Arg {
        Arg::Choice(choice)
    }
}

impl From<Text> for Arg {
    fn from(text: Text) -> Arg {
        Arg::Text(text)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub lang: Lang,
    /// The reader's, as far as it is known.
    pub zone: Zone,
}

impl Words {
    pub fn new(lang: Lang) -> Words {
        Words { lang, zone: Zone::UTC }
    }

    pub fn text(self, key: &str, args: Vec<(&'static str, Arg)>) -> Text {
        let (mut fluent, mut texts) = (FluentArgs::new(), Vec::new());
        for (name, arg) in args {
            match arg {
                Arg::Number(number) => fluent.set(name, number),
                Arg::Choice(choice) => fluent.set(name, choice),
                Arg::Text(text) => {
                    fluent.set(name, char::from_u32(PLACEHOLDER + texts.len() as u32).map(String::from));
                    texts.push(text);
                }
            }
        }
        let mut text = Text::default();
        for line in self.format(key, Some(&fluent)).split_inclusive('\n') {
            // A line takes its direction from its first letter, which may be in a name or a command.
            if self.lang == Lang::Ar && !line.starts_with(|c| matches!(c, 'ء'..='ي' | '\n')) {
                text.push(Span::Plain(RIGHT_TO_LEFT_MARK.into()));
            }
            self.read_markup(line, &texts, &mut text);
        }
        text
    }

    /// A message without arguments or markup.
    pub fn label(self, key: &str) -> String {
        self.format(key, None)
    }

    pub fn button(self, key: &str, target: impl Into<Target>) -> Button {
        Button::new(self.label(key), target)
    }

    fn format(self, key: &str, args: Option<&FluentArgs>) -> String {
        let (bundle, mut errors) = (&BUNDLES[self.lang as usize], Vec::new());
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        let formatted = pattern.map(|pattern| bundle.format_pattern(pattern, args, &mut errors).into_owned());
        if formatted.is_none() || !errors.is_empty() {
            tracing::error!(key, ?errors, "a message is missing, or lacks an argument");
        }
        // In braces, as Fluent shows an argument that it lacks.
        formatted.unwrap_or_else(|| format!("{{{key}}}"))
    }

    fn read_markup(self, mut rest: &str, texts: &[Text], out: &mut Text) {
        let mut in_word = false;
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            let argument = (first as u32).checked_sub(PLACEHOLDER).and_then(|index| texts.get(index as usize));
            let command = after.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(after.len());
            rest = after;
            if let Some(argument) = argument {
                out.append(argument.clone());
            } else if let ('`' | '~', Some((inside, beyond))) =
                (first, matches!(first, '`' | '~').then(|| after.split_once(first)).flatten())
            {
                out.append(if first == '`' { self.code(inside) } else { Span::Bold(inside.into()).into() });
                rest = beyond;
            } else if first == '/' && !in_word && command > 0 {
                out.append(self.ltr(format_args!("/{}", &after[..command])));
                rest = &after[command..];
            } else {
                out.push(Span::Plain(first.into()));
            }
            in_word = first.is_ascii_alphanumeric();
        }
    }

    /// Keeps a move, a roll or a score in its order inside Arabic.
    pub fn ltr(self, value: impl Display) -> Text {
        self.left_to_right(Span::Plain(self.marked(value.to_string())))
    }

    fn marked(self, value: String) -> String {
        // An app that ignores isolates would take digits after an Arabic word for Arabic, and show 5-4 as 4-5.
        let needs_marks = self.lang == Lang::Ar && value.starts_with(|c: char| c.is_ascii_digit());
        if needs_marks { format!("{LEFT_TO_RIGHT_MARK}{value}{LEFT_TO_RIGHT_MARK}") } else { value }
    }

    pub fn date(self, at: Time) -> Text {
        self.time(at, TimeParts::Date)
    }

    /// To the minute, rounded down.
    pub fn time(self, at: Time, parts: TimeParts) -> Text {
        let (local, offset) = (self.zone.local(at), self.zone.fixed_at(at));
        let written = self.marked(match parts {
            TimeParts::Date => local.date().to_string(),
            TimeParts::Hour => format!("{} {offset}", local.strftime("%R")),
            TimeParts::Both => format!("{} {offset}", local.strftime("%F %R")),
        });
        let span = Span::Time { unix: at.0.div_euclid(60_000) * 60, parts, written };
        // The platform writes it in its reader's language.
        if self.lang == Lang::Ar { isolated(OWN_DIRECTION, span) } else { span.into() }
    }

    pub fn code(self, value: impl Display) -> Text {
        self.left_to_right(Span::Code(value.to_string()))
    }

    pub fn left_to_right(self, span: Span) -> Text {
        if self.lang == Lang::Ar { isolated(LEFT_TO_RIGHT, span) } else { span.into() }
    }

    /// Something that a user wrote, such as a name.
    pub fn quote(self, written: &str) -> Text {
        isolated(OWN_DIRECTION, Span::Plain(defused(written)))
    }

    pub fn mention(self, user: i64, name: &str) -> Text {
        isolated(OWN_DIRECTION, Span::Mention { user, name: defused(name) })
    }

    pub fn list(self, items: impl IntoIterator<Item = Text>) -> Text {
        let mut list = Text::default();
        for item in items {
            if !list.is_empty() {
                list.push(Span::Plain(self.label("comma")));
            }
            list.append(item);
        }
        list
    }

    /// In the largest unit that loses little: `75 seconds`, `90 minutes`, `3 days`. It is rounded down, since someone
    /// may count on having all of it.
    pub fn duration(self, span: Duration) -> Text {
        let (seconds, minutes) = (span.as_secs(), span.as_secs() / 60);
        let fits = |unit: u64| minutes >= unit && minutes.is_multiple_of(unit) || minutes >= 4 * unit;
        match minutes {
            0 => say!(self, "seconds", n = seconds),
            1..5 if !seconds.is_multiple_of(60) => say!(self, "seconds", n = seconds),
            _ if fits(24 * 60) => say!(self, "days", n = minutes / (24 * 60)),
            _ if fits(60) => say!(self, "hours", n = minutes / 60),
            _ => say!(self, "minutes", n = minutes),
        }
    }
}

fn isolated(opener: char, span: Span) -> Text {
    let mut text = Text::from(Span::Plain(opener.into()));
    text.push(span);
    text.push(Span::Plain(END.into()));
    text
}

/// The platforms turn `@name`, `/command`, `#tag` and `site.com` into links even in plain text. An invisible joiner
/// after the sign stops that.
fn defused(written: &str) -> String {
    let joiner = |c| matches!(c, '@' | '/' | '#' | '$' | '.' | ':').then_some(WORD_JOINER);
    written.chars().flat_map(|c| [Some(c), joiner(c)]).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{duration, tidy};

    fn told(lang: Lang, millis: u64) -> String {
        tidy(&Words::new(lang).duration(Duration::from_millis(millis)).plain())
    }

    #[test]
    fn a_time_is_never_told_as_longer_than_it_is() {
        let english = [30_000, 75_000, 120_000, 899_900, 5_400_000].map(|millis| told(Lang::En, millis));
        assert_eq!(english, ["30 seconds", "75 seconds", "2 minutes", "14 minutes", "90 minutes"]);
        for lang in Lang::ALL {
            for millis in (1_000..2_000_000_000).step_by(99_991).chain((1_000..400_000).step_by(499)) {
                let said = told(lang, millis);
                let heard = duration::parse(&said).unwrap().as_millis() as u64;
                assert!(heard <= millis && 2 * heard > millis, "{millis} ms is told as {said}");
            }
        }
    }
}
