# The three ways to end a game sooner: Play it out, Finish for me and Offer 1 point.
button-play-out = ⏩ إكمال عن الطرفين
about-play-out = ⏩ ~إكمال عن الطرفين:~ { $against ->
    [computer] {""}
   *[person] بموافقتكما{" "}
}يلعب الحاسوب الأدوار الباقية كلها.
about-finish = ⏩ ~إكمال عني:~ يلعب الحاسوب أدوارك حتى نهاية السباق.
about-offer-point = ⏩ ~تنازل بنقطة:~ بموافقة الخصم تكون خسارتك نقطة لا نقطتين.
board-play-out-proposed = ⏩ اقتراح من { $name }: أن يكمل الحاسوب اللعبة عن الطرفين.
play-out-proposed = وصل اقتراحك. اللعب مستمر حتى موافقة الخصم.
played-out = ⏩ أكمل الحاسوب اللعبة عن الطرفين من الدور { $turn }.
refused-too-early-to-play-out = الإكمال متاح بعد نقلة من كل طرف. للإلغاء الآن: /cancel
refused-not-decided = الإكمال ضد الحاسوب متاح حين تُحسم اللعبة، وعندها يظهر زره تحت الطاولة.
refused-already-proposed = اقتراحك قائم. اللعب مستمر حتى موافقة الخصم.
refused-proposed-lately = رد الخصم: متابعة اللعب. يمكن تكرار الاقتراح بعد خمسة أدوار لك.
refused-being-played-out = الحاسوب يكمل هذه اللعبة الآن.
button-finish = ⏩ إكمال عني
button-take-over = ✋ استعادة اللعب
button-offer-point = ⏩ تنازل بنقطة
button-take-point = أخذ النقطة
button-refuse-point = متابعة اللعب
board-autopilot = ⏩ الحاسوب يكمل السباق عن { $name }.
board-point-offered = ⏩ اقتراح من { $name }: التنازل عن هذه اللعبة بنقطة واحدة.
refused-not-a-race = «إكمال عني» متاح بعد أن تتجاوز أحجارك كل أحجار الخصم.
refused-mid-turn = يلزم أولًا إكمال هذا الدور أو التراجع عن نقلاته.
refused-on-autopilot = الحاسوب يلعب عنك الآن. لاستعادة اللعب: /finish
refused-no-point-to-offer = التنازل بنقطة ممكن ضد شخص، مرة في كل دور، حين يكلّف الانسحاب نقطتين.
refused-no-point-offered = لا نقطة معروضة عليك الآن.
