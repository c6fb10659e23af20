//! The parsers, compiled from the program's own source with no more of it than they import. That reaches the private
//! ones without making them public, and leaves the platforms and the database out of the build.

#![allow(dead_code, unused_imports, unused_macros, reason = "most of what is included serves the rest of the program")]

pub mod checks;
#[path = "../../../src/coach/mod.rs"]
mod coach;
#[path = "../../../src/computer/mod.rs"]
mod computer;
#[path = "../../../src/rules/mod.rs"]
mod rules;
#[path = "../../../src/session/mod.rs"]
mod session;
#[path = "../../../src/tournament/mod.rs"]
mod tournament;

#[path = "../../../src/board"]
mod board {
    mod theme;

    pub use theme::Theme;
}

#[path = "../../../src/chat"]
mod chat {
    pub mod button;
    mod coach_button;
    mod club;
    pub mod command;
    mod duration;
    pub mod moves;
    pub mod options;
    mod text;
    pub mod tournament;
    pub mod typed;
    mod words;
}
