# Model-written Modern Standard Arabic. It suits a player of either gender, so it prefers nouns to verbs.
# `this` is something to copy and ~this~ is bold.

## Small parts

comma = {"، "}
anonymous = طرف مجهول
pairing = { $white } ضد { $black }
points = { $n ->
    [one] نقطة واحدة
    [two] نقطتان
    [few] { $n } نقاط
   *[other] { $n } نقطة
}
days = { $n ->
    [one] يوم واحد
    [two] يومان
    [few] { $n } أيام
    [many] { $n } يومًا
   *[other] { $n } يوم
}
hours = { $n ->
    [one] ساعة واحدة
    [two] ساعتان
    [few] { $n } ساعات
   *[other] { $n } ساعة
}
minutes = { $n ->
    [one] دقيقة واحدة
    [two] دقيقتان
    [few] { $n } دقائق
   *[other] { $n } دقيقة
}
level-easy = سهل
level-medium = متوسط
level-expert = خبير
computer-easy = الحاسوب السهل
computer-medium = الحاسوب المتوسط
computer-expert = الحاسوب الخبير
done = تم.
working = لحظة من فضلك…

roll = { $name } { $dice }
die = { $n ->
    [1] يك
    [2] دو
    [3] سيه
    [4] جهار
    [5] بنج
   *[6] شيش
}
roll-pair = { $high } { $low }
roll-double = { $n ->
    [1] هبيك
    [2] دوبارة
    [3] دوسة
    [4] دورجي
    [5] دبش
   *[6] دوشيش
}
roll-six-five = شيش بيش

## Buttons

button-accept = ✅ قبول
button-decline = رفض
button-withdraw = سحب التحدي
button-other-language = English
button-alerts = 🔔 تنبيهي في الخاص
button-roll = 🎲 رمي النرد
button-undo = ↩️ تراجع
button-confirm = ✅ تأكيد
button-hint = 💡 تلميح
button-finish = ⏩ إكمال آلي
button-take-over = ✋ استعادة اللعب
button-claim = 🏁 احتساب الفوز
button-more-time = ⏳ تمديد الوقت
button-resume = ▶️ استئناف
button-rematch = 🔁 لعبة أخرى
button-review = 📈 تحليل
button-replay = 🎞 إعادة العرض
button-resign = 🏳️ تأكيد الانسحاب
button-concede = انسحاب من المباراة كلها
button-solo = 🤖 ضد الحاسوب
button-invite = ✉️ دعوة صديق
button-install = 👥 إضافتي إلى مجموعة
button-rules = 📖 القواعد
button-forget = 🗑 نعم، محو بياناتي
button-chat-settings = إعدادات المحادثة
button-own-settings = إعداداتي
moves-prompt = اختيار نقلة
link-board = إلى الطاولة

## Challenges

offer-open = 🎲 تحدٍّ مفتوح في المحبوسة من { $host }. مَن يلعب؟
offer-named = 🎲 تحدٍّ في المحبوسة من { $host } إلى { $guest }.
offer-rematch = 🔁 دعوة إلى لعبة أخرى من { $host } إلى { $guest }.
offer-solo = 🤖 { $host } ضد الحاسوب. بأي مستوى؟
offer-invitation = 🎲 دعوة إلى لعبة محبوسة من { $host }، لأول مَن ينضم.
invitation-telegram = على تيليجرام: { $link }
invitation-discord = لإضافة البوت على ديسكورد: { $link }
invitation-code =
    للانضمام من أي محادثة فيها البوت:
    { $command }
offer-declined = رُفض التحدي المقدَّم من { $host }.
offer-withdrawn = سُحب التحدي المقدَّم من { $host }.
offer-expired = انتهت مهلة التحدي المقدَّم من { $host }.
offer-accepted = ⚪ { $white } ضد ⚫ { $black }
opening = رمية البداية: { $white } { $one }، { $black } { $two }. البداية مع { $starter }.
terms-match = مباراة حتى { $n ->
    [two] نقطتين
    [few] { $n } نقاط
   *[other] { $n } نقطة
}
terms-plakoto = قواعد بلاكوتو
terms-clock = ⏱ لكل دور { $time }
terms-hints = مع التلميحات (بلا تصنيف)
commitment = بصمة النرد: { $hex }
salt = الملح: { $salt }
secret = سر النرد: { $hex }
how-to-verify = للتحقق من النرد: الأمر /export يرسل السجل، وبرنامج `mahbousa verify` يفحصه.

