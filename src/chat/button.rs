//! What a button carries. Buttons stay in chats for ever, so a code below may be added to but never changed.
//!
//! The data is `1`, a kind, and its fields, split by dots. It comes back from a client, so it proves nothing.

use crate::board::Theme;
use crate::computer::Level;
use crate::rules::{Color, Point, RuleSet, Step, Steps};
use crate::session::{Act, Habits, Lang, SessionId, Terms, TurnKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// `seat` is set on a menu made for one player, and absent on a board.
    Play {
        session: SessionId,
        key: TurnKey,
        act: Act,
        seat: Option<Color>,
    },
    Ask(SessionId, Ask),
    Setting(Setting),
    Shortcut(Shortcut),
    /// The confirmation of `/forget`, for the user with this id.
    Forget(i64),
}

/// What a typed command wants done to whichever session it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Act(Act),
    Ask(Ask),
}

/// A request about a session that does not depend on the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Accept(Option<Level>),
    /// Declines a challenge, or withdraws one's own.
    Decline,
    Lang(Lang),
    Board,
    Position,
    Export,
    Hint,
    /// Of the game with this number, or else the last one finished.
    Review(Option<u32>),
    /// Likewise.
    Replay(Option<u32>),
    Rematch,
    /// Asks for the confirmation.
    Resign,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    OwnPage,
    ChatPage,
    Habit(Habit, bool),
    Lang(Lang),
    Theme(Theme),
    Points(u8),
    Rules(RuleSet),
    Clock(Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    AutoRoll,
    Confirm,
    NoReminders,
    PrivateAlerts,
    TextBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Solo,
    Invite,
    Rules,
    Alerts,
    /// The help again, in this language.
    Help(Lang),
}

impl Habit {
    pub fn of(self, habits: &mut Habits) -> &mut bool {
        match self {
            Habit::AutoRoll => &mut habits.auto_roll,
            Habit::Confirm => &mut habits.confirm,
            Habit::NoReminders => &mut habits.no_reminders,
            Habit::PrivateAlerts => &mut habits.private_alerts,
            Habit::TextBoard => &mut habits.text_board,
        }
    }
}

const ACTS: &[(Act, &str)] = &[
    (Act::Roll, "r"),
    (Act::Undo, "u"),
    (Act::Confirm, "c"),
    (Act::Resign { whole_match: false }, "q"),
    (Act::Resign { whole_match: true }, "Q"),
    (Act::Cancel, "x"),
    (Act::Claim, "w"),
    (Act::MoreTime, "t"),
    (Act::Resume, "s"),
    (Act::Autopilot(true), "A"),
    (Act::Autopilot(false), "a"),
];
const SEATS: &[(Option<Color>, &str)] = &[(None, "g"), (Some(Color::White), "w"), (Some(Color::Black), "b")];
const ASKS: &[(Ask, &str)] = &[
    (Ask::Accept(None), "accept"),
    (Ask::Accept(Some(Level::Easy)), "easy"),
    (Ask::Accept(Some(Level::Medium)), "medium"),
    (Ask::Accept(Some(Level::Expert)), "expert"),
    (Ask::Decline, "decline"),
    (Ask::Lang(Lang::Ar), "ar"),
    (Ask::Lang(Lang::En), "en"),
    (Ask::Board, "board"),
    (Ask::Position, "position"),
    (Ask::Export, "export"),
    (Ask::Hint, "hint"),
    (Ask::Review(None), "review"),
    (Ask::Replay(None), "replay"),
    (Ask::Rematch, "rematch"),
    (Ask::Resign, "resign"),
    (Ask::End, "end"),
];
const SETTINGS: &[(Setting, &str)] = &[
    (Setting::OwnPage, "own"),
    (Setting::ChatPage, "chat"),
    (Setting::Lang(Lang::Ar), "ar"),
    (Setting::Lang(Lang::En), "en"),
    (Setting::Theme(Theme::Damascus), "damascus"),
    (Setting::Theme(Theme::Night), "night"),
    (Setting::Theme(Theme::Contrast), "contrast"),
    (Setting::Rules(RuleSet::Mahbousa), "mahbousa"),
    (Setting::Rules(RuleSet::Plakoto), "plakoto"),
    (Setting::Clock(None), "noclock"),
];
const HABITS: &[(Habit, &str)] = &[
    (Habit::AutoRoll, "roll"),
    (Habit::Confirm, "confirm"),
    (Habit::NoReminders, "quiet"),
    (Habit::PrivateAlerts, "alerts"),
    (Habit::TextBoard, "text"),
];
const SHORTCUTS: &[(Shortcut, &str)] = &[
    (Shortcut::Solo, "solo"),
    (Shortcut::Invite, "invite"),
    (Shortcut::Rules, "rules"),
    (Shortcut::Alerts, "alerts"),
    (Shortcut::Help(Lang::Ar), "ar"),
    (Shortcut::Help(Lang::En), "en"),
];

