## Buttons

button-learn = 🎓 تعلُّم اللعبة
button-puzzle = 🧩 لغز
button-next = التالي
button-previous = السابق
button-next-puzzle = 🧩 لغز آخر
button-try-again = 🔄 محاولة أخرى
button-show-answer = 💡 عرض الحل
button-play-on = 🤖 إكمال اللعب
button-every-turn = 🔎 كل الأدوار
button-summary = 📈 الملخص
button-leap-back = 10 للخلف
button-leap-on = 10 للأمام
button-play-easy = 🤖 ضد الحاسوب السهل
button-solve = 🧩 حل اللغز
button-daily-on = 📅 لغز كل يوم
button-daily-off = 🔕 إيقاف اللغز اليومي

## The warning against Easy

mother-warning = ⚠️ بقي حجرك وحده في الخانة 24، واحتمال حبسه { $n } من 36. هذا «مسك الحجر»، وقد تنتهي به اللعبة فورًا. التراجع ما زال ممكنًا.

## Lessons

lesson-heading = 🎓 { $name }: الدرس { $number } من { $count }
lesson-unknown = الدروس من 1 إلى { $count }.
lesson-direction =
    ~الاتجاه.~ لك الأحجار البيضاء. تبدأ من الخانة 24 وتسير نحو الخانة 1، والسوداء تسير عكسها.
    كل رقم من النرد ينقل حجرًا. المطلوب: لعب 6 و3 بأي طريقة. النقلة `24/18` تنقل حجرًا من 24 إلى 18.
lesson-direction-right = هذا دور كامل. الفوز لمن يوصل أحجاره كلها إلى النهاية ويخرجها أولًا.
lesson-both-dice =
    ~الرقمان.~ لعب الرقمين واجب ما أمكن، ويجوز لعبهما بحجر واحد.
    المطلوب: نقل حجر واحد من 24 إلى 16.
lesson-both-dice-right = خمس خانات ثم ثلاث. وإن لم يمكن إلا لعب رقم واحد فالأكبر.
lesson-both-dice-wrong = تحرّك حجران، والمطلوب نقل الحجر نفسه مرتين.
lesson-double =
    ~الدبل~ يُلعب أربع مرات.
    المطلوب: إيصال حجرين إلى الخانة 16.
lesson-double-right = نقلتان لكل حجر، والمجموع أربع.
lesson-double-wrong = هذا جائز، لكن المطلوب حجران في الخانة 16، ولكل منهما نقلتان.
lesson-closed-point =
    ~الخانة المغلقة.~ حجران أو أكثر يغلقان الخانة، فلا ينزل فيها الخصم ولو في طريقه. الأسود أغلق الخانة 8.
    المطلوب: نقل حجرك من 13 إلى 5.
lesson-closed-point-right = طريق الخمسة مغلق، فكان البدء بالثلاثة.
lesson-closed-point-wrong = لم يصل حجرك إلى الخانة 5. الطريق إليها من الخانة 10.
lesson-pin =
    ~الحبس.~ النزول على حجر منفرد للخصم يحبسه، فلا يتحرك ما دام حجرك فوقه.
    المطلوب: حبس الحجر الأسود المنفرد.
lesson-pin-right = حبس! لا إخراج للأسود ما دام حجرك فوقه. وكلما صغر رقم الخانة طال الحبس.
lesson-pin-wrong = لم يُحبس شيء. الحجر المنفرد في الخانة 5، على بُعد ست خانات من حجرك في 11.
lesson-cover =
    ~الحماية.~ حجرك المنفرد في الخانة 20 معرّض للحبس.
    المطلوب: ألّا يبقى لك حجر وحده.
lesson-cover-right = لا حجر معرّض للحبس الآن، والخانة 20 مغلقة أمام الأسود.
lesson-cover-wrong = ما زال لك حجر وحده. الرقمان معًا يوصلان حجرًا آخر إلى الخانة 20.
lesson-guard-mother =
    ~مسك الحجر.~ حبس آخر حجر لك في الخانة 24 خسارة فورية بنقطتين.
    الأسود قريب. المطلوب: إبعاد هذا الحجر.
lesson-guard-mother-right = زال خطر مسك الحجر. القاعدة: في الخانة 24 حجران أو لا شيء.
lesson-guard-mother-wrong = ما زال الحجر وحده في الخانة 24، وهو المطلوب نقله.
lesson-pin-mother =
    ~فرصتك.~ آخر حجر للأسود وحده في خانة بدايته، وهي الخانة 1.
    المطلوب: حبسه والفوز.