## The board

turn-played = نقلة { $name } ({ $roll }): { $steps }
turn-forced = نقلة { $name } الإجبارية ({ $roll }): { $steps }
turn-passed = رمية { $name } ({ $roll }): لا نقلة ممكنة.
turns-untold = أدوار أسبق لم تُعرض: { $n }.
step-off = إخراج { $point }
step-off-theirs = إخراج حجر
board-to-roll = { $color ->
    [white] ⚪
   *[black] ⚫
} الدور على { $name }.
board-to-move = { $color ->
    [white] ⚪
   *[black] ⚫
} الدور على { $name }: { $roll }
board-to-confirm = { $color ->
    [white] ⚪
   *[black] ⚫
} بانتظار التأكيد من { $name }: { $roll }
board-so-far = حتى الآن: { $steps }
board-thinking = الحاسوب يفكر…
board-autopilot = ⏩ الحاسوب يكمل السباق عن { $name }.
board-overdue = ⏱ انتهى الوقت. بإمكان { $name } احتساب الفوز أو تمديد الوقت.
board-shelved = { $pairing }: عُلِّقت اللعبة بعد 30 يومًا بلا نقلة، ولأيٍّ من الطرفين استئنافها.
text-board = الطاولة بأرقام { $name }:
text-side = { $name }، { $color ->
    [white] الأبيض
   *[black] الأسود
}: { $stacks }. الخارج { $off }، والمسافة الباقية { $pips }.
text-stack = { $n ->
    [one] حجر
    [two] حجران
    [few] { $n } أحجار
   *[other] { $n } حجرًا
} في { $point }
text-pinned = حجر محبوس في { $point }
score = المباراة حتى { $n }: { $white } { $one }، { $black } { $two }.

## Endings

result-single = 🏆 فوز { $winner } على { $loser }: { $points }.
result-gammon = 🏆 مارس! فوز { $winner } على { $loser }: { $points }.
result-mother = 🏆 مسك الحجر! فوز { $winner } على { $loser }: { $points }.
result-resign = 🏆 فوز { $winner } بانسحاب { $loser }: { $points }.
result-timeout = 🏆 فوز { $winner } بانتهاء وقت { $loser }: { $points }.
result-draw = مسك الحجر من الطرفين: تعادل بين { $white } و{ $black }.
match-won = المباراة من نصيب { $winner }.
match-conceded = المباراة كلها من نصيب { $winner } بالانسحاب.
ended-cancelled = أُلغيت اللعبة مع { $other } بطلب من { $by }، ولا تُحتسب.
ended-by-admin = أنهت الإدارة اللعبة بين { $other } و{ $by }، ولا تُحتسب.
resign-question = انسحاب { $name } من هذه اللعبة؟ نصيب { $other } عندها { $points }.
export = سجل لعبة { $pairing }.
replay = 🎞 { $pairing }

## Reminders

reminder = ⏰ الدور على { $name } أمام { $other }. الأمر /board يعرض الطاولة.
clock-warning = ⏱ الباقي من وقت { $name } لهذا الدور: { $time }.
clock-overdue = ⏱ انتهى وقت { $other }. بإمكان { $name } احتساب الفوز أو تمديد الوقت.
alert = 🔔 حان دورك أمام { $other }.
alerts-on = التنبيهات الخاصة مفعّلة: تصلك رسالة مني حين يحين دورك في مجموعة. إيقافها من /settings
whereabouts = 📍 { $place }

## Lists

your-games = ~ألعابك.~ الضغط على رقم يعرض طاولته.
which-game = ~أي لعبة؟~ الاختيار بالضغط على رقمها.
end-which = ~إنهاء أي لعبة؟~ الضغط على رقمها ينهيها دون احتساب.
end-nothing = لا توجد هنا لعبة لإنهائها.
list-line = { $number }. { $title }: { $state ->
    [yours] 🟢 دورك
    [playing] الدور { $turn }
    [shelved] معلّقة
    [offered] بانتظار الرد
   *[over] انتهت
}
list-against = ضد { $other }
list-offer = تحدٍّ من { $host }
list-more = وغيرها: { $n }.
reposted-there = الطاولة الآن في آخر محادثتها.

