//! The commands, and how their names are read.

use super::typed::tidy;
use super::words::Words;
use crate::session::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewGame,
    Solo,
    Invite,
    Join,
    Accept,
    Roll,
    Move,
    Undo,
    Board,
    Private,
    Open,
    Games,
    Hint,
    Finish,
    Resign,
    Cancel,
    Resume,
    Review,
    Replay,
    Learn,
    Puzzle,
    Position,
    Export,
    Stats,
    Top,
    Tournament,
    Season,
    Here,
    Settings,
    Lang,
    Rules,
    Help,
    Start,
    End,
    Forget,
}

impl Command {
    /// In the order of the platforms' menus.
    pub const ALL: [(Command, &'static str); 35] = [
        (Command::NewGame, "newgame"),
        (Command::Solo, "solo"),
        (Command::Invite, "invite"),
        (Command::Board, "board"),
        (Command::Private, "private"),
        (Command::Games, "games"),
        (Command::Open, "open"),
        (Command::Help, "help"),
        (Command::Rules, "rules"),
        (Command::Settings, "settings"),
        (Command::Lang, "lang"),
        (Command::Accept, "accept"),
        (Command::Join, "join"),
        (Command::Roll, "roll"),
        (Command::Move, "move"),
        (Command::Undo, "undo"),
        (Command::Hint, "hint"),
        (Command::Finish, "finish"),
        (Command::Resign, "resign"),
        (Command::Cancel, "cancel"),
        (Command::Resume, "resume"),
        (Command::Review, "review"),
        (Command::Replay, "replay"),
        (Command::Learn, "learn"),
        (Command::Puzzle, "puzzle"),
        (Command::Stats, "stats"),
        (Command::Top, "top"),
        (Command::Tournament, "tournament"),
        (Command::Position, "position"),
        (Command::Export, "export"),
        (Command::Season, "season"),
        (Command::Here, "here"),
        (Command::End, "end"),
        (Command::Forget, "forget"),
        (Command::Start, "start"),
    ];

    /// Whether most people need it. A button does what each of the others does, or `/help` tells of it.
    fn is_common(self) -> bool {
        use Command::{Accept, End, Finish, Here, Join, Open, Position, Resume, Season, Start, Undo};
        !matches!(self, Accept | End | Finish | Here | Join | Open | Position | Resume | Season | Start | Undo)
    }

    /// The command that `text` begins with, and the words after it. The adapter has checked any `@bot` suffix.
    pub fn parse(text: &str) -> Option<(Command, String)> {
        let text = tidy(text);
        let text = text.strip_prefix('/')?;
        let (name, mut rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
        if rest.starts_with('@') {
            rest = rest.split_once(' ').map_or("", |(_, words)| words);
        } else if rest.starts_with('_') {
            return None;
        }
        let (command, _) = Command::ALL.iter().find(|(_, known)| known.eq_ignore_ascii_case(name))?;
        Some((*command, rest.trim().to_owned()))
    }
}

/// A command as a platform's menu lists it. Each text has 1 to 100 characters.
pub struct MenuEntry {
    pub name: &'static str,
    pub description: String,
    /// What its optional mention is for, if it takes one and no words. Among words, anyone can be mentioned.
    pub person: Option<String>,
    /// What its optional words are for, if it takes any.
    pub words: Option<String>,
    /// Telegram lists only these, since any command can be typed there.
    pub is_common: bool,
}

pub fn menu(lang: Lang) -> Vec<MenuEntry> {
    let words = Words::new(lang);
    let entry = |(command, name): (Command, &'static str)| {
        use Command::{Accept, Invite, Join, Lang, Move, NewGame, Puzzle, Season, Solo, Stats, Top, Tournament};
        let takes_words =
            [NewGame, Solo, Invite, Join, Accept, Move, Lang, Puzzle, Tournament, Top, Season].contains(&command);
        MenuEntry {
            name,
            is_common: command.is_common(),
            description: words.label(&format!("menu-{name}")),
            person: (command == Stats).then(|| words.label(&format!("menu-{name}-person"))),
            words: takes_words.then(|| words.label(&format!("menu-{name}-words"))),
        }
    };
    Command::ALL.into_iter().map(entry).collect()
}
