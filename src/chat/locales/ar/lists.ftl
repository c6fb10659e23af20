your-games = ~ألعابك.~ الضغط على رقم يعرض طاولته.
which-game = ~أي لعبة؟~ الاختيار بالضغط على رقمها.
end-which = ~إنهاء أي لعبة؟~ الضغط على رقمها ينهيها دون احتساب.
end-nothing = لا توجد هنا لعبة لإنهائها.
list-line = { $number }. { $title }: { $state ->
    [yours] 🟢 دورك
    [playing] الدور { $turn }
    [shelved] معلّقة
    [offered] بانتظار الرد
   *[over] انتهت
}
list-against = ضد { $other }
list-offer = تحدٍّ من { $host }
list-more = وغيرها: { $n }.
reposted-there = عُرضت الطاولة من جديد في المحادثة التي تُلعب فيها.
which-other-game = هذا لا يناسب آخر طاولة هنا. ~هل هو للعبة أخرى؟~ الاختيار بالضغط على رقمها.
list-age = ↲ عمرها { $age }
list-new = ↲ بدأت للتو