## Refusals

refused-stale = هذا الزر قديم. لعرض أحدث طاولة: /board
refused-offer-closed = هذا التحدي لم يعد مفتوحًا.
refused-own-offer = اللعبة تحتاج إلى طرف آخر. للعب ضد الحاسوب: /solo
refused-not-invited = هذا التحدي لشخص آخر. لتحدٍّ جديد: /newgame
refused-not-seated = هذه ليست لعبتك. للعبة جديدة: /newgame
refused-not-your-turn = ليس دورك الآن.
refused-roll-first = رمي النرد أولًا، بالزر أو بالأمر /roll
refused-already-rolled = رُمي النرد في هذا الدور.
refused-nothing-to-undo = لا نقلة لك للتراجع عنها. النقلة نهائية بعد رمي النرد التالي.
refused-nothing-to-confirm = لا يوجد دور مكتمل لتأكيده.
refused-too-late-to-cancel = لعب الطرفان، فلا يمكن الإلغاء الآن. للانسحاب: /resign
refused-not-overdue = هذا للطرف المنتظر وحده، وبعد انتهاء الوقت.
refused-not-a-race = الإكمال الآلي متاح بعد أن تتجاوز أحجارك كل أحجار الخصم.
refused-mid-turn = يلزم أولًا إكمال هذا الدور أو التراجع عن نقلاته.
refused-on-autopilot = الحاسوب يلعب عنك الآن. لاستعادة اللعب: /finish
refused-shelved = هذه اللعبة معلّقة. لاستئنافها: /resume
refused-not-shelved = هذه اللعبة جارية. لعرضها: /board
refused-over = هذه اللعبة لم تعد جارية.
illegal-no-checker = لا حجر لك في الخانة { $point }.
illegal-pinned = حجرك في الخانة { $point } محبوس.
illegal-closed = الخانة { $point } مغلقة: للخصم فيها حجران أو أكثر.
illegal-pinned-there = الخانة { $point } مغلقة أمامك ما دام حجرك محبوسًا فيها.
illegal-backward = الأحجار تسير من الرقم الأكبر إلى الأصغر.
illegal-wrong-distance = النرد الباقي لا يعطي النقلة { $hop }.
illegal-no-way-through = لا خانة مفتوحة يمرّ بها الحجر في النقلة { $hop }.
illegal-not-all-in = لا إخراج قبل وصول كل أحجارك إلى الربع الأخير (الخانات من 1 إلى 6).
illegal-off-while-pinned = لا إخراج ما دام حجرك في الخانة { $point } محبوسًا.
illegal-higher-checker = الرقم الأكبر يُخرج من أعلى خانة لك فقط، وهي { $point }.
illegal-higher-die = لا يمكن لعب إلا رقم واحد، فيجب لعب الأكبر: { $die }.
illegal-wastes-die = بعد { $hop } يتعذر لعب الرقم الآخر، ولعب الرقمين واجب.
illegal-no-die-left = هذا أكثر مما يعطيه النرد.
illegal-other-end =
    هل العدّ من الجهة الأخرى؟ لعل المقصود:
    { $command }
illegal-can-play = النقلات الممكنة: { $steps }
move-unknown-word = لم أفهم «{ $word }» في هذه النقلة.
move-no-such-point = لا توجد خانة { $word }: الخانات من 1 إلى 24.
move-unpaired = لكل نقلة خانة انطلاق وخانة وصول.
move-too-long = هذا طويل: في الدور أربع نقلات على الأكثر.
move-example =
    مثال للنقل: `/move 13 8`
    مثال للإخراج: `/move 6 off`
option-unknown =
    لا أعرف الخيار «{ $word }».
    يُذكر الصديق بعلامة @، والخيارات هي: `5` للنقاط، `1d` لوقت الدور، «بلاكوتو»، «تلميحات».
option-unknown-solo =
    لا أعرف الخيار «{ $word }».
    الخيارات هي: «سهل»، «متوسط»، «خبير»، `5` للنقاط، «بلاكوتو».
    مثال: `/solo easy 5`
option-points =
    لا تصح مباراة حتى «{ $word }». النقاط من 1 إلى 25.
    مثال: `/newgame 5`
option-clock =
    «{ $word }» لا يصلح وقتًا للدور. الوقت من `5m` (خمس دقائق) إلى `14d` (أسبوعين).
    مثال: `/newgame 12h`
