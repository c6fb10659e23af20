//! How a button's data is written: `1`, a kind, and its fields. Buttons stay in chats for ever, so a code may be added
//! but never given another meaning.

use std::time::Duration;

use super::codec::{Code, codes, fields};
use super::{
    ButtonData, GamesPage, Menu, OwnerButton, OwnerList, Party, Period, Preference, ReviewPage, ReviewPlace,
    RoomsAction, SessionCommand, Setting, Shortcut, TablePage, TournamentButton,
};
use crate::board::Theme;
use crate::coach::{DailyId, ExerciseAction, ExerciseId, GameId, TurnId};
use crate::computer::Level;
use crate::games::challenges::Challenge;
use crate::platform::Address;
use crate::rules::{Color, Point, Roll, RuleSet, Step, Steps};
use crate::session::{Action, ChatId, Lang, LiveClock, PlayerId, SessionId, Terms, Time, TournamentId, TurnKey, Zone};
use crate::tournament::{self, Change, Format, Pace, Plan};

impl ButtonData {
    pub fn encode(self) -> String {
        let mut fields = vec!["1".to_owned()];
        self.write(&mut fields);
        fields.join(".")
    }

    pub fn decode(data: &str) -> Option<ButtonData> {
        let decoded = ButtonData::read(&mut data.strip_prefix("1.").filter(|_| data.len() <= 64)?.split('.'))?;
        // Rust's number parsers also take signs and leading zeros, which no button of ours has.
        (decoded.encode() == data && is_in_range(decoded)).then_some(decoded)
    }
}

fn is_in_range(button: ButtonData) -> bool {
    let is_clock = |clock: Duration| Terms::CLOCK_MINUTES.contains(&(clock.as_secs() as u32 / 60));
    match button {
        ButtonData::Setting(_, Setting::Points(points)) => Terms::POINTS.contains(&points),
        ButtonData::Setting(_, Setting::Clock(Some(minutes))) => Terms::CLOCK_MINUTES.contains(&minutes),
        ButtonData::Tournament(TournamentButton::Act(_, tournament::Action::Set(change))) => match change {
            Change::Points(points) => Terms::POINTS.contains(&points),
            Change::Clock(clock) => is_clock(clock),
            Change::Round(round) => Plan::ROUND.contains(&round),
            Change::Pace(_) | Change::Starts(_) | Change::Ends(_) => true,
        },
        _ => true,
    }
}

