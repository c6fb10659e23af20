//! A match that is still running when its time is up.

use super::*;

/// Omar and Nour each take this long over a turn, until the round is over.
async fn outlast(world: &mut World, minutes: [u32; 2]) {
    while world.count(GROUP, "Final") == 0 {
        let is_on_turn = |user| world.board(private(user)).mentions() == [user];
        let (user, minutes) = if is_on_turn(OMAR) { (OMAR, minutes[0]) } else { (NOUR, minutes[1]) };
        world.wait(minutes * MINUTE).await;
        while world.board(private(user)).mentions() == [user] && world.step(private(user)).await {}
    }
}

#[tokio::test]
async fn the_rest_is_played_out_on_the_committed_dice_and_the_result_says_so() {
    let mut world = World::new().await;
    start(&world, "knockout 3 round 45m", &THREE).await;
    beat(&world, NOUR, OMAR).await;
    outlast(&mut world, [2, 4]).await;
    assert_eq!(world.count(private(OMAR), "must end by 00:45 UTC"), 1);
    let record = world.record(private(OMAR), OMAR).await;
    assert!(record.games[1].played_out > Some(10) && record.games[2..].iter().all(|game| game.played_out == Some(1)));
    let winner = &record.games[0].names[record.games.last().unwrap().outcome.unwrap().winner().unwrap()];
    assert_eq!(world.count(GROUP, &format!("⏩ {winner} beats")), 1);
    assert_eq!(world.count(private(OMAR), "played out by the computer when time was up"), 2);
    says(&world.board(private(OMAR)), "time for this match was up");
    assert_eq!(
        world.number("SELECT COUNT(*) FROM results WHERE unrated IS NULL").await,
        2,
        "only the game that they played"
    );
}

#[tokio::test]
async fn a_leader_who_stalls_loses() {
    let mut world = World::new().await;
    start(&world, "knockout 3 round 45m", &THREE).await;
    beat(&world, NOUR, OMAR).await;
    outlast(&mut world, [1, 4]).await;
    assert_eq!(world.count(GROUP, "Omar wins: time was up, and Nour had used far more of it"), 1);
    says(&pairing(&world, SALMA), "Omar");
    assert!(world.record(private(OMAR), OMAR).await.games.iter().all(|game| game.played_out.is_none()));
}
