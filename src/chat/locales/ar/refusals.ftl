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
refused-shelved = هذه اللعبة معلّقة. لاستئنافها: /resume
refused-not-shelved = هذه اللعبة جارية. لعرضها: /board
refused-over = هذه اللعبة لم تعد جارية.
illegal-no-checker = لا حجر لك في الخانة { $point }.
illegal-no-checker-left = لا يبقى لك حجر في الخانة { $point }.
illegal-pinned = حجرك في الخانة { $point } محبوس.
illegal-closed = الخانة { $point } مغلقة: للخصم فيها حجران أو أكثر.
illegal-pinned-there = الخانة { $point } مغلقة أمامك ما دام حجرك محبوسًا فيها.
illegal-backward = الأحجار تسير من الرقم الأكبر إلى الأصغر.
illegal-wrong-distance = النقلة { $hop } لا تطابق ما بقي من النرد.
illegal-no-way-through = لا خانة مفتوحة يمرّ بها الحجر في النقلة { $hop }.
illegal-not-all-in = لا إخراج قبل وصول كل أحجارك إلى الربع الأخير (الخانات من 1 إلى 6).
illegal-off-while-pinned = لا إخراج ما دام حجرك في الخانة { $point } محبوسًا.
illegal-higher-checker = الرقم الكبير يُخرج أبعد أحجارك فقط، وهو في الخانة { $point }.
illegal-higher-die = لا يمكن لعب إلا رقم واحد، فيجب لعب الأكبر: { $die }.
illegal-wastes-die = بعد { $hop } يتعذر لعب الرقم الآخر، ولعب الرقمين واجب.
illegal-no-die-left = هذه النقلات أكثر من أرقام النرد.
illegal-other-end =
    هل العدّ من الجهة الأخرى؟ لعل المقصود:
    { $command }
illegal-reversed =
    خانة الانطلاق تُكتب أولًا. لعل المقصود:
    { $command }
illegal-can-play = النقلات الممكنة: { $steps }
illegal-after = لم يُنقل أي حجر، لأنه بعد { $steps }:
illegal-can-follow = النقلات الممكنة بعد ذلك: { $steps }
move-unknown-word = لم أفهم «{ $word }» في هذه النقلة.
move-no-such-point = لا توجد خانة { $word }: الخانات من 1 إلى 24.
move-unpaired = لكل نقلة خانة انطلاق وخانة وصول.
move-too-long = هذا طويل: في الدور أربع نقلات على الأكثر.
move-wrong-roll = النرد { $real } وليس { $stated }، فلم يُنقل أي حجر.
move-example =
    مثال للنقل: `/move 13 8`
    مثال للإخراج من الخانة 6: `/move 6 0`
option-unknown =
    لا أعرف الخيار «{ $word }».
    يُذكر الصديق بكتابة @ واختياره من القائمة، والخيارات هي: `5` للنقاط، `1d` لوقت الدور، «بلاكوتو»، «تلميحات».
option-name =
    لا أعرف من المقصود بـ«{ $word }».
    لتحدي صديق: كتابة @ بعد الأمر /newgame ثم اختياره من القائمة.
    وفي تيليجرام يكفي إرسال الأمر ردًّا على رسالة منه.
option-unknown-solo =
    لا أعرف الخيار «{ $word }».
    الخيارات هي: «سهل»، «متوسط»، «خبير»، `5` للنقاط، «بلاكوتو».
    مثال: `/solo easy 5`
option-points =
    لا تصح مباراة حتى «{ $word }». النقاط من 1 إلى 25.
    مثال: `/newgame 5`
option-clock =
    «{ $word }» لا يصلح وقتًا للدور. الوقت من `30s` (نصف دقيقة) إلى `14d` (أسبوعين).
    مثال: `/newgame 12h`
    أو دقائق للعبة وثوانٍ بلا حساب لكل دور، مثل `3+10`.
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
refused-hints-not-agreed =
    التلميحات للعب ضد الحاسوب، أو للعبة بدأت بهذا الأمر:
    `/newgame hints`
review-unfinished = التحليل متاح بعد انتهاء اللعبة.
limit-inputs = هذا أكثر من 120 ضغطة وأمرًا في الدقيقة. يُرجى الانتظار قليلًا.
limit-offers-by-person = بلغت تحدياتك المفتوحة الحد الأقصى ({ $n }). لسحب أحدها: /cancel
limit-offers-in-chat = بلغت التحديات المفتوحة هنا الحد الأقصى ({ $n }). لقبول أحدها: /accept
limit-games-of-person = بلغت ألعابك الجارية الحد الأقصى ({ $n }). لعرضها: /games
limit-games-in-chat = بلغت الألعاب الجارية هنا خلال يوم الحد الأقصى ({ $n }).
busy = الطلبات كثيرة الآن. يُرجى المحاولة بعد لحظة.
cannot-post = لا أملك إذن النشر هنا. يلزمني من المشرفين: عرض القناة، وإرسال الرسائل (وفي المواضيع)، وإرفاق الملفات.
no-attachments = هذه المحادثة لا تسمح لي بإرسال الملف أو الصورة.
failed-to-save = تعذّر الحفظ الآن. اللعبة سليمة: يُرجى النظر إلى الطاولة والمحاولة بعد قليل.
waiting-to-save = تعذّر الحفظ الآن. اللعبة سليمة، وسأنفّذ الطلب فور عودة الحفظ.
failed-unreadable = تعذّرت قراءة بيانات هذه اللعبة. يُرجى إبلاغ مشغّل البوت. بقية الألعاب سليمة.
failed-unexpectedly = حدث خطأ عندي، ولم يتغير شيء.
lang-set-by-admin = لغة المحادثة من اختيار الإدارة، فتبقى كما هي. ألعابك هنا الآن بالعربية.
rematch-begun = اللعبة التالية بدأت. لعرضها: /board
rematch-over = اللعبة التالية انتهت. زر اللعبة الأخرى تحت نتيجتها.
end-own-game = لا يمكن للإدارة إنهاء لعبة هي طرف فيها. للانسحاب: /resign
limit-games-of-host = بلغت ألعاب الطرف الآخر الحد الأقصى ({ $n }). يمكن القبول بعد انتهاء إحداها.
limit-offers-of-host = بلغت التحديات المفتوحة لصاحب هذا التحدي الحد الأقصى ({ $n }). لسحب أحدها: /games
