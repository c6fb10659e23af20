menu-top-words = الشهر أو الكل، ورقم الصفحة
menu-season = أوائل المواسم السابقة، وبدء موسم جديد
menu-season-words = جديد، لبدء موسم (للمشرفين)
menu-here = حصر البوت في هذا الموضوع أو هذه القناة (للمشرفين)

button-page-previous = السابق
button-page-next = التالي
button-top = 🏆 الترتيب
button-top-season = هذا الموسم
button-top-month = هذا الشهر
button-top-all = كل الأوقات
button-seasons = 🏅 المواسم
button-new-season = 🏁 موسم جديد
button-end-season = نعم، موسم جديد
button-rooms = 📍 مكان اللعب
button-rooms-only = هنا فقط
button-rooms-add = هنا أيضًا
button-rooms-remove = ليس هنا
button-rooms-clear = في كل مكان
button-server-settings = اعتماد إعدادات الخادم
button-games-running = 🎲 الألعاب الجارية
button-games-finished = 🏁 الألعاب المنتهية
button-refresh = 🔄 تحديث

season-first = 🏅 ~الموسم الأول~ جارٍ. عند بدء موسم جديد يُحفظ هنا الثلاثة الأوائل، وبدؤه للمشرفين.
season-current = 🏅 الموسم { $number } جارٍ منذ { $date }
season-past = الموسم { $number }، حتى { $date }:
season-place = { $place ->
    [1] 🥇
    [2] 🥈
   *[3] 🥉
} { $name }: { $rating }، فوز { $wins } من { $games }
season-question = إنهاء الموسم { $number } الآن، وفي الصدارة { $leader }؟ يُعلن الثلاثة الأوائل وتُحفظ أسماؤهم، ويبدأ الترتيب من جديد. وتبقى كل الألعاب في ترتيب «كل الأوقات».
season-ended = 🏁 انتهى الموسم { $number }.
season-next = يبدأ الآن الموسم { $number } والجميع سواء. أوائل المواسم: /season
season-empty = لا لعبة مصنّفة في هذا الموسم بعد، فهو ما زال جديدًا.
season-over-already = انتهى ذلك الموسم من قبل.

rooms-all = أجيب في كل { $kind ->
    [channel] القنوات
   *[topic] المواضيع
}. ويمكن للمشرفين أن يحصروني في بعضها، بإرسال /here في كل منها.
rooms-chosen =
    📍 أجيب فقط في: { $rooms }
    لإضافة { $kind ->
        [channel] قناة يكفي إرسال /here فيها
       *[topic] موضوع يكفي إرسال /here فيه
    }. والألعاب والبطولات الجارية في أماكن أخرى يمكن إكمالها.
rooms-elsewhere = 📍 اللعب في: { $rooms }
rooms-general = الموضوع العام
rooms-unnamed = الموضوع { $id }
rooms-full = الحد الأقصى { $n } أماكن. يلزم حذف أحدها أولًا من /settings
rooms-groups-only = هذا لمواضيع المجموعات وقنوات الخوادم.

settings-server = ~إعدادات الخادم~ لكل قنواته. للمشرفين اختيار شكل الطاولة وشروط /newgame المعتادة، وإنهاء أي لعبة بالأمر /end
settings-overrides = لهذه القناة إعدادات خاصة بها، تظهر أدناه. وما يُغيَّر منها يسري على الخادم كله.

games-none = لا لعبة جارية هنا. للعبة جديدة: /newgame
games-none-finished = لم تنتهِ هنا لعبة بعد.
games-running = ~الألعاب الجارية هنا.~ للمشاهدة: 👁
games-running-next = ألعاب الآخرين في الصفحة التالية: { $n }
games-finished = ~الألعاب المنتهية هنا.~ الضغط على رقم يتيح إعادة العرض والتحليل والسجل.
games-finished-line = { $number }. { $title }
games-won = فوز { $winner } على { $loser }
games-drawn = { $pairing }، تعادل
games-watching = 👁 { $title }
