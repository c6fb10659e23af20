stats-none = لا ألعاب منتهية باسم { $name } بعد.
stats =
    📊 { $name }
    الألعاب: { $games }، فوز { $wins }، خسارة { $losses }
    فوز بالمارس: { $gammons }، وبمسك الحجر: { $mothers }
stats-rival = ضد { $name }: فوز { $wins }، خسارة { $losses }
stats-dice =
    🎲 الرميات: { $rolls }
    { $counts }
    النرد العادل يعطي نحو { $each } من كل وجه.
    الدبل: { $doubles }، والنرد العادل يعطي نحو { $fair }.
stats-dice-usual = هذا في حدود المعتاد من النرد العادل.
stats-dice-unusual = هذا التفاوت يقع بالنرد العادل لواحد من كل مئة. للتحقق من نرد أي لعبة: /export
top-none = لم تنتهِ هنا لعبة مصنّفة بعد.
top-title = 🏆 ~ترتيب المحادثة~
top-line = { $number }. { $name }: { $rating }، فوز { $wins } من { $games }
top-provisional = علامة الاستفهام تعني أن الألعاب ما زالت قليلة، فيقلّ وزن التصنيف في الترتيب.
