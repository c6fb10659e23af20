//! An answer as an interaction's one acknowledgement, and whatever has to follow it.

use serde_json::{Value, json};
use serenity::all::{ApplicationId, InteractionId, MessageFlags};
use serenity::http::{LightMethod, Request, Route};
use tracing::warn;

use super::api::{Api, code};
use super::payload::{self, Payload};
use crate::adapters::backoff::Backoff;
use crate::adapters::{Token, network};
use crate::chat::Answer;
use crate::delivery::Failure;

const MESSAGE: u8 = 4;
const DEFERRED_MESSAGE: u8 = 5;
const DEFERRED_UPDATE: u8 = 6;
const UPDATE: u8 = 7;

const FOLLOW_UP_TRIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Command,
    Tap,
}

/// What it takes to answer one interaction.
pub struct Ticket {
    pub kind: Kind,
    pub id: InteractionId,
    pub application: ApplicationId,
    pub token: Token,
}

impl Ticket {
    /// An acknowledgement that says the whole answer, if one can.
    pub fn direct(&self, answer: &Answer) -> Option<Value> {
        match (self.kind, answer) {
            // An upload might not finish within Discord's three seconds.
            (_, Answer::Note(screen) | Answer::Replace(screen)) if screen.attachment.is_some() => None,
            (Kind::Tap, Answer::Replace(screen)) => Some(json!({"type": UPDATE, "data": Payload::edit(screen)})),
            (_, Answer::Note(screen) | Answer::Replace(screen)) => {
                Some(json!({"type": MESSAGE, "data": Payload::ephemeral(screen)}))
            }
            (Kind::Tap, Answer::Silent | Answer::Played(_)) => Some(self.deferral()),
            // A command cannot be acknowledged without a message, so it gets one that is then deleted.
            (Kind::Command, Answer::Silent | Answer::Played(_)) => None,
        }
    }

    /// An acknowledgement after which any answer can still be given.
    pub fn deferral(&self) -> Value {
        match self.kind {
            Kind::Command => json!({"type": DEFERRED_MESSAGE, "data": {"flags": MessageFlags::EPHEMERAL}}),
            Kind::Tap => json!({"type": DEFERRED_UPDATE}),
        }
    }

    /// Sends an acknowledgement, and tells whether Discord may have it.
    pub async fn acknowledge(&self, api: &Api, body: &Value) -> bool {
        let route = Route::InteractionResponse { interaction_id: self.id, token: self.token.expose() };
        let Err(error) = api.answer(payload::json(route, LightMethod::Post, body)).await else { return true };
        let failure = error.failure();
        warn!(cause = network::describe(&failure), "cannot acknowledge a Discord interaction");
        matches!(failure, Failure::Unsure(_) | Failure::TimedOut)
    }

    /// Gives the answer after a deferral. Until then a command shows that the bot is thinking.
    pub async fn follow_up(&self, api: &Api, answer: &Answer) {
        let mut backoff = Backoff::default();
        for tries_left in (0..FOLLOW_UP_TRIES).rev() {
            let Some(request) = self.sequel(answer) else { return };
            let method = *request.method_ref();
            let Err(error) = api.answer(request).await else { return };
            let failure = error.failure();
            let again = match failure {
                Failure::Throttled(_) | Failure::Unreachable(_) => true,
                Failure::Unsure(_) | Failure::TimedOut => method != LightMethod::Post,
                // A follow-up can overtake an acknowledgement that went back as an HTTP response.
                _ => error.has_code(code::UNKNOWN_WEBHOOK) || error.has_code(code::UNKNOWN_MESSAGE),
            };
            if !again || tries_left == 0 {
                if failure != Failure::MessageGone {
                    warn!(cause = network::describe(&failure), "cannot answer a Discord interaction");
                }
                return;
            }
            backoff.wait(network::asked_wait(&failure)).await;
        }
    }

    fn sequel(&self, answer: &Answer) -> Option<Request<'_>> {
        let (application_id, token) = (self.application, self.token.expose());
        // For a command the original is the deferral's message, and for a tap the message tapped.
        let original = Route::WebhookOriginalInteractionResponse { application_id, token };
        match (self.kind, answer) {
            (Kind::Tap, Answer::Silent | Answer::Played(_)) => None,
            (Kind::Command, Answer::Silent | Answer::Played(_)) => Some(Request::new(original, LightMethod::Delete)),
            (Kind::Tap, Answer::Note(screen)) => {
                let fresh = Route::WebhookFollowupMessages { application_id, token };
                Some(Payload::ephemeral(screen).request(fresh, LightMethod::Post))
            }
            (_, Answer::Note(screen) | Answer::Replace(screen)) => {
                Some(Payload::edit(screen).request(original, LightMethod::Patch))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::{Attachment, Content, Screen};

    fn ticket(kind: Kind) -> Ticket {
        Ticket { kind, id: InteractionId::new(1), application: ApplicationId::new(2), token: Token::new("t".into()) }
    }

    fn sequel(kind: Kind, answer: &Answer) -> Option<LightMethod> {
        ticket(kind).sequel(answer).map(|request| *request.method_ref())
    }

    #[test]
    fn a_silent_command_leaves_no_message_and_a_silent_tap_deletes_no_board() {
        assert_eq!(ticket(Kind::Command).direct(&Answer::Silent), None);
        assert_eq!(ticket(Kind::Command).deferral(), json!({"type": 5, "data": {"flags": 64}}));
        assert_eq!(sequel(Kind::Command, &Answer::Silent), Some(LightMethod::Delete));
        assert_eq!(ticket(Kind::Tap).direct(&Answer::Played("13/8".into())), Some(json!({"type": 6})));
        assert_eq!(sequel(Kind::Tap, &Answer::Silent), None);
    }

    #[test]
    fn a_note_is_ephemeral_and_never_overwrites_the_board() {
        let note = Answer::Note(Screen::default().into());
        let direct = ticket(Kind::Tap).direct(&note).unwrap();
        assert_eq!((&direct["type"], &direct["data"]["flags"]), (&json!(4), &json!(64 + 4)));
        assert_eq!(sequel(Kind::Tap, &note), Some(LightMethod::Post));
        assert_eq!(sequel(Kind::Tap, &Answer::Replace(Screen::default().into())), Some(LightMethod::Patch));
    }

    #[test]
    fn a_file_follows_a_deferral() {
        let attachment = Some(Attachment { content: Content::Record(String::new()), description: String::new() });
        let note = Answer::Note(Screen { attachment, ..Screen::default() }.into());
        assert_eq!(ticket(Kind::Command).direct(&note), None);
        assert_eq!(sequel(Kind::Command, &note), Some(LightMethod::Patch));
    }
}
