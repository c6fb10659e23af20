//! `mahbousa rollout`: measures a position's plays by playing the game on from each.

use std::io::{self, Write};

use super::Result;
use super::computing::{Threads, load_weights, progress_bar};
use crate::computer::{RolledOut, Rollout, Weights};
use crate::rules::{RuleSet, Situation};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A position and its dice, as in "24:15 / 24:15 ; 6-5"
    #[arg(value_name = "POSITION ; DICE", required = true)]
    situation: Vec<String>,
    /// How many plays: those that look best at two plies
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    plays: u16,
    /// How many games for each play
    #[arg(long, default_value_t = 144, value_parser = clap::value_parser!(u64).range(30..=100_000))]
    trials: u64,
    /// Stop each game after so many turns, and let the network judge it [default: play to the end]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    turns: Option<u16>,
    /// Seeds the dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The rule set: mahbousa or plakoto
    #[arg(long, default_value_t)]
    rules: RuleSet,
    /// A weights file from `train`, or small [default: the expert's]
    #[arg(long, value_name = "FILE")]
    weights: Option<String>,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> Result {
    let results = roll_out(&args)?;
    let mut out = io::stdout().lock();
    writeln!(out, "{:<27}{:>15}{:>17}{:>16}", "play", "wins", "points", "behind")?;
    for (place, RolledOut { play, win, points, behind }) in results.into_iter().enumerate() {
        let steps = if play.steps.is_empty() { "pass".to_owned() } else { play.steps.to_string() };
        let win = format!("{:.1}% ± {:.1}", 100.0 * win.mean.clamp(0.0, 1.0), 100.0 * win.margin);
        let points = format!("{:+.3} ± {:.3}", points.mean, points.margin);
        let behind = if place == 0 { "best".to_owned() } else { format!("{:.3} ± {:.3}", behind.mean, behind.margin) };
        writeln!(out, "{steps:<27}{win:>15}{points:>17}{behind:>16}")?;
    }
    let length = args.turns.map_or("to the end".to_owned(), |turns| format!("for {turns} turns"));
    Ok(writeln!(out, "{} games of {} for each, {length}, seed {} (95% intervals)", args.trials, args.rules, args.seed)?)
}

fn roll_out(args: &Args) -> Result<Vec<RolledOut>> {
    let Situation { position, roll } = args.situation.join(" ").parse()?;
    let roll = roll.ok_or("the dice are missing; put it all in quotes, as in \"24:15 / 24:15 ; 6-5\"")?;
    if [position, position.flipped()].iter().any(|position| position.ending(args.rules).is_some()) {
        return Err("the game is over in that position".into());
    }
    let loaded = args.weights.as_deref().map(load_weights).transpose()?;
    let weights = loaded.as_ref().unwrap_or(Weights::expert());
    let turns = args.turns.map_or(usize::MAX, usize::from);
    let rollout = Rollout { rules: args.rules, trials: args.trials, turns, seed: args.seed };
    let bar = progress_bar(args.trials, "trials")?;
    let results =
        args.threads.run(|| rollout.best_plays(weights, (position, roll), args.plays.into(), || bar.inc(1)))?;
    bar.finish_and_clear();
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(situation: &str) -> Result<Vec<RolledOut>> {
        let (situation, rules, threads) = (vec![situation.to_owned()], RuleSet::Mahbousa, Threads::default());
        roll_out(&Args { situation, plays: 2, trials: 30, turns: Some(2), seed: 1, rules, weights: None, threads })
    }

    #[test]
    fn pinning_the_mother_is_certain_and_leads() {
        let [best, second] = of("24:2 13:12 7:1 / 24:1 10:14 ; 4-2").unwrap()[..] else { panic!() };
        assert_eq!((best.points.mean, best.points.margin), (2.0, 0.0));
        assert!(second.behind.mean > second.behind.margin && second.behind.margin > 0.0, "{second:?}");
    }

    #[test]
    fn a_position_needs_dice_and_a_game_to_play() {
        assert!(of("24:15 / 24:15").unwrap_err().to_string().starts_with("the dice are missing"));
        assert_eq!(of("6:3 / - ; 2-1").unwrap_err().to_string(), "the game is over in that position");
    }
}
