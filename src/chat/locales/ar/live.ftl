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
