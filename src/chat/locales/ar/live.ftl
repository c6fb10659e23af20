seconds = { $n ->
    [one] ثانية
    [two] ثانيتان
    [few] { $n } ثوانٍ
   *[other] { $n } ثانية
}
terms-bank = ⏱ { $short }: { $bank } لكل لاعب في اللعبة، و{ $delay } بلا حساب في كل دور
clock-turn = ⏱ الوقت الباقي لهذا الدور: { $time }
clock-banks = ⏱ { $name } { $time }، { $other } { $other_time }
board-waiting-to-start = ⏱ تبدأ هذه اللعبة السريعة بعد فتح طاولة خاصة أو طاولة اللمس عند الطرفين. بانتظار { $names }.
refused-not-started = تبدأ هذه اللعبة السريعة بعد فتح طاولة خاصة أو طاولة اللمس عند الطرفين. لفتح طاولتك: /private
refused-turn-is-final = لا تراجع عن دور منتهٍ في اللعبة السريعة.
button-offer-point = عرض نقطة واحدة
button-take-point = 🤝 أخذ النقطة
button-refuse-point = متابعة اللعب
board-point-offered = 🤝 عرض من { $name }: التنازل عن هذه اللعبة بنقطة واحدة.
refused-no-point-to-offer = عرض النقطة ممكن ضد شخص، مرة في كل دور، حين يكلّف الانسحاب نقطتين.
refused-no-point-offered = لا نقطة معروضة عليك الآن.
