//! The moves on offer, as buttons.

use super::narration::step_words;
use crate::chat::{Button, ButtonData, Lang, Tone, Words, tidy};
use crate::rules::{Step, Steps, Turn};

/// A kind of shortcut is added, whole, only while the moves stay this few.
const UNCROWDED: usize = 8;

/// A move as it is labelled, and the steps that it plays.
#[derive(Clone, Copy)]
struct Offered {
    hop: Step,
    times: usize,
    steps: Steps,
}

/// The higher die's steps, then the lower's, and then any shortcuts.
pub(super) fn move_buttons(
    words: Words,
    turn: Turn,
    has_shortcuts: bool,
    data: impl Fn(Steps) -> ButtonData,
) -> Vec<Button> {
    let button = |it: Offered, tone| Button::new(label(words, turn, it), data(it.steps)).toned(tone);
    let singles = turn.next_steps();
    let (high, low): (Vec<_>, Vec<_>) =
        repeated(turn, &singles, 1).into_iter().partition(|it| takes_high_die(turn, it.hop));
    let mut buttons: Vec<Button> = high.into_iter().map(|it| button(it, Tone::Primary)).collect();
    buttons.extend(low.into_iter().map(|it| button(it, Tone::Success)));
    if !has_shortcuts {
        return buttons;
    }
    for kind in [repeated(turn, &singles, 2), sums(turn, &singles), repeated(turn, &singles, 4)] {
        if buttons.len() + kind.len() <= UNCROWDED {
            buttons.extend(kind.into_iter().map(|it| button(it, Tone::Plain)));
        }
    }
    buttons
}

fn takes_high_die(turn: Turn, step: Step) -> bool {
    let highs = |turn: Turn| turn.dice_left().filter(|&die| die == turn.roll().high()).count();
    played(turn, &[step]).is_some_and(|after| highs(after) < highs(turn))
}

fn played(mut turn: Turn, steps: &[Step]) -> Option<Turn> {
    steps.iter().all(|&step| turn.play(step).is_ok()).then_some(turn)
}

/// Each step that can be played this many times over.
fn repeated(turn: Turn, singles: &[Step], times: usize) -> Vec<Offered> {
    let offered = |&hop: &Step| {
        let steps = Steps::from_slice(&[hop; 4][..times])?;
        played(turn, &steps).map(|_| Offered { hop, times, steps })
    };
    singles.iter().filter_map(offered).collect()
}

/// One checker by two dice, unless one die takes it as far.
fn sums(turn: Turn, singles: &[Step]) -> Vec<Offered> {
    let offered = |&first: &Step| {
        let second = played(turn, &[first])?.next_steps().into_iter().find(|second| Some(second.from) == first.to)?;
        let (hop, steps) = (Step { from: first.from, to: second.to }, Steps::from_slice(&[first, second])?);
        (!singles.contains(&hop)).then_some(Offered { hop, times: 1, steps })
    };
    let mut sums: Vec<Offered> = singles.iter().filter_map(offered).collect();
    sums.dedup_by_key(|sum| sum.hop);
    sums
}

fn label(words: Words, turn: Turn, Offered { hop, times, .. }: Offered) -> String {
    let name = tidy(&step_words(words, hop, times).plain());
    // The mark keeps a right-to-left phone from putting the `(2)` first.
    let mark = if words.lang == Lang::Ar && times > 1 && hop.to.is_some() { "\u{200e}" } else { "" };
    let pin = if hop.to.is_some_and(|to| turn.position().would_pin(to)) { " 🔒" } else { "" };
    format!("{mark}{name}{pin}")
}
