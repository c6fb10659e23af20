# `this` is something to copy and ~this~ is bold. No button but the real ones may contain Accept, Roll, Undo or Confirm.

## Small parts

comma = {", "}
anonymous = Anonymous
pairing = { $white } against { $black }
points = { $n ->
    [one] 1 point
   *[other] { $n } points
}
days = { $n ->
    [one] 1 day
   *[other] { $n } days
}
hours = { $n ->
    [one] 1 hour
   *[other] { $n } hours
}
minutes = { $n ->
    [one] 1 minute
   *[other] { $n } minutes
}
level-easy = Easy
level-medium = Medium
level-expert = Expert
computer-easy = Computer (easy)
computer-medium = Computer (medium)
computer-expert = Computer (expert)
done = Done.
working = Working on it…

# English has no names for the rolls, so `roll` leaves its $name out.
roll = { $dice }
die = { $n }
roll-pair = { $high }-{ $low }
roll-double = { $n }-{ $n }
roll-six-five = 6-5

## Buttons

button-accept = ✅ Accept
button-decline = Decline
button-withdraw = Withdraw
button-other-language = العربية
button-alerts = 🔔 Alert me privately
button-roll = 🎲 Roll
button-undo = ↩️ Undo
button-confirm = ✅ Confirm
button-hint = 💡 Hint
button-finish = ⏩ Finish for me
button-take-over = ✋ Take over
button-claim = 🏁 Claim the win
button-more-time = ⏳ Give more time
button-resume = ▶️ Resume
button-rematch = 🔁 Rematch
button-review = 📈 Review
button-replay = 🎞 Replay
button-resign = 🏳️ Confirm
button-concede = Give up the whole match
button-solo = 🤖 Play the computer
button-invite = ✉️ Invite a friend
button-install = 👥 Add me to a group
button-rules = 📖 Rules
button-forget = 🗑 Yes, forget me
button-chat-settings = This chat's settings
button-own-settings = My settings
moves-prompt = Choose a move
link-board = go to the board

## Challenges

offer-open = 🎲 { $host } wants a game of Mahbousa. Who will play?
offer-named = 🎲 { $guest }, { $host } challenges you to Mahbousa.
offer-rematch = 🔁 { $guest }, { $host } offers a rematch.
offer-solo = 🤖 { $host }, choose how well the computer plays.
offer-invitation = 🎲 { $host } invites you to a game of Mahbousa. The first to join plays.
invitation-telegram = On Telegram, open { $link }
invitation-discord = On Discord, add the bot: { $link }
invitation-code = To join from any chat that has the bot, send { $command }
offer-declined = The challenge from { $host } was declined.
offer-withdrawn = The challenge from { $host } was withdrawn.
offer-expired = The challenge from { $host } has expired.
offer-accepted = ⚪ { $white } against ⚫ { $black }
opening = Opening roll: { $white } { $one }, { $black } { $two }. { $starter } starts.
terms-match = A match to { $n } points
terms-plakoto = Plakoto rules
terms-clock = ⏱ { $time } a turn
terms-hints = hints allowed (unrated)
commitment = Commitment: { $hex }
salt = Salt: { $salt }
secret = Secret: { $hex }
how-to-verify = To check the dice, get the record with /export and run `mahbousa verify` on it.

## The board

turn-played = { $name } played { $roll }: { $steps }
turn-forced = { $name } rolled { $roll }, which left one play: { $steps }
turn-passed = { $name } rolled { $roll } and could not move.
turns-untold = Earlier turns not shown: { $n }.
step-off = { $point }/off
step-off-theirs = a checker off
board-to-roll = { $color ->
    [white] ⚪
   *[black] ⚫
} { $name } to roll.
board-to-move = { $color ->
    [white] ⚪
   *[black] ⚫
} { $name } to play { $roll }.
board-to-confirm = { $color ->
    [white] ⚪
   *[black] ⚫
} { $name } to confirm this { $roll }.
board-so-far = So far: { $steps }
board-thinking = The computer is thinking…
board-autopilot = ⏩ The computer is finishing the race for { $name }.
board-overdue = ⏱ Time is up. { $name } may claim the win or give more time.
board-shelved = { $pairing }: put away after 30 days without a move. Either player can resume it.
text-board = The board, in the numbers of { $name }:
text-side = { $name }, { $color ->
    [white] White
   *[black] Black
}: { $stacks }. { $off } off, { $pips } pips to go.
text-stack = { $n } on { $point }
text-pinned = 1 pinned on { $point }
score = Match to { $n }: { $white } { $one }, { $black } { $two }.

## Endings