codes! {
    for ButtonData {
        [(Seat seat), session, key, action] => (Self::Play { session, key, action, seat }),
        ["s", session, "review", (Hex number)] => (Self::Review(GameId { session, number })),
        ["s", session, "replay", (Hex number)] => (Self::Replay(GameId { session, number })),
        ["s", session, command] => (Self::Session(session, command)),
        [challenge, command] => (Self::Challenge(challenge, command)),
        ["v", friend, terms] => (Self::Friend(friend, terms)),
        ["d", roll] => (Self::Dice(roll)),
        ["o", user, setting] => (Self::Setting(Some(user), setting)),
        [setting] => (Self::Setting(None, setting)),
        [shortcut] => (Self::Shortcut(shortcut)),
        ["t", button] => (Self::Tournament(button)),
        ["l", "e", id, (Hex undos), steps, action] => (Self::Exercise { id, undos, steps, action }),
        ["l", "o", id] => (Self::OpenExercise(id)),
        ["l", "p", game, (Reader reader), page] => (Self::ReviewPage(ReviewPlace { game, reader, owner: None, page })),
        ["l", "v", user, game, (Reader reader), page] =>
            (Self::ReviewPage(ReviewPlace { game, reader, owner: Some(user), page })),
        ["l", "t", game, (Hex turn)] => (Self::TryAgain(TurnId { game, turn })),
        ["l", "d", id] => (Self::Solve(id)),
        ["l", "daily", on] => (Self::EveryDay(on)),
        ["u", "top", period, page] => (Self::Table(TablePage { period, page })),
        ["u", "seasons", page] => (Self::Seasons(page)),
        ["u", "new"] => (Self::AskNewSeason),
        ["u", "end", number] => (Self::EndSeason(number)),
        ["u", "rooms", "add"] => (Self::Rooms(RoomsAction::AddThis)),
        ["u", "rooms", "remove"] => (Self::Rooms(RoomsAction::RemoveThis)),
        ["u", "rooms", "clear"] => (Self::Rooms(RoomsAction::Clear)),
        ["u", "rooms"] => (Self::Rooms(RoomsAction::Show)),
        ["u", "server"] => (Self::UseServerSettings),
        ["u", "games", "0", page] => (Self::Games(None, page)),
        ["u", "games", user, page] => (Self::Games(Some(user), page)),
        ["u", "watch", session] => (Self::Watch(session)),
        ["u", "refresh", session] => (Self::Refresh(session)),
        ["u", "game", session, number] => (Self::Finished(GameId { session, number })),
        ["f", user, until] => (Self::Forget(user, until)),
        ["n", user] => (Self::Dismiss(user)),
        ["x", user] => (Self::Close(user)),
        ["own", button] => (Self::Owner(button)),
        ["test", number] => (Self::SelfTest(number)),
    }
    for OwnerButton {
        ["status"] => (Self::Status),
        ["players", skip] => (Self::List(OwnerList::Players, skip)),
        ["groups", skip] => (Self::List(OwnerList::Groups, skip)),
        ["barred", skip] => (Self::List(OwnerList::Barred, skip)),
        ["ask", party] => (Self::Ask(party)),
        ["bar", party, on] => (Self::Bar(party, on)),
        ["close", on] => (Self::Close(on)),
    }
    for Party { ["u", user] => (Self::User(user)), ["g", chat] => (Self::Group(chat)), }
    for Action {
        [(Letters steps)] => (Self::Move(steps)),
        ["r"] => (Self::Roll),
        ["u"] => (Self::Undo),
        ["c"] => (Self::Confirm),
        ["q"] => (Self::Resign { whole_match: false }),
        ["Q"] => (Self::Resign { whole_match: true }),
        ["o"] => (Self::OfferPoint),
        ["y"] => (Self::AnswerPoint(true)),
        ["n"] => (Self::AnswerPoint(false)),
        ["p"] => (Self::PlayOut),
        ["x"] => (Self::Cancel),
        ["w"] => (Self::Claim),
        ["t"] => (Self::MoreTime),
        ["s"] => (Self::Resume),
        ["A"] => (Self::Autopilot(true)),
        ["a"] => (Self::Autopilot(false)),
    }
    for SessionCommand {
        ["accept"] => (Self::Accept(None)),
        [level] => (Self::Accept(Some(level))),
        ["decline"] => (Self::Decline),
        [lang] => (Self::Lang(lang)),
        ["board"] => (Self::Board),
        ["position"] => (Self::Position),
        ["export", (Hex game)] => (Self::Export(Some(game))),
        ["export"] => (Self::Export(None)),
        ["hint"] => (Self::Hint),
        ["switch"] => (Self::PrivateBoard(None)),
        ["private"] => (Self::PrivateBoard(Some(true))),
        ["group"] => (Self::PrivateBoard(Some(false))),
        ["rematch"] => (Self::Rematch),
        ["open"] => (Self::Open),
        ["more"] => (Self::More),
        ["resign"] => (Self::Resign),
        ["end"] => (Self::End),
    }
    for Setting {
        ["h", "roll", on] => (Self::Preference(Preference::AutoRoll, on)),
        ["h", "confirm", on] => (Self::Preference(Preference::Confirm, on)),
        ["h", "quiet", on] => (Self::Preference(Preference::NoReminders, on)),
        ["h", "private", on] => (Self::Preference(Preference::PrivateCalls, on)),
        ["h", "mirror", on] => (Self::Preference(Preference::Mirrored, on)),
        ["h", "text", on] => (Self::Preference(Preference::TextBoard, on)),
        ["h", "awake", on] => (Self::Preference(Preference::NoNights, on)),
        ["h", "zone", zone] => (Self::Zone(zone)),
        ["c", "zone"] => (Self::ZonePage),
        ["c", "own"] => (Self::OwnPage),
        ["c", "chat"] => (Self::ChatPage),
        ["c", lang] => (Self::Lang(lang)),
        ["c", "damascus"] => (Self::Theme(Theme::Damascus)),
        ["c", "night"] => (Self::Theme(Theme::Night)),
        ["c", "contrast"] => (Self::Theme(Theme::Contrast)),
        ["c", rules] => (Self::Rules(rules)),
        ["c", "points", points] => (Self::Points(points)),
        ["c", "clock", minutes] => (Self::Clock(Some(minutes))),
        ["c", "noclock"] => (Self::Clock(None)),
        ["c", "silent", on] => (Self::Silent(on)),
    }
    for Shortcut {
        ["k", "challenge"] => (Self::Challenge),
        ["k", "solo"] => (Self::Solo),
        ["k", "invite"] => (Self::Invite),
        ["k", "rules"] => (Self::Rules),
        ["k", "private"] => (Self::PrivateBoard),
        ["k", "commands"] => (Self::Commands),
        ["k", "alerts"] => (Self::PrivateCalls),
        ["k", lang] => (Self::Help(lang)),
        ["l", "learn"] => (Self::Learn),
        ["l", "puzzle"] => (Self::Puzzle),
        ["l", "easy"] => (Self::PlayEasy),
    }
    for ExerciseAction {
        ["u"] => (Self::Undo),
        ["c"] => (Self::Confirm),
        ["r"] => (Self::Restart),
        ["s"] => (Self::ShowAnswer),
        ["n"] => (Self::Next),
        ["p"] => (Self::PlayOn),
        [steps] => (Self::Move(steps)),
    }
    for ReviewPage { ["t", turn] => (Self::Turn(turn)), [page] => (Self::Summary(page)), }
    for TournamentButton {
        ["knockout"] => (Self::Open(Format::Knockout)),
        ["league"] => (Self::Open(Format::League)),
        ["members", allowed] => (Self::AllowMembers(allowed)),
        [id, "a", action] => (Self::Act(id, action)),
        [id, "m", "manage"] => (Self::Menu(id, Menu::Manage)),
        [id, "m", "back"] => (Self::Menu(id, Menu::Back)),
        [id, "m", "matches", page] => (Self::Menu(id, Menu::Matches { page })),
        [id, "m", "award", pairing, winner] => (Self::Menu(id, Menu::Award { pairing, winner })),
        [id, "m", "off"] => (Self::Menu(id, Menu::CallOff)),
        [id, "m", "leave"] => (Self::Menu(id, Menu::Leave)),
        [id, "leave", user] => (Self::Leave(id, user)),
    }
    for tournament::Action {
        ["join"] => (Self::Join),
        ["leave"] => (Self::Leave),
        ["ready", round] => (Self::Ready { round }),
        ["all"] => (Self::ReadyForAll),
        ["points", points] => (Self::Set(Change::Points(points))),
        ["clock", clock] => (Self::Set(Change::Clock(clock))),
        ["round", round] => (Self::Set(Change::Round(round))),
        ["evening"] => (Self::Set(Change::Pace(Pace::Evening))),
        ["week"] => (Self::Set(Change::Pace(Pace::Week))),
        ["starts", at] => (Self::Set(Change::Starts(at))),
        ["ends", at] => (Self::Set(Change::Ends(at))),
        ["computer"] => (Self::AddComputer),
        ["start"] => (Self::Start),
        ["extend", count] => (Self::Extend { count }),
        ["award", pairing, winner] => (Self::Award { pairing, winner }),
        ["off"] => (Self::CallOff),
    }
    for GamesPage {
        ["first"] => (Self::First),
        ["running", skip] => (Self::Running(skip)),
        ["finished", skip] => (Self::Finished(skip)),
    }
    for Period { ["season"] => (Self::Season), ["month"] => (Self::Month), ["all"] => (Self::All), }
    for TurnKey { [(Hex game), (Hex turn), (Hex undos), steps] => (Self { game, turn, undos, steps }), }
    for Challenge {
        ["i", host, made, terms, lang, (Hex seal)] => (Self { host, made, terms, lang, is_pair: true, seal }),
        ["j", host, made, terms, lang, (Hex seal)] => (Self { host, made, terms, lang, is_pair: false, seal }),
    }
    for GameId { [session, (Hex number)] => (Self { session, number }), }
    for Seat { ["g"] => (Self(None)), ["w"] => (Self(Some(Color::White))), ["b"] => (Self(Some(Color::Black))), }
    for Reader { ["N"] => (Self(None)), [color] => (Self(Some(color))), }
    for bool { ["0"] => (false), ["1"] => (true), }
}

