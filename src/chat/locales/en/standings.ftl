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
top-provisional = A question mark means too few games to be sure, so that rating counts for less in the order.
