//! A session as a page is sent it.

use super::moves::{self, listed};
use super::protocol::{self, GAME_ACTIONS, GameId, Preferences, State};
use super::visitor::Visitor;
use super::words::in_each_language;
use crate::board::Theme;
use crate::chat::{say, screens};
use crate::games::offers::rematch_of;
use crate::games::{BoardState, Games, MatchState, SessionInfo, Viewer};
use crate::platform::Address;
use crate::rules::{Color, Outcome, Reason, Roll, RuleSet, Steps, Turn};
use crate::session::{self, Action, End, Game, Lang, Match, Played, SessionId, Time, TurnKey, mother_warning};
use crate::store::{Error, Result, Revision, retry_conflicts};

/// What a socket has been sent of its game, and so need not be sent again.
#[derive(Default)]
pub struct Sent {
    pub revision: Revision,
    /// The last game's number, and how many turns it had.
    turns: (u32, usize),
    /// The game and the turn whose moves it has.
    moves: Option<(u32, u32)>,
}

/// A session as one visitor may see it.
pub struct Snapshot {
    pub board: BoardState,
    pub seat: Option<Color>,
    /// The chat in which the visitor's side of the game is played.
    pub chat: Option<Address>,
    lang: Lang,
    theme: Theme,
    revealed_secret: Option<[u8; 32]>,
    /// Whether the opponent is asking for another match.
    rematch_offered: bool,
}

impl Snapshot {
    /// `None` unless the visitor plays in the session or has its watch key. The cache is trusted only if it has
    /// reached the revision `at_least`.
    pub async fn take(
        games: &Games,
        visitor: &Visitor,
        id: SessionId,
        at_least: Option<Revision>,
    ) -> Result<Option<Snapshot>> {
        let viewer = visitor.player().map_or(Viewer::Spectator, |player| Viewer::Player(player.id));
        let attempt = || async {
            let mut tx = games.begin();
            let Some(stored) = tx.session(id).await? else { return Ok(None) };
            let board = tx.view(viewer, &stored).await?;
            // Someone who has been forgotten still has a seat, but is no longer its player.
            let info = board.info();
            let seat = Color::BOTH.into_iter().find(|&color| info.own_seats[color] && info.players[color].is_some());
            let place = stored.places()[seat.unwrap_or(Color::White)];
            let chat = tx.chat(place.chat).await?;
            let rematch = rematch_of(&mut tx, &stored).await?;
            let rematch = rematch.as_ref().and_then(|rematch| rematch.open_offer()).zip(visitor.player());
            let rematch_offered = rematch.is_some_and(|(offer, player)| offer.names(player.id, None));
            if at_least.is_none_or(|revision| stored.revision < revision) {
                tx.verify().await?;
            }
            let theme = chat.as_ref().map(|chat| chat.settings.theme).unwrap_or_default();
            let (chat, revealed_secret) = (chat.map(|chat| chat.address), stored.revealed_secret());
            let snapshot = Snapshot { board, seat, chat, lang: place.lang, theme, revealed_secret, rematch_offered };
            Ok::<_, Error>((seat.is_some() || visitor.watched() == Some(id)).then_some(snapshot))
        };
        match retry_conflicts(attempt).await {
            Err(Error::Unreadable(_)) => Ok(None),
            taken => taken,
        }
    }

    /// The board's key, if it is the visitor's turn and their clock waits for them to be shown it.
    pub fn turn_awaiting_showing(&self) -> Option<TurnKey> {
        let the_match = self.board.as_match()?;
        (the_match.awaits_showing() && self.seat == Some(the_match.game.mover())).then(|| the_match.game.key())
    }

    /// `None` unless the visitor plays in a match that is running.
    pub fn counts_page_as_open(&self, now: Time) -> Option<bool> {
        let the_match = self.board.as_match().filter(|the_match| the_match.wait().is_some())?;
        Some(the_match.seats[self.seat?].has_page_open(now))
    }

    pub fn state(&self, sent: &mut Sent) -> State {
        let info = self.board.info();
        let own = self.seat.and_then(|seat| info.players[seat].as_ref());
        let preferences = own.map(|player| player.preferences).unwrap_or_default();
        let (offer, the_match) = match &self.board {
            BoardState::Offer(state) => {
                let may_accept = own.is_some_and(|player| state.offer.admits(player.id, None).is_ok());
                (Some(protocol::Offer { open: state.offer.closed.is_none(), may_accept }), None)
            }
            BoardState::Match(the_match) => (None, Some(self.the_match(the_match, sent))),
        };
        sent.revision = info.revision;
        State {
            game: GameId(info.id),
            lang: self.lang.code(),
            theme: self.theme.name(),
            seat: self.seat.map(index),
            players: Color::BOTH.map(|color| player(info, color)),
            terms: terms(&info.terms),
            commitment: hex::encode(info.commitment),
            preferences: Preferences {
                auto_roll: preferences.auto_roll,
                confirm: preferences.confirm,
                mirrored: preferences.mirrored,
            },
            offer,
            the_match,
        }
    }

