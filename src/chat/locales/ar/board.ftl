turn-played = رمية { $name }: { $roll }
turn-forced = رمية { $name }: { $roll }، والنقلة إجبارية.
turn-passed = رمية { $name }: { $roll }، ولا نقلة ممكنة.
step-off = إخراج { $n ->
    [one] {""}
    [two] حجرين{" "}
   *[other] { $n } أحجار{" "}
}من { $point }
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
board-overdue = ⏱ انتهى الوقت. بإمكان { $name } احتساب الفوز أو تمديد الوقت.
board-shelved = { $pairing }: عُلِّقت اللعبة بعد 30 يومًا بلا نقلة، ولأيٍّ من الطرفين استئنافها.
text-board = الطاولة بأرقام { $name }:
text-side = { $name }، { $color ->
    [white] الأبيض
   *[black] الأسود
}: { $stacks }. الأحجار الخارجة { $off }، والمسافة الباقية { $pips }.
text-stack = { $n ->
    [one] حجر
    [two] حجران
    [few] { $n } أحجار
   *[other] { $n } حجرًا
} في { $point }
text-pinned = حجر محبوس في { $point }
score = المباراة حتى { $n }: { $white } { $one }، { $black } { $two }.
turn-pinned = 🔒 { $n ->
    [one] حجر { $name } محبوس في الخانة
   *[other] أحجار { $name } محبوسة في الخانات
} { $points }.
turns-summed = ثم { $n ->
    [few] { $n } أدوار لُعبت
    [many] { $n } دورًا لُعب
   *[other] { $n } دور لُعب
} آليًا:
summed-player = • { $name }: { $parts }
summed-pips = المسافة المقطوعة { $n }
summed-off = الأحجار الخارجة { $n }
summed-passes = أدوار بلا نقلة { $n }
next-game = اللعبة { $number }. السابقة من نصيب { $winner }{ $reason ->
    [gammon] {" "}بالمارس
    [mother] {" "}بمسك الحجر
    [resign] {" "}بالانسحاب
    [timeout] {" "}بانتهاء الوقت
   *[single] {""}
}: { $points }.
next-game-after-draw = اللعبة { $number }. انتهت السابقة بالتعادل.
turn-played-moves = نقلة { $name } ({ $roll }): { $steps }
turn-forced-moves = نقلة { $name } الإجبارية ({ $roll }): { $steps }
turn-shut-in = لا نقلة عند { $name } بأي رمية.
typed-off = 0
