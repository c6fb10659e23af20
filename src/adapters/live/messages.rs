//! Sending, editing and deleting, with all that a message can hold.

use super::{Echo, Flaw, Trial, Verdict, holds};
use crate::board::Scene;
use crate::chat::{Attachment, Button, ButtonData, Content, MessageId, Screen, Span, Text, TimeParts, Tone, say};
use crate::delivery::{Alert, Failure};
use crate::games::Clock;
use crate::rules::{Die, Position, Roll};

/// What a name might hold, which must not become markup.
const AWKWARD: &str = "<b>&amp;*_`[سلمى]";
const SMALL_PRINT: &str = "0123abcd";
const TONES: [Tone; 3] = [Tone::Primary, Tone::Success, Tone::Danger];

/// False if nothing more can be tried in that chat.
pub async fn try_messages(trial: &Trial<'_>) -> bool {
    let plain = Screen::from(say!(trial.words, "self-test"));
    let sent = trial.post(trial.home, picture(plain.clone(), 1), Alert::None).await;
    let is_shut = matches!(sent, Err(Failure::Shut(_) | Failure::Unreachable(_)));
    if let Some(first) = trial.note("sending a picture", sent.map_err(Flaw::from).and_then(with_one_picture)) {
        trial.note("editing a picture", edit_picture(trial, &first, picture(plain, 2)).await);
        try_markup(trial, first.id).await;
        trial.note("the longest caption", is_whole(trial.edit(first.id, picture(longest(), 3)).await));
        trial.note("deleting", delete(trial, first.id).await);
    }
    if !is_shut {
        trial.note("the longest text", is_whole(trial.post(trial.home, longest(), Alert::None).await));
    }
    !is_shut
}

/// Each number up to 5 gives another board.
pub fn picture(screen: Screen, number: usize) -> Screen {
    let scene = Scene::new(Position::START, Some(Roll::new(Die::ALL[5], Die::ALL[number])));
    let attachment = Attachment { content: Content::Board(Box::new(scene)), description: screen.text.plain() };
    Screen { attachment: Some(attachment), ..screen }
}

fn with_one_picture(echo: Echo) -> Verdict<Echo> {
    match echo.pictures.len() {
        1 => Ok(echo),
        count => Err(Flaw::to_report(format_args!("the message has {count} pictures"))),
    }
}

async fn edit_picture(trial: &Trial<'_>, before: &Echo, screen: Screen) -> Verdict {
    let after = with_one_picture(trial.edit(before.id, screen).await?)?;
    holds(after.pictures != before.pictures, || Flaw::to_report("the old picture stayed"))
}

async fn try_markup(trial: &Trial<'_>, message: MessageId) {
    let (words, owner) = (trial.words, trial.home.chat);
    let mut text = say!(words, "self-test");
    text.line(words.mention(owner, "Mahbousa"));
    text.line(words.time(Clock::System.now(), TimeParts::Both));
    text.line(Span::Link { label: "example".into(), url: "https://example.com/".into() }.into());
    text.line(Span::Plain(AWKWARD.into()).into());
    let button = |(number, tone)| Button::new("●", ButtonData::SelfTest(number)).toned(tone);
    let screen = Screen { small_print: small_print(), ..text.into() }.with_row((0..).zip(TONES).map(button));
    let echo = trial.edit(message, picture(screen, 4)).await.map_err(Flaw::from);
    let check = |assumption, has_held: &dyn Fn(&Echo) -> bool, flaw: Flaw| {
        let not_sent = |_| Flaw::NotTried("the message with markup was refused".into());
        trial.note(assumption, echo.as_ref().map_err(not_sent).and_then(|echo| holds(has_held(echo), || flaw)));
    };
    let is_kept =
        |echo: &Echo| holds(echo.has_markup && echo.text.contains(AWKWARD), || Flaw::to_report("it was changed"));
    trial.note("a caption's markup", echo.as_ref().map_err(Flaw::clone).and_then(is_kept));
    check("mentions", &|echo| echo.mentions.contains(&owner), Flaw::to_report("you were not mentioned"));
    let lacking =
        |loss| Flaw::Lacking(format!("{loss}. If you run your own API server, upgrade it; otherwise report this"));
    check("times in each reader's zone", &|echo| echo.has_time, lacking("times are written out"));
    check("button colours", &|echo| echo.colours == TONES.len(), lacking("buttons are plain"));
}

/// The adapter cuts it to the platform's limit, counting as it believes that the platform does.
fn longest() -> Screen {
    Screen { small_print: small_print(), ..Text::from(Span::Plain("🎲 نرد & ".repeat(500))).into() }
}

fn small_print() -> Text {
    Text::lines([Span::Plain("Mahbousa".into()).into(), Span::Code(SMALL_PRINT.into()).into()])
}

fn is_whole(echo: Result<Echo, Failure>) -> Verdict {
    holds(echo?.text.contains(SMALL_PRINT), || Flaw::to_report("its end was cut off"))
}

/// The bot learns that a board is gone only from the refusal of an edit.
async fn delete(trial: &Trial<'_>, message: MessageId) -> Verdict {
    trial.delete(trial.home, message).await?;
    match trial.edit(message, picture(say!(trial.words, "self-test").into(), 5)).await {
        Err(Failure::MessageGone) => Ok(()),
        Err(failure) => Err(failure.into()),
        Ok(_) => Err(Flaw::to_report("the deleted message could still be edited")),
    }
}
