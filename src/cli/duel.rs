//! `mahbousa duel`: measures one player against another.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::Result;
use super::computing::{Threads, load_weights, progress_bar};
use super::outside::Outside;
use crate::computer::{Ask, Duel, Player, Weights};
use crate::rules::RuleSet;

const DEPTHS: [(&str, usize); 3] = [("one-ply", 1), ("two-ply", 2), ("three-ply", 3)];

#[derive(clap::Args)]
pub(super) struct Args {
    /// The player whose score is reported: easy, medium, expert, random, heuristic, one-ply, two-ply, three-ply, a
    /// weights file from `train` or the compiled-in small (both searched as the expert would), or a depth and weights,
    /// as in one-ply:weights.bin; or cmd:COMMAND, another program that speaks the lines of `hint`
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
    /// The seconds that another program may take over a move
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> Result {
    let (mut a_loaded, mut b_loaded, patience) =
        (Loaded::default(), Loaded::default(), Duration::from_secs(args.timeout));
    let players = [player(&args.a, patience, &mut a_loaded)?, player(&args.b, patience, &mut b_loaded)?];
    let duel = Duel { players, pairs: args.games.div_ceil(2), seed: args.seed, rules: args.rules };

    let bar = progress_bar(2 * duel.pairs, "games")?;
    let score = args.threads.run(|| duel.play(|| bar.inc(2)))?;
    bar.finish_and_clear();
    let score = score?;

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

/// What a player borrows.
#[derive(Default)]
struct Loaded {
    weights: Option<Weights>,
    program: Option<Box<Ask>>,
}

/// The player that a text names.
fn player<'a>(text: &str, patience: Duration, loaded: &'a mut Loaded) -> Result<Player<'a>> {
    if let Some(command) = text.strip_prefix("cmd:") {
        let program = Outside::start(command, patience)?;
        return Ok(Player::Outside(
            &**loaded.program.insert(Box::new(move |position, roll| program.play(position, roll))),
        ));
    }
    let depth = |name: &str| DEPTHS.iter().find(|depth| depth.0 == name).map(|depth| depth.1);
    Ok(match (text, text.parse(), depth(text)) {
        ("random", ..) => Player::Random,
        ("heuristic", ..) => Player::Heuristic,
        (_, Ok(level), _) => Player::Level(level),
        (.., Some(plies)) => Player::Search { weights: Weights::expert(), plies },
        _ => {
            let with_depth = text.split_once(':').and_then(|(name, path)| Some((depth(name)?, path)));
            let (plies, path) = with_depth.unwrap_or((DEPTHS.len(), text));
            if path != "small" && !Path::new(path).exists() {
                let names =
                    "easy, medium, expert, random, heuristic, small, one-ply, two-ply, three-ply or cmd:COMMAND";
                return Err(format!("{path:?} is not {names}, and there is no such weights file").into());
            }
            Player::Search { weights: loaded.weights.insert(load_weights(path)?), plies }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weights_file_is_a_player_unless_it_is_missing_or_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("weights.bin").display().to_string();
        let refusal = |text: &str| {
            player(text, Duration::ZERO, &mut Loaded::default())
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default()
        };
        assert!(refusal("hard").starts_with("\"hard\" is not easy, medium, expert"));

        let bytes = Weights::expert().to_bytes();
        std::fs::write(&path, &bytes).unwrap();
        assert!(matches!(
            player(&format!("two-ply:{path}"), Duration::ZERO, &mut Loaded::default()),
            Ok(Player::Search { plies: 2, .. })
        ));
        std::fs::write(&path, &bytes[..1000]).unwrap();
        assert!(refusal(&path).ends_with("as weights: it is damaged or cut short"));
    }
}
