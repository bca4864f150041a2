"""Demon's sheets as an earlier release stored them."""

import re
from collections.abc import Iterator

from feldsher.core.effects.definitions import name_of
from feldsher.dice.notation import is_formula
from feldsher.games.demon.effects import complications
from feldsher.games.demon.effects.wording import of_effect
from feldsher.games.demon.model.character import DEMONS_FAITH, USUAL_WILLPOWER, Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import RATINGS
from feldsher.migrations import Plain
from feldsher.migrations.shipped import Shipped
from feldsher.text import Text

NOW_COUNTS = Text(
    "“{name}” now counts in rolls: {effect}", "осложнение «{name}» теперь учитывается в бросках: {effect}"
)
STAYS = Text(
    "“{name}” is not on the list of complications, and stays only words",
    "осложнения «{name}» в списке нет, оно осталось текстом",
)
WILLPOWER = Text("the Willpower rating is taken to be {dots}", "постоянная Воля принята равной {dots}")
FAITH = Text("the Faith rating is taken to be {dots}", "постоянная Вера принята равной {dots}")


def state(old: Plain, rules: Rules, shipped: Shipped) -> Plain:
    # A wound was known for a gunshot only by the gun's name in its cause.
    guns = [name_of(rules.weapons, key) for key in rules.weapons]

    def character(c: Plain) -> Plain:
        wounds = [w | {"gunshot": bool(w.get("cause")) and Text(**w["cause"]) in guns} for w in c.get("wounds", ())]
        listed = c.get("complications", [])
        keyed = [_with_key(each, rules) for each in listed] if shipped.has_the_first else listed
        return c | _ratings(c) | {"complications": keyed, "wounds": wounds}

    return old | {"characters": list(map(character, old.get("characters", ())))}


def fields(verb: str, old: Plain, shipped: Shipped) -> Plain:
    """Of a stored action. A pool had Willpower and Faith only as a table's own abilities, by any spelling."""
    if verb != "roll" or is_formula(old["pool"]):
        return old
    return old | {"pool": re.sub(r"[^+]+?(?=\+|-[0-9]|$)", lambda term: RATINGS.find(term[0]) or term[0], old["pool"])}


def news(old: Plain, now: Character, rules: Rules, shipped: Shipped) -> Iterator[Text]:
    """What `state` has changed on one sheet."""
    for each in now.complications if shipped.has_the_first else ():
        if each.key:
            yield NOW_COUNTS.format(name=each, effect=of_effect(rules, each.key))
        elif not each.unnamed:
            yield STAYS.format(name=each)
    yield WILLPOWER.format(dots=now.willpower_rating)
    if now.faith_rating:
        yield FAITH.format(dots=now.faith_rating)


def _with_key(complication: Plain, rules: Rules) -> Plain:
    """The first release kept only its words."""
    if complication["en"] == complications.UNNAMED.en:
        return complication | {"unnamed": True}
    known = complications.listed(rules)
    key = complication.get("key") or known.find(complication["en"]) or known.find(complication["ru"])
    return complication | {"key": key or ""}


def _ratings(c: Plain) -> Plain:
    """Only points were kept, and some may have been spent, so a rating is no lower than the usual one.

    A table could roll a rating only by giving it as an ability of its own.
    """
    usual = {"willpower": USUAL_WILLPOWER, "faith": DEMONS_FAITH if c.get("kind") == "demon" else 0}
    abilities = c.get("abilities", ())
    given = {RATINGS.find(name): dots for name, dots in abilities}
    ratings = {f"{key}_rating": given.get(key) or max(c.get(f"{key}_points", 0), usual[key]) for key in usual}
    return ratings | {"abilities": [[name, dots] for name, dots in abilities if not RATINGS.find(name)]}