option-repeated =
    الخيار «{ $word }» يكرر خيارًا قبله. يكفي كل خيار مرة.
    مثال: `/newgame 5 1d`
option-level =
    الخيار «{ $word }» للعب ضد الحاسوب.
    مثال: `/solo expert`
option-solo-clock =
    الحاسوب ينتظر بلا حد، فلا حاجة إلى «{ $word }».
    مثال: `/solo 5`
lang-unknown = لا أعرف اللغة «{ $word }». المتاح `/lang ar` أو `/lang en`
lang-set = هذه المحادثة الآن بالعربية.
no-game = لا لعبة لك هنا. للعبة جديدة: /newgame
no-challenge = لا يوجد هنا تحدٍّ لقبوله. لتحدٍّ جديد: /newgame
not-started = هذه اللعبة لم تبدأ.
not-a-command =
    للمساعدة: /help
    للعبة جديدة: /newgame
not-your-button = هذا الزر لشخص آخر.
unknown-button = هذا الزر لا يعمل هنا.
admins-only = هذا لمشرفي المحادثة فقط.
anonymous-admin = لا أعرف صاحب الرسالة حين تُرسل باسم المجموعة أو قناة. يمكن الكتابة بالحساب الشخصي أو استعمال الأزرار.
challenge-anonymous = ليس وراء تلك الرسالة شخص لتحدّيه. الأمر /newgame وحده تحدٍّ مفتوح للجميع.
challenge-bot = البوتات لا تلعب. للعب ضد الحاسوب: /solo
join-no-code =
    يلزم رمز الدعوة كاملًا، مثل:
    `/join 7K2M9QX4TB6RH3WD`
join-unknown = هذه الدعوة غير معروفة، أو استُعملت، أو انتهت مهلتها. تلزم دعوة جديدة.
rematch-offered = الدعوة إلى لعبة أخرى مرسلة من قبل، والرد من رسالتها.
rematch-gone = الطرف الآخر غادر البوت.
hints-not-agreed =
    التلميحات للعب ضد الحاسوب، أو للعبة بدأت بهذا الأمر:
    `/newgame hints`
review-unfinished = التحليل متاح بعد انتهاء اللعبة.
limit-inputs = هذا أكثر من 120 ضغطة وأمرًا في الدقيقة. يُرجى الانتظار قليلًا.
limit-offers-person = بلغت تحدياتك المفتوحة الحد الأقصى ({ $n }). لسحب أحدها: /cancel
limit-offers-chat = بلغت التحديات المفتوحة هنا الحد الأقصى ({ $n }). لقبول أحدها: /accept
limit-games-person = بلغت ألعابك الجارية الحد الأقصى ({ $n }). لعرضها: /games
limit-games-chat = بلغت الألعاب الجارية هنا خلال يوم الحد الأقصى ({ $n }).
busy = الضغط كبير الآن. يُرجى المحاولة بعد لحظة.
cannot-post = لا أملك إذن النشر هنا. يلزمني من المشرفين: عرض القناة، وإرسال الرسائل (وفي المواضيع)، وإرفاق الملفات.
no-attachments = هذه المحادثة لا تسمح لي بإرسال الملف أو الصورة.
failed-to-save = تعذّر الحفظ الآن. اللعبة سليمة: يُرجى النظر إلى الطاولة والمحاولة بعد قليل.
failed-unreadable = تعذّرت قراءة بيانات هذه اللعبة. يُرجى إبلاغ مشغّل البوت. بقية الألعاب سليمة.
failed-unexpectedly = حدث خطأ عندي، ولم يتغير شيء.

## Help and rules

help-title = ~المحبوسة~: سباق إلى النهاية، وحبس للخصم في الطريق.
help-start-group =
    /newgame تحدي صديق، بذكره بعلامة @
    /solo ضد الحاسوب
    /invite دعوة شخص من خارج المحادثة
help-start-private =
    /solo ضد الحاسوب
    /invite رابط دعوة لصديق
help-commands =
    ثم اللعب بالأزرار، أو بكتابة `/move 13 8`

    /board عرض الطاولة
    /games ألعابك
    /resign انسحاب، /cancel إلغاء
    /review تحليل، /replay إعادة، /export السجل
    /stats نتائجك، /top الترتيب
    /settings ضغطات أقل، الألوان، التنبيهات

    مباراة بوقت: `/newgame 5 1d`
