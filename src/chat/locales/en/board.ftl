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