    fn the_match(&self, the_match: &MatchState, sent: &mut Sent) -> protocol::Match {
        let (info, current, key) = (&the_match.info, &the_match.game, the_match.game.key());
        let in_hand = |turn: Turn| Played { roll: turn.roll(), steps: turn.steps(), automatic: false, forced: false };
        // Of the turns that were sent, only the last can have been taken back.
        let (last_game, last_turns) = std::mem::replace(&mut sent.turns, (current.number, current.shown_turns().len()));
        let kept = |game: &Game| if game.number == last_game { last_turns.saturating_sub(1) } else { 0 };
        let changed = the_match.games().filter(|game| game.number >= last_game);
        let own_turn = current.turn().filter(|_| self.seat == Some(current.mover()));
        let new_turn = own_turn.filter(|_| sent.moves.replace((key.game, key.turn)) != Some((key.game, key.turn)));
        let near = self.seat.unwrap_or(Color::White);
        protocol::Match {
            status: status(the_match),
            salt: the_match.salt.clone(),
            secret: self.revealed_secret.map(hex::encode),
            renewals: the_match.renewals.iter().map(renewal).collect(),
            games: changed.map(|changed| game(info, changed, kept(changed), near)).collect(),
            in_hand: current.turn().map(|begun| turn(info, current.mover(), in_hand(begun), near)),
            key,
            taps: current.taps.clone(),
            moves: new_turn.map(|turn| moves::until_won(turn, info.terms.rules)),
            allowed: self.allowed(the_match),
            has_hints: the_match.allows_hints(&info.terms),
            autopilot: the_match.seats.each_ref().map(|seat| seat.autopilot),
            conceding: the_match.point_offered_by().map(index),
            proposing: the_match.play_out.proposed_by().map(index),
            is_decided: the_match.play_out.is_decided,
            resign_cost: current.forfeit_outcome(near, Reason::Resign).points_for(!near),
            clock: clock(the_match),
            rematch_offered: self.rematch_offered,
            warning: own_turn
                .and_then(|_| mother_warning(the_match))
                .map(|throws| in_each_language(|words| say!(words, "mother-warning", n = throws))),
        }
    }

    fn allowed(&self, board: &MatchState) -> Vec<protocol::Action> {
        // In a single game there is no rest of the match to give up.
        let is_useful = |action: Action| action != Action::Resign { whole_match: true } || board.info.terms.points > 1;
        let actions = GAME_ACTIONS.iter().filter(|&&(action, _)| board.allows(action) && is_useful(action));
        let may_rematch = self.seat.is_some() && board.allows_rematch();
        let others = [
            board.may_ask_for_hint.then_some(protocol::Action::Hint),
            may_rematch.then_some(protocol::Action::Rematch),
        ];
        actions.map(|&(_, name)| name).chain(others.into_iter().flatten()).collect()
    }
}

pub fn index(color: Color) -> usize {
    [0, 1][color]
}

pub fn player(info: &SessionInfo, color: Color) -> protocol::Player {
    let name = || info.players[color].as_ref().map(|player| player.name.clone()).unwrap_or_default();
    info.levels[color]
        .map_or_else(|| protocol::Player::Name(name()), |level| protocol::Player::Level(level.to_string()))
}

fn terms(terms: &session::Terms) -> protocol::Terms {
    protocol::Terms {
        points: terms.points,
        plakoto: terms.rules == RuleSet::Plakoto,
        hints: terms.hints,
        live: terms.is_live(),
        turn: terms.clock().filter(|_| terms.bank().is_none()).map(|time| time.as_millis()),
        bank: terms.bank().map(|(bank, delay)| format!("{}+{}", bank.as_secs() / 60, delay.as_secs())),
    }
}

fn status(the_match: &Match) -> &'static str {
    match the_match.state {
        session::State::Running(_) if !the_match.has_started() => "waiting",
        session::State::Running(_) => "running",
        session::State::Shelved => "shelved",
        session::State::Ended { how: End::Finished | End::Conceded, .. } => "finished",
        session::State::Ended { how: End::ByVerdict, .. } => "decided",
        session::State::Ended { .. } => "cancelled",
    }
}

fn clock(board: &MatchState) -> Option<protocol::Clock> {
    let (for_turn, mover) = (board.time_left?, board.game.mover());
    let left = match board.banks {
        Some(banks) => banks.map(Some),
        None => Color::BOTH.map(|color| (color == mover).then_some(for_turn)),
    };
    Some(protocol::Clock {
        left: left.map(|left| Some(left?.as_millis())),
        delay: for_turn.saturating_sub(left[mover]?).as_millis(),
        running: board.standstill.is_none().then(|| index(mover)),
        stands: board.standstill,
        ends: board.time_ends.filter(|_| board.nights[mover].is_some()).map(|time| time.0),
    })
}

fn renewal(renewal: &session::Renewal) -> protocol::Renewal {
    let (commitment, secret) = (hex::encode(renewal.commitment), renewal.secret.map(hex::encode));
    protocol::Renewal { game: renewal.game, turn: renewal.turn, commitment, secret }
}

fn game(info: &SessionInfo, game: &Game, kept: usize, near: Color) -> protocol::Game {
    let outcome = |outcome| match outcome {
        Outcome::Won { winner, points, reason } => {
            protocol::Outcome { winner: Some(index(winner)), points, reason: reason.word() }
        }
        Outcome::Draw => protocol::Outcome { winner: None, points: 0, reason: "draw" },
    };
    protocol::Game {
        number: game.number,
        starter: index(game.starter),
        mover: index(game.mover()),
        kept,
        turns: (kept..game.shown_turns().len()).map(|at| turn(info, game.color_at(at), game.turns[at], near)).collect(),
        played_out: game.played_out.map(|index| index + 1),
        outcome: game.outcome().map(outcome),
    }
}

fn turn(info: &SessionInfo, mover: Color, played: Played, near: Color) -> protocol::Turn {
    protocol::Turn {
        throw: throw(played.roll, played.steps),
        forced: played.forced,
        roll: in_each_language(|words| screens::roll_call(words, played.roll)),
        words: in_each_language(|words| screens::turn_line(words, info, mover, played, Some(near))),
    }
}

pub fn throw(roll: Roll, steps: Steps) -> protocol::Throw {
    protocol::Throw { dice: [roll.high().pips(), roll.low().pips()], steps: listed(steps) }
}
