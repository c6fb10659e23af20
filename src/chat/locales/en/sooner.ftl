# The three ways to end a game sooner: Play it out, Finish for me and Offer 1 point.
button-play-out = ⏩ Play it out
about-play-out = ⏩ ~Play it out:~ { $against ->
    [computer] {""}
   *[person] if you both agree,{" "}
}the computer plays both sides to the end.
about-finish = ⏩ ~Finish for me:~ the computer plays your side of the race.
about-offer-point = ⏩ ~Offer 1 point:~ if it is taken, you lose 1 point and not 2.
board-play-out-proposed = ⏩ { $name } proposes that the computer play both sides to the end.
play-out-proposed = Proposed. Play goes on until your opponent agrees.
played-out = ⏩ The computer played it out from turn { $turn }.
refused-too-early-to-play-out = A game can be played out once both have moved. Until then /cancel ends it.
refused-not-decided = Against the computer, a game can be played out once it is decided. The board will offer that.
refused-already-proposed = You have proposed that. Play goes on until your opponent agrees.
refused-proposed-lately = Your opponent chose to play on. You can ask again five turns after you last did.
refused-being-played-out = The computer is playing this game out.
button-finish = ⏩ Finish for me
button-take-over = ✋ Take over
button-offer-point = ⏩ Offer 1 point
button-take-point = Take 1 point
button-refuse-point = Play on
board-autopilot = ⏩ The computer is finishing the race for { $name }.
board-point-offered = ⏩ { $name } offers to give up this game for 1 point.
refused-not-a-race = The computer can finish for you once the two sides have passed each other.
refused-mid-turn = Finish this turn first, or undo its steps.
refused-on-autopilot = The computer is playing for you. /finish takes the game back.
refused-no-point-to-offer = One point can be offered to a person, once a turn, while resigning would cost two.
refused-no-point-offered = No point is on offer to you now.
