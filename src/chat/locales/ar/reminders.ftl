reminder = ⏰ الدور على { $name } أمام { $other }. الأمر /board يعرض الطاولة.
clock-warning = ⏱ الباقي من وقت { $name } لهذا الدور: { $time }.
clock-overdue = ⏱ انتهى وقت { $other }. بإمكان { $name } احتساب الفوز أو تمديد الوقت.
whereabouts = 📍 { $place }
