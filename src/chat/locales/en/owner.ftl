status-menu = How the bot is doing
status-menu-words = A name or an id to look for
status =
    ~Mahbousa~ { $version }
    Games: { $running } running, { $finished } over
    Players: { $players }
status-groups = Groups: { $groups }
status-groups-closed = Groups: { $groups }, and closed to new ones
status-backlog = Waiting to be sent: { $backlog }
your-id = Your id is { $id }

platform-telegram = Telegram
platform-discord = Discord
platform-up = ✅ { $platform } is connected.
platform-down = ⚠️ { $platform } has been out of reach for { $time }.
platform-stopped =
    ⚠️ { $platform } is stopped until this is fixed and I am restarted:
    { $cause }
database-up = ✅ Moves are being saved again.
database-down = ⚠️ The database cannot be written, so no move can be saved. The log says why.
backup-taken = 💾 Last backup: { $time }
backup-never = none yet
backup-failed =
    ⚠️ The backup failed, and I keep trying. The last good one: { $time }
    { $cause }
backup-off = 💾 Backups are off.
backup-postgres = 💾 I take no backups of PostgreSQL: use `pg_dump`.
disk-free = ✅ The disk has { $size } free.
disk-full = ⚠️ The disk is nearly full: { $size } left.
megabytes = { $n } MB
gigabytes = { $n } GB

button-status = ↩️ Status
button-players = Players
button-groups = Groups
button-barred = ⛔ Barred
button-close-to-groups = 🔒 Keep to these groups
button-open-to-groups = 🔓 Take new groups
button-ban = Ban
button-unban = Lift the ban
button-leave-group = Leave
button-let-group-in = Let it add me
owner-list = ~The last to play come first.~ Tap a number.
owner-list-empty = Nothing found.
owner-list-line = { $number }. { $name }
owner-list-barred = { $number }. ⛔ { $name }
owner-search = To search, send /status with a name or an id.
ban-question =
    ~Ban this player?~
    { $name }
    Their running games go to their opponents, or are cancelled if hardly begun. Lifting the ban brings none back.
unban-question =
    ~Lift this ban?~
    { $name }
leave-question =
    ~Leave this group?~
    { $name }
    I will leave again whenever I am added. Its games are kept.
return-question =
    ~Let this group add me again?~
    { $name }
ban-done = ⛔ Banned: { $name }
unban-done = No longer banned: { $name }
leave-done = ⛔ Leaving: { $name }
return-done = This group may add me again: { $name }
ban-owner = An owner cannot be banned.
closed-to-groups = 🔒 I will leave any group that adds me from now on, and list it under ~Barred~. Private chats and friends' own chats go on as before.
open-to-groups = 🔓 Any group may add me.

banned = Whoever runs this bot has banned you from it.
other-banned = That player can no longer use this bot.
goodbye-left = Whoever runs this bot has taken it out of this group.
goodbye-closed = This bot is taking no new groups.
self-test = 🩺 This is my ~self-test~. Its messages go when it ends.
self-test-tap = 🩺 Tap the button.
self-test-inline = 🩺 Tap the button, choose the result that appears, and tap the button on what it sends.
self-test-open = 🩺 Open the touch board, and close it once it has loaded.
self-test-thanks = ✅ That worked.
self-test-taken = I am running, and so took this tap myself. Stop me to test taps.
button-self-test = 👉 Here
