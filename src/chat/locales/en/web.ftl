# The touch board. The page is sent every `web-` message and fills in its arguments itself, so a message can choose a
# form by a number only if its key ends in `-n`: that one is sent for each $n from 0 to 25.

## In the chat

button-open-board = 👆 Open board
button-watch = 👁 Watch
open-link = This link is your seat at the touch board for { $time }. Do not pass it on.
open-app = Your games, on a board that you touch.
open-unavailable = This bot has no touch board. Play with the buttons under the board.
menu-open = Open the touch board

## The page

web-title = Mahbousa
web-anonymous = { anonymous }
web-close = Close
web-connecting = Connecting…
web-offline = Offline. Reconnecting…
web-not-sent = That was not done, because the connection was lost.
web-too-old = This browser is too old for the touch board. Your game goes on in the chat, with the buttons under its board.
web-to-chat = Back to the chat
web-full = The bot has too many boards open. Trying again…
web-no-link = This link has expired or is incomplete. For a new one, send /open in the chat.
web-no-launch = Telegram's sign-in to this page has expired. Close it and open the board again.
web-no-watching = This Watch link leads to no game.
web-no-game = This is not one of your games. To see it live, tap More under its board in the chat, and then Watch.
web-refused-stale = The board had changed, so that was not played.
web-refused-busy = { busy }
web-refused-limit = You have too many games or challenges open. Finish or withdraw one first.
web-refused-gone = { rematch-gone }
web-refused-closed = { refused-offer-closed }

## Numbers

web-points-n = { points }
web-days = { $count } days
web-pips = { $count } pips to go
web-score = Score: { $count } of { $total }

## The board, for a screen reader

web-board = Board
web-point = Point { $point }: { $checkers }
web-tray = Borne off: { $checkers }
web-empty = empty
web-checkers-0-n = { $n } white { $n ->
    [one] checker
   *[other] checkers
}
web-checkers-1-n = { $n } black { $n ->
    [one] checker
   *[other] checkers
}
web-pinning-0 = { $checkers } on a pinned white checker
web-pinning-1 = { $checkers } on a pinned black checker
web-point-movable = { $point }. Can move
web-point-landing = { $point }. Can land here
web-log = Turns played

## Playing

web-roll = Roll
web-undo = Undo
web-confirm = Confirm
web-hint = Hint
web-finish = Finish for me
web-take-over = Take over
web-resume = Resume
web-claim = Claim the win
web-more-time = Give more time
web-take-point = Take the point
web-refuse-point = Play on
web-your-turn = Your turn.
web-your-move = Play { $roll }: touch a checker, or drag it.
web-your-check = Check your turn, then confirm it.
web-their-turn = Waiting for { $name }.
web-their-move = { $name } is playing { $roll }.
web-thinking = { board-thinking }
web-autopilot = The computer is finishing the race for { $name }.
web-waiting-for-both = The game starts once both players have a board open.
web-waiting-for = The game starts once { $name } has a board open too.
web-shelved = This game was put away after a long silence.
web-overdue = { $name } is out of time.
web-your-time-is-up = Your time is up. Until you have played, { $name } may claim the win.
web-clock-unseen = The clock stands until the turn reaches its player.
web-clock-outage = The clock stands: the bot cannot reach the chat.
web-clock-night = 🌙 Until { $time }
web-clock-ends = Until { $time }
web-zone = Use this device's time zone: { $zone }
web-clock-unknown = Without a connection, the clock may still run.
web-left = { $name } has left the group.
web-point-offered = { $name } offers to give up this game for one point.
web-point-refused = { $name } wants to play on.
web-point-waiting = You have offered to give up for one point.
web-hint-from-start = { hint-from-start }

## Endings

