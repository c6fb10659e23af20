//! Reviews, puzzles and progress.

use super::net::Post;
use super::postgres::Postgres;
use super::world::*;
use crate::chat::{Address, Content, Target};
use crate::coach::{Day, GameReview, Lesson, Mistake, Problem, of_the_day};
use crate::computer::{self, Level, Stakes};
use crate::rules::{Position, Roll, Steps};
use crate::session::DAY;
use crate::store::{NewReview, Write};

pub(super) fn asked(board: &Post) -> (Position, Roll) {
    let scene = board.scene().unwrap_or_else(|| panic!("no board: {}", board.text()));
    (scene.position, scene.roll.unwrap())
}

pub(super) fn stock_answer(board: &Post) -> Steps {
    computer::puzzles().iter().find(|puzzle| (puzzle.position, puzzle.roll) == asked(board)).unwrap().best
}

pub(super) fn experts_play(board: &Post) -> Steps {
    let (position, roll) = asked(board);
    computer::choose(position, roll, Level::Expert, Stakes::default(), 0).play.steps
}

/// The lesson's position, with a play that misses it.
pub(super) fn mistake(lesson: Lesson) -> Problem {
    let problem = lesson.problem();
    let missing = problem.position.plays(problem.roll).into_iter().find(|play| !problem.is_solved_by(play.steps));
    Problem { worse: missing.unwrap().steps, ..problem }
}

/// Ends a game, and stores a review in which Salma made these mistakes, the costliest first.
pub(super) async fn reviewed_game(world: &mut World, problems: [Problem; 2]) {
    world.begin(GROUP, "").await;
    world.both_move(GROUP).await;
    world.resign(GROUP, SALMA).await;
    let salma = world.store().players().at(private(SALMA)).await.unwrap().unwrap().id;
    let game = world.store().reviews().unreviewed(salma, 1).await.unwrap()[0];
    let mistakes =
        problems.into_iter().zip(1..).map(|(problem, turn)| Mistake { turn, cost: 1.0 / turn as f32, problem });
    let review = GameReview {
        chances: vec![0.5],
        accuracy: [Some(40.0), None],
        luck: [0.0; 2],
        mistakes: [mistakes.collect(), Vec::new()],
        lesser: Vec::new(),
    };
    let mut tx = world.service.games.begin();
    tx.write(Write::Review(Box::new(NewReview { game, review, players: [Some(salma), None] })));
    tx.commit().await.unwrap();
}

pub(super) async fn answer(world: &World, chat: Address, user: i64, steps: Steps) -> Post {
    world.say(chat, user, &format!("/move {steps}")).await
}

/// Both scatter their checkers for a few turns.
pub(super) async fn careless_game(world: &mut World) {
    world.begin(GROUP, "").await;
    for _ in 0..8 {
        let (position, roll) = asked(&world.rolled(GROUP).await);
        let scattered = position.plays(roll).into_iter().max_by_key(|play| play.position.mover().points().count());
        answer(world, GROUP, world.turn(GROUP).0, scattered.unwrap().steps).await;
    }
}

async fn rows(world: &World) -> i64 {
    let query = "SELECT (SELECT COUNT(*) FROM exercises) + (SELECT COUNT(*) FROM learners) \
                 + (SELECT COUNT(*) FROM daily_entries) + (SELECT COUNT(*) FROM views WHERE kind = 'exercise') \
                 + (SELECT COUNT(*) FROM mistakes JOIN players ON players.id = player WHERE external IS NULL)";
    world.number(query).await
}

#[tokio::test]
async fn a_finished_games_mistakes_become_puzzles_and_its_review_starts_with_the_askers_costliest() {
    let mut world = World::new().await;
    careless_game(&mut world).await;
    // The game is still running.
    says(&world.say(private(SALMA), SALMA, "/puzzle").await, "an easy puzzle");
    let result = world.resign(GROUP, SALMA).await;
    says(&world.say(private(SALMA), SALMA, "/puzzle").await, "one of your games");
    for (user, name) in [(SALMA, "Salma"), (OMAR, "Omar")] {
        let first = world.tap(&result, user, "Review").await;
        says(&first, &format!("{name}: accuracy"));
        let (mut page, mut costs) = (first.clone(), Vec::<f32>::new());
        while let Some((_, rest)) = page.text().split_once(&format!("{name}, turn")) {
            costs.push(rest.split("cost ").nth(1).unwrap()[..4].parse().unwrap());
            page = world.tap(&page, user, "Next").await;
        }
        assert!(!costs.is_empty() && costs.is_sorted_by(|one, two| one >= two), "{costs:?}");
        says(&page, "The chart");
        assert_eq!(page.id, first.id);

        let again = world.tap(&first, user, "Try it again").await;
        says(&answer(&world, GROUP, user, experts_play(&again)).await, "✅");
    }
    says(&world.tap(&result, NOUR, "Review").await, "The chart");
    assert!(!world.say(GROUP, SALMA, "/stats").await.text().contains("Puzzles solved"));
}

