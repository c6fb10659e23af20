//! The conversation, the same on every platform: what comes in, how it is read, and what is shown in reply.

mod button;
mod button_codes;
mod club;
mod codec;
mod duration;
mod input;
mod links;
mod moves;
mod names;
mod options;
mod owner;
mod public_url;
mod screen;
pub mod screens;
mod text;
mod tournament;
mod typed;
pub mod when;
mod words;
mod zones;

pub use button::{
    ButtonData, GamesPage, Intent, Menu, Preference, ReviewPage, ReviewPlace, RoomsAction, SessionCommand, Setting,
    Shortcut, TournamentButton,
};
pub use club::{Period, TablePage, asks_for_new_season};
pub use input::{Event, Input, Message, Named, Obstacle, Origin, Person, Quoted, Receiver, Tap};
pub use links::{Identity, Links};
pub use moves::{TypedMove, Unreadable};
pub use names::{NameOf, distinct_names, names_to_draw};
pub use options::{BadOption, Options};
pub use owner::{Condition, OwnerButton, OwnerList, Party, Reach};
pub use public_url::{PageTarget, PublicUrl};
pub use screen::{Answer, Attachment, Button, Content, Draft, Draw, Outgoing, Screen, Target, Tone};
pub use text::{Span, Text, TimeParts};
pub use tournament::{BadRequest, Calendar, TournamentRequest};
pub use typed::{
    clean_name, invitation_code, looks_like_a_move, new_invitation_code, number_in, read_lang, read_switch,
    split_command, tidy,
};
pub(crate) use words::say;
pub use words::{Arg, Words, keys};
pub use zones::{BadZone, read_zone};
#[cfg(any(test, feature = "fuzz"))]
pub use {
    moves::{Correction, correction},
    typed::LONGEST_TEXT,
};

pub use crate::platform::{Address, MessageId, Platform};
pub use crate::session::Lang;

#[cfg(test)]
mod tests;
