reminder = ⏰ { $name }, it is your turn against { $other }. /board brings the board down.
clock-warning = ⏱ { $name }, you have { $time } left for this turn.
clock-overdue = ⏱ { $name }, { $other } is out of time. You may claim the win or give more time.
whereabouts = 📍 { $place }
