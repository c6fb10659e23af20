//! The rules of Mahbousa: positions, rolls, legal plays and endings.
//!
//! A [`Position`] is always seen from the side of the player who moves next, in that player's numbers.
//!
//! ```
//! use mahbousa::rules::{Position, Turn};
//!
//! let roll = "6-5".parse()?;
//! assert_eq!(Position::START.plays(roll).len(), 2);
//!
//! let mut turn = Turn::new(Position::START, roll);
//! turn.play_hops(&["24/13".parse()?])?;
//! assert!(turn.is_complete());
//! assert_eq!(turn.position().flipped().to_string(), "24:15 / 24:14 13:1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod color;
mod illegal;
mod notation;
mod outcome;
mod plays;
mod point;
mod position;
mod roll;
mod side;
mod step;
mod threats;
mod turn;
pub(crate) mod written;

pub use color::Color;
pub use illegal::Illegal;
pub use notation::{NotationError, Situation};
pub use outcome::{Ending, Outcome, Reason, RuleSet};
pub use plays::Play;
pub use point::Point;
pub(crate) use point::mirror;
pub use position::Position;
pub use roll::{Die, Roll};
pub use side::{CHECKERS, Side};
pub use step::{Step, Steps};
pub(crate) use threats::Threats;
pub use turn::Turn;
