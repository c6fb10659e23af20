//! The conversation, the same on every platform: what comes in, how it is read, and what is shown in reply.

mod button;
mod club;
mod coach_button;
mod command;
mod duration;
mod input;
mod links;
mod moves;
mod names;
mod options;
mod public_url;
mod screen;
pub mod screens;
mod text;
mod tournament;
mod typed;
mod words;

pub use button::{ButtonData, Intent, Preference, SessionCommand, Setting, Shortcut};
pub use club::{ClubButton, GamesPage, Period, RoomsAction, TablePage, asks_for_new_season};
pub use coach_button::{CoachButton, daily_payload, read_daily_payload, read_every_day};
pub use command::{Command, MenuEntry, menu};
pub use input::{Event, Input, Message, Named, Obstacle, Origin, Person, Quoted, Tap};
pub use links::{Identity, message_link};
pub use moves::{TypedMove, Unreadable};
pub use names::{NameOf, distinct_names, names_to_draw};
pub use options::{BadOption, Options};
pub use public_url::{PageTarget, PublicUrl};
pub use screen::{Answer, Attachment, Button, Content, Outgoing, Screen, Target};
pub use text::{Span, Text};
pub use tournament::{BadRequest, Menu, TournamentButton, TournamentRequest};
pub use typed::{clean_name, invitation_code, looks_like_a_move, new_invitation_code, read_lang, tidy};
pub(crate) use words::say;
pub use words::{Arg, Words};

pub use crate::platform::{Address, MessageId, Platform};
pub use crate::session::Lang;

#[cfg(test)]
mod tests;
