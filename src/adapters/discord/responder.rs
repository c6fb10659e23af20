//! An answer as an interaction's one acknowledgement, and whatever has to follow it.

use backon::ExponentialBuilder;
use serenity::all::{ApplicationId, CreateInteractionResponse, CreateInteractionResponseMessage, InteractionId};
use serenity::http::{LightMethod, Request, Route};
use tracing::warn;

use super::api::Api;
use super::error::{Error, code};
use super::payload;
use crate::adapters::Token;
use crate::adapters::retry::{self, CallError};
use crate::chat::Answer;
use crate::delivery::Failure;

const FOLLOW_UPS: ExponentialBuilder = retry::ENDLESS.with_max_times(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Command,
    /// One in a chat that the bot is not in. Its public reply becomes the game's message.
    InlineCommand,
    Tap,
}

/// What it takes to answer one interaction.
pub struct Responder {
    pub kind: Kind,
    pub id: InteractionId,
    pub application: ApplicationId,
    pub token: Token,
}

impl Responder {
    /// An acknowledgement that says the whole answer, if one can.
    pub fn direct(&self, answer: &Answer) -> Option<CreateInteractionResponse> {
        match (self.kind, answer) {
            // An upload might not finish within Discord's three seconds.
            (_, Answer::Note(screen) | Answer::Replace(screen)) if screen.attachment.is_some() => None,
            (Kind::Tap, Answer::Replace(screen)) => {
                Some(CreateInteractionResponse::UpdateMessage(payload::update(screen)))
            }
            (_, Answer::Note(screen) | Answer::Replace(screen)) => {
                Some(CreateInteractionResponse::Message(payload::private_response(screen)))
            }
            (Kind::Tap, Answer::Silent | Answer::Played(_) | Answer::Link(_)) => Some(self.deferral()),
            // A command cannot be acknowledged without a message, so it gets one that is then deleted.
            (_, Answer::Silent | Answer::Played(_) | Answer::Link(_)) => None,
        }
    }

    /// An acknowledgement after which any answer can still be given.
    pub fn deferral(&self) -> CreateInteractionResponse {
        match self.kind {
            Kind::Command => CreateInteractionResponse::Defer(CreateInteractionResponseMessage::new().ephemeral(true)),
            Kind::InlineCommand => CreateInteractionResponse::Defer(CreateInteractionResponseMessage::new()),
            Kind::Tap => CreateInteractionResponse::Acknowledge,
        }
    }

