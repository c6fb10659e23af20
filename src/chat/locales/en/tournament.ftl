# Only the champion's line has a 🏆, and no other name is on it.

## Tournaments: small parts

tournament-knockout = Knockout
tournament-league = League
tournament-round = Round { $n } of { $rounds }
tournament-stage = { $players ->
    [2] Final
    [4] Semi-finals
    [8] Quarter-finals
   *[other] Round of { $players }
}
tournament-heading = ⚔️ { $name } · { $round }
tournament-more = and { $n } more
tournament-bye = bye
tournament-champion-label = Champion
tournament-column-played = Played
tournament-column-won = Won
tournament-column-difference = +/−
tournament-column-points = Points
tournament-table-line = { $number }. { $name }: { $points }

button-tournament-knockout = ⚔️ Knockout
button-tournament-league = 📋 League
button-tournament-allow = Let members organise
button-tournament-forbid = Let only admins organise
button-tournament-join = ✋ Join
button-tournament-leave = Leave
button-tournament-start = ▶️ Start
button-tournament-evening = 🌙 An evening
button-tournament-week = 📅 A week
button-tournament-clock = Turn: { $time }
button-tournament-round = Round: { $time }
button-tournament-computer = 🤖 Add the computer
button-tournament-call-off = Call it off
button-tournament-ready = ✅ Ready
button-tournament-private = 💬 My private chat
button-tournament-manage = ⚙️ Organiser
button-tournament-extend = ⏳ Extend by { $time }
button-tournament-award = ⚖️ Award a match
button-tournament-yes-award = Yes, award it
button-tournament-yes-call-off = Yes, call it off
button-tournament-yes-leave = Yes, leave
button-tournament-back = Back
button-tournament-next-page = More matches

## Before the start

tournament-none =
    ~No tournament is running here.~
    A knockout takes 3 to 128 players, and a league, where everyone meets everyone, 3 to 16.
    To name it, write: `/tournament knockout Ramadan Cup`
tournament-organisers = { $who ->
    [anyone] Any member may organise one.
   *[admins] Admins may organise one.
}
tournament-last = Last time, { $name } was won by { $winner }.
tournament-sign-up = ⚔️ { $name }: the sign-up is open.
tournament-sign-up-closed = ⚔️ { $name }: the sign-up is closed.
tournament-about = { $format ->
    [league] Everyone meets everyone.
   *[knockout] Lose a match and you are out.
} Organiser: { $organiser }
tournament-by-admins = the admins
tournament-naming = To name it: `/tournament name Ramadan Cup`
tournament-round-time = { $time } a round
tournament-entrants = ~Players~ ({ $n } of up to { $places }): { $names }
tournament-no-entrants = No one has joined yet. It needs { $n } players.
tournament-length = Rounds: { $n }, so { $time } at most.
tournament-joined = You are in. Your matches will come to our private chat.
tournament-welcome = ⚔️ You have joined { $name }. Your matches will come here.
tournament-private-open = Our chat is open, so your tournament's matches will come here.
tournament-left = You have left the tournament.
tournament-expired = ⚔️ { $name } was never started, so its sign-up has closed.
tournament-called-off = ⚔️ { $name } was called off by { $by }.
tournament-play-on = Matches under way go on, as rated games only.

## Rounds and pairings

