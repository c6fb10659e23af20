//! `mahbousa duel`: measures one player against another.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use indicatif::{ProgressBar, ProgressStyle};

use crate::computer::{Duel, Player, Weights};
use crate::rules::RuleSet;

const DEPTHS: [(&str, usize); 3] = [("one-ply", 1), ("two-ply", 2), ("three-ply", 3)];
/// More than any weights file, so that a wrong path cannot fill the memory.
const LARGEST_FILE: u64 = 2 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The player whose score is reported: easy, medium, expert, random, heuristic, one-ply, two-ply, three-ply, a
    /// weights file from `train` (searched as the expert would), or a depth and a file, as in one-ply:weights.bin
    a: String,
    /// The opponent, in the same forms
    b: String,
    /// How many games. They come in pairs with the same dice, so an odd number is rounded up
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(4..=100_000_000))]
    games: u64,
    /// Seeds the dice and the players' mistakes. The learning curve of `train` uses 0
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The rule set: mahbousa or plakoto
    #[arg(long, default_value_t)]
    rules: RuleSet,
    /// How many threads play games, which does not change the result [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

pub(super) fn run(args: Args) -> Result<(), Box<dyn Error + Send + Sync>> {
    let threads = args.threads.unwrap_or_else(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    let (mut a_weights, mut b_weights) = (None, None);
    let players = [player(&args.a, &mut a_weights)?, player(&args.b, &mut b_weights)?];
    let duel = Duel { players, pairs: args.games.div_ceil(2), seed: args.seed, rules: args.rules };

    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let bar = ProgressBar::new(2 * duel.pairs).with_style(style);
    let score = duel.play(threads, || bar.inc(2));
    bar.finish_and_clear();

    let (wins, points, [double_wins, single_wins, draws, single_losses, double_losses]) =
        (score.wins, score.points, score.results);
    let mut out = io::stdout().lock();
    writeln!(out, "{} against {}: {} games of {}, seed {}", args.a, args.b, 2 * duel.pairs, args.rules, args.seed)?;
    writeln!(
        out,
        "won {} ({double_wins} double), lost {} ({double_losses} double), drew {draws}",
        double_wins + single_wins,
        double_losses + single_losses
    )?;
    writeln!(out, "wins: {:.2}% ± {:.2}", 100.0 * wins.mean, 100.0 * wins.margin)?;
    writeln!(out, "points a game: {:+.3} ± {:.3} (95% intervals)", points.mean, points.margin)?;
    Ok(())
}

/// The player that a text names. If it names a file, `loaded` keeps the weights.
fn player<'a>(text: &str, loaded: &'a mut Option<Weights>) -> Result<Player<'a>, String> {
    let depth = |name: &str| DEPTHS.iter().find(|depth| depth.0 == name).map(|depth| depth.1);
    Ok(match (text, text.parse(), depth(text)) {
        ("random", ..) => Player::Random,
        ("heuristic", ..) => Player::Heuristic,
        (_, Ok(level), _) => Player::Level(level),
        (.., Some(plies)) => Player::Search { weights: Weights::shipped(), plies },
        _ => {
            let with_depth = text.split_once(':').and_then(|(name, path)| Some((depth(name)?, path)));
            let (plies, path) = with_depth.unwrap_or((DEPTHS.len(), text));
            Player::Search { weights: loaded.insert(load(path)?), plies }
        }
    })
}

fn load(path: &str) -> Result<Weights, String> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes)).map_err(|error| {
        format!(
            "{path:?} is not easy, medium, expert, random, heuristic, one-ply, two-ply or three-ply, \
             and cannot be read as a weights file: {error}"
        )
    })?;
    Weights::from_bytes(&bytes).map_err(|error| format!("cannot use {path} as weights: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weights_file_is_a_player_unless_it_is_missing_or_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("weights.bin").display().to_string();
        let refusal = |text: &str| player(text, &mut None).err().unwrap_or_default();
        assert!(refusal("hard").starts_with("\"hard\" is not easy, medium, expert"));

        let bytes = Weights::shipped().to_bytes();
        std::fs::write(&path, &bytes).unwrap();
        assert!(matches!(player(&format!("two-ply:{path}"), &mut None), Ok(Player::Search { plies: 2, .. })));
        std::fs::write(&path, &bytes[..1000]).unwrap();
        assert!(refusal(&path).ends_with("as weights: it is damaged or cut short"));
    }
}
