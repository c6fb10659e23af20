comma = {", "}
anonymous = Anonymous
pairing = { $white } against { $black }
points = { $n ->
    [one] 1 point
   *[other] { $n } points
}
days = { $n ->
    [one] 1 day
   *[other] { $n } days
}
hours = { $n ->
    [one] 1 hour
   *[other] { $n } hours
}
minutes = { $n ->
    [one] 1 minute
   *[other] { $n } minutes
}
level-easy = Easy
level-medium = Medium
level-expert = Expert
computer-easy = Computer (easy)
computer-medium = Computer (medium)
computer-expert = Computer (expert)
done = Done.
working = Working on it…

# English has no names for the rolls, so `roll` leaves its $name out.
roll = { $dice }
die = { $n }
roll-pair = { $high }-{ $low }
roll-double = { $n }-{ $n }
roll-six-five = 6-5