tournament-how = Tap ~Ready~ within { $wait }, here or in your private chat, or you forfeit. The round ends in { $time } at the latest.
tournament-time-left = The round ends in { $time } at the latest.
tournament-unreached = I cannot write privately to { $names }. Open our private chat, or your board will be here.
tournament-resting = Without a match this round: { $names }
tournament-line-waiting = ⏳ { $pairing }
tournament-line-playing = 🎲 { $pairing }
tournament-verdict = { $cause ->
    [deadline] ⏱ { $winner } beats { $loser }, being ahead at the round's end.
    [no-show] ✔️ { $winner } wins, since { $loser } did not come.
    [both-absent] ✔️ Neither came, so { $winner } goes through as the higher seed, and { $loser } is out.
    [left] ✔️ { $winner } wins, since { $loser } has left.
    [awarded] ⚖️ { $winner } is awarded the match against { $loser }.
   *[played] ✔️ { $winner } beats { $loser }.
}
tournament-verdict-absent = ✖️ { $pairing }: neither came, so neither scores.
tournament-verdict-both-left = ✖️ { $pairing }: both have left.
tournament-verdict-draw = 🤝 { $pairing }: a draw.
tournament-again = You drew, so you play again.
tournament-tap-ready = Tap ~Ready~ within { $time }, or you forfeit. The match starts when you both have.
tournament-other-ready = { $other } is ready.
tournament-waiting = You are ready. If { $other } is not within { $time }, you win.
tournament-started = The match has started.
tournament-board-private = Your board is in our private chat.
tournament-you-rest = You have no match this round. I will write when the next one opens.
tournament-you-are-out = Your tournament is over. Thank you for playing.
tournament-you-wait = I will write when the next round opens.
tournament-reminder = ⏰ Your match against { $other } is waiting. Tap ~Ready~ within { $time }, or you forfeit.
tournament-group-reminder = ⏰ { $names }: tap ~Ready~ within { $time }, or you forfeit.
tournament-warning = ⏱ The round ends in { $time }. If your match against { $other } is still running then, whoever is ahead wins it.
tournament-champion = 🏆 The champion: { $winner }
tournament-congratulations = Congratulations, { $winner }!
tournament-finished = ⚔️ { $name } is over.
tournament-second = 🥈 { $name }
tournament-third = 🥉 { $name }
tournament-tie-breaks = A win is 2 points and a draw 1. Ties go by the matches among those tied, then the difference in game points, then the seed.
tournament-deserted = No one came to play for the title, so there is no champion.
tournament-match-over = This match was decided by the tournament, so its unfinished game is not scored.

## The organiser

tournament-manage = ⚙️ { $name }: for the organiser and the admins. The group is told of each change.
tournament-award-which = ~Award which match?~ Each row is a match: tap its winner.
tournament-award-question = Award the match to { $winner }, against { $loser }? It cannot be undone.
tournament-call-off-question = Call off { $name }? It cannot be undone.
tournament-leave-question = { $player }, leave { $name }? You lose any match in hand and all later ones.
tournament-extended = ⏳ { $name }: { $by } extended the round by { $time }.
tournament-awarded = ⚖️ { $name }: { $by } awarded the match to { $winner }, against { $loser }.

## Refusals

tournament-groups-only = A tournament is held in a group. Add me to one, and send /tournament there.
tournament-admins-only = Here only admins may organise a tournament. They can let members do so from /tournament
tournament-running = This chat already has a tournament. /tournament shows it.
tournament-unknown-word = I do not know “{ $word }”. Send `/tournament knockout` or `/tournament league`. A name and options may follow, as in `/tournament league Ramadan Cup 3 week`.
tournament-bad-round = “{ $word }” is not a time for a round. Give `5m` to `14d`, as in `/tournament league round 2d`.
tournament-round-too-short = A round must be long enough for two turns, and is 14 days at most. Choose a shorter turn or a longer round.
tournament-no-hints = A tournament is played without hints.
tournament-too-long = That is too long: a name and options take { $n } words at most.
tournament-no-name = Give the name too, as in `/tournament name Ramadan Cup`.
tournament-not-organiser = Only the organiser and this chat's admins can do that.
tournament-already-joined = You have already joined.
tournament-not-joined = You are not in this tournament.
tournament-full = The tournament is full: it has { $n } places.
tournament-too-few = It takes at least { $n } players. The computer can make up the number.
tournament-no-more-computers = Every level of the computer is already in.
tournament-no-people = At least one person must join.
tournament-not-started = The tournament has not started.
tournament-already-started = The tournament has already started. /tournament shows where it stands.
tournament-no-match = You have no match to start in this round.
tournament-already-ready = You are ready. The match starts when your opponent is.
tournament-already-playing = Your match has started. /board shows it.
tournament-own-match = You cannot award your own match. An admin who is not in it can.
tournament-already-decided = That match is already decided.
tournament-stale = That button is out of date. /tournament shows where things stand.
tournament-over = This tournament is over.
refused-in-tournament = A tournament's match is played to its end. A player can /resign, and the organiser can award it from /tournament

menu-tournament = Hold a tournament, or see where it stands
menu-tournament-words = knockout or league, then any of: a name, 3 (points), week, 10m (a turn), round 2d
