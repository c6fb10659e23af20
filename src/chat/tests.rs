use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::words::topics;
use super::*;
use crate::bot::{Command, menu};
use crate::fuzz;
use crate::record::Record;
use crate::rules::{Color, Situation, Step, Steps, Turn};
use crate::session::{Action, SessionId, Terms, TurnKey};

pub(super) fn group(lang: Lang) -> screens::ChatContext {
    let (words, (theme, bots, public_url)) = (Words::new(lang), Default::default());
    screens::ChatContext {
        words,
        theme,
        pictures: true,
        private: false,
        inline: false,
        platform: Platform::Demo,
        bots,
        public_url,
    }
}

fn read(typed: &str) -> Result<TypedMove, Unreadable> {
    let (command, words) = Command::parse(typed).unwrap();
    assert_eq!(command.name, "move");
    TypedMove::parse(&words)
}

#[test]
fn a_move_is_read_however_it_is_plainly_written() {
    let forms: [(&str, &[&str]); 9] = [
        (
            "13/8",
            &[
                "13 8",
                "13/8",
                "13-8",
                "13>8",
                "13→8",
                "13 -> 8",
                "13 to 8",
                "13 إلى 8",
                "13 الى 8",
                "13الى8",
                "من 13 إلى 8",
            ],
        ),
        (
            "13/8",
            &[
                "13/8*",
                "١٣ ٨",
                "۱۳ ۸",
                "13\u{a0}\u{a0}8",
                "\u{200f}13 \u{2066}8\u{2069}",
                "13, 8",
                "from 13 to 8.",
                "13/8 🔒",
            ],
        ),
        (
            "13/8 13/10",
            &["13 8 13 10", "13/8, 13/10", "13/8، 13/10", "13-8-13-10", "13/8 and 13/10", "13 8 و13 10", "13/8\n13/10"],
        ),
        ("13/8 8/5", &["13/8/5", "13 8 5", "13>8>5", "(13/8) (8/5)"]),
        ("13/8 13/8", &["13/8(2)", "13/8 (2)", "13/8x2", "13 8 ×2", "13/8 twice", "13/8*(2)", "13 8 مرتين"]),
        (
            "6/off",
            &[
                "6 off",
                "6/off",
                "6/0",
                "6 OFF",
                "6 خارج",
                "6 0",
                "إخراج من 6",
                "إخراج 6",
                "اخراج 6",
                "bear off 6",
                "6 إلى الخارج",
            ],
        ),
        ("6/off 5/off", &["6 off 5 off", "اخراج 6 واخراج 5", "اخراج 6 5"]),
        ("6/off 6/off", &["6/off(2)", "إخراج 6(2)", "إخراج حجرين من 6"]),
        ("6/off 6/off 6/off 6/off", &["إخراج 4 أحجار من 6"]),
    ];
    for (steps, texts) in forms {
        for text in texts {
            assert_eq!(
                read(&format!("/move {text}")).map(|typed| typed.likeliest().to_string()),
                Ok(steps.into()),
                "{text}"
            );
        }
    }
    for text in ["/Move 13 8", "/move@OurBot 13 8", "\u{200f}/move  13  8 ", "/move13 8"] {
        assert_eq!(read(text).unwrap().likeliest().to_string(), "13/8", "{text}");
    }
}

#[test]
fn a_move_is_read_in_a_sentence() {
    for (text, steps) in [
        ("من الخانة 24 إلى الخانة 23", "24/23"),
        ("انقل الحجر من خانة ٢٤ للخانة ٢٣", "24/23"),
        ("إلى الخانة 23 من الخانة 24", "24/23"),
        ("move a checker from point 24 to point 23", "24/23"),
        ("أخرج حجرًا من الخانة 6", "6/off"),
        ("حجرين من 24 إلى 20 وحجر من 13 إلى 9", "24/20 24/20 13/9"),
        ("3 checkers from 24 to 20", "24/20 24/20 24/20"),
        ("2x 24/20", "24/20 24/20"),
        ("twice 24/20", "24/20 24/20"),
        ("24/20 both", "24/20 24/20"),
    ] {
        assert_eq!(
            read(&format!("/move {text}")).map(|typed| typed.likeliest().to_string()),
            Ok(steps.into()),
            "{text}"
        );
    }
}