struct Hex(u32);
struct Seat(Option<Color>);
struct Reader(Option<Color>);
/// `m`, then two letters a step: `a` is off, `b` is point 1, and `y` is point 24.
struct Letters(Steps);

fields! {
    u8, u16, u32, usize, i64, Roll, Level, RuleSet, Zone, Address: |value| value.to_string(), |text| text.parse().ok();
    SessionId, PlayerId, ChatId, TournamentId, ExerciseId, DailyId, Time:
        |id| format!("{:x}", id.0), |text| i64::from_str_radix(text, 16).ok().map(Self);
    Hex: |count| format!("{:x}", count.0), |text| u32::from_str_radix(text, 16).ok().map(Hex);
    Duration: |span| span.as_secs().to_string(), |text| Some(Duration::from_secs(text.parse::<u32>().ok()?.into()));
    Lang: |lang| lang.code().into(), Lang::from_code;
    Color: |color| color.letter().into(), Color::from_letter;
    Steps: |steps| steps.to_string().replace('/', "-").replace(' ', "_"),
        |text| text.replace('-', "/").replace('_', " ").parse().ok();
    Letters: write_letters, read_letters;
    Terms: write_terms, read_terms;
}

/// As in `5ph` and then `-m1440`, `-s45` or `-b3-10`: the points, Plakoto, hints, and the clock.
fn write_terms(terms: Terms) -> String {
    let clock = match (terms.live_clock, terms.clock_minutes) {
        (Some(LiveClock::PerTurn { seconds }), _) => format!("-s{seconds}"),
        (Some(LiveClock::Bank { minutes, delay_seconds }), _) => format!("-b{minutes}-{delay_seconds}"),
        (None, Some(minutes)) => format!("-m{minutes}"),
        (None, None) => String::new(),
    };
    let (rules, hints) = (if terms.rules == RuleSet::Plakoto { "p" } else { "" }, if terms.hints { "h" } else { "" });
    format!("{}{rules}{hints}{clock}", terms.points)
}

