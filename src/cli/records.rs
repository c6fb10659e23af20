//! The commands that read a record: `verify` and `review`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Result, text_file};
use crate::board::Theme;
use crate::chat::{Lang, Words, clean_name, screens, tidy};
use crate::computer::{self, Stakes};
use crate::record::{GameRecord, Record, Renewal, Verified};
use crate::rules::{Color, Position, Turn};

#[derive(clap::Args)]
pub struct ReviewArgs {
    /// A record, as /export sends it
    file: PathBuf,
    /// Also write the picture of the record's Nth game to DIR/N.png
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The language of the review
    #[arg(long, default_value = "en", value_parser = ["ar", "en"])]
    lang: String,
}

fn checked(file: &Path) -> Result<(Record, Verified)> {
    let named = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
    let text = text_file::read(file, Record::MAX_BYTES).map_err(|error| named(&error))?;
    let record: Record = text.parse().map_err(|error| named(&error))?;
    let verified = record.verify().map_err(|error| named(&error))?;
    if let Some(line) = with_stakes(&record).find_map(|(game, stakes)| unlike_the_expert(game, stakes)) {
        return Err(named(&format_args!(
            "line {line}: the game is said to be played out, but this is not the expert's play"
        ))
        .into());
    }
    Ok((record, verified))
}

/// Each game with what it was played for, White's needs first.
fn with_stakes(record: &Record) -> impl Iterator<Item = (&GameRecord, Stakes)> {
    let mut score = [0_u8; 2];
    record.games.iter().map(move |game| {
        let before = if game.number == 1 { [0; 2] } else { score };
        score =
            Color::BOTH.map(|color| before[color].saturating_add(game.outcome.map_or(0, |it| it.points_for(color))));
        (game, Stakes::at_score(game.rules, game.match_points.map(|points| (before, points)), Color::White))
    })
}

/// The line of the first played-out turn that a review would call a mistake. Asking for the very same play would fail
/// on a processor that rounds another way.
fn unlike_the_expert(game: &GameRecord, stakes: Stakes) -> Option<usize> {
    let (from, mut position) = (game.played_out?, Position::START);
    for (played, number) in game.turns.iter().zip(1..) {
        let after = Turn::replayed(position, played.roll, played.steps).ok()?.position();
        let stakes = [stakes, stakes.flipped()][played.color];
        let is_good = || computer::good_plays(position, played.roll, stakes).iter().any(|good| good.position == after);
        if number >= from && !is_good() {
            return Some(played.line);
        }
        position = after.flipped();
    }
    None
}

pub fn verify(file: &Path) -> Result {
    let ((record, verified), mut out) = (checked(file)?, io::stdout().lock());
    for games in record.games.chunk_by(|_, next| next.number > 1) {
        write_match(&mut out, games)?;
    }
    writeln!(out, "{}", about_the_dice(&record, verified))?;
    if let Some((commitment, salt)) = record.games.first().and_then(|game| game.commitment.zip(game.salt.as_ref())) {
        writeln!(out, "Compare with the chat: commitment {}, salt {salt:?}.", hex::encode(commitment))?;
    }
    for renewal in record.games.iter().flat_map(own_renewals) {
        let (game, turn, commitment) = (renewal.game, renewal.turn + 1, hex::encode(renewal.commitment));
        writeln!(out, "From turn {turn} of game {game}, after a restored backup: commitment {commitment}.")?;
    }
    Ok(())
}

fn own_renewals(game: &GameRecord) -> impl Iterator<Item = &Renewal> {
    game.renewals.iter().filter(|renewal| renewal.game == game.number)
}

fn about_the_dice(record: &Record, verified: Verified) -> &'static str {
    let is_renewed = record.games.iter().any(|game| !game.renewals.is_empty());
    if !verified.dice {
        "The dice were not checked: the secret is revealed only when the whole match is over."
    } else if is_renewed {
        "Each secret matches its commitment, and every roll follows from them.\n\
         A secret was drawn after play began, so this shows that the dice were fixed before they were rolled, but not \
         that whoever ran the bot did not choose them."
    } else if verified.word {
        "The secret matches the commitment, and every roll follows from it.\n\
         The salt has a player's word, so whoever ran the bot could not have chosen the dice."
    } else {
        "The secret matches the commitment, and every roll follows from it.\n\
         The salt has no player's word, so this shows that the dice were fixed before play, but not that whoever ran \
         the bot did not choose them."
    }
}

/// Each name has a line to itself, so that an Arabic one cannot turn a score round.
fn write_match(out: &mut impl Write, games: &[GameRecord]) -> io::Result<()> {
    let Some(first) = games.first() else { return Ok(()) };
    let [white, black] = first.names.each_ref().map(|name| clean_name(name));
    writeln!(out, "White: {white}\nBlack: {black}")?;
    for game in games {
        let unscored = if game.secret.is_some() { "it ended unscored" } else { "it has no result yet" };
        let result = game.outcome.map_or(unscored.into(), |outcome| format!("the result \"{outcome}\" is right"));
        let (number, turns, rules) = (game.number, game.turns.len(), game.rules);
        writeln!(out, "Game {number}: all {turns} turns are legal under the {rules} rules, and {result}.")?;
        if let Some(turn) = game.played_out {
            writeln!(out, "It was played out from turn {turn}, and the expert would play each of those turns so.")?;
        }
    }
    let outcomes = games.iter().filter_map(|game| game.outcome);
    let [white, black]: [u32; 2] =
        Color::BOTH.map(|color| outcomes.clone().map(|outcome| u32::from(outcome.points_for(color))).sum());
    let length = first.match_points.map(|points| format!(", in a match to {points}")).unwrap_or_default();
    writeln!(out, "Score: White {white}, Black {black}{length}.")
}

pub fn review(args: &ReviewArgs) -> Result {
    let ((record, _), mut out) = (checked(&args.file)?, io::stdout().lock());
    let words = Words::new(Lang::from_code(&args.lang).unwrap_or(Lang::En));
    for ((game, stakes), index) in with_stakes(&record).zip(1..) {
        let by_people = game.played_out.map_or(game.turns.len(), |turn| turn - 1);
        let turns: Vec<_> = game.turns.iter().take(by_people).map(|turn| (turn.roll, turn.steps)).collect();
        let starter = game.turns.first().map_or(Color::White, |turn| turn.color);
        let review = computer::review(starter, &turns, stakes);
        let (text, png) = screens::review_sheet(
            words,
            game.names.each_ref().map(|name| clean_name(name)),
            Theme::default(),
            &review,
            stakes,
        );
        writeln!(out, "{}[Game \"{}\"]", if index > 1 { "\n" } else { "" }, game.number)?;
        text.plain().lines().try_for_each(|line| writeln!(out, "{}", tidy(line)))?;
        if let Some(folder) = &args.out {
            let file = folder.join(format!("{index}.png"));
            let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&file, png));
            written.map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        }
    }
    Ok(())
}
