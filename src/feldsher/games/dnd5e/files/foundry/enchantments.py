"""Foundry's enchantments: effects that change the item which holds them, such as “Weapon +1”.

The file keeps an item as it was before them. They are made as in dnd5e's `Item5e.applyActiveEffects`.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from feldsher.formats.documents import Node
from feldsher.games.dnd5e.files.formulas import LONGEST, value_of
from feldsher.games.dnd5e.files.foundry.effect_changes import EffectChange, changes_of, is_enchantment, is_on
from feldsher.games.dnd5e.files.foundry.import_account import Account
from feldsher.games.dnd5e.files.foundry.old_items import damage_part

MOST_CHANGES = 200
MOST_ACTIVITIES = 30
# Where an enchanted item keeps its former name.
PLAIN_NAME = "plainName"

# The fields that an import reads, of an item or of an activity, by what they hold.
_FIELDS = {
    "formula": r"(armor\.)?magicalBonus|damageBonus|attack\.bonus|save\.dc\.(formula|bonus)|uses\.max"
    r"|damage\.(base|versatile)\.(bonus|custom\.formula)",
    "number": r"armor\.(value|dex)|proficient|damage\.(base|versatile)\.(number|denomination)",
    "words": r"properties|damage\.base\.types|save\.ability|damage\.parts\.[0-9]+\.types",
    "word": r"name|attunement|attuned|equipped|type\.(value|baseItem)|save\.dc\.calculation"
    r"|damage\.(onSave|includeBase)"
    r"|attack\.(ability|flat|type\.(value|classification))|damage\.(base|versatile)\.custom\.enabled",
    "parts": r"damage\.parts",
}
_NO_MATTER = re.compile(r"(img|description|unidentified|price|rarity|weight|source|identifier|strength)\b")
# Keys from before activities: the types of activity that each now changes, and its key there.
_MOVED = {
    "ability": (("attack",), "attack.ability"),
    "attack.bonus": (("attack",), "attack.bonus"),
    "attack.flat": (("attack",), "attack.flat"),
    "damage.parts": (("attack", "save"), "damage.parts"),
    "save.dc": (("save",), "save.dc.formula"),
    "save.scaling": (("save",), "save.dc.calculation"),
}

Path = tuple[str, ...]


def enchanted(item: Node, account: Account) -> Node:
    """Takes a `modern` item. Every change is made or named, but for those to a spell, which is left out whole."""
    if item["type"].text == "spell":
        return item
    changes = [change for effect in item["effects"] if _is_applied(item, effect) for change in changes_of(effect)]
    if not changes:
        return item
    item = Node(item.value | {PLAIN_NAME: item["name"].text}, item.path)
    for place, change in enumerate(sorted(changes, key=lambda change: change.priority)):
        if _NO_MATTER.match(change.key):
            continue
        if place < MOST_CHANGES and (changed := _changed(item, change)):
            item = changed
            account.count(change)
        else:
            account.skip(change)
    return item


def _is_applied(item: Node, effect: Node) -> bool:
    """One with no origin, or whose origin is this very item, is only there to be put on other items."""
    origin = effect["origin"].text
    own = re.search(rf"(^|Actor\.[^.]+\.)Item\.{re.escape(item['_id'].text)}$", origin[-200:])
    return is_enchantment(effect) and is_on(effect) and bool(origin) and not own


def _changed(item: Node, change: EffectChange) -> Node | None:
    for path, key in list(_targets(item, change.key)):
        kind = next((kind for kind, keys in _FIELDS.items() if re.fullmatch(keys, key)), None)
        path = (*path, *key.split("."))
        if kind is None or (value := _value(kind, _at(item, path), change)) is None:
            return None
        item = Node(_with(item.value, path, value), item.path)
    return item


def _targets(item: Node, key: str) -> Iterator[tuple[Path, str]]:
    """The item's data or its activities, each with the key to change there."""
    activities = dict(islice(item["system.activities"].items(), MOST_ACTIVITIES))
    types: tuple[str, ...] = ()
    if key == "name":
        yield (), key
    elif found := re.fullmatch(r"activities\[(\w+)\]\.(.+)", key):
        types, key = (found[1],), found[2]
    elif found := re.fullmatch(r"activities\.(\w+)\.(.+)", key):
        if found[1] in activities:
            yield ("system", "activities", found[1]), found[2]
    elif key in _MOVED:
        types, key = _MOVED[key]
    elif key == "damage.types":
        yield ("system",), "damage.base.types"
        for name, each in activities.items():
            for place, _ in islice(each["damage.parts"].items(), 10):
                yield ("system", "activities", name), f"damage.parts.{place}.types"
    else:
        yield ("system",), "damageBonus" if key == "damage.bonus" else key
    yield from (
        (("system", "activities", name), key) for name, each in activities.items() if each["type"].text in types
    )


def _value(kind: str, now: Node, change: EffectChange) -> Any:
    """None if it cannot be told."""
    if change.mode == "custom":
        return None
    if kind == "words":
        return change.of_words([each.text for each in now])
    if kind == "parts":
        return _parts(now, change)
    if kind == "number":
        if (amount := value_of(change.value, {})) is None:
            return None
        unset = not now and change.mode in ("upgrade", "downgrade")
        number = amount if unset else change.of_number(value_of(now.text, {}) or 0, amount)
        return None if number is None else int(number)
    # Past this length no formula is read, so nothing is lost by the cut.
    old, new = now.text[: LONGEST + 1], change.value[: LONGEST + 1]
    if change.mode == "override":
        return new.replace("{}", old, 1)
    if kind == "word":
        return old + new if change.mode == "add" else None
    if not old:
        return {"subtract": f"-({new})", "multiply": ""}.get(change.mode, new)
    return {
        "add": f"{old}{'' if new.startswith(('+', '-')) else '+'}{new}",
        "subtract": f"{old}-({new})",
        "multiply": f"({old})*({new})",
        "upgrade": f"max({old},{new})",
        "downgrade": f"min({old},{new})",
    }.get(change.mode)


def _parts(now: Node, change: EffectChange) -> list[Any] | None:
    """The value is one part as an object, or the old list of pairs, and may be JSON in a string."""
    given = change.given
    with suppress(ValueError, RecursionError):
        given = Node(json.loads(given.raw))
    parts = [given.value] if isinstance(given.value, dict) else [damage_part(pair) for pair in given][:1]
    kept = {"add": [each.value for each in now], "override": []}.get(change.mode)
    return [*kept, *parts] if parts and kept is not None else None


def _at(node: Node, path: Path) -> Node:
    for key in path:
        node = dict(node.items()).get(key, Node(None)) if isinstance(node.value, list) else node[key]
    return node


def _with(held: Any, path: Path, value: Any) -> Any:
    """A copy, since the same file may be read again."""
    if not path:
        return value
    if isinstance(held, list):
        return [_with(each, path[1:], value) if str(place) == path[0] else each for place, each in enumerate(held)]
    fields = held if isinstance(held, dict) else {}
    return fields | {path[0]: _with(fields.get(path[0]), path[1:], value)}
