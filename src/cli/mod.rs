//! The command line: it reads flags and settings, and wires the rest together.

mod computing;
mod doctor;
mod duel;
mod env_file;
mod env_warnings;
mod http;
mod lines;
mod live;
mod operating;
mod outside;
mod puzzles;
mod reasons;
mod records;
mod restore;
mod rollout;
mod serve;
mod settings;
mod sources;
mod text_file;
mod train;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use crate::computer::Level;
use crate::rules::RuleSet;
use crate::store::{self, Location};
use settings::Settings;
use sources::Sources;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Mahbousa (Plakoto) for Telegram and Discord.
///
/// With no command it runs `serve` if a token is set, and otherwise `demo`. Each setting is read from its flag, else
/// from its environment variable, else from a .env file in the current folder.
#[derive(Parser)]
#[command(version, args = sources::flags())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the bot on each platform that has a token
    #[command(args = sources::flags())]
    Serve,
    /// Try the bot in a browser, with no account
    #[command(args = sources::flags())]
    Demo,
    /// Check the tokens, the platforms' settings and the database, and print the invite links
    #[command(args = sources::flags())]
    Doctor(live::Args),
    /// List the backups of a SQLite database, or put one in its place
    #[command(args = sources::flags())]
    Restore {
        /// A name from the list, or the path of any backup
        backup: Option<PathBuf>,
    },
    /// Copy a database to a new one: a backup of a running bot, or a move to PostgreSQL
    CopyDb {
        /// A SQLite file, or a sqlite:// or postgres:// address
        from: String,
        /// The same; it must have no games in it
        to: String,
    },
    /// For each input line `POSITION ; DICE`, print the distinct resulting positions, joined by |
    Legal,
    /// For each input line `POSITION ; DICE`, print the computer's resulting position and its expected points
    Hint {
        /// easy, medium or expert
        #[arg(long, default_value_t)]
        level: Level,
        /// mahbousa or plakoto
        #[arg(long, default_value_t)]
        rules: RuleSet,
        /// Print the expert's three best plays with their chances, and why the first is best, as a JSON object
        #[arg(long)]
        json: bool,
    },
    /// For input line N, `POSITION` or `POSITION ; DICE`, write the board's picture to DIR/N.png
    Render {
        /// The folder to write to, which is created if need be
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Replay a record, and check its moves, its dice and its result
    Verify {
        /// A record, as /export sends it
        file: PathBuf,
    },
    /// Review each game of a record: accuracy, luck and the costliest plays
    Review(records::ReviewArgs),
    /// Play two computer players against each other on mirrored dice
    Duel(duel::Args),
    /// Train the computer's network by self-play
    Train(train::Args),
    /// Measure a position's best plays by playing the game on from each
    Rollout(rollout::Args),
    /// Print puzzles found in self-play, in the form of the compiled-in stock
    Puzzles(puzzles::Args),
    /// Measure the reasons on self-play: how often a best play has one, and how often each kind is right
    Reasons(reasons::Args),
}

/// The whole of the `mahbousa` program. It changes the environment, so no other thread may be running.
pub fn main() -> ExitCode {
    match run(Cli::try_parse().unwrap_or_else(|error| without_secrets(error).exit())) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has had enough, as `head` does.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// clap repeats an argument that it does not know, and a long one may be a token that has lost its flag.
fn without_secrets(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
        if let Some(ContextValue::String(argument)) = error.get(kind)
            && !argument.starts_with("--")
            && argument.len() > 24
        {
            let start: String = argument.chars().take(4).collect();
            error.insert(kind, ContextValue::String(start + "…"));
        }
    }
    error
}

/// Only the commands that have settings read `.env`, so the arguments are parsed again once it is loaded.
fn settings() -> Result<Settings> {
    // SAFETY: this comes before the runtime, and any other thread, is started.
    unsafe { env_file::load()? };
    let warnings = env_warnings::find();
    match Settings::read(&Sources::new(&Cli::command().get_matches())) {
        Ok(settings) => Ok(Settings { warnings: [warnings, settings.warnings].concat(), ..settings }),
        Err(error) => {
            warnings.iter().try_for_each(|warning| writeln!(io::stderr(), "warning: {warning}"))?;
            Err(error)
        }
    }
}

fn run(Cli { command }: Cli) -> Result {
    match command {
        None => {
            let settings = settings()?;
            if settings.has_token() {
                return block_on(serve::serve(settings));
            }
            writeln!(io::stdout(), "No token is set, so this is the demo. {}\n", serve::HOW_TO_GET_A_TOKEN)?;
            block_on(serve::demo(settings))
        }
        Some(Command::Serve) => block_on(serve::serve(settings()?)),
        Some(Command::Demo) => block_on(serve::demo(settings()?)),
        Some(Command::Doctor(args)) if args.live => block_on(live::run(settings()?, args)),
        Some(Command::Doctor(_)) => block_on(doctor::run(settings()?)),
        Some(Command::Restore { backup }) => block_on(restore::run(settings()?, backup)),
        Some(Command::CopyDb { from, to }) => block_on(copy_db(location("FROM", &from)?, location("TO", &to)?)),
        Some(Command::Legal) => lines::legal(),
        Some(Command::Hint { level, rules, json: false }) => lines::hint(level, rules),
        Some(Command::Hint { level: Level::Expert, rules, .. }) => lines::hint_as_json(rules),
        Some(Command::Hint { level, .. }) => {
            Err(format!("--json gives the expert's plays, so leave out --level {level}").into())
        }
        Some(Command::Render { out }) => lines::render(&out),
        Some(Command::Verify { file }) => records::verify(&file),
        Some(Command::Review(args)) => records::review(&args),
        Some(Command::Duel(args)) => duel::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Rollout(args)) => rollout::run(args),
        Some(Command::Puzzles(args)) => puzzles::run(args),
        Some(Command::Reasons(args)) => reasons::run(args),
    }
}

fn block_on(work: impl Future<Output = Result>) -> Result {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(work);
    // A review still being computed must not hold up the exit.
    runtime.shutdown_background();
    result
}

fn location(argument: &str, text: &str) -> Result<Location> {
    let is_address = text.contains("://") || text.starts_with("sqlite:");
    let parsed = if is_address { text.parse() } else { format!("sqlite://{text}").parse() };
    Ok(parsed.map_err(|why| format!("{argument} {why}"))?)
}

async fn copy_db(from: Location, to: Location) -> Result {
    let rows = store::copy(&from, &to).await?;
    Ok(writeln!(io::stdout(), "Copied {rows} rows from {from} to {to}.")?)
}