fn turn(situation: &str) -> Turn {
    let Situation { position, roll } = situation.parse().unwrap();
    Turn::new(position, roll.unwrap())
}

fn played(situation: &str, text: &str) -> Result<String, Unreadable> {
    Ok(read(&format!("/move {text}"))?.reading_for(Some(turn(situation)))?.to_string())
}

#[test]
fn a_move_may_follow_its_roll_but_no_other() {
    let wrong = Unreadable::WrongRoll { stated: "6-2".parse().unwrap(), real: "5-3".parse().unwrap() };
    for roll in ["6-2:", "62:", "2-6 :", "6 2:", "٦–٢:", "12. W 6-2:", "3) 62:", "🎲 6-2", "6-2", "(6-2)", "62", "6 2"]
    {
        let text = format!("{roll} 24/16");
        assert_eq!(played("24:15 / 24:15 ; 6-2", &text).as_deref(), Ok("24/16"), "{text}");
        assert_eq!(played("24:15 / 24:15 ; 5-3", &text), Err(wrong.clone()), "{text}");
    }
    assert_eq!(played("24:15 / 24:15 ; 2-1", "21: 24/22").as_deref(), Ok("24/22"));
    assert_eq!(played("24:15 / 24:15 ; 6-3", "6 3 24 18 24 21").as_deref(), Ok("24/18 24/21"));
}

#[test]
fn a_move_that_looks_like_a_roll_is_still_a_move() {
    for (situation, text, steps) in [
        ("24:14 6:1 / 24:15 ; 6-3", "6 3 24 18", "6/3 24/18"),
        ("24:14 6:1 / 24:15 ; 4-1", "6-2 24/23", "6/2 24/23"),
        // These cannot be played, and must be refused whole.
        ("24:15 / 24:15 ; 6-3", "6 3 24 18", "6/3 24/18"),
        ("24:15 / 24:15 ; 4-1", "6 2 24 23", "6/2 24/23"),
        ("24:14 8:1 / 24:15 ; 3-1", "13 8 5", "13/8 8/5"),
    ] {
        assert_eq!(played(situation, text).as_deref(), Ok(steps), "{text}");
    }
}

#[test]
fn a_suggested_correction_can_be_played() {
    let suggested = |hops: &str| correction(hops.parse().unwrap(), turn("24:15 / 24:15 ; 2-1"));
    assert_eq!(suggested("1/2 1/3"), Some(Correction::OtherEnd("24/23 24/22".parse().unwrap())));
    assert_eq!(suggested("23/24"), Some(Correction::Reversed("24/23".parse().unwrap())));
    assert_eq!([suggested("12/13"), suggested("1/7"), suggested("1/off")], [None; 3]);
}

#[test]
fn of_two_readings_the_legal_one_is_taken() {
    for (situation, text, steps) in [
        ("24:15 / 24:15 ; 3-3", "24 21 18 15", "24/21 21/18 18/15"),
        ("24:2 18:1 / 24:15 ; 3-3", "24 21 18 15", "24/21 18/15"),
        ("6:1 5:2 / 6:15 ; 6-5", "6 5 off", "6/off 5/off"),
    ] {
        assert_eq!(played(situation, text).as_deref(), Ok(steps));
    }
}

#[test]
fn what_is_no_move_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", Unreadable::Empty),
        ("13", Unreadable::Unpaired),
        ("0 6 0 0", Unreadable::Unpaired),
        ("13/8(0)", Unreadable::Unpaired),
        ("25 20", Unreadable::NoSuchPoint("25".into())),
        ("99999999999999999999 1", Unreadable::NoSuchPoint("99999999".into())),
        ("13 8?", Unreadable::Word("?".into())),
        ("24/23x5", Unreadable::TooLong),
        (&"1 ".repeat(200), Unreadable::TooLong),
    ] {
        assert_eq!(TypedMove::parse(text), Err(cause), "{text}");
    }
}

