"""Format 2 had the effect keys `evades`, `absorbs` and `survives`. They become the rules that now say the same."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from feldsher.migrations import Plain
from feldsher.migrations.shipped import todays_rules

_KEYS = ("evades", "absorbs", "survives")
# A file may change only one part of these.
_SHIPPED_SURVIVALS: dict[str, Plain] = {
    "undead-fortitude": {"dc": 5, "unless": ["radiant", "critical"]},
    **{f"relentless-{most}": {"up_to": most, "leaves": "relentless-spent"} for most in (7, 10, 14)},
}
_Words = Annotated[tuple[str, ...], Meta(max_length=30)]


class _Survival(Struct, forbid_unknown_fields=True):
    up_to: int | None = None
    dc: int | None = None
    unless: _Words = ()
    leaves: str = ""


class _Part(Struct):
    evades: bool = False
    absorbs: _Words = ()
    # Only so that their shape is checked.
    offered: "dict[str, _Part]" = {}
    levels: "list[_Part]" = []
    levels_2024: "list[_Part]" = []


def in_settings(written: Mapping[str, Any]) -> Plain:
    """A rules file has no version, so it may be in today's shape already, be only a part, or be mistaken."""
    edition = rest.get("edition") if isinstance(rest := written.get("rest"), Mapping) else None

    def converted(value: object, key: str | None = None) -> object:
        return as_rules(value, key, edition) if isinstance(value, dict) else value

    now = dict(written)
    if isinstance(effects := written.get("effects"), Mapping):
        now["effects"] = {key: converted(each, key) for key, each in effects.items()}
    if isinstance(injuries := written.get("injuries"), Mapping):
        now["injuries"] = {
            kind: list(map(converted, rows)) if isinstance(rows, list) else rows for kind, rows in injuries.items()
        }
    return now


def as_rules(written: Plain, key: str | None = None, edition: object = None) -> Plain:
    """Of an effect with this key, or of an injury. One that is mistaken is left for the usual checks to refuse."""
    parts = [(written, "")]
    if isinstance(offered := written.get("offered"), dict):
        parts += [(each, "injuries > 1" if name == "twice" else f"has('{name}')") for name, each in offered.items()]
    usual, newer = (each if isinstance(each := written.get(name), list) else [] for name in ("levels", "levels_2024"))
    every = [*(part for part, _ in parts), *usual, *newer]
    if not any(old in part for part in every if isinstance(part, dict) for old in _KEYS):
        return written
    # A rule cannot ask for the edition, so it follows the levels that are in play.
    levels = newer if newer and edition == 2024 else usual
    parts += [(each, f"level_of('{key}') >= {level}") for level, each in enumerate(levels, 1)]
    shipped = todays_rules("dnd5e")["effects"].get(key, {}).get("rules", [])
    try:
        rules = [rule for part, only in parts for rule in _before_damage(msgspec.convert(part, _Part), only)]
        if (survives := written.get("survives")) not in (None, False):
            stand = _SHIPPED_SURVIVALS.get(key or "", {}) | msgspec.convert(survives, dict)
            rules.append(_before_a_fall(msgspec.convert(stand, _Survival)))
        # A list of rules is replaced whole, so the shipped ones that a file does not replace must be given again.
        left_alone = [rule for rule in shipped if _old_key(rule) not in written]
        rules = [*msgspec.convert(written.get("rules", left_alone), list), *rules]
    except msgspec.ValidationError:
        return written
    # The shipped words would go on telling of the shipped DC or damage type.
    words = {"text": ""} if left_alone != shipped and rules != shipped else {}
    return words | _without_old_keys(written) | {"rules": rules}


def _before_damage(part: _Part, only: str) -> Iterator[Plain]:
    def rule(condition: str, *then: str) -> Plain:
        return _rule("before-damage", [condition, only], then=list(then))

    if part.evades:
        yield rule("save_for_half == 'dex' and saved", "instead damage 0")
        yield rule("save_for_half == 'dex' and not saved", "instead damage {damage // 2}")
    for each in part.absorbs:
        yield rule(f"type == '{each}'", "heal {damage}", "instead damage 0")


def _before_a_fall(stand: _Survival) -> Plain:
    conditions = ["not critical" if each == "critical" else f"'{each}' not in types" for each in sorted(stand.unless)]
    then = ["instead hp 1"]
    if stand.up_to:
        conditions.append(f"damage <= {stand.up_to}")
    if stand.leaves:
        conditions.append(f"not has('{stand.leaves}')")
        then.append(f"effect {stand.leaves}")
    if stand.dc is None:
        return _rule("before-fall", conditions, then=then)
    return _rule("before-fall", conditions, roll="con save", dc=f"{stand.dc} + damage", success=then)


def _rule(when: str, conditions: list[str], **does: object) -> Plain:
    """Written just as a shipped trait's is, so that a trait which nobody has changed shows no difference."""
    return {"when": when, "if": " and ".join(filter(None, conditions)), **does, "clause": "A7"}


def _old_key(rule: Plain) -> str | None:
    if rule["when"] == "before-damage":
        return "evades" if "save_for_half" in rule["if"] else "absorbs"
    return "survives" if rule["when"] == "before-fall" else None


def _without_old_keys(value: Plain) -> Plain:
    now = {key: each for key, each in value.items() if key not in _KEYS}
    if "offered" in now:
        now["offered"] = {name: _without_old_keys(part) for name, part in now["offered"].items()}
    return now | {key: list(map(_without_old_keys, now[key])) for key in ("levels", "levels_2024") if key in now}
