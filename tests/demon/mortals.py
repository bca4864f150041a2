"""A small cast, and faces that come to a wanted number of successes."""

from tables import Table

# Attributes of 2 and no Skills.
EVE = "add Eve"
# Five dice of first aid, and six in hospital.
LEV = "add Lev --dexterity 2 --intelligence 3 --medicine 3"
# Five dice to shoot and six to enhance; strong enough for a shotgun.
ASH = "add Ash --kind demon --strength 3 --dexterity 3 --firearms 2 --perception 3 --crafts 3 --forge 1"


def table(*lines, **rules):
    return Table("demon", EVE, LEV, ASH, *lines, rules=rules or None)


def pool(size, successes=0):
    """At any difficulty from 4 up, and with no specialty."""
    return [10] * successes + [3] * (size - successes)


def botch(size):
    return [1, *pool(size - 1)]


def track(t, name):
    """The marked boxes from the top: * is aggravated, X lethal and / bashing."""
    sheet = t[name]
    return "*" * sheet["aggravated"] + "X" * sheet["lethal"] + "/" * sheet["bashing"]


def marked(name, boxes):
    return f"set {name} --aggravated {boxes.count('*')} --lethal {boxes.count('X')} --bashing {boxes.count('/')}"


def made_of(t, line):
    """The dice and the difficulty of an action's first roll, whatever comes of it."""
    roll = t.campaign.do(line, seed=1).rolls[0]
    return len(roll["faces"]), roll["difficulty"]


def clock(t):
    return t.campaign.show()["clock"]
