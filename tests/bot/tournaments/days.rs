//! Slow tournaments, played by people in three zones who look in now and then, and who heed no notification.

use rand::RngExt;

use super::*;
use crate::computer::{self, Level, Stakes};
use crate::rules::{Outcome, Reason};
use crate::session::{Time, Zone};
use crate::tournament::{Cause, Tournament};

const ZONES: [&str; 3] = ["Asia/Damascus", "Europe/Berlin", "America/New_York"];
/// 2027-03-10, so that summer time begins in New York and then in Berlin.
const SPRING: Time = Time(1_804_636_800_000);

struct Person {
    user: i64,
    zone: Zone,
    looks_a_day: usize,
}

#[derive(Debug, Default)]
struct Figures {
    matches: usize,
    by_play: usize,
    played_out: usize,
    out_of_time: usize,
    out_of_time_at_night: usize,
    rings: usize,
    rings_at_night: usize,
    /// For each tournament.
    days: Vec<u64>,
    most_posts_a_day: usize,
}

/// They are ready for whatever awaits them, and play each waiting turn as Medium would.
async fn look_in(world: &World, user: i64) {
    let chat = private(user);
    for post in world.posts(chat).iter().filter(|post| post.text().contains("Commitment")) {
        if post.button("Ready").is_some() {
            world.tap(post, user, "Ready").await;
        }
    }
    let is_waiting =
        |post: &Post| post.mentions() == [user] && (post.button("🎲").is_some() || !post.screen.moves.is_empty());
    while let Some(board) = world.posts(chat).into_iter().find(is_waiting) {
        let scene = board.scene().unwrap();
        let command = match scene.roll {
            None => "/roll".into(),
            Some(roll) => {
                let choice = computer::choose(scene.position, roll, Level::Medium, Stakes::default(), board.id as u64);
                format!("/move {}", choice.play.steps)
            }
        };
        world.send(world.message(chat, user, &command, Some(&board))).await;
    }
}

/// Each person's moments on this day of theirs, drawn evenly from 08:00 to 23:00.
fn looks(world: &mut World, people: &[Person], day: u32) -> Vec<(Time, i64)> {
    let mut looks = Vec::new();
    for person in people {
        let morning = person.zone.when(Zone::UTC.local(SPRING + day * DAY).date().at(8, 0, 0, 0));
        looks.extend(
            (0..person.looks_a_day).map(|_| (morning + world.random.random_range(0..15 * 60) * MINUTE, person.user)),
        );
    }
    looks
}

async fn tournament(world: &World) -> Tournament {
    let group = world.store().chats().at(GROUP).await.unwrap().unwrap().id;
    Tournament::clone(&world.store().tournaments().latest(group).await.unwrap().unwrap())
}

impl Figures {
    async fn add(&mut self, format: &str, size: usize, seed: u64) {
        let mut world = World::starting(None, seed, SPRING).await;
        let mut people = Vec::new();
        for (user, zone) in (10..).zip(ZONES.iter().cycle().take(size)) {
            world.say(private(user), user, &format!("/timezone {zone}")).await;
            people.push(Person { user, zone: zone.parse().unwrap(), looks_a_day: world.random.random_range(6..=12) });
        }
        start(&world, &format!("{format} week"), &Vec::from_iter(people.iter().map(|person| person.user))).await;
        let mut coming = Vec::new();
        for day in 0..200 {
            coming.extend(looks(&mut world, &people, day));
            coming.sort_unstable();
            for (time, user) in coming.extract_if(.., |(time, _)| *time < SPRING + (day + 1) * DAY).collect::<Vec<_>>()
            {
                world.wait(time.since(world.now())).await;
                look_in(&world, user).await;
            }
            if tournament(&world).await.is_over() {
                break;
            }
        }
        self.count_results(&world, &people).await;
        self.count_messages(&world, &people);
    }

