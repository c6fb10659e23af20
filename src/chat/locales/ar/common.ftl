comma = {"، "}
anonymous = طرف مجهول
pairing = { $white } ضد { $black }
points = { $n ->
    [one] نقطة واحدة
    [two] نقطتان
    [few] { $n } نقاط
   *[other] { $n } نقطة
}
days = { $n ->
    [one] يوم واحد
    [two] يومان
    [few] { $n } أيام
    [many] { $n } يومًا
   *[other] { $n } يوم
}
hours = { $n ->
    [one] ساعة واحدة
    [two] ساعتان
    [few] { $n } ساعات
   *[other] { $n } ساعة
}
minutes = { $n ->
    [one] دقيقة واحدة
    [two] دقيقتان
    [few] { $n } دقائق
   *[other] { $n } دقيقة
}
level-easy = سهل
level-medium = متوسط
level-expert = خبير
computer-easy = الحاسوب السهل
computer-medium = الحاسوب المتوسط
computer-expert = الحاسوب الخبير
done = تم.
working = لحظة من فضلك…

roll = { $name } { $dice }
die = { $n ->
    [1] يك
    [2] دو
    [3] سيه
    [4] جهار
    [5] بنج
   *[6] شيش
}
roll-pair = { $high } { $low }
roll-double = { $n ->
    [1] هبيك
    [2] دوبارة
    [3] دوسة
    [4] دورجي
    [5] دبش
   *[6] دوشيش
}
roll-six-five = شيش بيش
