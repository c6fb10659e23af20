offer-open = 🎲 تحدٍّ مفتوح في المحبوسة من { $host }. مَن يلعب؟
offer-named = 🎲 تحدٍّ في المحبوسة من { $host } إلى { $guest }.
offer-rematch = 🔁 دعوة إلى لعبة أخرى من { $host } إلى { $guest }.
offer-solo = 🤖 { $host } ضد الحاسوب. بأي مستوى؟
offer-invitation = 🎲 دعوة إلى لعبة محبوسة من { $host }، لأول مَن ينضم.
invitation-telegram = على تيليجرام: { $link }
invitation-discord = لإضافة البوت على ديسكورد: { $link }
invitation-code =
    للانضمام من أي محادثة فيها البوت:
    { $command }
offer-declined = رُفض التحدي المقدَّم من { $host }.
offer-withdrawn = سُحب التحدي المقدَّم من { $host }.
offer-expired = انتهت مهلة التحدي المقدَّم من { $host }.
offer-accepted = ⚪ { $white } ضد ⚫ { $black }
opening = رمية البداية: { $white } { $one }، { $black } { $two }. البداية مع { $starter }.
terms-match = مباراة حتى { $n ->
    [two] نقطتين
    [few] { $n } نقاط
   *[other] { $n } نقطة
}
terms-plakoto = قواعد بلاكوتو
terms-clock = ⏱ لكل دور { $time }
terms-hints = مع التلميحات (بلا تصنيف)
commitment = بصمة النرد: { $hex }
salt = كلمة الخلط: { $salt }
secret = سر النرد: { $hex }
how-to-verify = للتحقق من النرد: الأمر /export يرسل السجل، وبرنامج `mahbousa verify` يفحصه.
offer-solo-chosen = 🤖 { $host } ضد الحاسوب.
rematch-unwelcome = تتعذر الدعوة إلى لعبة أخرى في تلك المجموعة من هنا. للعب هناك: /newgame
dice-renewed = ♻️ أُعيد البوت من نسخة احتياطية، فتستمر لعبة { $pairing } من حيث حُفظت. النرد جديد من الدور { $turn }، لأن سر النرد السابق ربما انكشف.
dice-check = 🔐 فحص النرد
