## A play with its chances

rated = { $steps } { $chances }
rated-short = { $steps }: { $chances }
chances = ({ $points }): الفوز { $win }، المارس لها { $gammon } وعليها { $against }
chances-short = { $points }، فوز { $win }، مارس { $gammon } وضده { $against }
compared-best = ~الأفضل:~ { $play }
compared-other = { $other ->
    [yours] ~نقلتك:~
    [played] ~ما لُعب:~
   *[next] ~ثاني أفضل نقلة:~
} { $play }

## Reasons. $other is the play that the best one is compared with, and $better and $worse are their figures.

reason-other = { $other ->
    [yours] نقلتك
    [played] النقلة الملعوبة
   *[next] ثاني أفضل نقلة
}
reason-close = الفرق ضئيل بين النقلة الأفضل و{ $other }.
reason-any-of = { $most } أو { $last }
reason-wins = النقلة الأفضل تكسب اللعبة فورًا.
reason-pins = النقلة الأفضل تحبس حجرًا في الخانة { $point }، بخلاف { $other }.
reason-keeps-pin = النقلة الأفضل تُبقي الحبس في الخانة { $point }، و{ $other } تفكّه.
reason-gives-up-pin = النقلة الأفضل تفكّ الحبس في الخانة { $point } ما دام ذلك آمنًا، و{ $other } تدفن حجرًا لتبقيه.
reason-builders = النقلة الأفضل تهدّد الحجر المنفرد في الخانة { $point }: احتمال حبسه { $better } من 36، وبعد { $other } { $worse }.
reason-guards-mother = { $better ->
    [0] النقلة الأفضل تمنع مسك الحجر، واحتماله بعد { $other } { $worse } من 36.
   *[other] احتمال مسك الحجر بعد النقلة الأفضل { $better } من 36، وبعد { $other } { $worse }.
}
reason-fewer-shots = { $better ->
    [0] النقلة الأفضل لا تعرّض حجرًا للحبس، واحتماله بعد { $other } { $worse } من 36.
   *[other] احتمال الحبس بعد النقلة الأفضل { $better } من 36، وبعد { $other } { $worse }.
}
reason-awkward-rolls = احتمال الاضطرار إلى كشف حجر في الدور القادم { $worse } من 36 بعد { $other } (مثل { $rolls })، وبعد الأفضل { $better }.
reason-closes = النقلة الأفضل تغلق الخانة { $point }، بخلاف { $other }.
reason-wall = طول السدّ بعد النقلة الأفضل { $better }، وبعد { $other } { $worse }. وهو يوقف حجر الخانة { $point } باحتمال { $n } من 36.
reason-blocks = الأرقام المسدودة أمام حجر الطرف الآخر في الخانة { $point }: بعد النقلة الأفضل { $better } من 6، وبعد { $other } { $worse }.
reason-unstacks = { $place ->
    [start] النقلة الأفضل تُشرك أحجارًا أكثر في اللعب: يبقى في الخانة { $point } بعدها { $better }، وبعد { $other } { $worse }.
   *[other] النقلة الأفضل توزّع الأحجار: في الخانة { $point } بعدها { $better }، و{ $other } تكدّس فيها { $worse }.
}
reason-spares = الخانات التي فيها حجر زائد للعب: { $better } بعد النقلة الأفضل، و{ $worse } بعد { $other }.
reason-buries = النقلة الأفضل لا تدفن حجرًا في الخانة { $point }، بخلاف { $other }.
reason-timing = للبقاء في الخانة { $point } يلزم ما يُلعب. خطوات الأحجار غير المحاصرة: بعد النقلة الأفضل { $better }، وبعد { $other } { $worse } فقط.
reason-kills-numbers = النقلة الأفضل تكسب وقتًا: لا يبقى بعدها ما يُلعب بالرقم { $numbers }، بخلاف { $other }.
reason-forced-off-pin = بعد { $other } تفرض رمية { $rolls } فكّ الحبس في الخانة { $point }. احتمال ذلك { $worse } من 36، وبعد الأفضل { $better }.
reason-squeezes = بعد النقلة الأفضل تفرض رمية { $rolls } على الطرف الآخر فكّ حبس. احتمال ذلك { $better } من 36، وبعد { $other } { $worse }.
reason-saves-gammon = احتمال إخراج أول حجر والنجاة من المارس { $better } من 36 بعد النقلة الأفضل، وبعد { $other } { $worse }.
reason-crossings = { $better ->
    [0] النقلة الأفضل تُدخل الأحجار كلها إلى الربع الأخير، بخلاف { $other }.
   *[other] النقلة الأفضل أسرع إلى الربع الأخير: مرات العبور الباقية بين الأرباع { $better }، وبعد { $other } { $worse }.
}
reason-wastes-less = النقلة الأفضل أقل هدرًا: الخطوات الباقية لإدخال الأحجار كلها { $better }، وبعد { $other } { $worse }.
reason-bears-off = النقلة الأفضل تُخرج أحجارًا أكثر من { $other }: { $better } مقابل { $worse }.
reason-fills-gap = النقلة الأفضل لا تترك الخانة { $point } فارغة. متوسط الرميات الباقية { $better }، وبعد { $other } { $worse }.
reason-fewer-rolls = النقلة الأفضل أقل هدرًا: متوسط الرميات الباقية { $better }، وبعد { $other } { $worse }.
reason-replies = يظهر الفرق إن جاء الرد برمية { $rolls }: قيمة النقلة الأفضل عندها { $better }، وقيمة { $other } { $worse }.
reason-next-roll = النقلة الأفضل أكثر استعدادًا لرمية { $rolls } في الدور القادم: قيمتها عندها { $better }، وقيمة { $other } { $worse }.
