//! Text with its styling kept apart from its characters, so that nothing a user wrote can become markup.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    /// Shown exactly as it is: the adapter escapes it. It may hold line breaks and direction marks.
    Plain(String),
    Bold(String),
    /// Something to copy. It holds no backtick and no line break.
    Code(String),
    /// A user of the platform that the text goes to.
    Mention {
        user: i64,
        name: String,
    },
    /// A username without its `@`: letters, digits and underscores.
    Handle(String),
    /// A Discord channel, which each reader sees under its present name.
    Channel(i64),
    Link {
        label: String,
        url: String,
    },
    /// A time, which a platform shows in each reader's own zone. `written` is for wherever that cannot be done.
    Time {
        unix: i64,
        parts: TimeParts,
        written: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeParts {
    Date,
    Hour,
    Both,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Vec<Span>);

impl Text {
    pub fn lines(lines: impl IntoIterator<Item = Text>) -> Text {
        let mut text = Text::default();
        lines.into_iter().for_each(|line| text.line(line));
        text
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn mentions(&self) -> impl Iterator<Item = i64> {
        self.0.iter().filter_map(|span| if let Span::Mention { user, .. } = span { Some(*user) } else { None })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, span: Span) {
        match (self.0.last_mut(), span) {
            (_, Span::Plain(more)) if more.is_empty() => {}
            (Some(Span::Plain(last)), Span::Plain(more)) => last.push_str(&more),
            (_, span) => self.0.push(span),
        }
    }

    pub fn append(&mut self, more: Text) {
        more.0.into_iter().for_each(|span| self.push(span));
    }

    /// Adds `more` on a new line.
    pub fn line(&mut self, more: Text) {
        self.append_after("\n", more);
    }

    /// Adds `more` after an empty line.
    pub fn paragraph(&mut self, more: Text) {
        self.append_after("\n\n", more);
    }

    fn append_after(&mut self, gap: &str, more: Text) {
        if !self.is_empty() && !more.is_empty() {
            self.push(Span::Plain(gap.into()));
        }
        self.append(more);
    }

    /// As the platforms count it.
    pub fn length(&self) -> usize {
        self.plain().encode_utf16().count()
    }

    /// The characters alone, for a toast, a label or alt text.
    pub fn plain(&self) -> String {
        let mut plain = String::new();
        for span in &self.0 {
            match span {
                Span::Plain(text)
                | Span::Bold(text)
                | Span::Code(text)
                | Span::Mention { name: text, .. }
                | Span::Time { written: text, .. }
                | Span::Link { label: text, .. } => plain.push_str(text),
                Span::Handle(handle) => plain.extend(["@", handle]),
                Span::Channel(id) => plain.push_str(&format!("#{id}")),
            }
        }
        plain
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Text {
        Text(vec![span])
    }
}