lesson-pin-mother-right = مسك الحجر! فوز بنقطتين.
lesson-pin-mother-wrong = ما زال طليقًا. حجرك في الخانة 8 على بُعد سبع خانات منه.
lesson-bear-off =
    ~الإخراج~ يبدأ حين تصل كل أحجارك إلى الخانات من 1 إلى 6 وليس فيها محبوس. الرقم 4 مثلًا يُخرج حجرًا من الخانة 4.
    المطلوب: إدخال حجرك الأخير، ثم إخراج حجر.
lesson-bear-off-right = لمن يُخرج أحجاره كلها أولًا نقطة، ونقطتان (مارس) إن لم يخرج للخصم حجر.
lesson-bear-off-wrong = لم يخرج حجر. الثلاثة للدخول، والأربعة للإخراج من الخانة 4.
lesson-larger-die =
    ~الرقم الأكبر.~ إن لم يكن لك حجر في خانة الرقم ولا فوقها، أخرج الرقمُ حجرًا من أعلى خاناتك.
    المطلوب: إخراج حجرين.
lesson-larger-die-right = الستة أخرجت حجر الخانة 5، فصارت الخانة 3 أعلى خاناتك، وأخرجت الأربعة حجرًا منها.
lesson-larger-die-wrong = خرج حجر واحد فقط. البدء بالستة يفتح الطريق للأربعة.
lesson-timing =
    ~التوقيت.~ يدوم حبسك في الخانة 8 ما دامت لك نقلات أخرى، ولا يلعب الستات بدله إلا حجراك في الخانة 13.
    المطلوب: لعب الرمية بحيث لا تفرض حتى الدوشيش فكّ الحبس.
lesson-timing-right = لكل حجر في الخانة 13 ستّتان. الأرقام الصغيرة للربع الأخير، والأحجار البعيدة للأرقام الكبيرة.
lesson-timing-wrong = المطلوب ترك أحجار الخانتين 13 و8 في مكانها، واللعب في الربع الأخير.
lesson-right = ✅ { $text }
lesson-wrong = ❌ { $text }
lesson-shown = 💡 الحل كما في الأسهم المنقّطة: { $steps }
lessons-over = هذا كل ما يلزم. حان وقت لعبة حقيقية ضد الحاسوب السهل، وفيها تنبيه عند خطر مسك الحجر.

## Puzzles

puzzle-stock = 🧩 { $name }: { $grade ->
    [1] لغز سهل
    [2] لغز متوسط
   *[other] لغز صعب
}
puzzle-mistake = 🧩 { $name }: لغز من إحدى ألعابك
puzzle-review = 🔄 { $name }: الدور { $turn } من جديد
puzzle-daily = 🧩 { $name }: لغز اليوم
puzzle-prompt = { $color ->
    [white] ⚪
   *[black] ⚫
} ما أفضل نقلة لرمية { $roll }؟
puzzle-one-answer = تُحتسب الإجابة الأولى فقط.
puzzle-played-then = ما لُعب في اللعبة: { $steps }
puzzle-best = ✅ هذه أفضل نقلة.
puzzle-good = ✅ نقلتك تكاد تساوي الأفضل.
puzzle-wrong = ❌ كلفة هذه النقلة { $cost } نقطة.
puzzle-shown = 💡 الأسهم المنقّطة هي أفضل نقلة لرمية { $roll }.
puzzle-secret-right =
    ✅ هذه أفضل نقلة: { $steps }
    غدًا يظهر اسمك مع الحل في المجموعة.
puzzle-secret-wrong =
    ❌ هذه ليست أفضل نقلة: { $steps }
    الحل غدًا في المجموعة.
puzzle-returns = يعود هذا اللغز في { $date }.
puzzle-streak = 🔥 سلسلة الألغاز: { $time }.
puzzle-opponent = الخصم
puzzle-nothing-to-undo = لا نقلة للتراجع عنها.
puzzle-judged = اكتملت هذه النقلة. المتابعة بالأزرار التي تحت طاولتها.
puzzle-answered = إجابتك عن لغز اليوم مسجّلة، والحل غدًا.
puzzle-not-yours = هذه الطاولة لشخص آخر. لطاولة خاصة بك: /learn أو /puzzle
puzzle-no-hint = لا تلميحات في الدروس والألغاز.
puzzle-rolled = رُمي النرد هنا، والمطلوب لعبه.
puzzle-gone = انتهى هذا اللغز. لطلب لغز جديد: /puzzle
puzzle-in-private = اللغز بانتظارك في محادثتك الخاصة معي.
puzzle-option =
    لا أعرف الخيار «{ $word }». يكفي الأمر /puzzle وحده.
    لتشغيل اللغز اليومي في مجموعة: `/puzzle on`
    لإيقافه: `/puzzle off`
