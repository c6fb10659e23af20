use super::*;
use crate::chat::tidy;
use crate::session::{DAY, MINUTE, WEEK};

/// Friday 1 January 2027, at noon in Damascus.
const NOW: Calendar = Calendar { now: Time(1_798_794_000_000), zone: Zone::Named("Asia/Damascus") };
const FOUR_WEEKS: u64 = 28 * 24 * 60;

fn open(words: &str) -> Result<(String, Plan), BadRequest> {
    match TournamentRequest::parse(&tidy(words), Terms::default(), NOW)? {
        TournamentRequest::Open { name, plan } => Ok((name, plan)),
        other => panic!("{words} is {other:?}"),
    }
}

/// The name, the points, and the minutes for a turn and for a round.
fn read(words: &str) -> Result<(String, u8, u64, u64), BadRequest> {
    let (name, plan) = open(words)?;
    Ok((name, plan.terms.points, plan.terms.clock().unwrap().as_secs() / 60, plan.round().as_secs() / 60))
}

#[test]
fn a_name_and_options_follow_the_format_in_any_usual_order() {
    for (words, name, points, turn, round) in [
        ("knockout", "", 1, 5, 60),
        ("League 3 10m", "", 3, 10, 420),
        ("knockout Ramadan Cup 3 week", "Ramadan Cup", 3, 720, 13 * 7 * 24 * 60),
        ("knockout 5 points round 2 days Ramadan 2027", "Ramadan 2027", 5, 5, 2880),
        ("league 3 \"Cup 2\" round 90m", "Cup 2", 3, 5, 90),
        ("league Game of the week cup", "Game of the week cup", 1, 5, 60),
        ("league Round Robin", "Round Robin", 1, 5, 60),
        ("knockout Blitz 3+60", "Blitz", 1, 4, 105),
        ("knockout 1d", "", 1, 1440, FOUR_WEEKS),
        ("كأس رمضان أسبوع", "كأس رمضان", 1, 720, FOUR_WEEKS),
        ("دوري شهر رمضان", "دوري شهر رمضان", 1, 5, 60),
        ("league Friday Cup", "Friday Cup", 1, 5, 60),
        ("league 7 days per turn", "", 1, 7 * 24 * 60, FOUR_WEEKS),
        ("دوري «الحارة» 3 نقاط جولة 2 ساعات", "الحارة", 3, 5, 120),
        ("خروج المغلوب كأس العيد", "كأس العيد", 1, 5, 60),
    ] {
        assert_eq!(read(words), Ok((name.into(), points, turn, round)), "{words}");
    }
}

#[test]
fn a_number_in_a_name_is_not_the_points() {
    for (words, name, points) in [
        ("league Season 2", "Season 2", 1),
        ("league Cup 99", "Cup 99", 1),
        ("league March 5 points", "March", 5),
        ("دوري نيسان 3 نقاط", "دوري نيسان", 3),
        ("league Season 2 week", "Season 2", 1),
        ("league Season 2 Finals", "Season 2 Finals", 1),
        ("league Cup 2 5 points", "Cup 2", 5),
        ("league 5 Cup 2", "Cup 2", 5),
        ("league Cup 3 points", "Cup", 3),
        ("league Cup 3 10m", "Cup", 3),
        ("league 2nd Eid Cup", "2nd Eid Cup", 1),
        ("دوري الموسم 2", "دوري الموسم 2", 1),
        ("كأس النسخة 3 أسبوع", "كأس النسخة 3", 1),
        ("دوري رمضان 3 أسبوع", "دوري رمضان", 3),
    ] {
        assert_eq!(read(words).map(|read| (read.0, read.1)), Ok((name.into(), points)), "{words}");
    }
}

