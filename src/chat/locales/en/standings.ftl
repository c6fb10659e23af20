stats-none = { $name } has not finished a game yet.
stats-title = 📊 { $name }
stats-in-group = 👥 { $name } in this group
stats-games = Games: { $games }, won { $wins }, lost { $losses }
stats-doubled = Won by gammon: { $gammons }; by the mother: { $mothers }
stats-rating = { $period ->
    [all] All-time rating
   *[season] Rating
}: { $place }
stats-rating-in = { $period ->
    [all] All-time rating
   *[season] Rating
} in { $group }: { $place }
stats-place = { $rating }, rank { $rank } of { $of }
stats-titles = 🏆 Titles: { $titles }
stats-tournaments = { $n ->
    [one] 1 tournament
   *[other] { $n } tournaments
}
stats-seasons = { $n ->
    [one] 1 season
   *[other] { $n } seasons
}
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
top-provisional = A question mark means too few recent games to be sure, so that rating counts for less in the order.
top-title-server = 🏆 ~This server's table~
top-season = Season { $number }, since { $date }
top-month = This month, since { $date }
top-all = All time
top-none-yet = No rated game yet in this period.
top-own = 👤 { $name }: rank { $rank } of { $of }, rating { $rating }
top-unranked = 👤 { $name }: not in this table yet
top-waiting = 👤 { $name }: back in the tables in { $time }, having erased a rating
top-rule = A game is rated when two people play it here without hints, and both have moved.
top-unrated = Your last game here was not rated: { $why ->
    [computer] it was against the computer
    [apart] its players were in different chats
    [hints] hints were on
   *[early] it ended before both had moved
}.
top-unknown = I do not know “{ $word }”. Try `/top month`, `/top all` or `/top 2`.
top-groups-only = Tables and seasons are kept in a group. Your own ratings are under /stats.