result-single = 🏆 { $winner } beats { $loser }: { $points }.
result-gammon = 🏆 { $winner } beats { $loser } with a gammon: { $points }.
result-mother = 🏆 { $winner } pins the mother and beats { $loser }: { $points }.
result-resign = 🏆 { $loser } resigns, and { $winner } wins { $points }.
result-timeout = 🏆 { $loser } is out of time, and { $winner } wins { $points }.
result-draw = Both mothers are pinned: { $white } and { $black } draw.
match-won = { $winner } wins the match.
match-conceded = The rest of the match is given up, so { $winner } wins it.
ended-cancelled = { $other }, the game was cancelled by { $by }. It is not scored.
ended-by-admin = An admin ended the game between { $other } and { $by }. It is not scored.
resign-question = { $name }, resign this game? { $other } would win { $points }.
export = The record of { $pairing }.
replay = 🎞 { $pairing }

## Reminders

reminder = ⏰ { $name }, it is your turn against { $other }. /board brings the board down.
clock-warning = ⏱ { $name }, you have { $time } left for this turn.
clock-overdue = ⏱ { $name }, { $other } is out of time. You may claim the win or give more time.
alert = 🔔 It is your turn against { $other }.
alerts-on = Private alerts are on: I will write to you when a game in a group waits for you. /settings turns them off.
whereabouts = 📍 { $place }

## Lists

your-games = ~Your games.~ Tap a number for its board.
which-game = ~Which game?~ Tap its number.
end-which = ~End which game?~ Tap its number. It will not be scored.
end-nothing = There is no game to end here.
list-line = { $number }. { $title }: { $state ->
    [yours] 🟢 your turn
    [playing] turn { $turn }
    [shelved] put away
    [offered] waiting for an answer
   *[over] over
}
list-against = Against { $other }
list-offer = A challenge from { $host }
list-more = …and { $n } more.
reposted-there = The board is now at the bottom of its own chat.

## Refusals

refused-stale = That button is out of date. Use the newest board.
refused-offer-closed = That challenge is no longer open.
refused-own-offer = You cannot play against yourself. /solo plays the computer.
refused-not-invited = That challenge is for someone else. /newgame makes your own.
refused-not-seated = This is not your game. /newgame starts one.
refused-not-your-turn = It is not your turn.
refused-roll-first = The dice come first: tap the button or send /roll.
refused-already-rolled = The dice are already rolled.
refused-nothing-to-undo = You have no step to take back. A step is final once the next dice are rolled.
refused-nothing-to-confirm = There is no finished play to confirm.
refused-too-late-to-cancel = Both players have moved, so the game can no longer be cancelled. /resign gives it up.
refused-not-overdue = Only the waiting player can do that, once the time is up.
refused-not-a-race = The computer can finish for you once the two sides have passed each other.
refused-mid-turn = Finish this turn first, or undo its steps.
refused-on-autopilot = The computer is playing for you. /finish takes the game back.
refused-shelved = This game was put away. /resume brings it back.
refused-not-shelved = This game is already running. /board shows it.
refused-over = This game is not being played any more.
illegal-no-checker = You have no checker to move on { $point }.
illegal-pinned = Your checker on { $point } is pinned.
illegal-closed = Point { $point } is closed: your opponent has two or more checkers there.
illegal-pinned-there = Point { $point } is closed to you while your checker is pinned there.
illegal-backward = Checkers move from higher numbers to lower ones.
illegal-wrong-distance = The dice that are left do not give { $hop }.
illegal-no-way-through = { $hop } has no open point to land on in between.
illegal-not-all-in = You can bear off only when all your checkers are on points 1 to 6.
illegal-off-while-pinned = You cannot bear off while your checker on { $point } is pinned.
illegal-higher-checker = A larger die bears off only from your highest point, which is { $point }.
illegal-higher-die = Only one die can be played, so it must be the higher: { $die }.
illegal-wastes-die = After { $hop } the other die could not be played, and both must be.
illegal-no-die-left = That is more than the dice give.
illegal-other-end = Are you counting from the other end? You probably mean { $command }
illegal-can-play = You can play: { $steps }
move-unknown-word = I cannot read “{ $word }” as part of a move.
move-no-such-point = There is no point { $word }: they run from 1 to 24.
move-unpaired = Each move needs a point to leave and a point to land on.
move-too-long = That is too long: a turn has at most four moves.
move-example = Write a move like `/move 13 8` or `/move 6 off`.
option-unknown = I do not know the option “{ $word }”. Name your friend with @, then add any of `5` (points), `1d` (time a turn), `plakoto` and `hints`.
option-unknown-solo = I do not know the option “{ $word }”. Try `/solo expert`, `/solo easy 5` or `/solo plakoto`.
option-points = A match cannot be to “{ $word }” points. Give 1 to 25, as in `/newgame 5`.
option-clock = “{ $word }” is not a time for a turn. Give `5m` to `14d`, as in `/newgame 12h`.
option-repeated = “{ $word }” sets something that is already set. Give each option once, as in `/newgame 5 1d`.
option-level = “{ $word }” is for the computer, as in `/solo expert`.
option-solo-clock = The computer waits as long as you like, so leave out “{ $word }”, as in `/solo 5`.
lang-unknown = I do not speak “{ $word }”. Send `/lang ar` or `/lang en`.
lang-set = This chat is now in English.
no-game = You have no game here. /newgame starts one.
no-challenge = There is no challenge to accept here. /newgame makes one.
not-started = This game has not started.
not-a-command = /help shows what I can do, and /newgame starts a game.
not-your-button = That button is for someone else.
unknown-button = That button does not work here.
admins-only = Only this chat's admins can do that.
anonymous-admin = I cannot tell who you are while you write as the group or a channel. Write as yourself, or use the buttons.
challenge-anonymous = That message has no person behind it to challenge. /newgame by itself lets anyone accept.
challenge-bot = Bots cannot play. /solo plays the computer.
join-no-code = Send the whole code from the invitation, as in `/join 7K2M9QX4TB6RH3WD`.
join-unknown = That invitation is unknown, used or expired. Ask your friend for a new one.
rematch-offered = A rematch has already been offered: see its message.
rematch-gone = Your opponent has left the bot.
hints-not-agreed = Hints are for games against the computer, or those started with `/newgame hints`.
review-unfinished = A game can be reviewed once it is over.
limit-inputs = That is more than 120 taps and commands a minute. Wait a moment.
limit-offers-person = You already have { $n } open challenges, which is the limit. /cancel withdraws one.
limit-offers-chat = This chat already has { $n } open challenges, which is the limit. /accept takes one.
limit-games-person = You already have { $n } running games, which is the limit. /games lists them.
limit-games-chat = This chat has had { $n } games running in the last day, which is the limit.
busy = I am busy just now. Please try again in a moment.
cannot-post = I may not post here. Ask an admin to give me View Channel, Send Messages (in threads too) and Attach Files.
no-attachments = This chat does not let me send the file or picture that goes with this.
failed-to-save = I could not save that just now. Your game is safe: check the board and try again shortly.
failed-unreadable = I cannot read this game's saved state. Please tell whoever runs the bot. Other games are not affected.
failed-unexpectedly = Something went wrong on my side, and nothing was changed.

