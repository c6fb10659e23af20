# Model-written Modern Standard Arabic. Only the champion's line has a 🏆, and no other name is on it.

## Tournaments: small parts

tournament-knockout = بطولة الكأس
tournament-league = الدوري
tournament-round = الجولة { $n } من { $rounds }
tournament-stage = { $players ->
    [2] النهائي
    [4] نصف النهائي
    [8] ربع النهائي
   *[other] دور الـ{ $players }
}
tournament-heading = ⚔️ { $name } · { $round }
tournament-title = ⚔️ { $name }
tournament-progress = المباريات المنتهية: { $n } من { $all }
tournament-more = وغيرهم: { $n }
tournament-bye = تأهل مباشر
tournament-champion-label = اللقب
tournament-column-played = لعب
tournament-column-won = فوز
tournament-column-difference = الفارق
tournament-column-points = النقاط
tournament-table-line = { $number }. { $name }: { $points }

button-tournament-knockout = ⚔️ خروج المغلوب
button-tournament-league = 📋 دوري
button-tournament-allow = السماح للأعضاء بالتنظيم
button-tournament-forbid = حصر التنظيم في الإدارة
button-tournament-join = ✋ انضمام
button-tournament-leave = مغادرة
button-tournament-start = ▶️ بدء البطولة
button-tournament-evening = 🌙 سهرة
button-tournament-week = 📅 على أسابيع
button-tournament-clock = الدور: { $time }
button-tournament-round = الجولة: { $time }
button-tournament-length = المدة: { $time }
button-tournament-computer = 🤖 إشراك الحاسوب
button-tournament-call-off = إلغاء البطولة
button-tournament-ready = ✅ تسجيل الحضور
button-tournament-ready-all = ✅ تسجيل الحضور للكل
button-tournament-private = 💬 المحادثة الخاصة
button-tournament-manage = ⚙️ التنظيم
button-tournament-extend = ⏳ تمديد: { $time }
button-tournament-award = ⚖️ حسم مباراة
button-tournament-yes-award = نعم، حسم المباراة
button-tournament-yes-call-off = نعم، إلغاء البطولة
button-tournament-yes-leave = نعم، مغادرة
button-tournament-back = رجوع
button-tournament-next-page = مباريات أخرى

## Before the start

tournament-none =
    ~لا توجد بطولة جارية هنا.~
    خروج المغلوب: من 3 إلى 128 مشاركًا.
    الدوري، وفيه الكل ضد الكل: من 3 إلى 16.
    لتسمية البطولة يُكتب اسمها بعد الأمر:
    `/tournament knockout` كأس رمضان
tournament-organisers = { $who ->
    [anyone] التنظيم متاح لكل الأعضاء.
   *[admins] التنظيم للإدارة.
}
tournament-last = آخر لقب ({ $name }) من نصيب { $winner }.
tournament-sign-up = ⚔️ { $name }: التسجيل مفتوح.
tournament-sign-up-closed = ⚔️ { $name }: أُغلق التسجيل.
tournament-about = { $format ->
    [league] الكل ضد الكل.
   *[knockout] بنظام خروج المغلوب.
} التنظيم: { $organiser }
tournament-by-admins = الإدارة
tournament-naming =
    لتسميتها أو تحديد موعدها:
    `/tournament name` كأس رمضان
    `/tournament start` الجمعة 9 مساء
tournament-round-time = لكل جولة { $time }
tournament-entrants = ~المشاركون~ ({ $n } والحد { $places }): { $names }
tournament-no-entrants = لا مشاركين بعد. أقل عدد للبدء: { $n }.
tournament-length = المدة المتوقعة: { $time } تقريبًا، إن كان عدد المشاركين { $n }.
tournament-length-side-by-side = تُلعب كل المباريات معًا. المدة المتوقعة: { $time } تقريبًا.
tournament-league-lasts = أقصى مدة للدوري: { $time }.
tournament-starts = 🕒 موعد البدء: { $time }
tournament-start-near = ⏰ { $name }: البدء الساعة { $time }
tournament-start-missed = ⚔️ { $name }: لم تبدأ البطولة في موعدها. يلزم لذلك { $n } مشاركين، وأن يكون البوت يعمل حينها. التسجيل ما زال مفتوحًا.
tournament-joined = تم تسجيلك. تصلك مبارياتك في المحادثة الخاصة.
tournament-welcome = ⚔️ تم تسجيلك في { $name }. تصلك مبارياتك هنا.
tournament-private-open = المحادثة الخاصة مفتوحة الآن، وإليها تصلك مباريات البطولة.
tournament-left = تمت مغادرة البطولة.
tournament-expired = ⚔️ { $name }: انتهت مهلة التسجيل ولم تبدأ البطولة.
tournament-called-off = ⚔️ { $name }: أُلغيت البطولة بقرار من { $by }.
tournament-play-on = المباريات الجارية تستمر، وتُحتسب في التصنيف فقط.

