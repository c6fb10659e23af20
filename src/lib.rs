//! Mahbousa (المحبوسة, also called Plakoto): its [`rules`], its [`record`]s, a picture of the [`board`], and a
//! [`computer`] player. The Telegram and Discord bot that is built on them is the `mahbousa` program.
//!
//! ```
//! use mahbousa::board::Scene;
//! use mahbousa::computer::{Level, Stakes, choose};
//! use mahbousa::rules::Position;
//!
//! let best = choose(Position::START, "6-5".parse()?, Level::Expert, Stakes::default(), 0);
//! println!("{} wins {:.0}% of games", best.play.steps, 100.0 * best.win);
//!
//! let png = Scene::new(best.play.position, None).png();
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod adapters;
pub mod board;
mod bot;
mod chat;
mod cli;
mod coach;
pub mod computer;
mod delivery;
mod games;
mod metrics;
mod platform;
pub mod rules;
mod session;
mod store;
mod sync;
mod tournament;

// For `main.rs` alone, and no part of the library's promised interface.
#[doc(hidden)]
pub use cli::main as cli_main;
pub use session::record;

#[cfg(test)]
#[path = "../tests/bot/mod.rs"]
mod whole_bot;
