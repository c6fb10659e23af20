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
forget-expired = انتهت مهلة هذا السؤال، ولم يُمحَ شيء. للسؤال من جديد: /forget
