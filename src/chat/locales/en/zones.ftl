zone-question =
    🕒 ~What is your time zone?~ With it I make no sound from 23:00 to 08:00, and in new games a long clock stands still then.
    Tap a city, or send yours in our private chat: `/timezone Beirut`
zone-is = 🕒 { $whose ->
    [own] Your
   *[chat] This chat's
} time zone is { $zone }, where it is { $time } now.
zone-none = { $whose ->
    [own] You have no time zone of your own.
   *[chat] This chat has no time zone. An admin can set one: `/timezone Beirut`
}
zone-unknown = I do not know “{ $word }”. Try the nearest large city, a zone or an offset: `/timezone Beirut`, `/timezone Asia/Damascus` or `/timezone +3`
zone-ambiguous = There is more than one “{ $word }”. Send the one that you mean:
zone-admins-only = Only admins set this chat's time zone. For your own, send that in our private chat, or /timezone alone here.
clock-ends = ⏱ Until { $time }
setting-nights = Quiet nights
button-zone = 🕒 Time zone
menu-timezone = Your time zone, or this chat's
menu-timezone-words = A city, a zone such as Asia/Damascus, +3, or off
