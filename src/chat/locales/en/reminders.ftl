reminder = ⏰ { $name }, it is your turn against { $other }. /board brings the board down.
clock-warning = ⏱ { $name }, you have { $time } left for this turn.
clock-overdue = ⏱ { $name }, { $other } is out of time. You may claim the win or give more time.
alert = 🔔 It is your turn against { $other }.
alerts-on = Private alerts are on: I will write to you when a game in a group waits for you. /settings turns them off.
whereabouts = 📍 { $place }
