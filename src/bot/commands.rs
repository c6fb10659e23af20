//! Every command, with all that the menus, the help, the routing and the checks need to know of it.

use futures_util::future::BoxFuture;

use super::checks::{Admin, Outside};
use super::club::{preferences, rooms, stats, tables, tournaments};
use super::coach::{puzzles, reviews};
use super::play::{listings, offers, routing, session_commands};
use super::{Checks, Handled, Request, general};
use crate::chat::screens::Unlisted;
use crate::chat::{Intent, SessionCommand, Words, asks_for_new_season, read_every_day, split_command};
use crate::rules::Steps;
use crate::session::{Action, Lang};

/// Makes a [`Run`] of an `async fn(&mut Request, words: &str) -> Handled`.
macro_rules! run {
    ($handler:path) => {
        Run::Handler(|request, words| Box::pin($handler(request, words)))
    };
}

/// In the order of the menus. Each has a `menu-NAME` message, and one for its argument.
const COMMANDS: &[Command] = &[
    Command::new("newgame", run!(offers::new_game)).takes(Argument::Words),
    Command::new("solo", run!(offers::solo)).takes(Argument::Words),
    Command::new("invite", run!(offers::invite)).takes(Argument::Words),
    Command::asking("board", SessionCommand::Board),
    Command::asking("private", SessionCommand::PrivateBoard(None)),
    Command::new("games", run!(listings::command)).needs_no_post(),
    Command::new("help", run!(general::help)).needs_no_post(),
    Command::new("rules", run!(general::rules)),
    Command::new("settings", run!(preferences::command)).needs_no_post().admin(Admin::Helps).outside(Outside::Admins),
    Command::new("lang", run!(preferences::lang)).takes(Argument::Words).needs_no_post().admin(Admin::Matters),
    Command::new("accept", run!(offers::accept_typed)).takes(Argument::Words).listed(Listing::Help).answers_challenge(),
    Command::playing("roll", Action::Roll),
    Command::playing("move", Action::Move(Steps::NONE)).takes(Argument::NeededWords),
    Command::playing("undo", Action::Undo).listed(Listing::Help),
    Command::asking("hint", SessionCommand::Hint),
    Command::playing("finish", Action::Autopilot(true)).listed(Listing::Help),
    Command::asking("resign", SessionCommand::Resign),
    Command::playing("cancel", Action::Cancel),
    Command::playing("resume", Action::Resume).listed(Listing::Help),
    Command::asking("open", SessionCommand::Open).listed(Listing::Help).needs_no_post(),
    Command::new("join", run!(offers::join)).takes(Argument::NeededWords).listed(Listing::Help),
    Command::new("review", run!(reviews::review_typed)),
    Command::new("replay", run!(reviews::replay_typed)),
    Command::new("learn", run!(puzzles::learn)),
    Command::new("puzzle", run!(puzzles::puzzle)).takes(Argument::Words).depending(puzzle_checks),
    Command::new("stats", run!(stats::stats)).takes(Argument::Person),
    Command::new("top", run!(tables::top)).takes(Argument::Words),
    Command::new("tournament", run!(tournaments::command))
        .takes(Argument::Words)
        .admin(Admin::Matters)
        .outside(Outside::Entrants),
    Command::asking("position", SessionCommand::Position).listed(Listing::Help),
    Command::asking("export", SessionCommand::Export(None)),
    Command::new("season", run!(tables::season))
        .takes(Argument::Words)
        .listed(Listing::AdminsHelp)
        .depending(season_checks),
    Command::new("here", run!(rooms::choose_this)).for_admins(),
    Command::new("end", run!(routing::end_menu)).for_admins(),
    Command::new("forget", run!(preferences::forget_question)).needs_no_post().outside(Outside::Anyone),
    Command::new("start", run!(general::start)).listed(Listing::Nowhere).needs_no_post(),
];

/// A daily puzzle can be stopped where it was started.
fn puzzle_checks(words: &str) -> Option<Checks> {
    let outside = if read_every_day(words)? { Outside::NoOne } else { Outside::Admins };
    Some(Checks { admin: Admin::Required, outside, ..Checks::USUAL })
}

fn season_checks(words: &str) -> Option<Checks> {
    asks_for_new_season(words).then_some(Checks { admin: Admin::Required, ..Checks::USUAL })
}