#[tokio::test]
async fn a_game_without_a_choice_has_no_accuracy() {
    let world = World::new().await;
    world.begin(GROUP, "").await;
    world.resign(GROUP, SALMA).await;
    let review = world.say(GROUP, SALMA, "/review").await;
    says(&review, "Salma: no real choice");
    assert!(!review.text().contains("accuracy"));
    assert!(world.say(GROUP, SALMA, "/stats").await.screen.attachment.is_none());
}

/// Salma's new board. The last thing to change may be an old one, which is too old to delete and loses its buttons.
async fn puzzle(world: &World) -> Post {
    world.say(private(SALMA), SALMA, "/puzzle").await;
    world.board(private(SALMA))
}

async fn mistakes_return_until_solved(mut world: World) {
    let chat = private(SALMA);
    let [costliest, other] = [Lesson::Pin, Lesson::Cover].map(mistake);
    let (first, best) = ((costliest.position, costliest.roll), costliest.best);
    reviewed_game(&mut world, [costliest, other.clone()]).await;
    let mut board = puzzle(&world).await;
    says(&board, "one of your games");
    assert_eq!(asked(&board), first);
    says(&world.say(chat, SALMA, "/move 24 16").await, "comes back on 2026-12-26");
    world.tap(&world.board(chat), SALMA, "Next puzzle").await;
    says(&world.tap(&answer(&world, chat, SALMA, other.best).await, SALMA, "Next puzzle").await, "an easy puzzle");
    for (days, next) in [(1, 3), (3, 7), (7, 21), (21, 21)] {
        world.skip_to(world.now() + (days - 1) * DAY).await;
        assert_ne!(asked(&puzzle(&world).await), first);
        world.skip_to(world.now() + DAY).await;
        board = puzzle(&world).await;
        assert_eq!(asked(&board), first);
        let date = (world.now() + next * DAY).date();
        says(&world.tap(&board, SALMA, "Show me").await, &format!("comes back on {date}"));
    }
    world.skip_to(world.now() + 21 * DAY).await;
    puzzle(&world).await;
    says(&answer(&world, chat, SALMA, best).await, "streak: 1 day");
    world.skip_to(world.now() + 22 * DAY).await;
    says(&puzzle(&world).await, "an easy puzzle");

    let stats = world.say(GROUP, SALMA, "/stats").await;
    says(&stats, "Games: 1");
    says(&stats, "Accuracy in the last game: 40%");
    assert!(matches!(stats.screen.attachment.unwrap().content, Content::Png(_)));
    reviewed_game(&mut world, [other.clone(), other]).await;
    world.tap(&world.say(chat, SALMA, "/forget").await, SALMA, "forget me").await;
    assert_eq!(rows(&world).await, 0);
}

#[tokio::test]
async fn a_players_mistakes_return_until_solved_and_go_with_forget() {
    mistakes_return_until_solved(World::new().await).await;
}

#[tokio::test]
async fn solving_on_days_in_a_row_makes_a_streak() {
    let (mut world, chat) = (World::new().await, private(SALMA));
    for (pause, streak) in [(0, "1 day"), (0, "1 day"), (1, "2 days"), (2, "1 day")] {
        world.restart(pause * DAY).await;
        let board = world.say(chat, SALMA, "/puzzle").await;
        let (position, roll) = asked(&board);
        assert_eq!(world.position(chat).await, format!("{position} ; {roll}"));
        says(&world.say(chat, SALMA, &stock_answer(&board).to_string()).await, &format!("streak: {streak}"));
    }
    says(&world.say(chat, SALMA, "/stats").await, "Puzzles solved: 4 of 4. Longest streak: 2 days.");
}

#[tokio::test]
async fn a_typed_move_is_for_the_puzzle_in_view_and_a_position_for_the_running_game() {
    let (mut world, chat) = (World::new().await, private(SALMA));
    world.say(chat, SALMA, "/solo").await;
    world.say(chat, SALMA, "/accept").await;
    world.rolled(chat).await;
    let game = world.position(chat).await;
    world.skip_to(world.now() + std::time::Duration::from_secs(5)).await;
    let board = world.say(chat, SALMA, "/puzzle").await;
    let (position, roll) = asked(&board);
    says(&world.send(world.message(chat, SALMA, "/position", Some(&board))).await, &format!("{position} ; {roll}"));
    says(&answer(&world, chat, SALMA, stock_answer(&board)).await, "✅");
    assert_eq!(world.position(chat).await, game);
}