#[test]
fn a_text_only_repeats_the_roll_if_it_is_neither_written_as_a_move_nor_a_legal_one() {
    let repeats = |situation: &str, text: &str| {
        let turn = turn(situation);
        TypedMove::parse(&tidy(text)).unwrap().only_repeats(turn.roll(), Some(turn))
    };
    let (without, with) = ("24:15 / 24:15 ; 6-3", "24:14 6:1 / 24:15 ; 6-3");
    for text in ["6 3", "6-3", "٦ ٣", "6, 3!"] {
        assert_eq!([repeats(without, text), repeats(with, text)], [true, false], "{text}");
    }
    for text in ["6/3", "من 6 إلى 3", "من 6 3", "6 to 3", "6>3", "6->3", "6→3", "6 4"] {
        assert_eq!([repeats(without, text), repeats(with, text)], [false, false], "{text}");
    }
    assert!(repeats(with, "3-6"));
}

/// What `/move HOPS` is told, or `None` if it is played.
fn refusal_of(mut turn: Turn, hops: Steps) -> Option<String> {
    let illegal = turn.play_hops(&hops).err()?;
    Some(screens::refusal(Words::new(Lang::En), &crate::games::Refused::Move(illegal, Box::new(turn), hops)).plain())
}

#[test]
fn a_move_that_fails_halfway_is_refused_for_what_holds_then() {
    let refused = |situation, hops: &str| refusal_of(turn(situation), hops.parse().unwrap()).unwrap();
    assert_eq!(
        refused("24:14 18:1 / 24:15 ; 6-5", "18/12 18/13"),
        "Nothing was moved, because after 18/12:\nYou have no checker left on 18.\nWhat could follow: 24/19, 12/7"
    );
    assert_eq!(
        refused("24:15 / 24:15 ; 6-5", "24/18 24/18"),
        "Nothing was moved, because after 24/18:\nThe dice that are left do not give 24/18.\nWhat could follow: 24/19, 18/13"
    );
    assert_eq!(
        refused("24:15 / 24:15 ; 6-5", "18/12 18/13"),
        "You have no checker to move on 18.\nYou can play: 24/18, 24/19"
    );
}

#[test]
fn a_refusal_lists_what_can_be_played_and_never_the_hop_that_it_refuses() {
    let (mut random, mut halfway) = (StdRng::seed_from_u64(1), 0);
    for situation in include_str!("../../tests/data/bench-positions.txt").lines() {
        let turn = turn(situation);
        let plays = turn.start().plays(turn.roll());
        // Steps of different plays make the near misses that people type.
        let steps: Vec<Step> = plays.iter().flat_map(|play| play.steps.to_vec()).collect();
        for count in 1..=4 {
            let hops: Vec<Step> = (0..count).filter_map(|_| steps.choose(&mut random).copied()).collect();
            let Some(text) = refusal_of(turn, Steps::from_slice(&hops).unwrap()) else { continue };
            let (reached, left) = turn.furthest(&hops);
            let offer = text
                .lines()
                .find_map(|line| line.strip_prefix("You can play: ").or(line.strip_prefix("What could follow: ")));
            let listed: Vec<Step> =
                offer.into_iter().flat_map(|list| list.split(", ")).map(|step| step.parse().unwrap()).collect();
            assert!(!left.is_empty() && left.iter().all(|hop| !listed.contains(hop)), "{situation}: {hops:?}: {text}");
            assert_eq!(listed, reached.next_steps(), "{situation}: {hops:?}");
            assert_eq!(text.contains("because after"), reached != turn, "{situation}: {hops:?}: {text}");
            halfway += usize::from(reached != turn && !listed.is_empty());
        }
    }
    assert!(halfway > 100, "{halfway}");
}

#[test]
fn a_name_that_is_no_username_is_told_how_to_name_a_friend() {
    for (words, name) in [("@عمر", "@عمر"), ("5 @عمر الخطيب", "@عمر"), ("@ omar", "@"), ("<@&12>", "<@&12>")]
    {
        let bad = clock_and_points(words).unwrap_err();
        assert_eq!(bad, BadOption::Name(name.into()));
        let told = screens::bad_option(Words::new(Lang::En), &bad, false).plain();
        assert!(told.contains("pick them from the list") && told.contains("reply to their message"), "{told}");
    }
}

fn clock_and_points(words: &str) -> Result<(Option<u64>, u8), BadOption> {
    let terms = Options::parse(&tidy(words), Terms::default(), false)?.terms;
    Ok((terms.clock().map(|time| time.as_secs() / 60), terms.points))
}

