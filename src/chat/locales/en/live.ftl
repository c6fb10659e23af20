seconds = { $n ->
    [one] 1 second
   *[other] { $n } seconds
}
terms-bank = ⏱ { $short }: { $bank } each for a game, and { $delay } free each turn
clock-turn = ⏱ { $time } left for this turn.
clock-banks = ⏱ { $name } { $time }, { $other } { $other_time }
board-waiting-to-start = ⏱ This live game starts once both players have a private board or the touch board open. Waiting for { $names }.
refused-not-started = This live game starts once both players have a private board or the touch board open. /private opens yours.
refused-turn-is-final = In a live game a finished turn is final.
