help-title = ~Mahbousa~: race home, and pin your opponent on the way.
help-start-group =
    /newgame and a friend's @name: play them
    /solo: play the computer
help-start-private =
    /solo: play the computer
    /invite: a link to send to a friend
help-turn =
    Roll, then tap a move for each die. `13/8` takes a checker from 13 to 8.
    /board brings the board down, and ~More~ under it has the rest.
help-command = { $command } { $does }
help-privacy = If I miss a command, add my name: { $command }
rules =
    ~Mahbousa~ means “the imprisoned”: nothing is hit, it is pinned. The first to bear off all 15 checkers wins 1 point, or 2 if the other has none off.

    • Your checkers start on your 24 and travel down to your 1.
    • Each die moves one checker, and a double plays four times. Play all you can; if only one die fits, the higher.
    • Land on a lone enemy checker to pin it until you leave. Two or more checkers close a point.
    • ~Bearing off:~ once all yours are on 1 to 6 and none is pinned, a die takes one off the point of its number. A die larger than your highest point takes one off that point.
    • ~The mother~ is the last checker on a player's start point. Pin it and you win 2 at once. Under `plakoto` your own start must be empty first.

    ~Where to pin:~ the nearer your opponent's start, your low numbers, the longer you can hold the pin. Near your own start, leave no checker alone.
rules-start = White starts here
rules-pin = A pinned checker
rules-closed = A closed point
rules-last-quarter = White bears off from here
rules-mother = The mother, pinned: a win
start = ~Mahbousa~: race your checkers home and pin your opponent's on the way; /help has the rest.
