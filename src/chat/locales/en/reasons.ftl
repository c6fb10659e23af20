## A play with its chances

rated = { $steps } { $chances }
rated-short = { $steps }: { $chances }
chances = ({ $points }): win { $win }, gammon { $gammon } for and { $against } against
chances-short = { $points }, win { $win }, gammon { $gammon }/{ $against }
compared-best = ~Best:~ { $play }
compared-other = { $other ->
    [yours] ~Yours:~
    [played] ~Played:~
   *[next] ~Next best:~
} { $play }

## Reasons. $other is the play that the best one is compared with, and $better and $worse are their figures.

reason-other = { $other ->
    [yours] your play
    [played] the play in the game
   *[next] the next best
}
reason-close = It is close between the best play and { $other }.
reason-any-of = { $most } or { $last }
reason-wins = The best play wins the game at once.
reason-pins = The best play pins the checker on { $point }, and { $other } does not.
reason-keeps-pin = The best play keeps the pin on { $point }, which { $other } gives up.
reason-gives-up-pin = The best play gives up the pin on { $point } while that is safe, and { $other } buries a checker to hold it.
reason-builders = The best play aims at the lone checker on { $point }: { $better } rolls in 36 would pin it, against { $worse } after { $other }.
reason-guards-mother = { $better ->
    [0] The best play keeps the mother safe, while { $other } leaves { $worse ->
        [one] 1 roll in 36 that pins
       *[other] { $worse } rolls in 36 that pin
    } her.
   *[other] The best play cuts the rolls that pin the mother to { $better } in 36, from { $worse } after { $other }.
}
reason-fewer-shots = { $better ->
    [0] The best play leaves nothing to pin, while { $other } leaves { $worse ->
        [one] 1 roll in 36 that pins
       *[other] { $worse } rolls in 36 that pin
    }.
    [one] The best play leaves 1 roll in 36 that pins, and { $other } leaves { $worse }.
   *[other] The best play leaves { $better } rolls in 36 that pin, and { $other } leaves { $worse }.
}
reason-awkward-rolls = After { $other }, { $worse } rolls in 36 would force a checker into the open next turn, such as { $rolls }. After the best, { $better ->
    [0] none
   *[other] { $better }
}.
reason-closes = The best play closes point { $point }, and { $other } does not.
reason-wall = The best play has a wall of { $better } points, against { $worse } after { $other }. It blocks { $n ->
    [one] 1 roll
   *[other] { $n } rolls
} in 36 for the checker on { $point }.
reason-blocks = The best play blocks { $better } of the 6 numbers for the other side's checker on { $point }, and { $other } blocks { $worse ->
    [0] none
   *[other] { $worse }
}.
reason-unstacks = { $place ->
    [start] The best play brings more checkers into play: it leaves { $better } on { $point }, and { $other } a stack of { $worse }.
   *[other] The best play spreads its checkers: it has { $better } on point { $point }, where { $other } has a stack of { $worse }.
}
reason-spares = The best play has spare checkers to move from { $better ->
    [one] 1 point
   *[other] { $better } points
}, and { $other } from { $worse ->
    [0] none
   *[other] { $worse }
}.
reason-buries = Unlike { $other }, the best play buries no checker on point { $point }.
reason-timing = For holding point { $point }, the best play has { $better } spare pips in checkers that are not hemmed in, and { $other } only { $worse }.
reason-kills-numbers = The best play saves time by killing a number: no { $numbers } can be played after it, though one can after { $other }.
reason-forced-off-pin = After { $other }, { $rolls } would force the checker off the pin on { $point }. In all the risk is { $worse } in 36, against { $better } after the best.
reason-squeezes = After the best play, { $rolls } would force the other side off a pin. In all the chance is { $better } in 36, against { $worse } after { $other }.
reason-saves-gammon = The best play gives { $better } in 36 to bear off a checker next turn and save the gammon, and { $other } gives { $worse }.
reason-crossings = { $better ->
    [0] The best play brings every checker into the last quarter, and { $other } does not.
   *[other] The best play comes home sooner: the crossings left from quarter to quarter are { $better }, against { $worse } after { $other }.
}
reason-wastes-less = The best play wastes fewer pips: it leaves { $better } to bring every checker in, and { $other } leaves { $worse }.
reason-bears-off = The best play bears off more checkers: { $better }, against { $worse } for { $other }.
reason-fills-gap = The best play leaves no gap on { $point }. It needs { $better } more rolls on average, and { $other } needs { $worse }.
reason-fewer-rolls = The best play wastes less: it needs { $better } more rolls on average, and { $other } needs { $worse }.
reason-replies = Much of the difference is a reply of { $rolls }: the best play is then worth { $better }, and { $other } { $worse }.
reason-next-roll = The best play is readier for { $rolls } next turn: it is then worth { $better }, and { $other } { $worse }.