## Rounds and pairings

tournament-how = مهلة ~تسجيل الحضور~، هنا أو في الخاص، حتى { $time }، والغياب خسارة.
tournament-round-ends = آخر موعد للجولة: { $time }
tournament-league-ends = آخر موعد للدوري: { $time }
tournament-unreached = تتعذر مراسلة { $names } في الخاص. يلزم فتح المحادثة الخاصة، وإلا فاللعب هنا.
tournament-resting = بلا مباراة في هذه الجولة: { $names }
tournament-line-waiting = ⏳ { $pairing }
tournament-line-playing = 🎲 { $pairing }
tournament-verdict = { $cause ->
    [played-out] ⏩ فوز { $winner } على { $loser }، وقد أكمل الحاسوب المباراة عند انتهاء وقتها.
    [stalled] ⏱ فوز { $winner }: انتهى وقت المباراة، وذهب معظمه في أدوار { $loser }.
    [deadline] ⏱ فوز { $winner } على { $loser } عند انتهاء الوقت.
    [no-show] ✔️ فوز { $winner } بغياب { $loser }.
    [both-absent] ✔️ غاب الطرفان: تأهل { $winner } على حساب { $loser } بأفضلية التصنيف.
    [left] ✔️ فوز { $winner } بمغادرة { $loser }.
    [awarded] ⚖️ فوز { $winner } على { $loser } بقرار التنظيم.
   *[played] ✔️ فوز { $winner } على { $loser }.
}
tournament-verdict-played-out-draw = ⏩ { $pairing }: تعادل، وقد أكمل الحاسوب المباراة عند انتهاء وقتها.
tournament-verdict-absent = ✖️ { $pairing }: غاب الطرفان، فلا نقاط لهما.
tournament-verdict-both-left = ✖️ { $pairing }: غادر الطرفان البطولة.
tournament-verdict-draw = 🤝 { $pairing }: تعادل.
tournament-again = انتهت المباراة بالتعادل، فتُعاد.
tournament-tap-ready = مهلة ~تسجيل الحضور~ حتى { $time }، والغياب خسارة. تبدأ المباراة بحضور الطرفين.
tournament-other-ready = سُجِّل حضور { $other }.
tournament-waiting = سُجِّل حضورك. مهلة { $other } حتى { $time }، وبعدها الفوز لك.
tournament-started = بدأت المباراة.
tournament-board-private = طاولتك في المحادثة الخاصة.
tournament-you-rest = لا مباراة لك في هذه الجولة. تصلك رسالة حين تتحدد مباراتك.
tournament-you-are-out = انتهت مشاركتك في البطولة. شكرًا لك.
tournament-you-wait = تصلك رسالة حين تتحدد مباراتك التالية.
tournament-reminder = ⏰ مباراتك أمام { $other } بانتظارك. مهلة ~تسجيل الحضور~ حتى { $time }، والغياب خسارة.
tournament-reminder-all = ⏰ مباراتك أمام { $other } بانتظارك، وربما غيرها. مهلة ~تسجيل الحضور~ حتى { $time }، والغياب خسارة.
tournament-group-reminder = ⏰ بانتظار { $names }. مهلة ~تسجيل الحضور~ حتى { $time }، والغياب خسارة.
tournament-warning = ⏱ آخر موعد لمباراتك أمام { $other }: { $time }. بعده يكملها الحاسوب، إلا إن ذهب معظم الوقت في أدوار طرف واحد، فالخسارة له.
tournament-champion = 🏆 اللقب من نصيب { $winner }
tournament-congratulations = ألف مبروك يا { $winner }!
tournament-finished = ⚔️ { $name }: انتهت البطولة.
tournament-second = 🥈 { $name }
tournament-third = 🥉 { $name }
tournament-tie-breaks = للفوز نقطتان وللتعادل نقطة. عند التساوي: المواجهات المباشرة، ثم فارق نقاط اللعب، ثم التصنيف.
tournament-deserted = لم يحضر أحد للمنافسة على اللقب، فلا لقب.
tournament-match-over = حُسمت هذه المباراة في البطولة، فلا تُحتسب لعبتها غير المكتملة.
tournament-match-played-out = ⏱ انتهى وقت هذه المباراة في البطولة.
tournament-match-stalled = ⏱ انتهى وقت هذه المباراة في البطولة، وذهب معظمه في أدوار { $name }.

## The organiser

