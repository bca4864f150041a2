"""Two heroes whose numbers differ wherever a rule could confuse them."""

from tables import Table

# Check +3, save +7, proficiency +4, wound threshold 15, wound limit 8.
KIRA = "add Kira --hp 100 --con 16 --level 9 --hit-die d10 --con-save"
# Check −1, save −1, proficiency +2, wound threshold 11, wound limit 3.
TOM = "add Tom --hp 60 --con 8 --level 1 --hit-die d6"


def table(*lines, **rules):
    return Table("dnd5e", KIRA, TOM, *lines, rules=rules or None)


def saves(successes, failures):
    return {"successes": successes, "failures": failures}


def injuries(t, name, key="name"):
    return [injury[key] for injury in t[name]["injuries"]]
