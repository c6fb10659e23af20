# Model-written. The English file says how the page uses these messages.

## In the chat

button-open-board = 👆 فتح الطاولة
button-watch = 👁 مشاهدة
open-link = هذا الرابط مقعدك على طاولة اللمس، ومدته { $time }. وهو لك، لا للمشاركة.
open-app = ألعابك على طاولة تُلعب باللمس.
open-unavailable = ليس لهذا البوت طاولة لمس. اللعب بالأزرار تحت الطاولة.
menu-open = فتح طاولة اللمس

## The page

web-title = المحبوسة
web-anonymous = { anonymous }
web-close = إغلاق
web-connecting = جارٍ الاتصال…
web-offline = انقطع الاتصال. تجري إعادته…
web-not-sent = لم يُنفَّذ ذلك بسبب انقطاع الاتصال.
web-too-old = هذا المتصفح قديم ولا يشغّل طاولة اللمس. لعبتك مستمرة في المحادثة، بالأزرار تحت الطاولة.
web-to-chat = عودة إلى المحادثة
web-full = الطاولات المفتوحة كثيرة الآن. تجري المحاولة…
web-no-link = هذا الرابط ناقص أو انتهت مدته. لرابط جديد: الأمر /open في المحادثة.
web-no-launch = انتهت مدة الدخول من تيليجرام. يلزم إغلاق الصفحة وفتح الطاولة من جديد.
web-no-watching = رابط المشاهدة هذا لا يؤدي إلى لعبة.
web-no-game = هذه ليست من ألعابك. لمتابعتها: «المزيد» تحت طاولتها في المحادثة، ثم «مشاهدة».
web-refused-stale = تغيّرت الطاولة، فلم يُنفَّذ ذلك.
web-refused-busy = { busy }
web-refused-limit = بلغت ألعابك أو تحدياتك الحد الأقصى. يلزم إنهاء أحدها أولًا.
web-refused-gone = { rematch-gone }
web-refused-closed = { refused-offer-closed }

## Numbers

web-points-n = { points }
web-days = { $count } يوم
web-pips = المسافة الباقية { $count }
web-score = النقاط: { $count } من { $total }

## The board, for a screen reader

web-board = الطاولة
web-point = الخانة { $point }: { $checkers }
web-tray = الأحجار الخارجة: { $checkers }
web-empty = لا أحجار
web-checkers-0-n = { $n ->
    [one] حجر أبيض
    [two] حجران أبيضان
    [few] { $n } أحجار بيضاء
   *[other] { $n } حجرًا أبيض
}
web-checkers-1-n = { $n ->
    [one] حجر أسود
    [two] حجران أسودان
    [few] { $n } أحجار سوداء
   *[other] { $n } حجرًا أسود
}
web-pinning-0 = { $checkers } فوق حجر أبيض محبوس
web-pinning-1 = { $checkers } فوق حجر أسود محبوس
web-point-movable = { $point }. يمكن النقل منها
web-point-landing = { $point }. يمكن النقل إليها
web-log = الأدوار السابقة

## Playing

web-roll = رمي النرد
web-undo = تراجع
web-confirm = تأكيد
web-hint = تلميح
web-finish = إكمال عني
web-take-over = استعادة اللعب
web-resume = استئناف
web-claim = احتساب الفوز
web-more-time = تمديد الوقت
web-take-point = أخذ النقطة
web-refuse-point = متابعة اللعب
web-your-turn = دورك.
web-your-move = دورك: { $roll }. النقل باللمس أو بالسحب.
web-your-check = اكتمل دورك، وبقي التأكيد.
web-their-turn = الدور على { $name }.
web-their-move = الدور على { $name }: { $roll }
web-thinking = { board-thinking }
web-autopilot = الحاسوب يكمل السباق عن { $name }.
web-waiting-for-both = تبدأ اللعبة حين يفتح الطرفان الطاولة.
web-waiting-for = تبدأ اللعبة بعد فتح الطاولة عند { $name }.
web-shelved = عُلِّقت هذه اللعبة بعد انقطاع طويل.
web-overdue = انتهى وقت { $name }.
web-your-time-is-up = انتهى وقتك. من حق { $name } احتساب الفوز ما لم يكتمل دورك.
web-clock-unseen = الوقت متوقف حتى يصل الدور إلى صاحبه.
web-clock-outage = الوقت متوقف: البوت منقطع عن المحادثة.
web-clock-night = 🌙 المهلة حتى { $time }
web-clock-ends = المهلة حتى { $time }
web-zone = اعتماد توقيت هذا الجهاز: { $zone }
web-clock-unknown = لا اتصال، وقد يكون الوقت جاريًا.
web-left = { $name } خارج المجموعة الآن.
web-point-offered = عرض من { $name }: التنازل عن هذه اللعبة بنقطة واحدة.
web-point-refused = رد { $name }: متابعة اللعب.
web-point-waiting = عرضك التنازل بنقطة واحدة بانتظار الرد.
web-hint-from-start = { hint-from-start }

## Endings

