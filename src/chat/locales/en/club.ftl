menu-top-words = month or all, and a page number
menu-season = Past seasons' podiums, and starting a new season
menu-season-words = new, to start one (admins)
menu-here = Keep the bot to this topic or channel (admins)

button-page-previous = ◀ Back
button-page-next = Next ▶
button-top = 🏆 Table
button-top-season = This season
button-top-month = This month
button-top-all = All time
button-seasons = 🏅 Seasons
button-new-season = 🏁 New season
button-end-season = Yes, start a new season
button-rooms = 📍 Where I answer
button-rooms-only = Only here
button-rooms-add = Here too
button-rooms-remove = Not here
button-rooms-clear = Everywhere
button-server-settings = Use the server's settings
button-games-running = 🎲 Running games
button-games-finished = 🏁 Finished games
button-refresh = 🔄 Refresh

season-first = 🏅 ~Season 1~ is under way. When an admin starts a new one, its top three are kept here.
season-current = 🏅 Season { $number } is under way, since { $date }.
season-past = Season { $number }, until { $date }:
season-place = { $place ->
    [1] 🥇
    [2] 🥈
   *[3] 🥉
} { $name }: { $rating }, won { $wins } of { $games }
season-question = End season { $number } now, with { $leader } first? Its top three are posted and kept, and the table starts again. /top all keeps every game.
season-ended = 🏁 Season { $number } is over.
season-next = Season { $number } starts now, with everyone level. /season keeps the podiums.
season-empty = This season has no rated game yet, so it is still new.
season-over-already = That season has already ended.

rooms-all = I answer in every { $kind ->
    [channel] channel
   *[topic] topic
}. An admin can keep me to some, by sending /here in each.
rooms-chosen =
    📍 I answer only in: { $rooms }
    To add a { $kind ->
        [channel] channel
       *[topic] topic
    }, send /here in it. Games and tournaments under way elsewhere can be finished.
rooms-elsewhere = 📍 I play in: { $rooms }
rooms-general = General
rooms-unnamed = topic { $id }
rooms-full = I can keep to { $n } places at most. Remove one first, under /settings.
rooms-groups-only = That is for a group's topics or a server's channels.

settings-server = ~This server's settings,~ for all its channels. Admins choose the board and what a plain /newgame proposes, and /end ends any game.
settings-overrides = This channel keeps some settings of its own, shown below. Changing one makes it the server's.

games-none = There is no game running here. /newgame starts one.
games-none-finished = No game has finished here yet.
games-running = ~Running here.~ Tap 👁 to watch.
games-running-next = Other people's games, on the next page: { $n }
games-finished = ~Finished here.~ Tap a number to replay, review or export.
games-finished-line = { $number }. { $title }
games-won = { $winner } beat { $loser }
games-drawn = { $pairing }, drawn
games-watching = 👁 { $title }
