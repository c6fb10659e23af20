//! Hints, reviews and puzzles, which are computed as jobs so that the socket goes on meanwhile.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::mpsc::UnboundedSender;

use super::moves::listed;
use super::protocol::{Done, Hint, Mistake, Play, Refusal, Reply, Review};
use super::state::Snapshot;
use super::words::in_each_language;
use crate::chat::screens::{Compared, chances_words, in_numbers_of, play_words, why};
use crate::chat::{PageTarget, Text, Words, say};
use crate::coach::{self, Comparison, GameId, GameReview};
use crate::computer::{self, Stakes};
use crate::games::exercises::{Solver, find_puzzle};
use crate::games::{Games, JobOwner, JobSize, reviews};
use crate::platform::Address;
use crate::rules::{Color, Point, Turn};
use crate::session::{RatedPlay, TurnKey};
use crate::store::Mark;

const PLAYS_HINTED: usize = 2;

pub struct Job {
    /// The chat that it counts against.
    owner: Address,
    /// It gives `None` if it fails.
    work: BoxFuture<'static, Option<Reply>>,
}

impl Job {
    fn new(owner: Address, work: impl Future<Output = Option<Reply>> + Send + 'static) -> Job {
        Job { owner, work: Box::pin(work) }
    }

    /// False if too many are waiting.
    pub fn start(self, games: &Games, page: UnboundedSender<Reply>) -> bool {
        games.jobs().start(JobOwner::Chat(self.owner), async move {
            // The page may have gone by now.
            let _ = page.send(self.work.await.unwrap_or(Reply::refusing(Refusal::Busy)));
        })
    }
}

/// For the turn in hand, from its start. `None` unless the visitor may have one.
pub fn hint(games: Arc<Games>, snapshot: &Snapshot) -> Option<Job> {
    let the_match = snapshot.board.as_match().filter(|board| board.may_ask_for_hint)?;
    let game = &the_match.game;
    let (turn, key) = (game.turn()?, game.key());
    let stakes = the_match.stakes(&the_match.info.terms, game.number, game.mover());
    let work = async move { games.jobs().compute(JobSize::Quick, move || hint_reply(turn, key, stakes)).await };
    Some(Job::new(owner(snapshot)?, work))
}

/// `None` unless that game is over.
pub fn review(games: Arc<Games>, snapshot: &Snapshot, number: u32) -> Option<Job> {
    snapshot.board.as_match()?.finished_game(number)?;
    let near = snapshot.seat.unwrap_or(Color::White);
    let game = GameId { session: snapshot.board.info().id, number };
    let work = async move {
        let review = reviews::review(&games, game).await;
        let review = review.inspect_err(|error| tracing::warn!(%error, "a game could not be reviewed")).ok()?;
        games.jobs().compute(JobSize::Quick, move || review_reply(number, review, near)).await
    };
    Some(Job::new(owner(snapshot)?, work))
}

pub fn puzzle(games: Arc<Games>, player: Address, solver: Solver, mark: Mark) -> Job {
    Job::new(player, async move {
        let exercise = find_puzzle(&games, solver, mark).await.ok()??;
        Some(Reply::Done(Done { game: Some(PageTarget::Exercise(exercise.id).to_string()), ..Done::default() }))
    })
}

/// A player's job counts against their private chat, and a spectator's against the game's.
fn owner(snapshot: &Snapshot) -> Option<Address> {
    let player = snapshot.seat.and_then(|seat| snapshot.board.info().players[seat].as_ref());
    player.map(|player| player.address).or(snapshot.chat)
}

fn hint_reply(turn: Turn, key: TurnKey, stakes: Stakes) -> Reply {
    let plays = computer::best_plays(turn.start(), turn.roll(), stakes, PLAYS_HINTED);
    let plays: Vec<RatedPlay> = plays.into_iter().map(Into::into).collect();
    let comparison = plays.first_chunk().map(|&both| Comparison::new(turn, stakes, both));
    let reason = in_each_language(|words| match &comparison {
        Some(comparison) => why(words, comparison, Compared::Next, |point| point),
        None => Text::default(),
    });
    let line = |words: Words, play: RatedPlay| {
        say!(words, "rated-short", steps = play_words(words, play.steps), chances = short(words, play))
    };
    let hinted =
        |play: RatedPlay| Play { steps: listed(play.steps), words: in_each_language(|words| line(words, play)) };
    Reply::Hint(Hint { key, plays: plays.into_iter().map(hinted).collect(), reason })
}

/// A page has one line for a play.
fn short(words: Words, play: RatedPlay) -> Text {
    chances_words(words, "chances-short", play)
}

fn review_reply(number: u32, review: GameReview, near: Color) -> Reply {
    let mistakes = review.all_mistakes().map(|found| mistake(found, near)).collect();
    Reply::Review(Review { number, accuracy: review.accuracy, mistakes, chances: review.chances })
}

/// In the numbers of the board that shows it.
fn mistake(coach::Mistake { turn, cost, problem }: &coach::Mistake, near: Color) -> Mistake {
    let (comparison, steps) = (problem.comparison(), in_numbers_of(near, problem.color, problem.best));
    let numbering = |point: Point| if problem.color == near { point } else { point.mirrored() };
    Mistake {
        turn: *turn as usize - 1,
        better: Play { steps: listed(steps), words: in_each_language(|words| play_words(words, steps)) },
        cost: *cost,
        reason: in_each_language(|words| why(words, &comparison, Compared::Played, numbering)),
        chances: [
            in_each_language(|words| say!(words, "compared-best", play = short(words, comparison.best))),
            in_each_language(|words| {
                say!(words, "compared-other", other = "played", play = short(words, comparison.other))
            }),
        ],
    }
}
