//! What is checked before a command or a button is obeyed.

use super::club::rooms;
use super::{Command, Handled, Reply, Request, buttons};
use crate::chat::{ButtonData, Event, Input, say, screens};

#[derive(Clone, Copy)]
pub struct Checks {
    pub admin: Admin,
    pub outside: Outside,
    /// False if it is answered to its sender alone, and so works where the bot cannot post.
    pub needs_post: bool,
    /// Whether it works in a chat that the bot is not in.
    pub inline: bool,
    /// Whether the answer may depend on the sender's other usernames.
    pub answers_challenge: bool,
    /// The user who alone may tap it.
    pub owner: Option<i64>,
    /// Whether its answer replaces the message that was tapped.
    pub replaces: bool,
}

/// What being the group's admin has to do with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Admin {
    Irrelevant,
    /// It opens the same for anyone, so it need not wait for the platform to say.
    Helps,
    Matters,
    Required,
}

/// Who may use it outside the topics or channels that an admin has chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outside {
    NoOne,
    Anyone,
    Admins,
    /// Whoever has a game there, which may have a clock running.
    Players,
    /// Anyone, while a tournament is held there.
    Entrants,
}

impl Checks {
    pub const USUAL: Checks = Checks {
        admin: Admin::Irrelevant,
        outside: Outside::NoOne,
        needs_post: true,
        inline: false,
        answers_challenge: false,
        owner: None,
        replaces: false,
    };

    pub fn of(input: &Input) -> Checks {
        let checks = match &input.event {
            Event::Message(message) => match Command::parse(&message.text) {
                Some((command, words)) => command.checks(&words),
                None => Checks { outside: Outside::Players, ..Checks::USUAL },
            },
            Event::Tap(tap) => buttons::checks(ButtonData::decode(&tap.data)),
            _ => Checks { outside: Outside::Anyone, ..Checks::USUAL },
        };
        // Everyone runs their own chat, no one runs an inline one, and in neither need a username be looked up.
        if input.origin.private || input.origin.address.is_inline() {
            Checks { admin: Admin::Irrelevant, answers_challenge: false, ..checks }
        } else {
            checks
        }
    }

    /// Whether [`Input::from_admin`] must be right, which may cost a call.
    pub fn depends_on_admin(self) -> bool {
        self.admin != Admin::Irrelevant
    }

    /// The reply to an input that may not be obeyed. Unlike a refusal's, its changes are kept.
    pub(super) async fn turn_away(self, request: &mut Request<'_>) -> Handled<Option<Reply>> {
        let (input, words) = (request.input, request.words());
        if let Some(reply) = rooms::turn_away(request, self.outside).await? {
            return Ok(Some(reply));
        }
        if let Some(obstacle) = input.origin.obstacle.filter(|_| self.needs_post) {
            return Ok(Some(Reply::own(screens::cannot_post(words, obstacle, request.bot().as_deref()))));
        }
        let key = match self.admin {
            _ if input.origin.address.is_inline() && !self.inline => "inline-elsewhere",
            Admin::Matters | Admin::Required if input.lookup_failed => "lookup-failed",
            _ if self.owner.is_some_and(|owner| input.sender().is_none_or(|sender| sender.id != owner)) => {
                "not-your-button"
            }
            Admin::Required if !input.from_admin => "admins-only",
            // A forged button must not replace a board or a commitment.
            _ if self.replaces && request.tapped_view().await?.is_some() => "unknown-button",
            _ => return Ok(None),
        };
        Ok(Some(Reply::note(say!(words, key))))
    }
}
