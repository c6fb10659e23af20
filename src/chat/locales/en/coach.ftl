## Buttons

button-learn = 🎓 Learn to play
button-puzzle = 🧩 Puzzle
button-next = Next ▶
button-previous = ◀ Back
button-next-puzzle = 🧩 Next puzzle
button-try-again = 🔄 Try it again
button-show-answer = 💡 Show me
button-play-on = 🤖 Play on
button-every-turn = 🔎 Every turn
button-summary = 📈 Summary
button-leap-back = ⏪ 10
button-leap-on = 10 ⏩
button-play-easy = 🤖 Play Easy
button-solve = 🧩 Solve
button-daily-on = 📅 Post one every day
button-daily-off = 🔕 Stop the daily puzzle

## The warning against Easy

mother-warning = ⚠️ Your last checker on 24, the mother, is alone, and { $n ->
    [one] 1 roll in 36 pins
   *[other] { $n } rolls in 36 pin
} her, which can lose the game at once. You can still take the move back.

## Lessons

lesson-heading = 🎓 { $name }: lesson { $number } of { $count }
lesson-unknown = The lessons go from 1 to { $count }.
lesson-direction =
    ~The way round.~ You are White. Your 15 checkers start on 24 and travel down to 1, and Black's come the other way.
    Each die moves one checker. Play the 6 and the 3 as you like: `24/18` takes a checker from 24 to 18.
lesson-direction-right = That is a whole turn. The first to bring every checker round and off the board wins.
lesson-both-dice =
    ~Both dice.~ You must play both if you can, and one checker may take both.
    Bring one checker from 24 to 16.
lesson-both-dice-right = 5 and 3 make 8. If only one die can be played, it is the higher.
lesson-both-dice-wrong = That moved two checkers. Move the same one twice.
lesson-double =
    ~A double~ is played four times.
    Bring two checkers to 16.
lesson-double-right = Two steps for each checker: four in all.
lesson-double-wrong = That is legal, but 16 should have two checkers. Each takes two steps.
lesson-closed-point =
    ~Closed points.~ Two or more checkers close a point, and the other side cannot land there, even on its way. Black has closed 8.
    Bring your checker from 13 to 5.
lesson-closed-point-right = The 5 was blocked, so you played the 3 first.
lesson-closed-point-wrong = Your checker is not on 5 yet. Take it there by way of 10.
lesson-pin =
    ~Pinning.~ Land on a lone checker and it is pinned: it cannot move until you leave.
    Pin Black's lone checker.
lesson-pin-right = Pinned! Black cannot bear off while you stay there. The lower the point, the longer you can stay.
lesson-pin-wrong = Nothing is pinned. Black's lone checker is on 5, six away from your 11.
lesson-cover =
    ~Stay in pairs.~ Black can pin your lone checker on 20.
    Play so that none of your checkers stands alone.
lesson-cover-right = Now there is nothing to pin, and 20 is closed to Black.
lesson-cover-wrong = A checker still stands alone. 3 and 1 make 4.
lesson-guard-mother =
    ~The mother~ is your last checker on 24. If she is pinned, you lose the game at once, and two points.
    Black is close. Move her away.
lesson-guard-mother-right = Now a pin cannot end the game. Leave two checkers on 24 or none, never one.
lesson-guard-mother-wrong = The mother is still alone on 24. Move that checker.
lesson-pin-mother =
    ~Black's mother~ stands alone on your 1.
    Pin her and win.
lesson-pin-mother-right = The mother is pinned: you win two points.
lesson-pin-mother-wrong = She is still free. Your checker on 8 is seven away.
lesson-bear-off =
    ~Bearing off.~ Once all your checkers are on points 1 to 6 and none is pinned, a die takes one off the point of its number.
    Bring your last checker in, then bear one off.
lesson-bear-off-right = The first to bear off all 15 wins a point, or two if the other has none off.
lesson-bear-off-wrong = No checker came off. Come in with the 3, and keep the 4 for point 4.
lesson-larger-die =
    ~A larger die.~ If no checker stands on a die's point or higher, the die takes one off your highest point.
    Bear off two checkers.
lesson-larger-die-right = The 6 took the checker on 5. Nothing was then higher than 3, so the 4 took one from there.
lesson-larger-die-wrong = Only one came off. Start with the 6, and see what the 4 can do then.
lesson-timing =
    ~Timing.~ Your pin on 8 lasts only while you have other moves, and your only other sixes are those of the two checkers on 13.
    Play 2-1 so that even 6-6 cannot force you off the pin.
lesson-timing-right = Each checker on 13 has two sixes left. Play small numbers in your last quarter, and save the spares for big ones.
lesson-timing-wrong = Leave the checkers on 13 and 8 where they are, and play in your last quarter.
lesson-right = ✅ { $text }
lesson-wrong = ❌ { $text }
lesson-shown = 💡 Play { $steps }, as the dotted arrows show.
lessons-over = That is all you need. Now for a real game against Easy, with a warning if you leave the mother open.

