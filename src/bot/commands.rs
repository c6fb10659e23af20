//! Every command, with all that the menus, the help, the routing and the checks need to know of it.

use futures_util::future::BoxFuture;

use super::checks::{Admin, Outside};
use super::club::{preferences, rooms, stats, tables, tournaments, zones};
use super::coach::{puzzles, reviews};
use super::owner::status;
use super::play::{listings, offers, routing, session_commands};
use super::{Checks, Handled, Request, general};
use crate::chat::{Intent, SessionCommand, Words, asks_for_new_season, read_switch, split_command};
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
    Command::new("newgame", run!(offers::new_game)).takes(Argument::Words).in_group_menu().inline(),
    Command::new("solo", run!(offers::solo)).takes(Argument::Words).in_private_menu(),
    Command::new("invite", run!(offers::invite)).takes(Argument::Words).in_private_menu(),
    Command::asking("board", SessionCommand::Board).in_both_menus(),
    Command::new("games", run!(listings::command)).needs_no_post().in_both_menus().ephemeral(),
    Command::asking("resign", SessionCommand::Resign).in_both_menus().ephemeral(),
    Command::new("learn", run!(puzzles::learn)).takes(Argument::Words).in_private_menu(),
    Command::new("puzzle", run!(puzzles::puzzle)).takes(Argument::Words).depending(puzzle_checks).in_private_menu(),
    Command::new("review", run!(reviews::review_typed)).takes(Argument::Words).in_private_menu(),
    Command::new("stats", run!(stats::stats)).takes(Argument::Person).in_private_menu(),
    Command::new("top", run!(tables::top)).takes(Argument::Words).in_group_menu(),
    Command::new("tournament", run!(tournaments::command))
        .takes(Argument::Words)
        .admin(Admin::Matters)
        .outside(Outside::Entrants)
        .in_group_menu(),
    Command::new("rules", run!(general::rules)).in_private_menu(),
    Command::new("settings", run!(preferences::command))
        .needs_no_post()
        .admin(Admin::Helps)
        .outside(Outside::Admins)
        .in_both_menus()
        .ephemeral(),
    Command::new("help", run!(general::help)).needs_no_post().in_both_menus().ephemeral(),
    Command::new("lang", run!(preferences::lang)).takes(Argument::Words).needs_no_post().admin(Admin::Matters),
    Command::new("timezone", run!(zones::command)).takes(Argument::Words).needs_no_post().admin(Admin::Matters),
    Command::new("accept", run!(offers::accept_typed)).takes(Argument::Words).answers_challenge(),
    Command::new("join", run!(offers::join)).takes(Argument::NeededWords),
    Command::playing("roll", Action::Roll),
    Command::playing("move", Action::Move(Steps::NONE)).takes(Argument::NeededWords),
    Command::playing("undo", Action::Undo),
    Command::asking("hint", SessionCommand::Hint),
    Command::playing("finish", Action::PlayOut),
    Command::playing("cancel", Action::Cancel),
    Command::playing("resume", Action::Resume),
    Command::asking("private", SessionCommand::PrivateBoard(None)),
    Command::asking("open", SessionCommand::Open).needs_no_post(),
    Command::new("replay", run!(reviews::replay_typed)),
    Command::asking("position", SessionCommand::Position),
    Command::asking("export", SessionCommand::Export(None)),
    Command::new("season", run!(tables::season)).takes(Argument::Words).depending(season_checks),
    Command::new("here", run!(rooms::choose_this)).for_admins(),
    Command::new("end", run!(routing::end_menu)).for_admins(),
    Command::new("forget", run!(preferences::forget_question)).needs_no_post().outside(Outside::Anyone),
    Command::new("start", run!(general::start)).needs_no_post(),
];

/// A daily puzzle can be stopped where it was started.
fn puzzle_checks(words: &str) -> Option<Checks> {
    let outside = if read_switch(words)? { Outside::NoOne } else { Outside::Admins };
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

/// Where it is offered, on a platform whose menus need not have every command.
#[derive(Clone, Copy)]
pub struct Listing {
    pub in_groups: bool,
    pub in_private: bool,
    /// Whether a group is spared the sight of it, since the answer is for its sender.
    pub is_ephemeral: bool,
}

impl Command {
    const fn new(name: &'static str, run: Run) -> Command {
        Command {
            name,
            run,
            argument: Argument::None,
            listing: Listing { in_groups: false, in_private: false, is_ephemeral: false },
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

    const fn in_group_menu(self) -> Command {
        Command { listing: Listing { in_groups: true, ..self.listing }, ..self }
    }

    const fn in_private_menu(self) -> Command {
        Command { listing: Listing { in_private: true, ..self.listing }, ..self }
    }

    const fn in_both_menus(self) -> Command {
        self.in_group_menu().in_private_menu()
    }

    const fn ephemeral(self) -> Command {
        Command { listing: Listing { is_ephemeral: true, ..self.listing }, ..self }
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

    const fn inline(self) -> Command {
        Command { checks: Checks { inline: true, ..self.checks }, ..self }
    }

    const fn answers_challenge(self) -> Command {
        Command { checks: Checks { answers_challenge: true, ..self.checks }, ..self }.outside(Outside::Players)
    }

    const fn for_admins(self) -> Command {
        self.admin(Admin::Required).outside(Outside::Admins)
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
    /// Whether it works in a chat that the bot is not in.
    pub inline: bool,
    pub is_for_owners: bool,
    pub listing: Listing,
}

pub fn menu(lang: Lang) -> Vec<MenuEntry> {
    let entry = |&Command { name, argument, listing, checks, .. }: &Command| {
        let label = |ending: &str| Words::new(lang).label(&format!("menu-{name}{ending}"));
        MenuEntry {
            name,
            description: label(""),
            person: (argument == Argument::Person).then(|| label("-person")),
            words: matches!(argument, Argument::Words | Argument::NeededWords).then(|| label("-words")),
            needs_words: argument == Argument::NeededWords,
            inline: checks.inline,
            is_for_owners: false,
            listing,
        }
    };
    COMMANDS.iter().map(entry).collect()
}

/// For owners' private chats alone.
pub fn status_entry(lang: Lang) -> MenuEntry {
    let words = Words::new(lang);
    MenuEntry {
        name: status::COMMAND,
        description: words.label("status-menu"),
        person: None,
        words: Some(words.label("status-menu-words")),
        needs_words: false,
        inline: false,
        is_for_owners: true,
        listing: Listing { in_groups: false, in_private: true, is_ephemeral: false },
    }
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|command| command.name)
}