/// Follows the Solve link, as Telegram does.
pub(super) async fn solve(world: &World, daily: &Post, user: i64) -> Post {
    let Target::Url(link) = &daily.button("Solve").unwrap().target else { panic!("no link") };
    world.say(private(user), user, &format!("/start {}", link.split_once("start=").unwrap().1)).await
}

fn todays(world: &World) -> Problem {
    of_the_day(Day::of(world.now()))
}

async fn a_day_in_a_group(mut world: World) {
    let (daily, problem) = (world.say(GROUP, SALMA, "/puzzle").await, todays(&world));
    assert!(daily.screen.moves.is_empty() && daily.scene().unwrap().hint.is_empty());
    assert_eq!(world.position(GROUP).await, format!("{} ; {}", problem.position, problem.roll));
    for (user, steps, verdict) in [(SALMA, problem.best, "✅"), (OMAR, problem.worse, "❌"), (NOUR, problem.best, "✅")]
    {
        assert_eq!(asked(&solve(&world, &daily, user).await), asked(&daily));
        let judged = answer(&world, private(user), user, steps).await;
        says(&judged, verdict);
        assert!(judged.buttons().next().is_none() && !judged.text().contains("Best:"));
    }
    solve(&world, &daily, OMAR).await;
    says(&answer(&world, private(OMAR), OMAR, problem.best).await, "You have answered");
    world.tap(&world.say(private(NOUR), NOUR, "/forget").await, NOUR, "forget me").await;
    world.say(GROUP, OMAR, "/puzzle").await;
    assert_eq!(world.count(GROUP, "Puzzle of the day"), 1);

    world.restart(DAY).await;
    world.wait(3 * DAY).await;
    let shown = world.board(GROUP);
    says(&shown, "Found by 1 of 2: Salma");
    says(&shown, "Next best:");
    assert_eq!((shown.scene().unwrap().hint, shown.notified()), (problem.best, false));
    assert_eq!(world.count(GROUP, "The puzzle of 2026-12-25"), 1);
    says(&solve(&world, &daily, ADMIN).await, "That puzzle is over");
}

#[tokio::test]
async fn a_groups_puzzle_takes_one_answer_each_and_is_shown_the_next_day() {
    a_day_in_a_group(World::new().await).await;
}

#[tokio::test]
async fn puzzles_work_on_postgresql() {
    let Some((one, two)) = Postgres::start().zip(Postgres::start()) else { return };
    a_day_in_a_group(World::at(one.url().parse().ok(), 1).await).await;
    mistakes_return_until_solved(World::at(two.url().parse().ok(), 1).await).await;
}

#[tokio::test]
async fn on_discord_the_days_puzzle_is_solved_unseen_and_counts_once_in_every_channel() {
    let (world, other) = (World::new().await, Address { id: 701, ..CHANNEL });
    let dailies = [world.say(CHANNEL, SALMA, "/puzzle").await, world.say(other, SALMA, "/puzzle").await];
    let [mut board, spare] = [world.tap(&dailies[0], OMAR, "Solve").await, world.tap(&dailies[1], OMAR, "Solve").await];
    for step in todays(&world).worse.iter() {
        let button = board.screen.moves.iter().find(|button| button.label.trim_end_matches(" 🔒") == step.to_string());
        board = world.send(world.tapping(&board, OMAR, button.unwrap())).await;
    }
    says(&board, "❌");
    says(&world.send(world.tapping(&spare, OMAR, &spare.screen.moves[0])).await, "You have answered");
    assert_eq!(world.posts(CHANNEL).len(), 1);
    world.wait(DAY).await;
    for channel in [CHANNEL, other] {
        says(&world.board(channel), "No one found it. Answers: 1.");
    }
}

#[tokio::test]
async fn only_an_admin_turns_on_a_puzzle_every_day() {
    let world = World::new().await;
    says(&world.say(GROUP, SALMA, "/puzzle on").await, "admins");
    says(&world.say(GROUP, ADMIN, "/puzzle weekly").await, "I do not know “weekly”");
    says(&world.say(private(SALMA), SALMA, "/puzzle on").await, "for groups");
    says(&world.tap(&world.say(GROUP, SALMA, "/puzzle").await, SALMA, "every day").await, "admins");
    world.say(GROUP, ADMIN, "/puzzle on").await;
    world.wait(2 * DAY).await;
    let third = world.board(GROUP);
    says(&third, "Puzzle of the day, 2026-12-27");
    assert_eq!((asked(&third).0, world.count(GROUP, "No one answered")), (todays(&world).position, 2));
    world.tap(&third, ADMIN, "Stop").await;
    world.wait(3 * DAY).await;
    says(&world.board(GROUP), "The puzzle of 2026-12-27");
}