## Help and rules

help-title = ~Mahbousa~: race home, and pin your opponent on the way.
help-start-group =
    /newgame and a friend's @name: a challenge
    /solo: play the computer
    /invite: play someone in another chat
help-start-private =
    /solo: play the computer
    /invite: a link to send to a friend
help-commands =
    Then tap the buttons, or type `/move 13 8`.

    /board: bring the board down
    /games: your games
    /resign, /cancel: leave a game
    /review, /replay, /export: afterwards
    /stats, /top: the standings
    /settings: fewer taps, themes, alerts

    A match with a clock: `/newgame 5 1d`
help-privacy = If I miss a command, add my name: { $command }
rules =
    ~Mahbousa~ means “the imprisoned”: nothing is hit, it is pinned.

    • All 15 checkers start on your 24 and travel down to your 1.
    • Each die moves one checker, and a double plays four times. Play all you can; if only one die fits, the higher.
    • Land on a lone enemy checker to pin it. It is stuck until you leave.
    • Two or more checkers close a point.
    • With all yours on 1 to 6 and none pinned, bear them off. First out wins 1 point, or 2 if the other has none off.
    • Pin the last checker on your opponent's start point, the mother, and you win 2 at once. Under `plakoto` your own start must be empty first.

    ~Where to pin:~ the nearer your opponent's start, your low numbers, the longer you can hold the pin. Near your own start, leave no checker alone.
rules-start = White starts here
rules-pin = A pinned checker
rules-closed = A closed point
rules-last-quarter = White bears off from here

## Settings

settings-own =
    ~Settings~ of { $name }, for every chat.

    ~Automatic dice:~ two taps a turn.
    ~Check my turn:~ a turn ends only when you say so.
    ~Reminders:~ after 6 hours and after 2 days.
    ~Private alerts:~ when a group game waits for you. Open a private chat with me first.
    ~Text board:~ for a screen reader.

    /forget erases your data.
