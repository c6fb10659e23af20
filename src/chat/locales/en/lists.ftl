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
which-other-game = That does not fit the last board here. ~Is it for another game?~ Tap its number.
list-age = ↳ began { $age } ago
list-new = ↳ began just now
