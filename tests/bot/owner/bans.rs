use super::*;
use crate::chat::Address;
use crate::session::DAY;

const BAN_OMAR: (&str, &[&str]) = ("/status telegram:2", &["1", "Ban"]);

#[tokio::test]
async fn a_ban_gives_opponents_their_matches_and_cancels_what_had_hardly_begun() {
    let (mut world, [fresh, offered]) = (owned().await, [1, 2].map(|number| Address { id: -number, ..GROUP }));
    world.begin(GROUP, "5").await;
    world.both_move(GROUP).await;
    world.begin(fresh, "").await;
    let challenge = world.say(offered, OMAR, "/newgame").await;
    let inline = world.put(Address::inline(GROUP.platform, "friends"), world.draft(OMAR, "").await.unwrap());

    let question = choose(&world, BAN_OMAR.0, &["1"]).await;
    for _twice in 0..2 {
        says(&world.tap(&question, NOUR, "Ban").await, "Banned: Omar");
    }
    assert_eq!(world.count(GROUP, "Salma wins"), 1);
    says(&world.say(GROUP, SALMA, "/top").await, "Salma: 1662?");
    says(&world.board(fresh), "not scored");
    says(&world.tap(&challenge, SALMA, "Accept").await, "no longer open");
    says(&world.tap(&inline, SALMA, "Accept").await, "can no longer use");
    says(&world.tap(&world.board(GROUP), SALMA, "Rematch").await, "can no longer use");
    assert!(world.say(private(SALMA), SALMA, "/start").await.button("Omar").is_none());
}

#[tokio::test]
async fn a_ban_takes_its_player_out_of_a_tournament() {
    let world = owned().await;
    let sign_up = world.say(GROUP, ADMIN, "/tournament league week").await;
    for user in [SALMA, OMAR, ADMIN] {
        world.tap(&sign_up, user, "Join").await;
    }
    world.tap(&sign_up, ADMIN, "Start").await;
    choose(&world, BAN_OMAR.0, BAN_OMAR.1).await;
    choose(&world, "/status telegram:4", BAN_OMAR.1).await;
    world.wait(DAY).await;
    assert_eq!(world.number("SELECT COUNT(*) FROM tournaments WHERE deadline IS NOT NULL").await, 0);
}

#[tokio::test]
async fn someone_banned_can_only_be_forgotten_which_does_not_lift_the_ban() {
    let mut world = owned().await;
    world.begin(GROUP, "").await;
    choose(&world, BAN_OMAR.0, BAN_OMAR.1).await;
    let challenge = world.say(GROUP, SALMA, "/newgame").await;
    for _before_and_after in 0..2 {
        says(&world.tap(&challenge, OMAR, "Accept").await, "banned you");
        says(&world.say(private(OMAR), OMAR, "/solo").await, "banned you");
        assert!(world.say(GROUP, OMAR, "/forget").await.text().is_empty() && world.draft(OMAR, "").await.is_err());
        world.tap(&world.say(private(OMAR), OMAR, "/forget").await, OMAR, "Yes").await;
        world.restart(Duration::ZERO).await;
    }
    world.say(private(OMAR), OMAR, "/help").await;
    says(&choose(&world, "/status", &["Barred"]).await, "1. ⛔ telegram:2\n");
    choose(&world, "/status", &["Barred", "1", "Lift"]).await;
    assert!(world.tap(&challenge, OMAR, "Accept").await.scene().is_some());
    says(&choose(&world, "/status 3", &["1", "Ban"]).await, "owner cannot be banned");
}
