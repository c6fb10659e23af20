//! What a socket may cost, and how long its proof lets it stay.

use std::time::{Duration, Instant};

use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use super::{Game, refused};
use crate::servers::page::{PUBLIC_URL, Page, init_data, read_link};
use crate::servers::{Platform, Setup, Table, Telegram, database};

#[test]
fn a_socket_that_says_nonsense_or_too_much_is_closed() {
    let game = Game::begun();
    for request in [json!({"type": "dance"}), json!({"type": "open", "game": "9".repeat(9_000)})] {
        let mut page = Page::connect(game.address, &read_link(&game.links[0]).1).0;
        page.send(request);
        assert_eq!(page.receive(), None);
    }
    let (_, proof) = read_link(&game.links[1]);
    let pages: Vec<_> = (0..17).map(|_| Page::connect(game.address, &proof)).collect();
    assert_eq!((&pages[15].1["type"], &pages[16].1), (&json!("welcome"), &refused("full")));
}

#[test]
fn a_few_pings_or_empty_fragments_are_borne_and_a_flood_is_not_with_a_proof_or_without() {
    let telegram = Telegram::start();
    let mut bot = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let (address, proof) = (bot.address(), init_data(telegram, 1));
    let part = |text: String, kind, is_last| Message::Frame(Frame::message(text, OpCode::Data(kind), is_last));
    let fillers = [(Message::Ping(vec![0; 125].into()), 8_000), (part(String::new(), Data::Continue, false), 100_000)];
    for (filler, flood) in fillers {
        for count in [3, flood] {
            let (unproved, proved) = (Page::silent(address), Page::connect(address, &proof).0);
            let hello = json!({"type": "hello", "proof": proof});
            for (mut page, request) in [(unproved, hello), (proved, json!({"type": "ping"}))] {
                let [first, last] =
                    [part(request.to_string(), Data::Text, false), part(String::new(), Data::Continue, true)];
                page.send_frames([first].into_iter().chain(std::iter::repeat_n(filler.clone(), count)).chain([last]));
                assert_eq!(page.receive().is_some(), count == 3, "{count} of {filler:?}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn silent_sockets_give_way_to_players_and_take_no_page_its_place() {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL);
    let mut bot = setup.with_open_files(128).start();
    bot.wait_for_log("allows only 64 connections");
    let (address, proof) = (bot.address(), init_data(telegram, 1));
    let mut earlier = Page::connect(address, &proof).0;
    let mut silent: Vec<_> = (0..80).map(|_| Page::silent(address)).collect();
    assert_eq!(Page::connect(address, &proof).1["type"], "welcome");
    earlier.ask(json!({"type": "ping"}), "pong");
    assert!(silent.iter_mut().all(|socket| socket.receive().is_none()));
}

#[test]
fn a_player_gains_no_requests_by_opening_a_page_again() {
    let telegram = Telegram::start();
    let setup = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL);
    let mut bot = setup.with("MAHBOUSA_PACING", "on").start();
    let (address, began) = (bot.address(), Instant::now());
    for _ in 0..10 {
        let mut page = Page::connect(address, &init_data(telegram, 1)).0;
        for _ in 0..3 {
            page.ask(json!({"type": "list"}), "list");
            page.ask(json!({"type": "ping"}), "pong");
        }
    }
    // Seventy with the proofs, of which forty are the burst.
    assert!(began.elapsed() >= Duration::from_millis(29 * 50));
}

#[test]
fn once_a_link_is_gone_its_pages_are_not_obeyed_nor_told_anything_nor_left_waiting() {
    let game = Game::begun();
    let url = game.setup.database_url();
    let [mut acting, mut listening] = [0, 1].map(|index| Page::open(game.address, &game.links[index]));
    let mut pinging = Page::connect(game.address, &read_link(&game.links[0]).1).0;
    let mut spectator = Page::open(game.address, &game.watch_link());
    database::execute(&url, "UPDATE links SET expires = 1");

    assert_eq!(acting.ask(acting.choose().unwrap(), "refused"), refused("proof"));
    let shown = spectator.key();
    spectator.send(json!({"type": "open", "game": read_link(&game.links[0]).0}));
    spectator.send(json!({"type": "hint"}));
    spectator.expect("done");
    assert!(spectator.key() == shown && spectator.state["match"]["inHand"].is_null());

    let board = game.table.board();
    game.table.tap(&board, game.table.on_turn(&board), Table::choose(&board).unwrap());
    listening.expect("refused");
    assert!(listening.state["match"]["inHand"].is_null() && listening.receive().is_none());
    pinging.send(json!({"type": "ping"}));
    assert_eq!(pinging.expect("refused"), refused("proof"));
}

#[test]
fn forget_closes_a_mini_app_also_one_that_was_opened_by_a_newcomer() {
    let telegram = Telegram::start();
    let mut bot = Setup::new(&[telegram]).with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL).start();
    let (mut table, list) = (Table::new(telegram), json!({"type": "list"}));
    let proof = init_data(telegram, table.host.id);
    let mut newcomer = Page::connect(bot.address(), &proof).0;
    newcomer.ask(json!({"type": "solo"}), "done");
    newcomer.ask(list.clone(), "list");
    let known = Page::connect(bot.address(), &proof).0;

    table.chat = telegram.private_chat(&table.host);
    let question = table.ask("/forget", |post| post.button("forget me").is_some());
    table.tap(&question, &table.host, question.button("forget me").unwrap());
    for mut page in [newcomer, known] {
        page.send(list.clone());
        assert_eq!(page.receive(), Some(refused("proof")));
    }
}
