"""One active effect of Foundry VTT, whether it is on an actor or on an item: its changes, and how each is made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from feldsher.formats.documents import Node
from feldsher.games.dnd5e.files.formulas import value_of
from feldsher.games.dnd5e.model.character import ROUND
from feldsher.text.spelling import excerpt

# In the order of their numbers, which is also the order in which they apply unless a priority is given.
MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
# Far more than an item has, so that a search among them for each of them stays short.
MOST_LINKS = 100
_SECONDS_IN = {"second": 1, "turn": ROUND, "round": ROUND, "minute": 60, "hour": 3600, "day": 86_400}


@dataclass(frozen=True)
class EffectChange:
    source: str
    # Without `system.` before it.
    key: str
    mode: str
    # A list has commas here. Since Foundry 14 a value need not be a string, and `given` is as the file has it.
    value: str
    given: Node
    priority: float
    temporary: bool

    def of_number(self, now: float, amount: float) -> float | None:
        """None in a mode that only some add-on understands."""
        results = {"multiply": now * amount, "add": now + amount, "subtract": now - amount, "override": amount}
        result = (results | {"downgrade": min(now, amount), "upgrade": max(now, amount)}).get(self.mode)
        return None if result is None else max(min(result, 10**9), -(10**9))

    def of_words(self, held: list[str]) -> list[str]:
        """A word with a minus before it is taken away."""
        words = re.findall(r"-?\w+", self.value.lower())
        taken = {word.lstrip("-") for word in words if word.startswith("-") or self.mode == "subtract"}
        kept = [] if self.mode == "override" else held
        return [word for word in dict.fromkeys([*kept, *words]) if word.lstrip("-") not in taken]


def changes_of(effect: Node) -> Iterator[EffectChange]:
    source, temporary = name_of(effect), bool(seconds_of(effect))
    for change in effect["changes"] or effect["system.changes"]:
        mode = change["type"].text or dict(enumerate(MODES)).get(change["mode"].number() or 0, "custom")
        priority = value_of(change["priority"].text, {}) or (10 * MODES.index(mode) if mode in MODES else 20)
        value = ",".join(each.text for each in change["value"]) or change["value"].text
        if key := re.sub(r"^(system|data)\.", "", change["key"].text):
            yield EffectChange(source, key, mode, value, change["value"], priority, temporary)


def statuses_of(effect: Node) -> list[str]:
    return [each.text for each in (*effect["statuses"], effect["flags.core.statusId"]) if each]


def seconds_of(document: Node) -> int:
    """How long an effect or an activity lasts, or 0 if it does not say."""
    duration = document["duration"]
    counts = [(duration["value"], duration["units"].text.removesuffix("s"))]
    counts += [(duration[f"{unit}s"], unit) for unit in ("second", "round", "turn")]
    lengths = ((value_of(count.text, {}) or 0) * _SECONDS_IN.get(unit, 0) for count, unit in counts)
    return next((int(each) for each in lengths if each > 0), 0)


def is_on(effect: Node) -> bool:
    return not (effect["disabled"].on or effect["duration.expired"].on)


def is_enchantment(effect: Node) -> bool:
    return "enchantment" in (effect["type"].text, effect["flags.dnd5e.type"].text)


def is_dormant(item: Node, part: Node, kind: str) -> bool:
    """An `effect` or an `activity` that an item keeps for an enchantment to hand out, or whose enchantment is off."""
    if any(each.text == part["_id"].text for each in islice(item[f"flags.dnd5e.riders.{kind}"], MOST_LINKS)):
        return True
    needed = part["flags.dnd5e.dependentOn"].text
    effects = islice(item["effects"], MOST_LINKS if needed else 0)
    return any(each["_id"].text == needed and not is_on(each) for each in effects)


def name_of(document: Node) -> str:
    return excerpt(document["name"].text or document["label"].text, 60) or "?"
