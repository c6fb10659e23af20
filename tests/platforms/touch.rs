//! The ways into the touch board, and who may do what there. Playing on it is tested in a browser.

mod clocks;
mod sockets;

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use crate::servers::page::{PUBLIC_URL, Page, first_load, init_data, personal_link, read_link};
use crate::servers::telegram::HANDLE;
use crate::servers::{Bot, Discord, Platform, Setup, Table, Telegram, database, eventually, port};

struct Game {
    setup: Setup,
    bot: Bot,
    address: SocketAddr,
    table: Table,
    /// The personal links of the player who starts and of the other.
    links: [String; 2],
}

impl Game {
    fn begun() -> Game {
        let discord = Discord::start();
        let setup = Setup::new(&[discord]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).with("MAHBOUSA_NUDGE_SECONDS", "2");
        let (mut bot, table) = (setup.start(), Table::begun(discord));
        let mut people = [&table.host, &table.friend];
        people.sort_by_key(|&person| person != table.on_turn(&table.board()));
        let links = people.map(|person| personal_link(&table, person));
        Game { setup, address: bot.address(), bot, table, links }
    }

    fn watch_link(&self) -> String {
        self.table.link("Watch")
    }

    fn answer_to(&self, proof: &Value) -> Value {
        Page::connect(self.address, proof).1
    }
}

fn refused(why: &str) -> Value {
    json!({"type": "refused", "why": why})
}

#[test]
fn a_repeated_or_outdated_step_changes_nothing_and_no_one_plays_out_of_turn() {
    let game = Game::begun();
    let [mut mover, mut other] = game.links.each_ref().map(|link| Page::open(game.address, link));
    assert_eq!(other.ask(other.request("roll", json!([])), "done")["refusal"], "stale");
    mover.ask(mover.choose().unwrap(), "done");
    let (step, same_step_anew) = (mover.choose().unwrap(), mover.request("move", json!([])));
    assert!(mover.ask(step.clone(), "done")["refusal"].is_null());
    let after = mover.key();

    let mut reconnected = Page::open(game.address, &game.links[0]);
    assert!(reconnected.ask(step.clone(), "done")["refusal"].is_null());
    let mut outdated = same_step_anew;
    outdated["steps"] = step["steps"].clone();
    assert_eq!(reconnected.ask(outdated, "done")["refusal"], "stale");
    for steps in
        [json!([[24, 1]]), json!([[25, 20]]), json!([]), json!([[24, 23], [23, 22], [22, 21], [21, 20], [20, 19]])]
    {
        assert_eq!(reconnected.ask(reconnected.request("move", steps), "done")["refusal"], "stale");
    }
    assert_eq!(reconnected.ask(json!({"type": "hint"}), "done")["refusal"], "stale");
    assert_eq!(reconnected.ask(json!({"type": "review", "number": 1}), "done")["refusal"], "stale");
    assert_eq!((reconnected.key(), after["steps"].as_u64()), (after.clone(), Some(1)));
}

#[test]
fn a_player_is_pinged_only_once_the_last_of_their_pages_has_closed() {
    let game = Game::begun();
    let [mut mover, first, mut second] = [0, 1, 1].map(|index| Page::open(game.address, &game.links[index]));
    let pings = || game.table.posts().iter().filter(|post| post.is_board() && post.pinged).count();
    let before = pings();
    while let Some(request) = mover.choose() {
        mover.ask(request, "done");
    }
    drop(first);
    // Past the nudge, which is the last chance for a wrong ping.
    for _ in 0..20 {
        second.ask(json!({"type": "ping"}), "pong");
        std::thread::sleep(Duration::from_millis(200));
    }
    assert_eq!(pings(), before);
    drop(second);
    eventually("a ping", || (pings() == before + 1).then_some(()));
}