web-you-win = الفوز لك!
web-wins = فوز { $name }
web-drawn = تعادل
web-cancelled = أُلغيت اللعبة
web-decided = انتهت المباراة
web-decided-see-chat = حُسمت بقرار البطولة، والنتيجة في محادثتك مع البوت.
web-not-scored = هذه اللعبة لا تُحتسب.
web-reason-single = خرجت كل الأحجار: { $points }.
web-reason-gammon = مارس: { $points }.
web-reason-mother = مسك الحجر: { $points }.
web-reason-resign = انسحاب { $name }: { $points }.
web-reason-timeout = انتهى وقت { $name }: { $points }.
web-reason-draw = مسك الحجر من الطرفين.
web-match-score = النتيجة: { $white }، { $black }.
web-match-won = المباراة من نصيب { $name }.
web-dice-fair = تم فحص النرد: لم تتغير أي رمية أثناء اللعب. كل الرميات ({ $count }) تطابق البصمة التي حفظها هذا الجهاز قبل كشف السر.
web-dice-late = كل الرميات ({ $count }) تطابق البصمة، لكن هذا الجهاز لم يرها إلا بعد النهاية. للتأكد: مقارنة البصمة في القائمة ببصمة التحدي.
web-dice-wrong = النرد لا يطابق ما حفظه هذا الجهاز من قبل. هذه النتيجة غير موثوقة.
web-dice-renewed = استُعيد البوت من نسخة احتياطية، وتجدّد النرد من الدور { $turn } في اللعبة { $game }.
web-next-game = اللعبة التالية
web-next-game-begun = بدأت اللعبة التالية.
web-next-game-yours = بدأت اللعبة التالية، والدور لك.
web-rematch = لعبة أخرى
web-rematch-offered = دعوة إلى لعبة أخرى من { $name }.
web-rematch-closed = لم يعد التحدي متاحًا لك في مكان هذه اللعبة. للعب في مكان آخر: /newgame

## The review

web-review = تحليل
web-reviewing = الحاسوب يحلل اللعبة…
web-which-game = اللعبة المعروضة
web-game-number = اللعبة { $count }
web-chart = فرص الفوز دورًا بدور
web-accuracy = { $name }: الدقة { $chance }، الأخطاء { $count }
web-no-choice = { $name }: لا خيارات حقيقية في هذه اللعبة.
web-worst = أكبرها في الدور { $count }، وكلفته { $points } نقطة.
web-worst-mistake = أكبر خطأ:
web-ranked-mistake = الخطأ { $count } من { $total }:
web-turn-number = الدور { $count }
web-chance = فرصة { $name }: { $chance }
web-better = الأفضل (بفارق { $points } نقطة): { $steps }
web-next-mistake = الخطأ التالي
web-previous = السابق
web-next = التالي

## The menu

web-menu = القائمة
web-other-language = { button-other-language }
web-theme = الألوان
web-theme-damascus = دمشقي
web-theme-night = ليلي
web-theme-contrast = تباين عالٍ
web-sound = الصوت
web-auto-roll = { setting-auto-roll }
web-check-turn = { setting-confirm }
web-cancel = إلغاء اللعبة
web-cancel-question = إلغاء هذه اللعبة؟ تنتهي عند الطرفين ولا تُحتسب.
web-offer-point = تنازل بنقطة
web-offer-point-question = عرض التنازل عن هذه اللعبة بنقطة واحدة؟ تنتهي اللعبة بموافقة { $name }.
web-resign = انسحاب
web-resign-question = انسحاب من هذه اللعبة؟ نصيب { $name } عندها { $points }.
web-resign-match = { button-concede }
web-no = { button-no }
web-commitment = بصمة النرد

## Offers and the list

web-terms-match-n = { setting-points }
web-terms-plakoto = { terms-plakoto }
web-terms-turn = لكل دور { $time }
web-terms-bank = الوقت { $time }
web-terms-hints = { terms-hints }
web-offer-from = تحدٍّ لك من { $name }.
web-offer-solo = ضد الحاسوب. بأي مستوى؟
web-offer-waiting = بانتظار الرد…
web-offer-closed = { refused-offer-closed }
web-accept = قبول
web-decline = { button-decline }
web-withdraw = { button-withdraw }
web-level-easy = { level-easy }
web-level-medium = { level-medium }
web-level-expert = { level-expert }
web-computer-easy = { computer-easy }
web-computer-medium = { computer-medium }
web-computer-expert = { computer-expert }
web-games = ألعابي
web-no-games = لا ألعاب بعد.
web-solo = لعبة ضد الحاسوب
web-open-challenge = تحدٍّ مفتوح
web-listed-yours = دورك
web-listed-invited = تحدٍّ لك
web-listed-theirs = دور الخصم
web-listed-offered = بانتظار الرد
web-listed-shelved = معلّقة
web-listed-won = فوز
web-listed-lost = خسارة
web-listed-over = انتهت

## Lessons and puzzles

web-learn = تعلُّم اللعبة
web-puzzle = لغز
web-opponent = { puzzle-opponent }
web-try-again = محاولة أخرى
web-show-answer = الحل
web-play-on = إكمال اللعب
web-next-lesson = التالي
web-next-puzzle = لغز آخر
web-play-easy = ضد الحاسوب السهل
web-no-exercise = انتهى هذا الدرس أو اللغز، أو هو لشخص آخر.
web-refused-answered = { puzzle-answered }
web-refused-expired = { puzzle-gone }
web-play-out = إكمال عن الطرفين
web-play-out-proposed = اقتراح من { $name }: إكمال عن الطرفين.
web-play-out-waiting = اقتراحك الإكمال عن الطرفين بانتظار الرد.
web-played-out = أكمل الحاسوب اللعبة عن الطرفين من الدور { $turn }.
web-shut-in = { turn-shut-in }
web-mirrored = { setting-mirrored }
web-play-a-friend = اللعب مع صديق
web-pick-chat = اختيار محادثة
web-challenge-again = تحدٍّ جديد:
web-type-the-bot = أو كتابة { $bot } في أي محادثة، ثم الضغط على التحدي.
web-invite-in-chat = لدعوة صديق جديد: الأمر { $command } في محادثتك مع البوت.
web-refused-unreachable = لا أستطيع مراسلة هذا اللاعب.