#[derive(Clone, Copy)]
pub struct Command {
    pub name: &'static str,
    run: Run,
    argument: Argument,
    listing: Listing,
    checks: Checks,
    /// Other checks, for some of the words that may follow it.
    depending: fn(&str) -> Option<Checks>,
}

#[derive(Clone, Copy)]
enum Run {
    Handler(for<'a> fn(&'a mut Request<'_>, &'a str) -> BoxFuture<'a, Handled>),
    /// On whichever board the sender means.
    OnBoard(Intent),
}

#[derive(Clone, Copy, PartialEq)]
enum Argument {
    None,
    /// Among them, anyone can be mentioned.
    Words,
    NeededWords,
    Person,
}

/// Where people learn of it, on a platform whose menu need not have every command.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    Menu,
    Help,
    AdminsHelp,
    Nowhere,
}

impl Command {
    const fn new(name: &'static str, run: Run) -> Command {
        Command {
            name,
            run,
            argument: Argument::None,
            listing: Listing::Menu,
            checks: Checks::USUAL,
            depending: |_| None,
        }
    }

    const fn playing(name: &'static str, action: Action) -> Command {
        Command::new(name, Run::OnBoard(Intent::Action(action))).outside(Outside::Players)
    }

    const fn asking(name: &'static str, command: SessionCommand) -> Command {
        Command::new(name, Run::OnBoard(Intent::Command(command))).outside(Outside::Players)
    }

    const fn takes(self, argument: Argument) -> Command {
        Command { argument, ..self }
    }

    const fn listed(self, listing: Listing) -> Command {
        Command { listing, ..self }
    }

    const fn depending(self, depending: fn(&str) -> Option<Checks>) -> Command {
        Command { depending, ..self }
    }

    const fn admin(self, admin: Admin) -> Command {
        Command { checks: Checks { admin, ..self.checks }, ..self }
    }

    const fn outside(self, outside: Outside) -> Command {
        Command { checks: Checks { outside, ..self.checks }, ..self }
    }

    const fn needs_no_post(self) -> Command {
        Command { checks: Checks { needs_post: false, ..self.checks }, ..self }
    }

    const fn answers_challenge(self) -> Command {
        Command { checks: Checks { answers_challenge: true, ..self.checks }, ..self }.outside(Outside::Players)
    }

    const fn for_admins(self) -> Command {
        self.admin(Admin::Required).outside(Outside::Admins).listed(Listing::AdminsHelp)
    }

    /// The command that `text` begins with, and the words after it.
    pub fn parse(text: &str) -> Option<(&'static Command, String)> {
        let (name, words) = split_command(text)?;
        Some((COMMANDS.iter().find(|command| command.name == name)?, words))
    }

    pub(super) fn checks(&self, words: &str) -> Checks {
        (self.depending)(words).unwrap_or(self.checks)
    }

    pub(super) async fn run(&self, request: &mut Request<'_>, words: &str) -> Handled {
        match self.run {
            Run::Handler(handler) => handler(request, words).await,
            Run::OnBoard(intent) => session_commands::typed(request, intent, words).await,
        }
    }
}

/// A command as a platform's menu lists it. Each text has 1 to 100 characters.
pub struct MenuEntry {
    pub name: &'static str,
    pub description: String,
    /// What its optional mention is for, if it takes one and no words.
    pub person: Option<String>,
    /// What its words are for, if it takes any.
    pub words: Option<String>,
    pub needs_words: bool,
    /// Whether most people need it. A button does what each of the others does, or `/help` tells of it.
    pub is_common: bool,
}

pub fn menu(lang: Lang) -> Vec<MenuEntry> {
    let entry = |&Command { name, argument, listing, .. }: &Command| {
        let label = |ending: &str| Words::new(lang).label(&format!("menu-{name}{ending}"));
        MenuEntry {
            name,
            description: label(""),
            person: (argument == Argument::Person).then(|| label("-person")),
            words: matches!(argument, Argument::Words | Argument::NeededWords).then(|| label("-words")),
            needs_words: argument == Argument::NeededWords,
            is_common: listing == Listing::Menu,
        }
    };
    COMMANDS.iter().map(entry).collect()
}

pub fn unlisted() -> Unlisted {
    let names = |listing| COMMANDS.iter().filter(|it| it.listing == listing).map(|it| it.name).collect();
    Unlisted { for_anyone: names(Listing::Help), for_admins: names(Listing::AdminsHelp) }
}
