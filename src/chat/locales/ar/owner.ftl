status-menu = حالة البوت
status-menu-words = اسم أو رقم حساب للبحث عنه
status =
    ~المحبوسة~ { $version }
    الألعاب الجارية: { $running }، والمنتهية: { $finished }
    اللاعبون: { $players }
status-groups = المجموعات: { $groups }
status-groups-closed = المجموعات: { $groups }، ولا أقبل غيرها
status-backlog = رسائل بانتظار الإرسال: { $backlog }
your-id = رقم حسابك: { $id }

platform-telegram = تيليجرام
platform-discord = ديسكورد
platform-up = ✅ { $platform }: الاتصال سليم.
platform-down = ⚠️ { $platform }: الاتصال مقطوع، والمدة { $time }.
platform-stopped =
    ⚠️ { $platform }: متوقف حتى إصلاح ما يلي وإعادة تشغيلي:
    { $cause }
database-up = ✅ عاد حفظ النقلات.
database-down = ⚠️ تتعذر الكتابة في قاعدة البيانات، فلا تُحفظ أي نقلة. السبب في سجل التشغيل.
backup-taken = 💾 آخر نسخة احتياطية: { $time }
backup-never = لا توجد بعد
backup-failed =
    ⚠️ فشل النسخ الاحتياطي، وسأكرر المحاولة. آخر نسخة سليمة: { $time }
    { $cause }
backup-off = 💾 النسخ الاحتياطي معطّل.
backup-postgres = 💾 لا آخذ نسخًا احتياطية من PostgreSQL، فذلك عمل `pg_dump`.
disk-free = ✅ المساحة الفارغة على القرص: { $size }.
disk-full = ⚠️ القرص يكاد يمتلئ، والباقي { $size }.
megabytes = { $n } ميغابايت
gigabytes = { $n } غيغابايت

button-status = ↩️ الحالة
button-players = اللاعبون
button-groups = المجموعات
button-barred = ⛔ المحظورون
button-close-to-groups = 🔒 الاكتفاء بهذه المجموعات
button-open-to-groups = 🔓 قبول مجموعات جديدة
button-ban = حظر
button-unban = رفع الحظر
button-leave-group = مغادرة
button-let-group-in = السماح بإضافتي
owner-list = ~الأحدث لعبًا أولًا.~ الاختيار بالضغط على رقم.
owner-list-empty = لا نتائج.
owner-list-line = { $number }. { $name }
owner-list-barred = { $number }. ⛔ { $name }
owner-search = للبحث: /status مع اسم أو رقم حساب.
ban-question =
    ~حظر هذا الحساب؟~
    { $name }
    تُحتسب ألعابه الجارية لخصومه، وتُلغى إن كانت في أولها. رفع الحظر لا يعيدها.
unban-question =
    ~رفع الحظر عن هذا الحساب؟~
    { $name }
leave-question =
    ~مغادرة هذه المجموعة؟~
    { $name }
    سأغادرها كلما أُضفت إليها. تبقى ألعابها محفوظة.
return-question =
    ~السماح لهذه المجموعة بإضافتي من جديد؟~
    { $name }
ban-done = ⛔ تم الحظر: { $name }
unban-done = رُفع الحظر: { $name }
leave-done = ⛔ سأغادر: { $name }
return-done = يمكن لهذه المجموعة إضافتي من جديد: { $name }
ban-owner = لا يمكن حظر أصحاب البوت.
closed-to-groups = 🔒 سأغادر كل مجموعة تضيفني من الآن، وتظهر في قائمة ~المحظورون~. المحادثات الخاصة ومحادثات الأصدقاء تبقى كما هي.
open-to-groups = 🔓 يمكن لأي مجموعة إضافتي.

banned = إدارة هذا البوت حظرت حسابك.
other-banned = لم يعد بإمكان هذا الحساب استخدام البوت.
goodbye-left = إدارة هذا البوت أخرجته من هذه المجموعة.
goodbye-closed = هذا البوت لا يقبل مجموعات جديدة.
self-test = 🩺 هذا ~فحص ذاتي~ للبوت، وتُحذف رسائله عند انتهائه.
self-test-tap = 🩺 المطلوب: الضغط على الزر.
self-test-inline = 🩺 المطلوب: الضغط على الزر، ثم اختيار النتيجة التي تظهر، ثم الضغط على زر رسالتها.
self-test-open = 🩺 المطلوب: فتح طاولة اللمس، ثم إغلاقها بعد ظهورها.
self-test-thanks = ✅ نجح ذلك.
self-test-taken = البوت يعمل الآن، فوصلته هذه الضغطة. فحص الأزرار يتطلب إيقافه.
button-self-test = 👈 هنا
