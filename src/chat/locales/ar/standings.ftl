stats-none = لا ألعاب منتهية باسم { $name } بعد.
stats-title = 📊 { $name }
stats-in-group = 👥 { $name } في هذه المجموعة
stats-games = الألعاب: { $games }، فوز { $wins }، خسارة { $losses }
stats-doubled = فوز بالمارس: { $gammons }، وبمسك الحجر: { $mothers }
stats-rating = { $period ->
    [all] التصنيف العام
   *[season] التصنيف
}: { $place }
stats-rating-in = { $period ->
    [all] التصنيف العام
   *[season] التصنيف
} في { $group }: { $place }
stats-place = { $rating }، المركز { $rank } من { $of }
stats-titles = 🏆 الألقاب: { $titles }
stats-tournaments = { $n ->
    [one] بطولة واحدة
    [two] بطولتان
    [few] { $n } بطولات
   *[other] { $n } بطولة
}
stats-seasons = { $n ->
    [one] موسم واحد
    [two] موسمان
    [few] { $n } مواسم
    [many] { $n } موسمًا
   *[other] { $n } موسم
}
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
top-provisional = علامة الاستفهام تعني أن الألعاب قليلة أو قديمة، فيقلّ وزن التصنيف في الترتيب.
top-title-server = 🏆 ~ترتيب الخادم~
top-season = الموسم { $number }، منذ { $date }
top-month = هذا الشهر، منذ { $date }
top-all = كل الأوقات
top-none-yet = لا لعبة مصنّفة في هذه المدة بعد.
top-own = 👤 { $name }: المركز { $rank } من { $of }، التصنيف { $rating }
top-unranked = 👤 { $name }: لا مركز في هذا الترتيب بعد
top-waiting = 👤 { $name }: خارج الترتيب بعد محو التصنيف. المدة الباقية: { $time }
top-rule = تُصنَّف اللعبة إذا جرت هنا بين شخصين بلا تلميحات، وبعد نقلة من كل منهما.
top-unrated = لم تُصنَّف آخر لعبة لك هنا، لأنها { $why ->
    [computer] كانت ضد الحاسوب
    [apart] جرت بين محادثتين
    [hints] كانت بالتلميحات
   *[early] انتهت قبل نقلة من كل طرف
}.
top-unknown = لا أعرف «{ $word }». المتاح: «الشهر» أو «الكل» أو رقم صفحة، بعد /top
top-groups-only = الترتيب والمواسم في المجموعات. وتصنيفك في /stats
