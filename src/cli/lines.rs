//! The commands that answer each line of standard input: `legal`, `hint` and `render`.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::Result;
use crate::board::Scene;
use crate::chat::screens::{self, Compared};
use crate::chat::{Lang, Words};
use crate::computer::{self, Level, Rated, Stakes};
use crate::rules::{Position, Roll, RuleSet, Situation, written};
use crate::session::is_invisible;

/// The longest position with its dice is under 200.
const LONGEST_LINE: usize = 1_024;

pub fn legal() -> Result {
    for_each_line(|_, situation| {
        let (position, roll) = with_dice(situation)?;
        let mut results: Vec<String> = position.plays(roll).iter().map(|play| play.position.to_string()).collect();
        results.sort();
        Ok(Some(results.join("|")))
    })
}

pub fn hint(level: Level, rules: RuleSet) -> Result {
    for_each_line(|number, situation| {
        let (position, roll) = with_dice(situation)?;
        let chosen = computer::choose(position, roll, level, Stakes::new(rules, None), number);
        Ok(Some(format!("{}\t{:.4}", chosen.play.position, chosen.points)))
    })
}

pub fn hint_as_json(rules: RuleSet) -> Result {
    for_each_line(|_, situation| {
        let ((position, roll), stakes) = (with_dice(situation)?, Stakes::new(rules, None));
        let plays = computer::best_plays(position, roll, stakes, 3);
        let reason = plays.get(1).and_then(|second| computer::reason(position, &plays[0], second, stakes));
        let reason = reason.map(|reason| {
            let text = screens::reason_line(Words::new(Lang::En), &reason, Compared::Next).plain();
            json!({"kind": reason.kind.to_string(), "text": text})
        });
        let plays: Vec<Value> = plays.iter().map(play_as_json).collect();
        Ok(Some(json!({"plays": plays, "reason": reason}).to_string()))
    })
}

fn play_as_json(rated: &Rated) -> Value {
    let rounded = |figure: f32| (f64::from(figure) * 1e6).round() / 1e6;
    json!({
        "play": rated.play.steps.to_string(),
        "position": rated.play.position.to_string(),
        "points": rounded(rated.worth),
        "chances": rated.chances.map(rounded),
    })
}

pub fn render(folder: &Path) -> Result {
    std::fs::create_dir_all(folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
    for_each_line(|number, Situation { position, roll }| {
        let file = folder.join(format!("{number}.png"));
        std::fs::write(&file, Scene::new(position, roll).png())
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        Ok(None)
    })
}

fn with_dice(situation: Situation) -> Result<(Position, Roll)> {
    Ok((situation.position, situation.roll.ok_or("the dice are missing, as in 24:15 / 24:15 ; 6-5")?))
}

/// Skips blank lines, and stops at the first bad one, so that no answer can be taken for another line's.
fn for_each_line(mut answer: impl FnMut(u64, Situation) -> Result<Option<String>>) -> Result {
    let (mut input, mut output, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    for number in 1.. {
        line.clear();
        if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let answered =
            read(&line).and_then(|situation| situation.map_or(Ok(None), |situation| answer(number, situation)));
        if let Some(text) = answered.map_err(|error| format!("line {number}: {error}"))? {
            writeln!(output, "{text}")?;
            output.flush()?;
        }
    }
    Ok(())
}

fn read(line: &[u8]) -> Result<Option<Situation>> {
    if line.len() > LONGEST_LINE {
        return Err(format!("it is over the limit of {LONGEST_LINE} bytes").into());
    }
    let text = str::from_utf8(line).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or("it is not UTF-8 text; UTF-16 must be converted first")?;
    // A position that is copied from a chat may bring direction marks and the backticks of its code style.
    let kept = text.chars().filter(|&c| !is_invisible(c) && c != '`');
    let text = kept.map(written::ascii_form).collect::<String>().to_ascii_lowercase();
    if text.trim().is_empty() {
        return Ok(None);
    }
    let (position, dice) =
        text.split_once(';').map_or((text.as_str(), None), |(position, dice)| (position, Some(dice)));
    Ok(Some(Situation { position: position.parse()?, roll: dice.map(written::roll).transpose()? }))
}