settings-group = ~This chat's settings.~ Admins choose the board and what a plain /newgame proposes, and /end ends any game.
settings-private-chat = ~This chat's settings:~ the board, and what a plain /newgame proposes.
setting-auto-roll = Automatic dice
setting-confirm = Check my turn
setting-reminders = Reminders
setting-alerts = Private alerts
setting-text-board = Text board
setting-theme = 🎨 { $theme ->
    [night] Night
    [contrast] High contrast
   *[damascus] Damascus
}
setting-points = { $n ->
    [one] Single game
   *[other] Match to { $n }
}
setting-rules = { $rules ->
    [plakoto] Plakoto rules
   *[mahbousa] Mahbousa rules
}
setting-no-clock = ⏱ No time limit
forget-question = { $name }, this erases your name, id, settings, figures and ratings, and gives up your running games. Your opponents keep their records, without your name. It cannot be undone.
forgotten = Your data is erased.

## Standings

stats-none = { $name } has not finished a game yet.
stats =
    📊 { $name }
    Games: { $games }, won { $wins }, lost { $losses }
    Won by gammon: { $gammons }; by the mother: { $mothers }
stats-rival = Against { $name }: won { $wins }, lost { $losses }
stats-dice =
    🎲 Rolls: { $rolls }
    { $counts }
    Fair dice give about { $each } of each.
    Doubles: { $doubles }, where fair dice give about { $fair }.
stats-dice-usual = That is within what fair dice do.
stats-dice-unusual = Fair dice are this uneven for 1 player in 100. /export lets you check any game's dice.
top-none = No rated game has finished here yet.
top-title = 🏆 ~This chat's table~
top-line = { $number }. { $name }: { $rating }, won { $wins } of { $games }
top-provisional = A question mark means too few games to be sure.

## The computer

hint = 💡 The best plays of { $roll }, with their chances to win:
hint-line = { $number }. { $steps } ({ $chance })
hint-from-start = These start from the beginning of the turn, so undo your steps first.
review-title = 📈 ~Review~
review-player = { $name }: { $figures }
review-accuracy = accuracy { $share }
review-luck = luck { $points }
review-costliest = The costliest plays, in points, each in its player's numbers:
review-flawless = Neither player made a costly play.
review-mistake = Turn { $turn }, { $name }: { $cost }
review-plays = { $roll }: played { $played }, better { $better }
review-played = Played
review-better = Better

## The platforms' command menus

menu-newgame = Challenge a friend, or anyone
menu-newgame-person = Whom to challenge; leave it out to let anyone accept
menu-newgame-words = Any of: 5 (points), 1d (time a turn), plakoto, hints
menu-solo = Play the computer
menu-solo-words = Any of: easy, medium, expert, 5 (points), plakoto
menu-invite = Invite a friend from another chat or platform
menu-invite-words = Any of: 5 (points), 1d (time a turn), plakoto, hints
menu-board = Bring the board down
menu-games = List your games
menu-help = How to use the bot
menu-rules = The rules, with a picture
menu-settings = Your settings and this chat's
menu-lang = العربية / English
menu-lang-words = ar or en
menu-accept = Accept a challenge
menu-accept-words = Any word of yours, to be mixed into the dice
menu-join = Join an invitation by its code
menu-join-words = The invitation's code
menu-roll = Roll the dice
menu-move = Play a move, such as 13 8
menu-move-words = Such as 13 8, 13/8/5 or 6 off
menu-undo = Take back your last step
menu-hint = Show the best plays
menu-finish = Let the computer finish your race, or take it back
menu-resign = Give up the game
menu-cancel = Withdraw a challenge, or cancel a game just begun
menu-resume = Resume a game that was put away
menu-review = See where your last game turned
menu-replay = Watch your last game again
menu-stats = Your results and your dice
menu-stats-person = Show your record against this person
menu-top = This chat's rating table
menu-position = The position as text
menu-export = The game's record as a file
menu-end = End a game in this chat (admins)
menu-forget = Erase your data
menu-start = Start here

## The demo's page

demo-title = Mahbousa
demo-subtitle = Demo
demo-salma = Salma
demo-omar = Omar
demo-bot = Mahbousa
demo-group = The coffee house
demo-chats = Chats
demo-group-tab = Group
demo-private = Private
demo-intro-group = This is a pretend group with the real bot in it, and you are both Salma and Omar. Tap a command to begin.
demo-intro-private = This is a private chat with the bot. Alerts arrive here, and an invitation from another chat can be pasted here.
demo-intro-earlier = A game from an earlier visit is still saved:
demo-acting = You are
demo-follow = Follow the turn
demo-message = Message or /command
demo-send = Send
demo-commands = Commands
demo-reply = Reply
demo-cancel-reply = Cancel the reply
demo-copied = Copied.
demo-offline = The demo is not running. This page will carry on once it is started again.
