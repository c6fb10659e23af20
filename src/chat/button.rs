//! What a button carries. Buttons stay in chats for ever, so a code below may be added to but never changed.
//!
//! The data is `1`, a kind, and its fields, split by dots. It comes back from a client, so it proves nothing.

use super::club::ClubButton;
use super::coach_button::CoachButton;
use super::tournament::TournamentButton;
use crate::board::Theme;
use crate::computer::Level;
use crate::rules::{Color, Point, Roll, RuleSet, Step, Steps};
use crate::session::{Action, Lang, Preferences, SessionId, Terms, Time, TurnKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonData {
    /// `seat` is set on a menu made for one player, and absent on a board.
    Play {
        session: SessionId,
        key: TurnKey,
        action: Action,
        seat: Option<Color>,
    },
    Session(SessionId, SessionCommand),
    /// Only tells the roll again. It stands where a second tap would otherwise do something.
    Dice(Roll),
    Setting(Setting),
    /// A setting on the menu of the user with this id.
    OwnedSetting(i64, Setting),
    Shortcut(Shortcut),
    Tournament(TournamentButton),
    Coach(CoachButton),
    Club(ClubButton),
    /// The confirmation of `/forget`, for the user with this id.
    Forget(i64),
    /// Likewise, until this time.
    ForgetUntil(i64, Time),
    /// The "No" to a question, for the user with this id.
    Dismiss(i64),
}

/// What a typed command wants done to whichever session it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Action(Action),
    Command(SessionCommand),
}

/// A request about a session that does not depend on the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionCommand {
    Accept(Option<Level>),
    /// Declines a challenge, or withdraws one's own.
    Decline,
    Lang(Lang),
    Board,
    Position,
    /// The match's record up to the game with this number, or else all of it.
    Export(Option<u32>),
    Hint,
    /// Of the game with this number, or else the last one finished.
    Review(Option<u32>),
    /// Likewise.
    Replay(Option<u32>),
    Rematch,
    /// Moves the sender's board to their private chat, or back. `None` is whichever it is not now.
    PrivateBoard(Option<bool>),
    /// The touch board.
    Open,
    /// Asks for the confirmation.
    Resign,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    OwnPage,
    ChatPage,
    Preference(Preference, bool),
    Lang(Lang),
    Theme(Theme),
    Points(u8),
    Rules(RuleSet),
    Clock(Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    AutoRoll,
    Confirm,
    NoReminders,
    PrivateAlerts,
    TextBoard,
    PrivateBoards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// A challenge that anyone may accept.
    Challenge,
    Solo,
    Invite,
    Rules,
    Alerts,
    PrivateBoard,
    PrivateBoardsAlways,
    /// The help again, in this language.
    Help(Lang),
}

impl Preference {
    pub fn of(self, preferences: &mut Preferences) -> &mut bool {
        match self {
            Preference::AutoRoll => &mut preferences.auto_roll,
            Preference::Confirm => &mut preferences.confirm,
            Preference::NoReminders => &mut preferences.no_reminders,
            Preference::PrivateAlerts => &mut preferences.private_alerts,
            Preference::PrivateBoards => &mut preferences.private_boards,
            Preference::TextBoard => &mut preferences.text_board,
        }
    }
}