puzzle-groups-only = اللغز اليومي للمجموعات. هنا يكفي الأمر /puzzle في أي وقت.

## Playing on against the computer

play-on-heading = 🤖 { $name }: إكمال اللعب، بلا تصنيف
play-on-computer = الحاسوب
play-on-reply = لعب الحاسوب رمية { $roll }: { $steps }
play-on-no-reply = لا نقلة للحاسوب برمية { $roll }.
play-on-passes = أدوار مرّت ولا نقلة لك فيها: { $n }.
play-on-prompt = { $color ->
    [white] ⚪
   *[black] ⚫
} رميتك: { $roll }
play-on-cost =
    ⚠️ كلفة نقلتك السابقة { $cost } نقطة: { $steps }
    والأفضل كانت { $best }

## A group's puzzle of the day

daily =
    🧩 ~لغز اليوم~، { $date }
    ⚪ ما أفضل نقلة للأبيض برمية { $roll }؟
    الحل على طاولة لا يراها غيرك، وغدًا تُعلن الإجابة وأسماء من وجدها.
daily-white = الأبيض
daily-black = الأسود
daily-use-solve = الإجابة من زر «حل اللغز»، كي لا يراها غيرك.
daily-on = سيُنشر هنا لغز جديد كل يوم.
daily-off = توقف اللغز اليومي هنا. لطلب لغز اليوم: /puzzle
daily-answer = 🧩 حل لغز { $date }، برمية { $roll }
daily-finders = الإجابات الصحيحة { $n } من { $of }: { $names }
daily-more = وغيرهم { $n }
daily-unsolved = لم يجدها أحد. عدد الإجابات: { $of }.
daily-untried = لم تصل أي إجابة.

## Reviews

review-heading = 📈 ~تحليل اللعبة~، الصفحة { $number } من { $count }
review-turn-heading = 📈 ~تحليل اللعبة~، الدور { $number } من { $count }
review-no-such-turn = ليس في هذه اللعبة دور بهذا الرقم. عدد أدوارها { $count }.
review-no-choice = بلا خيار حقيقي
review-own-flawless = لا أخطاء كبيرة في لعب { $name }.
review-page = { $name }، الدور { $turn }، رمية { $roll }: كلفة هذه النقلة { $cost } نقطة.
review-page-best = { $name }، الدور { $turn }، رمية { $roll }: لا نقلة أفضل.
review-chart = الرسم يبيّن فرص الفوز دورًا بعد دور.
review-puzzles = أكبر الأخطاء تعود ألغازًا في المحادثة الخاصة معي: /puzzle

## Progress

progress-title = 📈 تقدُّم { $name }
progress-accuracy = { $n ->
    [one] الدقة في آخر لعبة: { $share }
    [two] الدقة في آخر لعبتين: { $share }
   *[other] الدقة في آخر { $n } ألعاب: { $share }
}
progress-streak = سلسلة الألغاز: { $n ->
    [zero] لم تبدأ
    [one] يوم واحد
    [two] يومان
    [few] { $n } أيام
    [many] { $n } يومًا
   *[other] { $n } يوم
}
progress-puzzles = الألغاز المحلولة: { $solved } من { $answered }. أطول سلسلة: { $time }.
progress-invitation = لبدء سلسلة: /puzzle
progress-habit = أكثر العادات كلفة: { $habit ->
    [shots] تعريض الأحجار للحبس
    [pins] تفويت الحبس أو فكّه
    [points] تفويت إغلاق الخانات
    [stacks] تكديس الأحجار
    [timing] استنفاد النقلات مبكرًا
   *[race] هدر الخطوات في السباق
} ({ $cost } نقطة في اللعبة). وألغازك تركّز عليها.

## The command menu

menu-learn = تعلُّم اللعبة في خمس دقائق
menu-learn-words = رقم الدرس، وبدونه المتابعة من آخر درس
menu-review-words = رقم الدور، وبدونه أكبر الأخطاء
menu-puzzle = لغز للحل
menu-puzzle-words = لمشرفي المجموعة: on لتشغيل لغز يومي، off لإيقافه