#[test]
fn terms_that_cannot_be_finished_are_refused_with_the_nearest_that_can() {
    for (words, refusal, nearest) in [
        ("league 5 round 1h", Refusal::RoundTooShort(75 * MINUTE), "league 5 round 75m"),
        ("knockout round 5m", Refusal::RoundTooShort(15 * MINUTE), "knockout round 15m"),
        ("league Cup round 1h 1h", Refusal::RoundTooShort(165 * MINUTE), "league 1h round 165m"),
        ("league 12h round 30m", Refusal::LeagueTooShort(2 * WEEK), "league 12h 14d"),
        ("league 3 week 2 weeks", Refusal::LeagueTooShort(7 * WEEK), "league 3 week 49d"),
        ("league 5 January", Refusal::LeagueTooShort(2 * WEEK), "league 15 January"),
        ("دوري لمدة 5 أيام", Refusal::LeagueTooShort(2 * WEEK), "دوري 3 أسابيع يوم للدور"),
        ("league 7d", Refusal::LeagueTooShort(2 * WEEK), "league 3 weeks 1d/turn"),
        ("league round 20d", Refusal::TooLongATime(14 * DAY), "league round 14d"),
        ("knockout week round 2d", Refusal::NoRounds, "knockout week"),
        ("knockout 3 weeks", Refusal::NoEnd, "league 3 weeks"),
        ("league evening 31/1", Refusal::NoEnd, "league evening 31/1 21:00"),
        ("league 2026-12-31 21:00", Refusal::StartPassed, "league today 21:00"),
        ("league 1 June 21:00", Refusal::StartTooFar(60), "league 1 March 21:00"),
    ] {
        assert_eq!(read(words), Err(BadRequest::Terms(refusal)), "{words}");
        assert!(read(nearest).is_ok(), "{nearest}");
    }
}

#[test]
fn a_start_and_an_end_are_read_beside_the_name() {
    let local = |time: Time| NOW.zone.local(time).strftime("%F %R").to_string();
    for (words, name, starts, ends) in [
        ("league Cup 3 weeks", "Cup", "2027-01-01 12:00", "2027-01-22 12:00"),
        ("league 3 weeks 1d Eid Cup", "Eid Cup", "2027-01-01 12:00", "2027-01-22 12:00"),
        ("دوري الحارة ٣ أسابيع", "دوري الحارة", "2027-01-01 12:00", "2027-01-22 12:00"),
        ("دوري أسبوعين", "", "2027-01-01 12:00", "2027-01-15 12:00"),
        ("دوري رمضان لمدة شهر", "دوري رمضان", "2027-01-01 12:00", "2027-01-31 12:00"),
        ("league Cup 31 January", "Cup", "2027-01-01 12:00", "2027-01-31 23:59"),
        ("league Cup until 2027-02-10 start tomorrow 8pm", "Cup", "2027-01-02 20:00", "2027-02-10 23:59"),
        ("knockout Friday Cup 21:00", "Friday Cup", "2027-01-01 21:00", "2027-01-01 22:00"),
        ("knockout Cup 9 pm 3", "Cup", "2027-01-01 21:00", "2027-01-02 00:30"),
        ("كأس رمضان الجمعة 9 مساء", "كأس رمضان", "2027-01-01 21:00", "2027-01-01 22:00"),
    ] {
        let (read_name, plan) = open(words).unwrap_or_else(|bad| panic!("{words}: {bad:?}"));
        let start = plan.starts.unwrap_or(NOW.now);
        let round = plan.starting(start).round();
        assert_eq!([&read_name, &local(start), &local(start + round)], [name, starts, ends], "{words}");
    }
}

#[test]
fn a_bad_option_is_named_and_does_not_become_the_name() {
    assert_eq!(read("swiss"), Err(BadRequest::Unknown("swiss".into())));
    assert_eq!(read("knockout Cup 99 points"), Err(BadRequest::Option(BadOption::Points("99 points".into()))));
    assert_eq!(read("knockout 3 5"), Err(BadRequest::Option(BadOption::Repeated("5".into()))));
    assert_eq!(read("league round 1x"), Err(BadRequest::Round("1x".into())));
    for word in ["25:00", "31/2", "4/30"] {
        assert_eq!(read(&format!("league Cup {word}")), Err(BadRequest::When(word.into())));
    }
    assert_eq!(read("league 21:00 22:00"), Err(BadRequest::Option(BadOption::Repeated("22:00".into()))));
    assert_eq!(read("start Friday"), Err(BadRequest::When("Friday".into())));
    assert_eq!(read("league Cup hints"), Err(BadRequest::Hints));
    assert_eq!(read("name"), Err(BadRequest::NoName));
    assert_eq!(read(&format!("league{}", " and".repeat(31))), Err(BadRequest::TooLong(30)));
}