const ACTIONS: &[(Action, &str)] = &[
    (Action::Roll, "r"),
    (Action::Undo, "u"),
    (Action::Confirm, "c"),
    (Action::Resign { whole_match: false }, "q"),
    (Action::Resign { whole_match: true }, "Q"),
    (Action::OfferPoint, "o"),
    (Action::AnswerPoint(true), "y"),
    (Action::AnswerPoint(false), "n"),
    (Action::Cancel, "x"),
    (Action::Claim, "w"),
    (Action::MoreTime, "t"),
    (Action::Resume, "s"),
    (Action::Autopilot(true), "A"),
    (Action::Autopilot(false), "a"),
];
const SEATS: &[(Option<Color>, &str)] = &[(None, "g"), (Some(Color::White), "w"), (Some(Color::Black), "b")];
const SESSION_COMMANDS: &[(SessionCommand, &str)] = &[
    (SessionCommand::Accept(None), "accept"),
    (SessionCommand::Accept(Some(Level::Easy)), "easy"),
    (SessionCommand::Accept(Some(Level::Medium)), "medium"),
    (SessionCommand::Accept(Some(Level::Expert)), "expert"),
    (SessionCommand::Decline, "decline"),
    (SessionCommand::Lang(Lang::Ar), "ar"),
    (SessionCommand::Lang(Lang::En), "en"),
    (SessionCommand::Board, "board"),
    (SessionCommand::Position, "position"),
    (SessionCommand::Export(None), "export"),
    (SessionCommand::Hint, "hint"),
    (SessionCommand::Review(None), "review"),
    (SessionCommand::Replay(None), "replay"),
    (SessionCommand::PrivateBoard(None), "switch"),
    (SessionCommand::PrivateBoard(Some(true)), "private"),
    (SessionCommand::PrivateBoard(Some(false)), "group"),
    (SessionCommand::Rematch, "rematch"),
    (SessionCommand::Open, "open"),
    (SessionCommand::Resign, "resign"),
    (SessionCommand::End, "end"),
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
const PREFERENCES: &[(Preference, &str)] = &[
    (Preference::AutoRoll, "roll"),
    (Preference::Confirm, "confirm"),
    (Preference::NoReminders, "quiet"),
    (Preference::PrivateAlerts, "alerts"),
    (Preference::PrivateBoards, "private"),
    (Preference::TextBoard, "text"),
];
const SHORTCUTS: &[(Shortcut, &str)] = &[
    (Shortcut::Challenge, "challenge"),
    (Shortcut::Solo, "solo"),
    (Shortcut::Invite, "invite"),
    (Shortcut::Rules, "rules"),
    (Shortcut::PrivateBoard, "private"),
    (Shortcut::PrivateBoardsAlways, "always"),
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

impl ButtonData {
    pub fn encode(self) -> String {
        match self {
            ButtonData::Play { session, key: TurnKey { game, turn, undos, steps }, action, seat } => {
                let action = if let Action::Move(steps) = action {
                    format!("m{}", letters(steps))
                } else {
                    code(ACTIONS, &action).into()
                };
                format!("1.{}.{:x}.{game:x}.{turn:x}.{undos:x}.{steps}.{action}", code(SEATS, &seat), session.0)
            }
            ButtonData::Session(session, SessionCommand::Review(Some(game))) => {
                format!("1.s.{:x}.review.{game:x}", session.0)
            }
            ButtonData::Session(session, SessionCommand::Replay(Some(game))) => {
                format!("1.s.{:x}.replay.{game:x}", session.0)
            }
            ButtonData::Session(session, SessionCommand::Export(Some(game))) => {
                format!("1.s.{:x}.export.{game:x}", session.0)
            }
            ButtonData::Dice(roll) => format!("1.d.{roll}"),
            ButtonData::Session(session, ask) => format!("1.s.{:x}.{}", session.0, code(SESSION_COMMANDS, &ask)),
            ButtonData::Setting(Setting::Preference(preference, on)) => {
                format!("1.h.{}.{}", code(PREFERENCES, &preference), u8::from(on))
            }
            ButtonData::Setting(Setting::Points(points)) => format!("1.c.points.{points}"),
            ButtonData::Setting(Setting::Clock(Some(minutes))) => format!("1.c.clock.{minutes}"),
            ButtonData::Setting(setting) => format!("1.c.{}", code(SETTINGS, &setting)),
            ButtonData::Shortcut(shortcut) => format!("1.k.{}", code(SHORTCUTS, &shortcut)),
            ButtonData::OwnedSetting(user, setting) => {
                ButtonData::Setting(setting).encode().replacen("1.", &format!("1.o.{user}."), 1)
            }
            ButtonData::Tournament(button) => format!("1.t.{}", button.encode()),
            ButtonData::Coach(button) => format!("1.l.{}", button.encode()),
            ButtonData::Club(button) => format!("1.u.{}", button.encode()),
            ButtonData::Forget(user) => format!("1.f.{user}"),
            ButtonData::ForgetUntil(user, until) => format!("1.f.{user}.{:x}", until.0),
            ButtonData::Dismiss(user) => format!("1.n.{user}"),
        }
    }

    pub fn decode(data: &str) -> Option<ButtonData> {
        let id = |hex| i64::from_str_radix(hex, 16).ok().map(SessionId);
        let count = |hex| u32::from_str_radix(hex, 16).ok();
        let fields: Vec<&str> = data.strip_prefix("1.").filter(|_| data.len() <= 64)?.split('.').collect();
        let decoded = match fields[..] {
            ["t", ref rest @ ..] => ButtonData::Tournament(TournamentButton::decode(rest)?),
            ["l", ref button @ ..] => ButtonData::Coach(CoachButton::decode(button)?),
            ["u", ref rest @ ..] => ButtonData::Club(ClubButton::decode(rest)?),
            ["o", user, ref setting @ ..] => match ButtonData::decode(&format!("1.{}", setting.join(".")))? {
                ButtonData::Setting(setting) => ButtonData::OwnedSetting(user.parse().ok()?, setting),
                _ => return None,
            },
            [seat, session, game, turn, undos, played, action] => ButtonData::Play {
                session: id(session)?,
                key: TurnKey {
                    game: count(game)?,
                    turn: count(turn)?,
                    undos: count(undos)?,
                    steps: played.parse().ok()?,
                },
                action: action
                    .strip_prefix('m')
                    .map_or_else(|| value(ACTIONS, action), |letters| steps(letters).map(Action::Move))?,
                seat: value(SEATS, seat)?,
            },
            ["s", session, "review", game] => {
                ButtonData::Session(id(session)?, SessionCommand::Review(Some(count(game)?)))
            }
            ["s", session, "replay", game] => {
                ButtonData::Session(id(session)?, SessionCommand::Replay(Some(count(game)?)))
            }
            ["s", session, "export", game] => {
                ButtonData::Session(id(session)?, SessionCommand::Export(Some(count(game)?)))
            }
            ["d", roll] => ButtonData::Dice(roll.parse().ok()?),
            ["s", session, ask] => ButtonData::Session(id(session)?, value(SESSION_COMMANDS, ask)?),
            ["h", preference, on @ ("0" | "1")] => {
                ButtonData::Setting(Setting::Preference(value(PREFERENCES, preference)?, on == "1"))
            }
            ["c", "points", points] => ButtonData::Setting(Setting::Points(
                points.parse().ok().filter(|points| Terms::POINTS.contains(points))?,
            )),
            ["c", "clock", minutes] => {
                let minutes = minutes.parse().ok().filter(|minutes| Terms::CLOCK_MINUTES.contains(minutes))?;
                ButtonData::Setting(Setting::Clock(Some(minutes)))
            }
            ["c", setting] => ButtonData::Setting(value(SETTINGS, setting)?),
            ["k", shortcut] => ButtonData::Shortcut(value(SHORTCUTS, shortcut)?),
            ["f", user, until] => {
                ButtonData::ForgetUntil(user.parse().ok()?, Time(i64::from_str_radix(until, 16).ok()?))
            }
            ["n", user] => ButtonData::Dismiss(user.parse().ok()?),
            ["f", user] => ButtonData::Forget(user.parse().ok()?),
            _ => return None,
        };
        // Rust's number parsers also take signs and leading zeros, which no button of ours has.
        (decoded.encode() == data).then_some(decoded)
    }

    /// The user who alone may press it, where it names one.
    pub fn owner(self) -> Option<i64> {
        match self {
            ButtonData::OwnedSetting(user, _)
            | ButtonData::Forget(user)
            | ButtonData::ForgetUntil(user, _)
            | ButtonData::Dismiss(user) => Some(user),
            ButtonData::Club(ClubButton::Games(owner, _)) => owner,
            _ => None,
        }
    }

    pub fn sets_language(self) -> bool {
        matches!(
            self.unowned(),
            ButtonData::Setting(Setting::Lang(_))
                | ButtonData::Session(_, SessionCommand::Lang(_))
                | ButtonData::Shortcut(Shortcut::Help(_))
        )
    }

    /// Whether it is answered to the one who pressed it, and asks for no post in the chat.
    pub fn needs_no_post(self) -> bool {
        matches!(
            self.unowned(),
            ButtonData::Setting(_)
                | ButtonData::Forget(_)
                | ButtonData::ForgetUntil(..)
                | ButtonData::Dismiss(_)
                | ButtonData::Dice(_)
                | ButtonData::Session(_, SessionCommand::Open)
                | ButtonData::Shortcut(Shortcut::Help(_))
                | ButtonData::Club(ClubButton::Rooms(_) | ClubButton::UseServerSettings | ClubButton::Games(..))
        )
    }

    fn unowned(self) -> ButtonData {
        if let ButtonData::OwnedSetting(_, setting) = self { ButtonData::Setting(setting) } else { self }
    }

    /// Whether, in a group, only an admin may press it.
    pub fn needs_admin(self) -> bool {
        if let ButtonData::Club(button) = self {
            return button.needs_admin();
        }
        matches!(
            self.unowned(),
            ButtonData::Session(_, SessionCommand::End)
                | ButtonData::Coach(CoachButton::EveryDay(_))
                | ButtonData::Setting(Setting::Theme(_) | Setting::Points(_) | Setting::Rules(_) | Setting::Clock(_))
        )
    }
}