## Puzzles

puzzle-stock = 🧩 { $name }: { $grade ->
    [1] an easy puzzle
    [2] a medium puzzle
   *[other] a hard puzzle
}
puzzle-mistake = 🧩 { $name }: a position from one of your games
puzzle-review = 🔄 { $name }: turn { $turn } again
puzzle-daily = 🧩 { $name }: the puzzle of the day
puzzle-prompt = { $color ->
    [white] ⚪
   *[black] ⚫
} Find the best play of { $roll }.
puzzle-one-answer = Only your first answer counts.
puzzle-played-then = Played in the game: { $steps }
puzzle-best = ✅ That is the best play.
puzzle-good = ✅ That is about as good as the best play.
puzzle-wrong = ❌ That costs { $cost } points.
puzzle-shown = 💡 The dotted arrows show the best play of { $roll }.
puzzle-secret-right = ✅ { $steps } is the best play. Tomorrow the group will see that you found it.
puzzle-secret-wrong = ❌ { $steps } is not the best play. The group gets the answer tomorrow.
puzzle-returns = This position comes back on { $date }.
puzzle-streak = 🔥 Puzzle streak: { $time }.
puzzle-opponent = Opponent
puzzle-nothing-to-undo = You have no step to take back.
puzzle-judged = That play is finished. The buttons under its board go on from here.
puzzle-answered = You have answered today's puzzle. The answer comes tomorrow.
puzzle-not-yours = That board is someone else's. /learn or /puzzle gives you your own.
puzzle-no-hint = A lesson or a puzzle has no hints.
puzzle-rolled = The dice are given here: play them.
puzzle-gone = That puzzle is over. /puzzle gives a new one.
puzzle-in-private = The puzzle is waiting in your private chat with me.
puzzle-option = I do not know “{ $word }”. Send /puzzle by itself. In a group, `/puzzle on` and `/puzzle off` start and stop a daily one.
puzzle-groups-only = The daily puzzle is for groups. Here /puzzle gives you one at any time.

## Playing on against the computer

play-on-heading = 🤖 { $name }: playing on, unrated
play-on-computer = Computer
play-on-reply = The computer played { $roll }: { $steps }
play-on-no-reply = The computer could not play { $roll }.
play-on-passes = { $n ->
    [one] You had no move for a turn.
   *[other] You had no move for { $n } turns.
}
play-on-prompt = { $color ->
    [white] ⚪
   *[black] ⚫
} Your roll: { $roll }
play-on-cost = ⚠️ Your { $steps } cost { $cost } points. The best was { $best }.

## A group's puzzle of the day

daily =
    🧩 ~Puzzle of the day~, { $date }
    ⚪ White to play { $roll }. Solve it on a board that only you see. The answer comes tomorrow, with those who found it.
daily-white = White
daily-black = Black
daily-use-solve = Tap Solve under the puzzle, so that no one else sees your answer.
daily-on = A new puzzle will come here every day.
daily-off = No more daily puzzles here. /puzzle still asks for the day's.
daily-answer = 🧩 The puzzle of { $date }, with { $roll }
daily-finders = Found by { $n } of { $of }: { $names }
daily-more = { $n } more
daily-unsolved = No one found it. Answers: { $of }.
daily-untried = No one answered.

## Reviews

review-heading = 📈 ~Review~, page { $number } of { $count }
review-turn-heading = 📈 ~Review~, turn { $number } of { $count }
review-no-such-turn = That game has no such turn: it had { $count }.
review-no-choice = no real choice
review-own-flawless = { $name } made no costly play.
review-page = { $name }, turn { $turn }, { $roll }: this play cost { $cost } points.
review-page-best = { $name }, turn { $turn }, { $roll }: nothing was better.
review-chart = The chart shows the chances of winning, turn by turn.
review-puzzles = The costliest plays come back as puzzles: send /puzzle to me in private.

## Progress

progress-title = 📈 The progress of { $name }
progress-accuracy = { $n ->
    [one] Accuracy in the last game: { $share }
   *[other] Accuracy over the last { $n } games: { $share }
}
progress-streak = Puzzle streak: { $n ->
    [one] 1 day
   *[other] { $n } days
}
progress-puzzles = Puzzles solved: { $solved } of { $answered }. Longest streak: { $time }.
progress-invitation = /puzzle starts a streak.
progress-habit = Costliest habit: { $habit ->
    [shots] leaving checkers open to a pin
    [pins] missing or dropping pins
    [points] passing up points that block
    [stacks] stacking checkers
    [timing] using up spare moves too soon
   *[race] wasting pips in the race
} ({ $cost } points a game). Your puzzles lean towards it.

## The command menu

menu-learn = Learn the game in five minutes
menu-learn-words = A lesson's number, or none to go on where you left off
menu-review-words = A turn's number, or none for the costliest plays
menu-puzzle = A position to solve
menu-puzzle-words = For a group's admins: on or off, for one every day