    async fn count_results(&mut self, world: &World, people: &[Person]) {
        let tournament = tournament(world).await;
        assert!(tournament.champion().is_some());
        for pairing in &tournament.competition().unwrap().pairings {
            let session = world.store().sessions().get(pairing.session).await.unwrap().unwrap();
            let Some(Outcome::Won { winner, reason, .. }) = session.as_match().unwrap().game.outcome() else {
                panic!()
            };
            let cause = pairing.verdict().unwrap().cause;
            self.matches += 1;
            self.by_play += usize::from(cause == Cause::Played && reason != Reason::Timeout);
            self.played_out += usize::from(cause == Cause::PlayedOut);
            if reason == Reason::Timeout {
                // They are seeded as they joined.
                let loser = &people[pairing.seeds[!winner]];
                let ended =
                    world.posts(private(loser.user)).into_iter().filter(|post| post.text().contains("out of time"));
                self.out_of_time += 1;
                self.out_of_time_at_night += ended.filter(|post| is_night(loser.zone, post.at)).count();
            }
        }
    }

    fn count_messages(&mut self, world: &World, people: &[Person]) {
        let net = world.net();
        let posted = || net.deliveries.iter().filter(|(_, post)| post.posting.is_some());
        for (time, post) in posted().filter(|(_, post)| post.notified()) {
            let hearers = people.iter().filter(|person| post.chat == GROUP || post.chat == private(person.user));
            self.rings += 1;
            self.rings_at_night += hearers.filter(|person| is_night(person.zone, *time)).count();
        }
        // After the sign-up, and before the champion's.
        let in_group: Vec<Time> = posted().filter(|(_, post)| post.chat == GROUP).map(|&(time, _)| time).collect();
        let (end, news) = in_group[1..].split_last().unwrap();
        let within_a_day = |&first: &Time| news.iter().filter(|&&time| first <= time && time < first + DAY).count();
        self.most_posts_a_day = news.iter().map(within_a_day).fold(self.most_posts_a_day, usize::max);
        self.days.push(end.since(SPRING).as_secs() / DAY.as_secs());
    }

    fn check(&self) {
        println!("{self:?}");
        assert!(self.by_play * 100 >= self.matches * 95 && self.rings > self.matches);
        assert_eq!((self.rings_at_night, self.out_of_time_at_night, self.most_posts_a_day), (0, 0, 1));
    }
}

fn is_night(zone: Zone, time: Time) -> bool {
    !(8..23).contains(&zone.local(time).hour())
}

#[tokio::test]
async fn a_small_slow_league_ends_by_play_and_wakes_no_one() {
    let mut figures = Figures::default();
    figures.add("league", 3, 1).await;
    figures.check();
}

#[tokio::test]
#[ignore = "a benchmark, which takes about ten minutes"]
async fn the_figures_of_slow_tournaments() {
    for (format, size, tournaments) in [("league", 8, 5), ("knockout", 16, 8)] {
        let mut figures = Figures::default();
        for seed in 1..=tournaments {
            figures.add(format, size, seed).await;
        }
        figures.check();
    }
}

#[tokio::test]
async fn a_league_calls_each_player_once_and_whoever_cannot_be_reached_plays_from_the_group() {
    let world = World::starting(None, 1, START + 12 * HOUR).await;
    world.net().barred.insert(private(NOUR), Failure::Shut("never opened".into()));
    start(&world, "league 3 weeks", &FOUR).await;
    let pairings: Vec<Post> =
        world.posts(private(OMAR)).into_iter().filter(|post| post.button("Ready").is_some()).collect();
    assert_eq!((pairings.len(), pairings.iter().filter(|post| post.notified()).count()), (3, 1));
    assert_eq!(world.count(private(OMAR), "What is your time zone?"), 1);
    let table = last(&world, GROUP);
    says(&table, "The league ends by 2027-01-15 12:00 UTC");
    world.tap(&table, NOUR, "Ready for all").await;
    world.wait(DAY + MINUTE).await;
    assert_eq!(world.count(private(OMAR), "⏰"), 1);
    world.tap(&last(&world, private(OMAR)), OMAR, "Ready for all").await;
    says(&world.board(GROUP), "Salt: ");
    says(&world.say(GROUP, ADMIN, "/tournament start").await, "already started");
    says(&world.say(GROUP, ADMIN, "/tournament until 31 January").await, "The league ends by 2027-01-31 23:59 UTC");
    assert_eq!(world.count(private(OMAR), "extended the league"), 1);
}