tournament-manage = ⚙️ { $name }: هذه الأزرار للتنظيم والإدارة، وكل قرار يُعلَن في المجموعة.
tournament-award-which = ~حسم أي مباراة؟~ كل صف مباراة، والفوز للاسم المختار.
tournament-award-question = احتساب فوز { $winner } على { $loser }؟ لا رجعة في هذا القرار.
tournament-call-off-question = إلغاء { $name }؟ لا رجعة في هذا القرار.
tournament-leave-question = مغادرة { $player } من { $name }؟ المغادرة خسارة للمباريات الجارية وكل ما بعدها.
tournament-extended = ⏳ { $name }: مُدِّدت الجولة بقرار من { $by }. مدة التمديد: { $time }.
tournament-league-extended = ⏳ { $name }: مُدِّد الدوري بقرار من { $by }. مدة التمديد: { $time }.
tournament-awarded = ⚖️ { $name }: فوز { $winner } على { $loser } بقرار من { $by }.

## Refusals

tournament-groups-only = البطولات تقام في المجموعات. بعد إضافتي إلى مجموعة يُرسَل فيها الأمر /tournament
tournament-admins-only = تنظيم البطولات هنا للإدارة فقط، ولها السماح به للأعضاء من /tournament
tournament-running = في هذه المحادثة بطولة جارية. لعرضها: /tournament
tournament-unknown-word =
    لا أعرف «{ $word }».
    لخروج المغلوب: `/tournament knockout`
    للدوري: `/tournament league`
    وبعد الأمر اسم البطولة وخياراتها، مثل: كأس رمضان 3 أسبوع
tournament-bad-round =
    لا يصح «{ $word }» وقتًا للجولة.
    مثال: `/tournament league round 2h`
tournament-bad-time =
    لم أفهم الموعد «{ $word }».
    للبدء تلزم الساعة، مثل: الجمعة 9 مساء، أو `21:00`
    وللنهاية تاريخ أو مدة، مثل: 31 كانون الثاني، أو 3 أسابيع
tournament-round-too-short = لا تنتهي مباراة كهذه في هذا الوقت. أقل وقت للجولة: { $time }، ويُكتب { $option }. بدونه أختار الوقت المناسب.
tournament-league-too-short = الدوري البطيء جولة واحدة لكل مبارياته. أقل مدة له: { $time }، وتُكتب { $option }. بدونها أختار المدة المناسبة.
tournament-too-long-a-time = المدة طويلة. أقصاها: { $time }.
tournament-no-rounds = لا وقت للجولة في خروج المغلوب إن كان للدور ساعتان فأكثر، فوقت الدور يكفي. الحل حذف وقت الجولة.
tournament-no-end = تاريخ النهاية للدوري وحده، إن كان للدور ساعتان فأكثر. لموعد البدء تلزم الساعة أيضًا، مثل: الجمعة 9 مساء. والاسم الذي فيه تاريخ يوضع بين علامتي تنصيص.
tournament-end-not-later = بعد بدء الدوري يمكن تأخير نهايته فقط.
tournament-start-passed = مضى هذا الموعد.
tournament-start-too-far = أبعد موعد للبدء بعد { $n } يومًا.
tournament-no-hints = لا تلميحات في البطولات.
tournament-too-long = النص طويل. أقصى عدد لكلمات الاسم والخيارات: { $n }.
tournament-no-name =
    يُكتب الاسم بعد الأمر:
    `/tournament name` كأس رمضان
tournament-not-organiser = هذا لمن نظّم البطولة وللإدارة فقط.
tournament-already-joined = اسمك مسجَّل في البطولة.
tournament-not-joined = اسمك ليس بين المشاركين في هذه البطولة.
tournament-full = اكتمل العدد: { $n }.
tournament-too-few = أقل عدد للبدء: { $n }. يمكن إكمال العدد بالحاسوب.
tournament-no-more-computers = كل مستويات الحاسوب مشاركة.
tournament-no-people = يلزم انضمام شخص واحد على الأقل.
tournament-not-started = لم تبدأ البطولة بعد.
tournament-already-started = بدأت البطولة. لعرضها: /tournament
tournament-no-match = لا مباراة بانتظارك في هذه الجولة.
tournament-already-ready = حضورك مسجَّل. تبدأ المباراة بحضور الطرف الآخر.
tournament-already-playing = بدأت مباراتك. لعرضها: /board
tournament-own-match = لا يمكنك حسم مباراتك. هذا لأحد من الإدارة ليس طرفًا فيها.
tournament-already-decided = حُسمت هذه المباراة.
tournament-stale = هذا الزر قديم. لعرض البطولة: /tournament
tournament-over = انتهت هذه البطولة.
refused-in-tournament = مباراة البطولة تُلعب حتى نهايتها. للانسحاب: /resign، وللتنظيم حسمها من /tournament

menu-tournament = إقامة بطولة أو عرضها
menu-tournament-words = «كأس» أو «دوري»، ثم ما يلزم: الاسم، 3 (نقاط)، أسبوع، 9 مساء (للبدء)، 3 أسابيع (للمدة)