fn read_terms(text: &str) -> Option<Terms> {
    let (game, clock) = text.split_once('-').unwrap_or((text, ""));
    let (clock_minutes, live_clock) = match clock.split_at_checked(1) {
        Some(("m", minutes)) => (Some(minutes.parse().ok()?), None),
        Some(("s", seconds)) => (None, Some(LiveClock::PerTurn { seconds: seconds.parse().ok()? })),
        Some(("b", bank)) => {
            let (minutes, delay) = bank.split_once('-')?;
            (None, Some(LiveClock::Bank { minutes: minutes.parse().ok()?, delay_seconds: delay.parse().ok()? }))
        }
        _ => (None, None),
    };
    let (points, hints) = (game.trim_end_matches(['p', 'h']).parse().ok()?, game.contains('h'));
    let rules = if game.contains('p') { RuleSet::Plakoto } else { RuleSet::Mahbousa };
    Some(Terms { rules, points, clock_minutes, live_clock, hints }).filter(Terms::is_in_range)
}

fn write_letters(Letters(steps): Letters) -> String {
    let letter = |point: Option<Point>| char::from(b'a' + point.map_or(0, Point::number));
    std::iter::once('m').chain(steps.iter().flat_map(|step| [letter(Some(step.from)), letter(step.to)])).collect()
}

fn read_letters(text: &str) -> Option<Letters> {
    let point = |letter: u8| Point::new(letter.checked_sub(b'a')?);
    let step = |pair: &[u8]| match *pair {
        [from, b'a'] => Some(Step { from: point(from)?, to: None }),
        [from, to] => Some(Step { from: point(from)?, to: Some(point(to)?) }),
        _ => None,
    };
    let steps: Vec<Step> = text.strip_prefix('m')?.as_bytes().chunks(2).map(step).collect::<Option<_>>()?;
    Steps::from_slice(&steps).filter(|steps| !steps.is_empty()).map(Letters)
}