#[test]
fn a_time_is_read_as_people_write_it_in_either_language() {
    for (minutes, forms) in [
        (15, "15m|fifteen minutes|a quarter of an hour|ربع ساعة|900s|15 دقايق"),
        (30, "30 mins|30 Min.|half an hour|a half hour|0.5h|نصف ساعة|نص ساعه|٣٠ دقيقة|ثلاثين دقيقة|30د"),
        (60, "1hr|an hour|one hour|ساعة|ساعة واحدة|1 hour per move|1h/turn|ساعة لكل دور"),
        (90, "1h30m|1h 30m|1h30|1.5 hours|١٫٥ ساعة|1 hour, 30 minutes|an hour and a half|ساعة ونصف|ساعة و30 دقيقة"),
        (150, "two and a half hours|ساعتين ونص|ساعتان و نصف"),
        (24 * 60, "24hrs|24 H|a day|daily|1-day|يوم|يوم واحد|24 ساعة"),
        (2 * 24 * 60, "2 days|يومين|يومان|2 يومين|1d24h"),
        (3 * 24 * 60, "3d|three days|ثلاثة أيام|٣ ايام"),
        (7 * 24 * 60, "1 week|1w|a week|أسبوع|اسبوع واحد"),
        (11 * 24 * 60, "11 يومًا|1 week and 4 days"),
        (14 * 24 * 60, "2wks|أسبوعين"),
    ] {
        for form in forms.split('|') {
            assert_eq!(clock_and_points(form), Ok((Some(minutes), 1)), "{form}");
            for with_points in [format!("{form} 5"), format!("5 points {form}"), format!("hints {form}, 5 نقاط")] {
                assert_eq!(clock_and_points(&with_points), Ok((Some(minutes), 5)), "{with_points}");
            }
        }
    }
    for (words, minutes) in [("5 1h", 60), ("5 a day", 24 * 60), ("5 يومين", 2 * 24 * 60), ("5 نصف ساعة", 30)]
    {
        assert_eq!(clock_and_points(words), Ok((Some(minutes), 5)), "{words}");
    }
}

#[test]
fn what_is_no_time_for_a_turn_is_refused_in_the_words_that_were_typed() {
    for words in ["3 weeks", "شهر", "0m", "1:30", "1h75", "1d5", "3-5h", "1e3m", "1.2.3h", "99999999999999999d"] {
        assert_eq!(clock_and_points(words), Err(BadOption::Clock(words.into())));
    }
    assert_eq!(clock_and_points("1d 2 days"), Err(BadOption::Repeated("2 days".into())));
    assert_eq!(clock_and_points("أيام 3"), Err(BadOption::Unknown("أيام".into())));
    assert_eq!(clock_and_points("-5m"), Err(BadOption::Unknown("-5m".into())));
    assert_eq!(Options::parse("يومين", Terms::default(), true), Err(BadOption::SoloClock("يومين".into())));
}

#[test]
fn a_play_is_told_with_repeats_counted() {
    let told = screens::play_words(Words::new(Lang::En), "8/5 8/5 3/off 3/off".parse().unwrap());
    assert_eq!(told.plain(), "8/5(2), 3/off(2)");
}

#[test]
fn a_roll_or_a_move_in_arabic_lies_between_two_left_to_right_marks() {
    for value in ["5-4", "24/19(2)"] {
        assert_eq!(Words::new(Lang::Ar).ltr(value).plain(), format!("\u{2066}\u{200e}{value}\u{200e}\u{2069}"));
        assert_eq!(Words::new(Lang::En).ltr(value).plain(), value);
    }
}

#[test]
fn a_botched_move_is_told_from_conversation() {
    for text in
        ["25 20", "13 8 pls", "I will move 13 to 8 now", "13/8!?", "take 6 off please", "حرك الحجر من 13 إلى 8 بسرعة"]
    {
        assert!(looks_like_a_move(text), "{text}");
    }
    for text in ["nice one", "back in 5", "see you at 10 or 11", "I am off", "call 0791234567 0797654321"] {
        assert!(!looks_like_a_move(text), "{text}");
    }
}

#[test]
fn the_longest_button_fits_in_64_bytes() {
    let key = TurnKey { game: 0xfff, turn: 0xffff, undos: u32::MAX, steps: 3 };
    let action = Action::Move("24/18 18/12 12/6 6/off".parse().unwrap());
    let data = ButtonData::Play { session: SessionId(i64::MAX), key, action, seat: Some(Color::Black) };
    assert_eq!(data.encode(), "1.b.7fffffffffffffff.fff.ffff.ffffffff.3.myssmmgga");
    assert_eq!(ButtonData::decode(&data.encode()), Some(data));
}