help-privacy = إن فاتني أمر فيكفي إلحاق اسمي به: { $command }
rules =
    ~المحبوسة~ اسمها من الحبس: الحجر فيها لا يُضرب، بل يُحبس.

    • أحجارك الخمسة عشر تبدأ من الخانة 24 وتسير نحو الخانة 1.
    • كل رقم ينقل حجرًا، والدبل يُلعب أربع مرات. لعب كل ما يمكن واجب، وإن أمكن رقم واحد فقط فالأكبر.
    • النزول على حجر منفرد للخصم يحبسه، فلا يتحرك حتى تُخلى خانته.
    • حجران أو أكثر يغلقان الخانة.
    • يبدأ الإخراج حين تصل كل أحجارك إلى الخانات من 1 إلى 6 وليس فيها محبوس. للأسبق نقطة، ونقطتان (مارس) إن لم يخرج للخصم حجر.
    • حبس آخر حجر للخصم في خانة بدايته هو «مسك الحجر»: فوز فوري بنقطتين. وفي `plakoto` يُشترط خلوّ خانة بدايتك.

    ~أين الحبس؟~ كلما اقترب من بيت الخصم، أي من أرقامك الصغيرة، طال وزادت قيمته. وفي بيتك يَحسُن ألّا يبقى حجر وحده.
rules-start = بداية الأبيض
rules-pin = حجر محبوس
rules-closed = خانة مغلقة
rules-last-quarter = الربع الأخير: منه الإخراج

## Settings

settings-own =
    ~إعدادات~ { $name } في كل المحادثات.

    ~رمي آلي:~ ضغطتان في الدور.
    ~تأكيد الدور:~ لا ينتهي دورك إلا بموافقتك.
    ~التذكير:~ بعد 6 ساعات وبعد يومين.
    ~تنبيه خاص:~ حين يحين دورك في مجموعة. يلزم فتح محادثة خاصة معي أولًا.
    ~طاولة نصية:~ لقارئ الشاشة.

    لمحو بياناتك: /forget
settings-group = ~إعدادات المحادثة.~ للمشرفين اختيار شكل الطاولة وشروط /newgame المعتادة، وإنهاء أي لعبة بالأمر /end
settings-private-chat = ~إعدادات المحادثة:~ شكل الطاولة وشروط /newgame المعتادة.
setting-auto-roll = رمي آلي
setting-confirm = تأكيد الدور
setting-reminders = التذكير
setting-alerts = تنبيه خاص
setting-text-board = طاولة نصية
setting-theme = 🎨 { $theme ->
    [night] ليلية
    [contrast] تباين عالٍ
   *[damascus] دمشقية
}
setting-points = { $n ->
    [one] لعبة واحدة
   *[other] مباراة حتى { $n }
}
setting-rules = { $rules ->
    [plakoto] قواعد بلاكوتو
   *[mahbousa] قواعد المحبوسة
}
setting-no-clock = ⏱ بلا وقت محدد
forget-question = محو بيانات { $name }؟ يشمل ذلك الاسم والمعرّف والإعدادات والنتائج والتصنيف، والانسحاب من الألعاب الجارية. تبقى سجلات الخصوم دون اسمك. لا رجعة في ذلك.
forgotten = مُحيت بياناتك.

## Standings

stats-none = لا ألعاب منتهية باسم { $name } بعد.
stats =
    📊 { $name }
    الألعاب: { $games }، فوز { $wins }، خسارة { $losses }
    فوز بالمارس: { $gammons }، وبمسك الحجر: { $mothers }
stats-rival = ضد { $name }: فوز { $wins }، خسارة { $losses }
stats-dice =
    🎲 الرميات: { $rolls }
    { $counts }
    النرد العادل يعطي نحو { $each } من كل وجه.
    الدبل: { $doubles }، والنرد العادل يعطي نحو { $fair }.
stats-dice-usual = هذا في حدود المعتاد من النرد العادل.
stats-dice-unusual = هذا التفاوت يقع بالنرد العادل لواحد من كل مئة. للتحقق من نرد أي لعبة: /export
top-none = لم تنتهِ هنا لعبة مصنّفة بعد.
top-title = 🏆 ~ترتيب المحادثة~
top-line = { $number }. { $name }: { $rating }، فوز { $wins } من { $games }
top-provisional = علامة الاستفهام تعني أن الألعاب ما زالت قليلة.