#[test]
fn a_link_opens_only_its_owners_games_and_dies_with_time_or_forget() {
    let game = Game::begun();
    let ((id, proof), url) = (read_link(&game.links[0]), game.setup.database_url());
    let elsewhere = Table::begun(game.table.platform);
    let (their_game, their_proof) = read_link(&personal_link(&elsewhere, &elsewhere.host));
    let (mut page, _) = Page::connect(game.address, &proof);
    assert_eq!(page.ask(json!({"type": "open", "game": their_game}), "refused"), refused("game"));
    let resign = json!({"type": "act", "id": "1", "action": "resign", "steps": [], "key": {"game": 1, "turn": 0, "undos": 0, "steps": 0}});
    assert_eq!(page.ask(resign, "done")["refusal"], "stale");
    let listed = page.ask(json!({"type": "list"}), "list");
    assert!(
        matches!(&listed["games"].as_array().unwrap()[..], [only] if only["game"] == id && only["status"] == "yours")
    );

    let secret = proof["link"].as_str().unwrap();
    assert!(
        !database::texts(&url, "SELECT hash FROM links").concat().contains(secret) && !game.bot.log().contains(secret)
    );
    let stored_hash = database::texts(&url, "SELECT hash FROM links").remove(0);
    for wrong in [json!({"link": stored_hash}), json!({"link": ""}), json!({"telegram": "hash=00"})] {
        assert_eq!(game.answer_to(&wrong), refused("proof"));
    }

    let question = elsewhere.ask("/forget", |post| post.button("forget me").is_some());
    let mut open_page = Page::connect(game.address, &their_proof).0;
    elsewhere.tap(&question, &elsewhere.host, question.button("forget me").unwrap());
    eventually("the link to die", || (game.answer_to(&their_proof) == refused("proof")).then_some(()));
    assert_eq!(open_page.ask(json!({"type": "list"}), "refused"), refused("proof"));
    assert_eq!(database::number(&url, "SELECT COUNT(*) FROM links"), 2);

    database::execute(&url, "UPDATE links SET expires = expires - 7 * 86400000");
    assert_eq!(game.answer_to(&proof), refused("proof"));
}

#[test]
fn a_spectator_sees_one_game_live_without_its_secret_and_can_do_nothing() {
    let game = Game::begun();
    let (id, proof) = read_link(&game.watch_link());
    let (other_id, _) = read_link(&Table::begun(game.table.platform).link("Watch"));
    let key = proof["watch"].as_str().unwrap();
    for wrong in [key.replace(&id, &other_id), key[..key.len() - 1].into(), format!("{id}."), id.clone()] {
        assert_eq!(game.answer_to(&json!({"watch": wrong})), refused("proof"));
    }
    let (mut spectator, mut mover) =
        (Page::open(game.address, &game.watch_link()), Page::open(game.address, &game.links[0]));
    mover.ask(mover.choose().unwrap(), "done");
    while spectator.state["match"]["inHand"].is_null() {
        spectator.expect("state");
    }
    let seen = &spectator.state["match"];
    assert_eq!([&seen["secret"], &seen["moves"], &seen["allowed"]], [&Value::Null, &Value::Null, &json!([])]);
    assert!(mover.state["match"]["secret"].is_null());
    assert_eq!(spectator.ask(json!({"type": "open", "game": other_id}), "refused"), refused("game"));
    for request in [mover.choose().unwrap(), json!({"type": "list"}), json!({"type": "solo"})] {
        assert_eq!(Page::open(game.address, &game.watch_link()).ask(request, "refused"), refused("proof"));
    }
    let public = game.table.posts().into_iter().filter(|post| !post.ephemeral).flat_map(|post| post.buttons);
    assert!(public.into_iter().all(|button| !button.data.contains("key=")));
}

/// Cancels the game that the page shows, and offers a rematch. Returns the refusal.
fn rematch(page: &mut Page) -> Value {
    page.ask(page.request("cancel", json!([])), "done");
    page.ask(json!({"type": "rematch"}), "done")["refusal"].clone()
}

#[test]
fn on_discord_a_banned_members_page_offers_no_rematch_in_the_channel() {
    let game = Game::begun();
    game.table.platform.ban_unreported(game.table.on_turn(&game.table.board()));
    let refusals = game.links.each_ref().map(|link| rematch(&mut Page::open(game.address, link)));
    assert_eq!(refusals, [json!("closed"), Value::Null]);
}