fn keys(source: &str) -> BTreeSet<&str> {
    source
        .lines()
        .filter(|line| line.starts_with(char::is_lowercase))
        .filter_map(|line| Some(line.split_once(" =")?.0))
        .collect()
}

/// The variables of each message.
fn variables(source: &str) -> Vec<(&str, BTreeSet<&str>)> {
    let mut messages: Vec<(&str, BTreeSet<&str>)> = Vec::new();
    for line in source.lines().filter(|line| !line.starts_with('#')) {
        messages.extend(keys(line).pop_first().map(|key| (key, BTreeSet::new())));
        let named = line.split('$').skip(1).filter_map(|rest| rest.split(' ').next());
        messages.last_mut().into_iter().for_each(|(_, variables)| variables.extend(named.clone()));
    }
    // Only Arabic calls a roll by a name.
    messages.retain(|(key, _)| *key != "roll");
    messages.sort();
    messages
}

#[test]
fn a_button_is_read_only_as_it_is_written() {
    assert_eq!(
        ButtonData::decode("1.s.1f.review.a"),
        Some(ButtonData::Review(crate::coach::GameId { session: SessionId(31), number: 10 }))
    );
    for forged in [
        "1.g.-ff.1.2a.0.1.r",
        "1.s.+1f.accept",
        "1.s.01f.accept",
        "1.s.1F.accept",
        "1.c.points.+5",
        "1.c.points.0",
        "1.t.1f.a.points.0",
        "1.t.1f.a.round.1",
        "1.t.1f.a.clock.0",
        "1.t.members.2",
        "1.v.1f.0",
        "1.v.1f.1hp",
        "1.v.1f.1-m1",
        "1.v.1f.1-x5",
        "1.v.1f.1-b3",
        "1.t.1f.a",
        "1.t",
    ] {
        assert_eq!(ButtonData::decode(forged), None, "{forged}");
    }
}

/// The file has one of each kind of button that has been released, with what it means.
#[test]
fn every_button_keeps_its_meaning() {
    let released = include_str!("../../tests/data/buttons.tsv");
    assert!(released.lines().count() > 100);
    for line in released.lines() {
        let (data, meaning) = line.split_once('\t').unwrap();
        assert_eq!(format!("{:?}", ButtonData::decode(data).expect(data)), meaning);
    }
}

#[test]
fn both_locales_have_the_same_keys_and_variables() {
    let [arabic, english] = Lang::ALL.map(|lang| topics(lang).collect::<Vec<_>>());
    assert!(arabic.len() == english.len() && !arabic.is_empty());
    for ((name, arabic), (_, english)) in arabic.into_iter().zip(english) {
        assert_eq!(variables(arabic), variables(english), "{name}");
    }
}

#[test]
fn every_refusal_has_a_message() {
    use strum::VariantNames;
    let known: BTreeSet<_> = topics(Lang::Ar).flat_map(|(_, source)| keys(source)).collect();
    let (session, exercise) = (crate::session::Refusal::VARIANTS, crate::coach::ExerciseRefusal::VARIANTS);
    let mut missing = [session, exercise, crate::tournament::Refusal::VARIANTS, crate::games::Limit::VARIANTS].concat();
    missing.retain(|key| !known.contains(key));
    assert_eq!(missing, ["refused-illegal", "refused-not-on-autopilot", "puzzle-stale", "puzzle-illegal"]);
}

#[test]
fn only_the_real_buttons_have_the_words_that_players_look_for() {
    let english: String = topics(Lang::En).map(|(_, source)| source).collect();
    let labels = keys(&english)
        .into_iter()
        .filter(|key| ["button-", "setting-", "level-"].iter().any(|kind| key.starts_with(kind)));
    let line = |key: &str| english.lines().find(|line| line.starts_with(&format!("{key} ="))).unwrap();
    let special: Vec<_> = labels
        .filter(|key| ["Accept", "Roll", "Undo", "Confirm"].iter().any(|word| line(key).contains(word)))
        .collect();
    assert_eq!(special, ["button-accept", "button-confirm", "button-resign", "button-roll", "button-undo"]);
}

