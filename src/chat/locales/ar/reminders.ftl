reminder = ⏰ الدور على { $name } أمام { $other }. الأمر /board يعرض الطاولة.
clock-warning = ⏱ الباقي من وقت { $name } لهذا الدور: { $time }.
clock-overdue = ⏱ انتهى وقت { $other }. بإمكان { $name } احتساب الفوز أو تمديد الوقت.
alert = 🔔 حان دورك أمام { $other }.
alerts-on = التنبيهات الخاصة مفعّلة: تصلك رسالة مني حين يحين دورك في مجموعة. إيقافها من /settings
whereabouts = 📍 { $place }
