settings-own =
    ~Settings~ of { $name }, for every chat.

    ~Automatic dice:~ two taps a turn.
    ~Check my turn:~ a turn ends only when you say so.
    ~Call me in private:~ a turn that waits comes to your own chat with me.
    ~Reminders:~ after 6 hours and after 2 days.
    ~Mirror the board:~ it runs the other way.
    ~Text board:~ for a screen reader.
    ~Quiet nights:~ from 23:00 to 08:00, once you have a time zone.

    /forget erases your data.
settings-group = ~This chat's settings.~ Admins choose the board and what a plain /newgame proposes, and /end ends any game.
settings-private-chat = ~This chat's settings:~ the board, and what a plain /newgame proposes.
setting-auto-roll = Automatic dice
setting-confirm = Check my turn
setting-reminders = Reminders
setting-private-calls = Call me in private
setting-mirrored = Mirror the board
setting-silent = Silent posts
private-calls-on = 🔔 From now on a turn that waits for you comes to our private chat. /settings changes that.
setting-text-board = Text board
setting-theme = 🎨 { $theme ->
    [night] Night
    [contrast] High contrast
   *[damascus] Damascus
}
setting-points = { $n ->
    [one] Single game
   *[other] Match to { $n }
}
setting-rules = { $rules ->
    [plakoto] Plakoto rules
   *[mahbousa] Mahbousa rules
}
setting-no-clock = ⏱ No time limit
forget-question = { $name }, this erases your name, id, settings, figures and ratings, and gives up your running games. Your opponents keep their records, without your name. If you have lost a rated game, you stay out of the tables for 30 days. It cannot be undone.
forgotten = Your data is erased.
forget-expired = That question has expired, and nothing was erased. /forget asks again.
