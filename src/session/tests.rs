use std::time::Duration;

use super::*;
use crate::record::dice::Dice;
use crate::rules::{Color, Position, RuleSet, Turn};

#[test]
fn the_sample_records_first_dice() {
    let secret = hex::FromHex::from_hex("af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf").unwrap();
    let dice = Dice { secrets: &Secret::from_bytes(secret).into(), salt: "4815162342", game: 1 };
    assert_eq!(dice.start(None), (Color::White, vec![[4, 3]]));
    assert_eq!([0, 1, 2].map(|turn| dice.roll(1, turn).to_string()), ["6-2", "2-1", "5-1"]);
    assert_eq!(dice.start(Some(Color::Black)), (Color::Black, vec![]));
}

#[test]
fn a_salt_keeps_32_letters_and_digits_of_its_word() {
    assert_eq!(salt("7", "?! "), "7");
    assert_eq!(salt("7", &"a\"ب ".repeat(20)), format!("7:{}", "aب".repeat(16)));
}

#[test]
fn a_step_that_pins_the_mother_is_finished_so_as_to_win() {
    for (position, rules, finished) in [
        ("24:1 7:1 6:13 / 24:1 10:14", RuleSet::Mahbousa, Some("7/1 24/23")),
        // Under the Greek rule the other step must also clear the start point.
        ("24:1 7:1 6:13 / 24:1 10:14", RuleSet::Plakoto, Some("7/1 24/23")),
        ("24:2 7:1 6:12 / 24:1 10:14", RuleSet::Plakoto, None),
    ] {
        let mut turn = Turn::new(position.parse::<Position>().unwrap(), "6-1".parse().unwrap());
        assert_eq!(turn.winning_finish(rules), None);
        turn.play("7/1".parse().unwrap()).unwrap();
        assert_eq!(turn.winning_finish(rules).map(|turn| turn.steps().to_string()).as_deref(), finished);
    }
}

/// Whole matches on many secrets, each player taking the first step on offer.
#[test]
fn every_state_of_a_match_is_stored_whole_and_its_record_verifies() {
    let (mut reasons, mut passes) = (std::collections::BTreeSet::new(), 0);
    for seed in 0..12 {
        let (now, downtime) = (Time(0), [Duration::ZERO; 2]);
        let mut cx = Context {
            now,
            downtime,
            downtime_at_most: downtime,
            preferences: Default::default(),
            nights: [None; 2],
            clock_nights: [None; 2],
            nudge_after: MINUTE,
            events: Vec::new(),
        };
        let place = Place::new(ChatId(1), None, Lang::Ar);
        let terms = Terms {
            points: 3,
            rules: [RuleSet::Mahbousa, RuleSet::Plakoto][usize::from(seed % 2)],
            ..Terms::default()
        };
        let offer = Offer::new(PlayerId(1), Invitee::Anyone, place, now);
        let mut session = Session::new(SessionId(1), terms, Secret::from_bytes([seed; 32]), offer, now);
        session.accept(Who::Player(PlayerId(2)), place, "salt".into(), &mut cx).unwrap();
        for count in 0.. {
            let game = &session.as_match().unwrap().game;
            if session.status() == Status::Over {
                break;
            }
            assert!(session.revealed_secret().is_none() && (game.turn().is_some() || game.position().can_move()));
            let steps = game.turn().map(|turn| turn.next_steps());
            let step = steps.map(|steps| steps[(count * usize::from(seed)) % steps.len()].to_string().parse().unwrap());
            session.act(game.mover(), step.map_or(Action::Roll, Action::Move), Some(game.key()), &mut cx).unwrap();
            if count % 16 == 0 {
                let mut read: Session = through_json(&session);
                read.stage.as_match_mut().unwrap().earlier = through_json(&session.earlier_games().to_vec());
                assert_eq!(read, session);
            }
        }
        let (names, secret) = (["\"a\\\u{7}".into(), "ب".into()], session.revealed_secret());
        let record = session.as_match().unwrap().record(&session.terms, &names, session.commitment(), secret);
        let read: crate::record::Record = record.to_string().parse().unwrap();
        assert!(read.verify().unwrap().dice && read.games[0].names == ["\"a\\", "ب"]);
        assert_eq!(cx.events.iter().filter(|event| matches!(event, Event::GameEnded(_))).count(), read.games.len());
        reasons.extend(
            read.games.iter().filter_map(|game| game.outcome.unwrap().to_string().split(' ').nth(2).map(String::from)),
        );
        passes += read.games.iter().flat_map(|game| &game.turns).filter(|turn| turn.steps.is_empty()).count();
    }
    assert!(reasons.len() == 3 && passes > 0, "{reasons:?} {passes}");
}

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}