#[test]
fn on_discord_a_page_offers_a_rematch_only_in_the_chosen_channel_and_its_threads() {
    let discord = Discord::start();
    let mut bot = Setup::new(&[discord]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let chosen = Table::new(discord);
    let tables = [false, true].map(|is_thread| Table::in_chat(discord, discord.new_channel(chosen.chat, is_thread)));
    tables.iter().for_each(Table::begin);
    let mut pages = tables.each_ref().map(|table| Page::open(bot.address(), &personal_link(table, &table.host)));
    discord.make_admin(&chosen.host);
    chosen.ask("/here", |post| post.text.contains("only in"));
    assert_eq!(pages.each_mut().map(rematch), [json!("closed"), Value::Null]);
}

#[test]
fn on_telegram_a_banned_members_page_offers_no_rematch_in_the_group() {
    let telegram = Telegram::start();
    let mut bot = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let table = Table::begun(telegram);
    let (game, _) = read_link(&table.link("Watch"));
    telegram.ban_unreported(&table.friend);
    let refusals = [&table.friend, &table.host].map(|person| {
        let (mut page, _) = Page::connect(bot.address(), &init_data(telegram, person.id));
        page.ask(json!({"type": "open", "game": game}), "state");
        rematch(&mut page)
    });
    assert_eq!(refusals, [json!("closed"), Value::Null]);
}

#[test]
fn on_telegram_a_group_leads_to_the_private_chat_and_that_to_the_mini_app() {
    let telegram = Telegram::start();
    let _bot = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", "https://bot.test/games").start();
    let table = Table::begun(telegram);
    let link = table.link("Open board");
    let game = link.strip_prefix(&format!("https://t.me/{HANDLE}?start=open_")).unwrap();
    assert_eq!(table.ask("/open", |post| !post.is_board()).button("Open board").unwrap().data, link);
    for (person, command) in [(&table.host, format!("/start open_{game}")), (&table.friend, "/open".into())] {
        let chat = telegram.private_chat(person);
        telegram.say(chat, person, &command, None);
        let button = telegram
            .stage()
            .wait(chat, "a button", |chats| chats.newest(chat, |_| true)?.button("Open board").cloned());
        assert_eq!(button.data, format!("https://bot.test/games/play/?game={game}"));
    }
}

#[test]
fn without_a_public_address_there_is_no_page_and_no_button() {
    let discord = Discord::start();
    let mut bot = Setup::new(&[discord]).start();
    let table = Table::begun(discord);
    assert!(table.more(&table.host).button("Open board").is_none());
    table.ask("/open", |post| post.text.contains("no touch board"));
    assert_eq!(bot.get("/play/").0, 404);
    let (status, output) = Setup::new(&[discord]).with("MAHBOUSA_PUBLIC_URL", "http://bot.test").run(&["serve"]);
    assert!(status == Some(1) && output.contains("MAHBOUSA_PUBLIC_URL must be an https://"), "{output}");
}

fn files_under(folder: &Path, prefix: &str) -> Vec<String> {
    let paths = |entry: std::fs::DirEntry| {
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() { files_under(&entry.path(), &format!("{path}/")) } else { vec![path] }
    };
    std::fs::read_dir(folder).unwrap().flatten().flat_map(paths).collect()
}

#[test]
fn only_the_pages_files_are_under_play_and_they_are_light() {
    let mut bot = Setup::new(&[Discord::start()]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    for file in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/adapters/web/page"), "") {
        let expected = if file.ends_with(".d.ts") { 404 } else { 200 };
        assert_eq!(bot.get(&format!("/play/{}", file.replace("index.html", ""))).0, expected, "{file}");
    }
    for path in ["/play?game=1", "/games/play", "/games/play/main.js"] {
        assert_eq!(bot.get(path).0, 200, "{path}");
    }
    for path in ["/play/metrics", "/play/..%2fmetrics", "/play//metrics", "/games/metrics"] {
        assert_eq!(bot.get(path).0, 404, "{path}");
    }
    assert!(first_load(bot.address()) < 150_000);
}

#[test]
fn doctor_visits_the_address_and_says_what_to_tell_botfather() {
    let free = port::reserve();
    let setup = Setup::new(&[Telegram::start()]).with("MAHBOUSA_LISTEN", &free.to_string());
    let says = |address: &str, words: &str| {
        let (_, output) = setup.with("MAHBOUSA_PUBLIC_URL", address).run(&["doctor"]);
        assert!(output.lines().any(|line| line.contains(words)), "{output}");
    };
    // With no bot running there is nothing to visit, so this name is never looked up.
    says("https://bot.test", "Configure Mini App, and give it https://bot.test/play/");
    let _bot = setup.with("MAHBOUSA_PUBLIC_URL", &format!("http://{free}")).start();
    says(&format!("http://{free}"), "ok       The touch board answers");
    says(&format!("http://{free}/elsewhere"), "gives 404 Not Found and not the touch board");
}