web-you-win = You win!
web-wins = { $name } wins
web-drawn = A draw
web-cancelled = Cancelled
web-decided = The match is over
web-decided-see-chat = The tournament has decided it. The result is in your chat with the bot.
web-not-scored = This game is not scored.
web-reason-single = All checkers borne off: { $points }.
web-reason-gammon = A gammon: { $points }.
web-reason-mother = The mother is pinned: { $points }.
web-reason-resign = { $name } gave up: { $points }.
web-reason-timeout = { $name } ran out of time: { $points }.
web-reason-draw = Both mothers are pinned.
web-match-score = Score: { $white }, { $black }.
web-match-won = { $name } wins the match.
web-dice-fair = Dice checked: none was changed during play. Every roll ({ $count }) fits the commitment that this device saved before the secret was shown.
web-dice-late = Every roll ({ $count }) fits the commitment, but this device first saw that after the match. Compare the one in the menu with the challenge's.
web-dice-wrong = The dice do not match what this device saved earlier. Do not trust this result.
web-dice-renewed = The bot was restored from a backup, with new dice from turn { $turn } of game { $game }.
web-next-game = Next game
web-next-game-begun = The next game has begun.
web-next-game-yours = The next game has begun, and waits for you.
web-rematch = Rematch
web-rematch-offered = { $name } offers a rematch.
web-rematch-closed = You can no longer offer a game where this one was played. Send /newgame where you want to play.

## The review

web-review = Review
web-reviewing = The computer is going over the game…
web-which-game = The game to review
web-game-number = Game { $count }
web-chart = Chances, turn by turn
web-accuracy = { $name }: accuracy { $chance }, mistakes { $count }
web-no-choice = { $name } never had a real choice.
web-worst = The worst was turn { $count }, which cost { $points } points.
web-worst-mistake = Worst mistake:
web-ranked-mistake = Mistake { $count } of { $total }:
web-turn-number = Turn { $count }
web-chance = chances of { $name }: { $chance }
web-better = Better by { $points } points: { $steps }
web-next-mistake = Next mistake
web-previous = Back
web-next = Forward

## The menu

web-menu = Menu
web-other-language = { button-other-language }
web-theme = Theme
web-theme-damascus = Damascus
web-theme-night = Night
web-theme-contrast = Contrast
web-sound = Sound
web-auto-roll = { setting-auto-roll }
web-check-turn = { setting-confirm }
web-cancel = Cancel the game
web-cancel-question = Cancel this game? It ends for both players, and is not scored.
web-offer-point = Offer 1 point
web-offer-point-question = Offer to give up this game for one point? If { $name } agrees, it is over.
web-resign = Resign
web-resign-question = Resign this game? { $name } would win { $points }.
web-resign-match = { button-concede }
web-no = { button-no }
web-commitment = The dice's commitment

## Offers and the list

web-terms-match-n = { setting-points }
web-terms-plakoto = { terms-plakoto }
web-terms-turn = { $time } a turn
web-terms-bank = clock { $time }
web-terms-hints = { terms-hints }
web-offer-from = { $name } challenges you.
web-offer-solo = How well should the computer play?
web-offer-waiting = Waiting for an answer…
web-offer-closed = { refused-offer-closed }
web-accept = Accept
web-decline = { button-decline }
web-withdraw = { button-withdraw }
web-level-easy = { level-easy }
web-level-medium = { level-medium }
web-level-expert = { level-expert }
web-computer-easy = { computer-easy }
web-computer-medium = { computer-medium }
web-computer-expert = { computer-expert }
web-games = My games
web-no-games = No games yet.
web-solo = Play the computer
web-open-challenge = Open challenge
web-listed-yours = Your turn
web-listed-invited = Challenge
web-listed-theirs = Their turn
web-listed-offered = Offered
web-listed-shelved = Put away
web-listed-won = Won
web-listed-lost = Lost
web-listed-over = Over

## Lessons and puzzles

web-learn = Learn to play
web-puzzle = Puzzle
web-opponent = { puzzle-opponent }
web-try-again = Try it again
web-show-answer = Show me
web-play-on = Play on
web-next-lesson = Next lesson
web-next-puzzle = Next puzzle
web-play-easy = Play Easy
web-no-exercise = This lesson or puzzle is over, or is someone else's.
web-refused-answered = { puzzle-answered }
web-refused-expired = { puzzle-gone }
web-play-out = Play it out
web-play-out-proposed = { $name } proposes to play it out.
web-play-out-waiting = You have proposed to play it out.
web-played-out = The computer played it out from turn { $turn }.
web-shut-in = { turn-shut-in }
web-mirrored = { setting-mirrored }
web-play-a-friend = Play a friend
web-pick-chat = Choose a chat
web-challenge-again = Challenge again:
web-type-the-bot = Or type { $bot } in any chat, and tap the challenge.
web-invite-in-chat = For someone new, send { $command } in your chat with the bot.
web-refused-unreachable = I cannot write to that player.
