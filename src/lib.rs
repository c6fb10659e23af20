//! Mahbousa (المحبوسة, also called Plakoto): its [`rules`], its [`record`]s, a picture of the [`board`], and a
//! [`computer`] player. The Telegram and Discord bot that is built on them is the `mahbousa` program. It is
//! the default feature, `bot`: with `default-features = false` only this library is built.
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
#![cfg_attr(
    not(feature = "bot"),
    allow(dead_code, unused_imports, reason = "training and more serve the program alone")
)]

pub mod board;
pub mod computer;
pub mod record;
pub mod rules;

#[cfg(feature = "bot")]
mod adapters;
#[cfg(feature = "bot")]
mod bot;
#[cfg(feature = "bot")]
mod chat;
#[cfg(feature = "bot")]
mod cli;
#[cfg(feature = "bot")]
mod coach;
#[cfg(feature = "bot")]
mod delivery;
#[cfg(feature = "bot")]
mod games;
#[cfg(feature = "bot")]
mod metrics;
#[cfg(feature = "bot")]
mod platform;
#[cfg(feature = "bot")]
mod session;
#[cfg(feature = "bot")]
mod store;
#[cfg(feature = "bot")]
mod subjects;
#[cfg(feature = "bot")]
mod sync;
#[cfg(feature = "bot")]
mod tournament;

// For `main.rs` alone, and no part of the library's promised interface.
#[cfg(feature = "bot")]
#[doc(hidden)]
pub use cli::main as cli_main;

#[cfg(any(all(test, feature = "bot"), feature = "fuzz"))]
#[doc(hidden)]
#[path = "../tests/fuzz/checks.rs"]
pub mod fuzz;

#[cfg(all(test, feature = "bot"))]
#[path = "../tests/bot/mod.rs"]
mod whole_bot;