    pub fn acknowledgement(&self, body: &CreateInteractionResponse) -> Request<'_> {
        let route = Route::InteractionResponse { interaction_id: self.id, token: self.token.expose() };
        payload::json(route, LightMethod::Post, body)
    }

    /// Sends an acknowledgement, and tells whether Discord may have it.
    pub async fn acknowledge(&self, api: &Api, body: &CreateInteractionResponse) -> bool {
        const PROBLEM: &str = "cannot acknowledge a Discord interaction";
        let had_no_effect = |error: &Error| matches!(error.failure(), Failure::Unreachable(_));
        let call = || api.answer(self.acknowledgement(body));
        let Err(error) = retry::repeat(PROBLEM, retry::BRIEF, had_no_effect, call).await else { return true };
        warn!(cause = error.cause(), "{PROBLEM}");
        matches!(error.failure(), Failure::Unsure(_) | Failure::TimedOut)
    }

    /// Gives the answer after a deferral. Until then a command shows that the bot is thinking.
    pub async fn follow_up(&self, api: &Api, answer: &Answer) {
        // A refusal is for its sender alone, and a follow-up would only fill the public reply if that were still there.
        if self.kind == Kind::InlineCommand && matches!(answer, Answer::Note(_) | Answer::Replace(_)) {
            self.send(api, Request::new(self.original(), LightMethod::Delete)).await;
        }
        if let Some(request) = self.follow_up_request(answer) {
            self.send(api, request).await;
        }
    }

    /// For a command the deferral's message, and for a tap the message tapped.
    fn original(&self) -> Route<'_> {
        Route::WebhookOriginalInteractionResponse { application_id: self.application, token: self.token.expose() }
    }

    async fn send(&self, api: &Api, request: Request<'_>) {
        let may_repeat = |error: &Error| match error.failure() {
            Failure::Throttled(_) | Failure::Unreachable(_) => true,
            Failure::Unsure(_) | Failure::TimedOut => *request.method_ref() != LightMethod::Post,
            // A follow-up can overtake an acknowledgement that went back as an HTTP response.
            _ => error.has_code(code::UNKNOWN_WEBHOOK) || error.has_code(code::UNKNOWN_MESSAGE),
        };
        const PROBLEM: &str = "cannot answer a Discord interaction";
        match retry::repeat(PROBLEM, FOLLOW_UPS, may_repeat, || api.answer(request.clone())).await {
            Err(error) if error.failure() != Failure::MessageGone => warn!(cause = error.cause(), "{PROBLEM}"),
            _ => {}
        }
    }

    fn follow_up_request(&self, answer: &Answer) -> Option<Request<'_>> {
        let (application_id, token, original) = (self.application, self.token.expose(), self.original());
        match (self.kind, answer) {
            (Kind::Tap | Kind::InlineCommand, Answer::Silent | Answer::Played(_) | Answer::Link(_)) => None,
            (Kind::Command, Answer::Silent | Answer::Played(_) | Answer::Link(_)) => {
                Some(Request::new(original, LightMethod::Delete))
            }
            (Kind::Tap | Kind::InlineCommand, Answer::Note(screen)) => {
                let fresh = Route::WebhookFollowupMessages { application_id, token };
                Some(payload::with_file(fresh, LightMethod::Post, &payload::private_follow_up(screen), screen))
            }
            (_, Answer::Note(screen) | Answer::Replace(screen)) => {
                Some(payload::with_file(original, LightMethod::Patch, &payload::edit_response(screen), screen))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::chat::{Attachment, Content, Screen};

    fn responder(kind: Kind) -> Responder {
        Responder { kind, id: InteractionId::new(1), application: ApplicationId::new(2), token: Token::new("t".into()) }
    }

    fn follow_up_request(kind: Kind, answer: &Answer) -> Option<LightMethod> {
        responder(kind).follow_up_request(answer).map(|request| *request.method_ref())
    }

    #[test]
    fn a_silent_command_leaves_no_message_and_a_silent_tap_deletes_no_board() {
        assert!(responder(Kind::Command).direct(&Answer::Silent).is_none());
        let deferral = json!(responder(Kind::Command).deferral());
        assert_eq!((&deferral["type"], &deferral["data"]["flags"]), (&json!(5), &json!(64)));
        assert_eq!(follow_up_request(Kind::Command, &Answer::Silent), Some(LightMethod::Delete));
        assert_eq!(json!(responder(Kind::Tap).direct(&Answer::Played("13/8".into())))["type"], 6);
        assert_eq!(follow_up_request(Kind::Tap, &Answer::Silent), None);
    }

    #[test]
    fn a_note_is_ephemeral_and_never_overwrites_the_board() {
        let note = Answer::Note(Screen::default().into());
        let direct = json!(responder(Kind::Tap).direct(&note));
        assert_eq!((&direct["type"], &direct["data"]["flags"]), (&json!(4), &json!(64 + 4)));
        assert_eq!(follow_up_request(Kind::Tap, &note), Some(LightMethod::Post));
        assert_eq!(follow_up_request(Kind::Tap, &Answer::Replace(Screen::default().into())), Some(LightMethod::Patch));
    }

    #[test]
    fn a_file_follows_a_deferral() {
        let attachment = Some(Attachment { content: Content::Record(String::new()), description: String::new() });
        let note = Answer::Note(Screen { attachment, ..Screen::default() }.into());
        assert!(responder(Kind::Command).direct(&note).is_none());
        assert_eq!(follow_up_request(Kind::Command, &note), Some(LightMethod::Patch));
    }
}
