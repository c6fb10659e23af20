## Buttons

button-learn = 🎓 Learn to play
button-puzzle = 🧩 Puzzle
button-next = Next ▶
button-previous = ◀ Back
button-next-puzzle = 🧩 Next puzzle
button-try-again = 🔄 Try it again
button-show-answer = 💡 Show me
button-play-easy = 🤖 Play Easy
button-solve = 🧩 Solve
button-daily-on = 📅 Post one every day
button-daily-off = 🔕 Stop the daily puzzle

## Reasons. $other is the play that the best one is compared with.

reason-other = { $other ->
    [yours] your play
    [played] the play in the game
   *[next] the next best
}
reason-wins = The best play wins the game at once.
reason-guards-mother = The best play keeps the mother safe, while { $other } leaves { $n ->
    [one] 1 roll in 36 that pins
   *[other] { $n } rolls in 36 that pin
} her.
reason-pins = The best play pins the checker on { $point }, and { $other } does not.
reason-keeps-pin = The best play keeps the pin on { $point }, which { $other } gives up.
reason-escapes = The best play escapes from { $point }, where { $other } leaves { $n } rolls in 36 that pin.
reason-safe = The best play leaves nothing to pin, while { $other } leaves { $n } rolls in 36 that pin.
reason-fewer-throws = The best play leaves { $better ->
    [one] 1 roll in 36 that pins
   *[other] { $better } rolls in 36 that pin
}, and { $other } leaves { $worse }.
reason-closes = The best play closes point { $point }, and { $other } does not.
reason-bears-off = The best play bears off more checkers: { $better }, against { $worse } for { $other }.

## The warning against Easy

mother-warning = ⚠️ Your last checker on 24, the mother, is alone, and { $n ->
    [one] 1 roll in 36 pins
   *[other] { $n } rolls in 36 pin
} her, which can lose the game at once. You can still take the move back.

## Lessons

lesson-heading = 🎓 { $name }: lesson { $number } of { $count }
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
lesson-right = ✅ { $text }
lesson-wrong = ❌ { $text }
lesson-shown = 💡 Play { $steps }, as the dotted arrows show.
lessons-over = That is all the rules. Now for a real game against Easy, with a warning if you leave the mother open.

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
puzzle-best = ✅ { $steps } is the best play.
puzzle-good = ✅ { $steps } is about as good as the best, { $best }.
puzzle-wrong = ❌ You played { $steps }. The best is { $best }.
puzzle-shown = 💡 The best play of { $roll } is { $best }.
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

## A group's puzzle of the day

daily =
    🧩 ~Puzzle of the day~, { $date }
    ⚪ White to play { $roll }. Solve it on a board that only you see. The answer comes tomorrow, with those who found it.
daily-white = White
daily-black = Black
daily-use-solve = Tap Solve under the puzzle, so that no one else sees your answer.
daily-on = A new puzzle will come here every day.
daily-off = No more daily puzzles here. /puzzle still asks for the day's.
daily-answer = 🧩 The puzzle of { $date }: the best play of { $roll } was { $best }.
daily-finders = Found by { $n } of { $of }: { $names }
daily-more = { $n } more
daily-unsolved = No one found it. Answers: { $of }.
daily-untried = No one answered.

## Reviews

review-heading = 📈 ~Review~, page { $number } of { $count }
review-no-choice = no real choice
review-own-flawless = { $name } made no costly play.
review-page = { $name }, turn { $turn }: this play cost { $cost } points.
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

## The command menu

menu-learn = Learn the game in five minutes
menu-puzzle = A position to solve
menu-puzzle-words = For a group's admins: on or off, for one every day
