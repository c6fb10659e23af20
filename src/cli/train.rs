//! `mahbousa train`: trains the computer's networks by self-play.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Result;
use super::computing::{Threads, load_weights, progress_bar};
use crate::computer::{Duel, Player, Schedule, Shape, Training};
use crate::rules::RuleSet;

const DEFAULT_LAYERS: [usize; 3] = [256, 64, 32];
const CURVE_HEADER: &str = "games,wins,points,margin";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder for weights.bin, checkpoint.bin and curve.csv. A run that is already there is resumed
    #[arg(default_value = "training")]
    folder: PathBuf,
    /// How many games the whole run plays. The learning rate falls to nothing at this number
    #[arg(long, default_value_t = 64_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Seeds the first weights and the dice [default: 1, or that of the run being resumed]
    #[arg(long)]
    seed: Option<u64>,
    /// The most games between checkpoints. Early ones come sooner
    #[arg(long, value_name = "GAMES", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// How many games against the heuristic measure each checkpoint for the learning curve
    #[arg(long, value_name = "GAMES", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(4..))]
    test_games: u64,
    /// Start a new run from a weights file, or from the compiled-in small [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// The hidden layers of the network for contact [default: 256,64,32, or those of the run being resumed]
    #[arg(long, value_name = "UNITS", value_delimiter = ',')]
    layers: Option<Vec<usize>>,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> Result {
    if !(0.0..=0.01).contains(&args.rate) {
        return Err("--rate must be from 0 to 0.01".into());
    }
    args.threads.run(|| train(&args))?
}

fn train(args: &Args) -> Result {
    let [weights, checkpoint, curve] =
        ["weights.bin", "checkpoint.bin", "curve.csv"].map(|name| args.folder.join(name));
    fs::create_dir_all(&args.folder).map_err(|error| format!("cannot create {}: {error}", args.folder.display()))?;
    let mut training = resume(&checkpoint, args)?;
    let mut rows = curve_until(&curve, training.games());

    let bar = progress_bar(args.games, "games")?.with_position(training.games());
    bar.reset_eta();
    while training.games() < args.games {
        let done = training.games();
        let due = (done / args.every + 1).saturating_mul(args.every).min(done.saturating_mul(2).max(1000));
        while training.games() < due.min(args.games) {
            training.advance(Schedule { games: args.games, rate: args.rate });
            bar.set_position(training.games());
        }

        let players = [Player::Search { weights: training.weights(), plies: 1 }, Player::Heuristic];
        let duel = Duel { players, pairs: args.test_games.div_ceil(2), seed: 0, rules: RuleSet::default() };
        let score = duel.play(|| ())?;
        let (games, wins, points) = (training.games(), score.wins.mean, score.points);
        rows += &format!("{games},{wins:.4},{:.4},{:.4}\n", points.mean, points.margin);
        // The checkpoint goes last, so that whatever it says was done has been written.
        save(&weights, &training.weights().to_bytes())?;
        save(&curve, rows.as_bytes())?;
        save(&checkpoint, &training.to_bytes())?;
        let line = format!("{games} games: {:.1}% won and {:+.3} points a game", 100.0 * wins, points.mean);
        bar.suspend(|| writeln!(io::stdout(), "{line} against the heuristic"))?;
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "The weights after {} games are in {}", training.games(), weights.display())?;
    Ok(())
}

/// The run in the checkpoint, or a new one if there is none.
fn resume(checkpoint: &Path, args: &Args) -> Result<Training> {
    let refusal = |cause: &dyn std::fmt::Display| format!("cannot resume from {}: {cause}", checkpoint.display());
    let training = match fs::read(checkpoint) {
        Ok(bytes) => Training::from_bytes(&bytes).map_err(|error| refusal(&error))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return start(args),
        Err(error) => return Err(refusal(&error).into()),
    };
    if args.seed.is_some_and(|seed| seed != training.seed()) {
        return Err(refusal(&format!("its seed is {}; give that seed or another folder", training.seed())).into());
    }
    let shape = training.shape();
    if args.layers.as_ref().is_some_and(|layers| layers != shape.hidden()) {
        return Err(refusal(&format!("its layers are {:?}; give those or another folder", shape.hidden())).into());
    }
    Ok(training)
}

fn start(args: &Args) -> Result<Training> {
    let (seed, shape) =
        (args.seed.unwrap_or(1), Shape::with_layers(args.layers.as_deref().unwrap_or(&DEFAULT_LAYERS))?);
    Ok(match &args.from {
        Some(name) => Training::from_weights(seed, &shape, &load_weights(name)?)?,
        None => Training::new(seed, &shape),
    })
}

/// The curve so far, without any row that a stopped run wrote after its last checkpoint.
fn curve_until(curve: &Path, games: u64) -> String {
    let text = fs::read_to_string(curve).unwrap_or_default();
    let reached = |row: &&str| row.split(',').next().and_then(|at| at.parse().ok()).is_some_and(|at: u64| at <= games);
    [CURVE_HEADER].into_iter().chain(text.lines().filter(reached)).flat_map(|row| [row, "\n"]).collect()
}

/// Replaces a file in one step, so that a kill leaves either the old one or the new.
fn save(path: &Path, bytes: &[u8]) -> Result {
    let partial = path.with_extension("partial");
    File::create(&partial)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&partial, path))
        .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn args(folder: &Path, games: u64, seed: Option<u64>) -> Args {
        let (folder, layers, threads) = (folder.into(), Some(vec![32]), Threads::default());
        Args { folder, games, seed, every: 100, test_games: 4, from: None, layers, rate: 0.001, threads }
    }

    fn train(folder: &Path, games: u64, seed: Option<u64>) -> Result {
        run(args(folder, games, seed))
    }

    #[test]
    fn layers_that_cannot_be_trained_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |args: Args| run(args).unwrap_err().to_string();
        assert!(refusal(Args { layers: Some(vec![100]), ..args(folder.path(), 1, None) }).contains("multiple of 32"));
        assert!(refusal(Args { from: Some("small".into()), ..args(folder.path(), 1, None) }).ends_with("[192, 32]"));
    }

    #[test]
    fn a_run_resumes_only_from_a_sound_checkpoint_with_its_own_seed() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        train(folder, 1, Some(7)).unwrap();
        train(folder, 2, None).unwrap();
        let curve = fs::read_to_string(folder.join("curve.csv")).unwrap();
        assert_eq!(curve.lines().filter_map(|row| row.split(',').next()).collect::<Vec<_>>(), ["games", "1", "2"]);

        assert!(train(folder, 15, Some(8)).unwrap_err().to_string().contains("its seed is 7"));
        let checkpoint = fs::read(folder.join("checkpoint.bin")).unwrap();
        fs::write(folder.join("checkpoint.bin"), &checkpoint[..1000]).unwrap();
        assert!(
            train(folder, 15, None).unwrap_err().to_string().ends_with("checkpoint.bin: it is damaged or cut short")
        );
    }
}
