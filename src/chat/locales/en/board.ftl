turn-played = { $name } played { $roll }.
turn-forced = { $name } rolled { $roll }, which left one play.
turn-passed = { $name } rolled { $roll } and could not move.
step-off = { $point }/off{ $n ->
    [one] {""}
   *[other] ({ $n })
}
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
turn-pinned = 🔒 { $name } is pinned on { $n ->
    [one] point
   *[other] points
} { $points }.
turns-summed = Then, in { $n } turns that played themselves:
summed-player = • { $name }: { $parts }
summed-pips = { $n ->
    [one] moved 1 pip
   *[other] moved { $n } pips
}
summed-off = bore off { $n }
summed-passes = { $n ->
    [one] could not move once
   *[other] could not move { $n } times
}
next-game = Game { $number }. The last went to { $winner }{ $reason ->
    [gammon] {" "}by a gammon
    [mother] {" "}by the mother
    [resign] {" "}by resignation
    [timeout] {" "}on time
   *[single] {""}
}: { $points }.
next-game-after-draw = Game { $number }. The last was a draw.
turn-played-moves = { $name } played { $roll }: { $steps }
turn-forced-moves = { $name } rolled { $roll }, which left one play: { $steps }
turn-shut-in = { $name } cannot move with any roll.
typed-off = off
