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
tournament-title = ⚔️ { $name }
tournament-progress = { $n } of { $all } matches played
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
button-tournament-week = 📅 Over weeks
button-tournament-clock = Turn: { $time }
button-tournament-round = Round: { $time }
button-tournament-length = Lasts: { $time }
button-tournament-computer = 🤖 Add the computer
button-tournament-call-off = Call it off
button-tournament-ready = ✅ Ready
button-tournament-ready-all = ✅ Ready for all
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
tournament-naming =
    To name it, or set its times:
    `/tournament name Ramadan Cup`
    `/tournament start Friday 21:00`
tournament-round-time = { $time } a round
tournament-entrants = ~Players~ ({ $n } of up to { $places }): { $names }
tournament-no-entrants = No one has joined yet. It needs { $n } players.
tournament-length = With { $n } players it is likely to take about { $time }.
tournament-length-side-by-side = All its matches are played side by side, and are likely to take about { $time }.
tournament-league-lasts = It ends { $time } after its start at the latest.
tournament-starts = 🕒 It starts { $time }.
tournament-start-near = ⏰ { $name } starts at { $time }.
tournament-start-missed = ⚔️ { $name } did not start by itself: that takes { $n } players, and the bot running at the time. The sign-up is still open.
tournament-joined = You are in. Your matches will come to our private chat.
tournament-welcome = ⚔️ You have joined { $name }. Your matches will come here.
tournament-private-open = Our chat is open, so your tournament's matches will come here.
tournament-left = You have left the tournament.
tournament-expired = ⚔️ { $name } was never started, so its sign-up has closed.
tournament-called-off = ⚔️ { $name } was called off by { $by }.
tournament-play-on = Matches under way go on, as rated games only.

## Rounds and pairings

tournament-how = Tap ~Ready~ by { $time }, here or in your private chat, or you forfeit.
tournament-round-ends = The round ends by { $time }.
tournament-league-ends = The league ends by { $time }.
tournament-unreached = I cannot write privately to { $names }. Open our private chat, or your board will be here.
tournament-resting = Without a match this round: { $names }
tournament-line-waiting = ⏳ { $pairing }
tournament-line-playing = 🎲 { $pairing }
tournament-verdict = { $cause ->
    [played-out] ⏩ { $winner } beats { $loser }, played out by the computer when time was up.
    [stalled] ⏱ { $winner } wins: time was up, and { $loser } had used far more of it.
    [deadline] ⏱ { $winner } beats { $loser }, at the time limit.
    [no-show] ✔️ { $winner } wins, since { $loser } did not come.
    [both-absent] ✔️ Neither came, so { $winner } goes through as the higher seed, and { $loser } is out.
    [left] ✔️ { $winner } wins, since { $loser } has left.
    [awarded] ⚖️ { $winner } is awarded the match against { $loser }.
   *[played] ✔️ { $winner } beats { $loser }.
}
tournament-verdict-played-out-draw = ⏩ { $pairing }: a draw, played out by the computer when time was up.
tournament-verdict-absent = ✖️ { $pairing }: neither came, so neither scores.
tournament-verdict-both-left = ✖️ { $pairing }: both have left.
tournament-verdict-draw = 🤝 { $pairing }: a draw.
tournament-again = You drew, so you play again.
tournament-tap-ready = Tap ~Ready~ by { $time }, or you forfeit. The match starts when you both have.
tournament-other-ready = { $other } is ready.
tournament-waiting = You are ready. If { $other } is not by { $time }, you win.
tournament-started = The match has started.
tournament-board-private = Your board is in our private chat.
tournament-you-rest = You have no match this round. I will write when you have one.
tournament-you-are-out = Your tournament is over. Thank you for playing.
tournament-you-wait = I will write when your next match is known.
tournament-reminder = ⏰ Your match against { $other } is waiting. Tap ~Ready~ by { $time }, or you forfeit.
tournament-reminder-all = ⏰ Your match against { $other } is waiting, and perhaps others. Tap ~Ready~ by { $time }, or you forfeit.
tournament-group-reminder = ⏰ { $names }: tap ~Ready~ by { $time }, or you forfeit.
tournament-warning = ⏱ Your match against { $other } must end by { $time }. After that the computer plays it out, unless one of you has used far more time: that one loses.
tournament-champion = 🏆 The champion: { $winner }
tournament-congratulations = Congratulations, { $winner }!
tournament-finished = ⚔️ { $name } is over.
tournament-second = 🥈 { $name }
tournament-third = 🥉 { $name }
tournament-tie-breaks = A win is 2 points and a draw 1. Ties go by the matches among those tied, then the difference in game points, then the seed.
tournament-deserted = No one came to play for the title, so there is no champion.
tournament-match-over = This match was decided by the tournament, so its unfinished game is not scored.
tournament-match-played-out = ⏱ The tournament's time for this match was up.
tournament-match-stalled = ⏱ The tournament's time for this match was up, and { $name } had used far more of it.

## The organiser

tournament-manage = ⚙️ { $name }: for the organiser and the admins. The group is told of each change.
tournament-award-which = ~Award which match?~ Each row is a match: tap its winner.
tournament-award-question = Award the match to { $winner }, against { $loser }? It cannot be undone.
tournament-call-off-question = Call off { $name }? It cannot be undone.
tournament-leave-question = { $player }, leave { $name }? You lose your matches in hand and all later ones.
tournament-extended = ⏳ { $name }: { $by } extended the round by { $time }.
tournament-league-extended = ⏳ { $name }: { $by } extended the league by { $time }.
tournament-awarded = ⚖️ { $name }: { $by } awarded the match to { $winner }, against { $loser }.

## Refusals

tournament-groups-only = A tournament is held in a group. Add me to one, and send /tournament there.
tournament-admins-only = Here only admins may organise a tournament. They can let members do so from /tournament
tournament-running = This chat already has a tournament. /tournament shows it.
tournament-unknown-word = I do not know “{ $word }”. Send `/tournament knockout` or `/tournament league`. A name and options may follow, as in `/tournament league Ramadan Cup 3 week`.
tournament-bad-round = “{ $word }” is not a time for a round. Give one as in `/tournament league round 2h`.
tournament-bad-time = I cannot read “{ $word }” as a time. A start needs its hour, as in `21:00` or `Friday 9pm`. An end is a date with its day first, as in `31/1`, or `3 weeks`.
tournament-round-too-short = Such a match cannot be finished in that time. A round must be at least { $time }: { $option }. Without one, I choose it.
tournament-league-too-short = A league at this pace is one round of all its matches, and needs at least { $time }: { $option }. Without that, I choose its end.
tournament-too-long-a-time = That is too long. The most is { $time }.
tournament-no-rounds = A knockout with two hours or more a turn has no time for a round, only clocks. Leave the round out.
tournament-no-end = Only a league with two hours or more a turn has an end date. For a start, give its hour too, as in `Friday 21:00`. Put a name that has a date in quotes.
tournament-end-not-later = Once a league has started, its end can only be put back.
tournament-start-passed = That time has passed.
tournament-start-too-far = The start can be { $n } days away at most.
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
menu-tournament-words = knockout or league, then any of: a name, 3 (points), week, 21:00 (the start), 3 weeks (the end)
