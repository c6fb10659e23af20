hint = 💡 أفضل النقلات لرمية { $roll }، بالنقاط المتوقعة:
hint-line = { $number }. { $play }
hint-from-start = هذه من أول الدور، فيلزم التراجع أولًا.
review-title = 📈 ~تحليل اللعبة~
review-player = { $name }: { $figures }
review-accuracy = الدقة { $share }
review-luck = الحظ { $points }
review-costliest = أكبر الأخطاء وكلفتها بالنقاط، كلٌّ بأرقام صاحبه:
review-flawless = لا أخطاء كبيرة من الطرفين.
review-mistake = الدور { $turn }، { $name }: { $cost }
review-turn = الدور { $turn }، { $name }
review-plays =
    رمية { $roll }: لُعبت { $played }
    والأفضل { $better }
review-played = ما لُعب
review-better = الأفضل