## The computer

hint = 💡 أفضل النقلات لرمية { $roll }، مع فرص الفوز:
hint-line = { $number }. { $steps } ({ $chance })
hint-from-start = هذه من أول الدور، فيلزم التراجع أولًا.
review-title = 📈 ~تحليل اللعبة~
review-player = { $name }: { $figures }
review-accuracy = الدقة { $share }
review-luck = الحظ { $points }
review-costliest = أكبر الأخطاء وكلفتها بالنقاط، كلٌّ بأرقام صاحبه:
review-flawless = لا أخطاء كبيرة من الطرفين.
review-mistake = الدور { $turn }، { $name }: { $cost }
review-plays =
    رمية { $roll }: لُعبت { $played }
    والأفضل { $better }
review-played = ما لُعب
review-better = الأفضل

## The platforms' command menus

menu-newgame = تحدي صديق، أو تحدٍّ مفتوح
menu-newgame-person = المقصود بالتحدي، وبدونه يُفتح التحدي للجميع
menu-newgame-words = ما يلزم من: 5 (النقاط)، 1d (وقت الدور)، بلاكوتو، تلميحات
menu-solo = اللعب ضد الحاسوب
menu-solo-words = ما يلزم من: سهل، متوسط، خبير، 5 (النقاط)، بلاكوتو
menu-invite = دعوة صديق من محادثة أو منصة أخرى
menu-invite-words = ما يلزم من: 5 (النقاط)، 1d (وقت الدور)، بلاكوتو، تلميحات
menu-board = عرض الطاولة في آخر المحادثة
menu-games = قائمة ألعابك
menu-help = طريقة الاستعمال
menu-rules = القواعد مع صورة
menu-settings = إعداداتك وإعدادات المحادثة
menu-lang = العربية / English
menu-lang-words = ar أو en
menu-accept = قبول تحدٍّ
menu-accept-words = أي كلمة من عندك تدخل في توليد النرد
menu-join = الانضمام إلى دعوة برمزها
menu-join-words = رمز الدعوة
menu-roll = رمي النرد
menu-move = لعب نقلة، مثل 13 إلى 8
menu-move-words = مثل 13 إلى 8، أو إخراج 6
menu-undo = التراجع عن آخر نقلة
menu-hint = عرض أفضل النقلات
menu-finish = إكمال السباق آليًا، أو استعادة اللعب
menu-resign = الانسحاب من اللعبة
menu-cancel = سحب تحدٍّ، أو إلغاء لعبة في أولها
menu-resume = استئناف لعبة معلّقة
menu-review = تحليل آخر لعبة
menu-replay = إعادة عرض آخر لعبة
menu-stats = نتائجك ونردك
menu-stats-person = نتائجك أمام هذا الشخص
menu-top = ترتيب المحادثة
menu-position = وضع الأحجار نصًّا
menu-export = سجل اللعبة في ملف
menu-end = إنهاء لعبة في هذه المحادثة (للمشرفين)
menu-forget = محو بياناتك
menu-start = البداية

## The demo's page

demo-title = المحبوسة
demo-subtitle = نسخة للتجربة
demo-salma = سلمى
demo-omar = عمر
demo-bot = المحبوسة
demo-group = قهوة الحارة
demo-chats = المحادثات
demo-group-tab = المجموعة
demo-private = خاص
demo-intro-group = هذه مجموعة للتجربة فيها البوت الحقيقي، واللعب فيها باسم سلمى وعمر معًا. البداية بالضغط على أحد الأوامر.
demo-intro-private = هذه محادثة خاصة مع البوت. إليها تصل التنبيهات، وفيها يمكن لصق دعوة من محادثة أخرى.
demo-intro-earlier = لعبة من زيارة سابقة؟ ما زالت محفوظة:
demo-acting = اللعب باسم
demo-follow = حسب الدور
demo-message = رسالة أو أمر
demo-send = إرسال
demo-commands = الأوامر
demo-reply = رد
demo-cancel-reply = إلغاء الرد
demo-copied = تم النسخ.
demo-offline = البرنامج متوقف. تعود هذه الصفحة إلى العمل عند تشغيله.