fn code<T: PartialEq>(table: &[(T, &'static str)], value: &T) -> &'static str {
    table.iter().find(|(known, _)| known == value).map_or("", |(_, code)| code)
}

fn value<T: Copy>(table: &[(T, &str)], code: &str) -> Option<T> {
    table.iter().find(|(_, known)| *known == code).map(|(value, _)| *value)
}

/// Two letters a step: `a` is off, `b` is point 1, and `y` is point 24.
fn letters(steps: Steps) -> String {
    let letter = |point: Option<Point>| char::from(b'a' + point.map_or(0, Point::number));
    steps.iter().flat_map(|step| [letter(Some(step.from)), letter(step.to)]).collect()
}

fn steps(letters: &str) -> Option<Steps> {
    let point = |letter: u8| Point::new(letter.checked_sub(b'a')?);
    let step = |pair: &[u8]| match *pair {
        [from, b'a'] => Some(Step { from: point(from)?, to: None }),
        [from, to] => Some(Step { from: point(from)?, to: Some(point(to)?) }),
        _ => None,
    };
    let steps: Vec<Step> = letters.as_bytes().chunks(2).map(step).collect::<Option<_>>()?;
    Steps::from_slice(&steps).filter(|steps| !steps.is_empty())
}

impl Press {
    pub fn encode(self) -> String {
        match self {
            Press::Play { session, key: TurnKey { game, turn, undos, steps }, act, seat } => {
                let act =
                    if let Act::Move(steps) = act { format!("m{}", letters(steps)) } else { code(ACTS, &act).into() };
                format!("1.{}.{:x}.{game:x}.{turn:x}.{undos:x}.{steps}.{act}", code(SEATS, &seat), session.0)
            }
            Press::Ask(session, Ask::Review(Some(game))) => format!("1.s.{:x}.review.{game:x}", session.0),
            Press::Ask(session, Ask::Replay(Some(game))) => format!("1.s.{:x}.replay.{game:x}", session.0),
            Press::Ask(session, ask) => format!("1.s.{:x}.{}", session.0, code(ASKS, &ask)),
            Press::Setting(Setting::Habit(habit, on)) => format!("1.h.{}.{}", code(HABITS, &habit), u8::from(on)),
            Press::Setting(Setting::Points(points)) => format!("1.c.points.{points}"),
            Press::Setting(Setting::Clock(Some(minutes))) => format!("1.c.clock.{minutes}"),
            Press::Setting(setting) => format!("1.c.{}", code(SETTINGS, &setting)),
            Press::Shortcut(shortcut) => format!("1.k.{}", code(SHORTCUTS, &shortcut)),
            Press::Forget(user) => format!("1.f.{user}"),
        }
    }

    pub fn decode(data: &str) -> Option<Press> {
        let id = |hex| i64::from_str_radix(hex, 16).ok().map(SessionId);
        let count = |hex| u32::from_str_radix(hex, 16).ok();
        let fields: Vec<&str> = data.strip_prefix("1.").filter(|_| data.len() <= 64)?.split('.').collect();
        let press = match fields[..] {
            [seat, session, game, turn, undos, played, act] => Press::Play {
                session: id(session)?,
                key: TurnKey {
                    game: count(game)?,
                    turn: count(turn)?,
                    undos: count(undos)?,
                    steps: played.parse().ok()?,
                },
                act: act.strip_prefix('m').map_or_else(|| value(ACTS, act), |letters| steps(letters).map(Act::Move))?,
                seat: value(SEATS, seat)?,
            },
            ["s", session, "review", game] => Press::Ask(id(session)?, Ask::Review(Some(count(game)?))),
            ["s", session, "replay", game] => Press::Ask(id(session)?, Ask::Replay(Some(count(game)?))),
            ["s", session, ask] => Press::Ask(id(session)?, value(ASKS, ask)?),
            ["h", habit, on @ ("0" | "1")] => Press::Setting(Setting::Habit(value(HABITS, habit)?, on == "1")),
            ["c", "points", points] => {
                Press::Setting(Setting::Points(points.parse().ok().filter(|points| Terms::POINTS.contains(points))?))
            }
            ["c", "clock", minutes] => {
                let minutes = minutes.parse().ok().filter(|minutes| Terms::CLOCK_MINUTES.contains(minutes))?;
                Press::Setting(Setting::Clock(Some(minutes)))
            }
            ["c", setting] => Press::Setting(value(SETTINGS, setting)?),
            ["k", shortcut] => Press::Shortcut(value(SHORTCUTS, shortcut)?),
            ["f", user] => Press::Forget(user.parse().ok()?),
            _ => return None,
        };
        // Rust's number parsers also take signs and leading zeros, which no button of ours has.
        (press.encode() == data).then_some(press)
    }

    /// Whether, in a group, only an admin may press it.
    pub fn needs_admin(self) -> bool {
        matches!(
            self,
            Press::Ask(_, Ask::End)
                | Press::Setting(Setting::Theme(_) | Setting::Points(_) | Setting::Rules(_) | Setting::Clock(_))
        )
    }
}