#[test]
fn menus_fit_the_platforms_and_arabic_has_its_plurals() {
    for entry in Lang::ALL.into_iter().flat_map(menu) {
        let texts = [Some(entry.description), entry.person, entry.words];
        assert!(texts.iter().flatten().all(|text| (1..=100).contains(&text.chars().count())), "{}", entry.name);
    }
    let days = [1, 2, 3, 11].map(|days| tidy(&Words::new(Lang::Ar).duration(crate::session::DAY * days).plain()));
    assert_eq!(days, ["يوم واحد", "يومان", "3 أيام", "11 يومًا"]);
}

#[test]
fn arabic_isolates_a_command_but_puts_no_mark_inside_it() {
    let text = say!(Words::new(Lang::Ar), "move-example");
    assert!(
        text.spans().contains(&Span::Code("/move 13 8".into())) && text.plain().contains("\u{2066}/move 13 8\u{2069}")
    );
    assert!(say!(Words::new(Lang::Ar), "no-game").plain().ends_with("\u{2066}/newgame\u{2069}"));
}

/// Mutates good inputs at random. Each must pass the fuzz targets' own checks. `FUZZ_ROUNDS` makes it longer.
#[test]
fn the_parsers_withstand_fuzzing() {
    let record = include_str!("../../tests/data/sample-record.txt");
    let seeds = [
        "/move 13/8/5, 6 خارج (2) x3",
        "/newgame@bot 25 14d plakoto hints",
        "/join 7K2M9QX4TB6RH3WD كلمة",
        "1.g.7fffffffffffffff.1.2a.0.1.mysga",
        "1.s.1f.accept",
        "1.s.1f.review.2",
        "1.c.clock.60",
        "1.o.7.h.zone.UTC+5:30",
        "/tournament league Cup 3 weeks Friday 9pm",
        "/timezone +5:30",
        "/tournament start 26/3 21:00",
        r#"{"type":"act","id":"7","action":"move","key":{"game":1,"turn":0,"undos":0,"steps":0},"steps":[[24,18]]}"#,
        "24:1 19:2 15:1 13:1p 8:1 4:2 3:2 2:4 1:1 / 19:1 12:1 10:1p 8:2 7:3 4:3 3:2 2:2 ; 6-4",
        "7:1 6:9 1:1 / 24:1p 2:1 ; 6-6",
        &record[..record.find("9. ").unwrap()],
        record,
    ];
    let pieces = [
        "0",
        "1",
        "6",
        "15",
        "24",
        "255",
        "4294967296",
        "-",
        "+",
        "/",
        ":",
        ";",
        ".",
        " ",
        "\n",
        "\r",
        "\"",
        "\\",
        "p",
        "off",
        "(",
        ")",
        "[Game \"2\"]\n",
        "٣",
        "İ",
        "ß",
        "😀",
        "\u{200f}",
        "\0",
    ];
    let (mut random, mut accepted) = (StdRng::seed_from_u64(1), [0; 4]);
    for _ in 0..std::env::var("FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap()) {
        let mut letters: Vec<char> = seeds.choose(&mut random).unwrap().chars().collect();
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=letters.len());
            let end = letters.len().min(start + random.random_range(0..4));
            let piece = pieces.choose(&mut random).filter(|_| random.random_bool(0.8));
            letters.splice(start..end, piece.unwrap_or(&"").chars());
        }
        let text: String = letters.into_iter().collect();
        let words = Command::parse(&text).map(|(_, words)| words).unwrap_or_default();
        for check in [fuzz::commands, fuzz::buttons, fuzz::positions, fuzz::records, fuzz::requests] {
            check(&text);
        }
        for check in [fuzz::options, fuzz::moves, fuzz::tournaments] {
            check(&words);
        }
        if text.starts_with("/t") {
            fuzz::zones(&words);
            fuzz::times(words.trim_start_matches("start"));
        }
        accepted[0] += u32::from(TypedMove::parse(&words).is_ok());
        accepted[1] += u32::from(ButtonData::decode(&text).is_some());
        accepted[2] += u32::from(text.parse::<Situation>().is_ok());
        accepted[3] += u32::from(text.parse::<Record>().is_ok());
    }
    assert!(accepted.iter().all(|&count| count > 20), "{accepted:?}");
}
