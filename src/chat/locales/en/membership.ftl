greeting =
    🎲 Hello! I am ~Mahbousa~, the tawla game of pinning.
    Tap ~New game~ to play anyone here, or send { $command } with a friend's @name.
    New to it? /rules takes a minute.
button-new-game = 🎲 New game
button-add-to-server = ➕ Add the bot
button-drop = ✖️ Drop the game
cannot-reach-channel = I cannot post here: this server has my commands but not me, or this channel is hidden from me. Ask an admin to add me with the button below, and to let me view this channel.
cannot-reach-thread = I cannot post in this thread. If it is private, mention me in it to let me in, and try again. If I am not in this server at all, ask an admin to add me with the button below.
lookup-failed = Telegram did not answer when I asked about you. Please try again in a moment.
absent-left = 🚪 { $name } has left the group. { $other } may claim the win, or drop the game unscored.
absent-left-ended = 🚪 { $name } left the group.
absent-removed = 🚪 { $name } was removed from the group. The game waits for their return, and they cannot lose on time.
