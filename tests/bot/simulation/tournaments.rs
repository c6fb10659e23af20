//! The same faults and the same promise, for people who play tournaments. On top of it, each verdict must be what
//! happened on the board, no match may outlive its pairing, and every tournament must end in time, its champion shown.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::super::net::Post;
use super::super::world::*;
use super::{Plant, Simulation, Verdict};
use crate::chat::{Address, ButtonData, Input, Menu, Target, TournamentButton};
use crate::session::{DAY, Status, TournamentId};
use crate::tournament::{Action, Cause, Pairing, Stopped, Tournament};

const COMMANDS: [&str; 5] = [
    "/tournament knockout",
    "/tournament league 3",
    "/tournament knockout plakoto",
    "/tournament league 2h 8d",
    "/tournament",
];

/// How readily a button is tapped, so that most tournaments get to their end.
fn weight(data: ButtonData) -> u32 {
    match data {
        ButtonData::Tournament(TournamentButton::Act(_, action)) => match action {
            Action::Join | Action::Ready { .. } | Action::ReadyForAll => 60,
            Action::Start | Action::Award { .. } | Action::Extend { .. } => 15,
            Action::Leave | Action::CallOff => 2,
            Action::Set(_) | Action::AddComputer => 0,
        },
        ButtonData::Tournament(TournamentButton::Menu(_, Menu::CallOff)) => 1,
        ButtonData::Tournament(_) => 10,
        ButtonData::Play { .. } => 20,
        _ => 0,
    }
}

fn invent(simulation: &mut Simulation) -> Input {
    let world = &mut simulation.world;
    let (group, user) = (*[GROUP, CHANNEL].choose(&mut world.random).unwrap(), world.random.random_range(1..=ADMIN));
    let chat = if world.random.random_bool(0.3) { group } else { Address { id: user, ..group } };
    let recent: Vec<Post> = world.posts(chat).into_iter().rev().take(4).collect();
    let mut buttons = Vec::new();
    for (post, button) in recent.iter().flat_map(|post| post.buttons().map(move |button| (post, button))) {
        let Target::Data(data) = &button.target else { continue };
        buttons.push((post, button, ButtonData::decode(data).map_or(0, weight)));
    }
    let chosen = buttons.choose_weighted(&mut world.random, |(.., weight)| *weight);
    match chosen.ok().filter(|_| world.random.random_bool(0.9)) {
        Some((post, button, _)) => world.tapping(post, user, button),
        None if chat == group => {
            let command = COMMANDS.choose(&mut world.random).unwrap();
            world.message(chat, ADMIN, command, None)
        }
        None => {
            let command = ["/resign", "/resign", "/cancel"].choose(&mut world.random).unwrap();
            world.message(chat, user, command, None)
        }
    }
}

async fn tournaments(world: &World) -> Vec<Tournament> {
    let ids: Vec<(i64,)> = world.store().database.rows(sqlx::query("SELECT id FROM tournaments")).await.unwrap();
    let mut all = Vec::new();
    for (id,) in ids {
        all.push(Tournament::clone(
            &world.store().tournaments().get(TournamentId(id)).await.unwrap().unwrap().tournament,
        ));
    }
    all
}

async fn review_pairing(world: &World, tournament: &Tournament, pairing: &Pairing) -> Verdict {
    let session = world.store().sessions().get(pairing.session).await.unwrap();
    let Some(session) = session else {
        return if pairing.salt.is_none() { Ok(()) } else { Err("a match was never started".into()) };
    };
    let the_match = session.as_match().unwrap();
    let winner = the_match.game.outcome().and_then(|outcome| outcome.winner()).map(|color| pairing.seeds[color]);
    let agrees = match pairing.verdict() {
        None => session.status() != Status::Over || matches!(tournament.stopped, Some(Stopped::CalledOff(_))),
        Some(verdict) => {
            session.status() == Status::Over && (verdict.cause != Cause::Played || verdict.winner == winner)
        }
    };
    let has_its_dice =
        session.commitment() == pairing.secret.commitment() && Some(&the_match.salt) == pairing.salt.as_ref();
    if agrees && has_its_dice { Ok(()) } else { Err(format!("a pairing and its match disagree: {pairing:?}")) }
}

async fn review(world: &World) -> Verdict {
    for tournament in tournaments(world).await {
        for pairing in tournament.competition().into_iter().flat_map(|competition| &competition.pairings) {
            review_pairing(world, &tournament, pairing).await?;
        }
    }
    Ok(())
}

#[tokio::test]
async fn tournaments_end_fairly_through_every_fault() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let mut simulation = Simulation::new(setting("SIMULATION_SEED", 1), Plant::Nothing, invent).await;
    for number in 1..=setting("SIMULATION_INPUTS", 750) {
        simulation.turn(number.is_multiple_of(500)).await.unwrap();
        if number.is_multiple_of(100) {
            review(&simulation.world).await.unwrap();
        }
    }
    simulation.world.skip_to(simulation.world.now() + 15 * DAY).await;
    for _ in 0..12 {
        simulation.checkpoint().await.unwrap();
    }
    let (world, all) = (&simulation.world, tournaments(&simulation.world).await);
    review(world).await.unwrap();
    assert!(all.iter().all(Tournament::is_over), "a tournament has stalled");
    let champions = all.iter().filter(|tournament| tournament.champion().is_some()).count();
    let played = all.iter().filter_map(Tournament::competition).flat_map(|competition| &competition.pairings);
    let played =
        played.filter(|pairing| pairing.verdict().is_some_and(|verdict| verdict.cause == Cause::Played)).count();
    println!("{champions} champions in {} tournaments, {played} matches played, {:?}", all.len(), simulation.tally);
    assert!(champions >= 1 && played >= 4);
    assert!(world.count(GROUP, "🏆 The champion") + world.count(CHANNEL, "🏆 The champion") >= champions);
}
