"""D&D's sheets as an earlier release stored them."""

from collections.abc import Iterator

import msgspec
from msgspec import to_builtins

from feldsher.core.automation.triggers import listeners
from feldsher.core.definitions import OwnRule
from feldsher.core.field_types import is_whole
from feldsher.core.settings import wording
from feldsher.games.dnd5e.bestiary import finding
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health.recovery import maims
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import InjuryRow, Rules
from feldsher.games.dnd5e.model.mechanics import NOTHING, mechanics_of
from feldsher.migrations import Plain
from feldsher.migrations.shipped import Shipped
from feldsher.migrations.trait_keys import as_rules
from feldsher.text import Text

NOW_COUNTS = Text("“{name}” now counts in rolls: {effect}", "травма «{name}» теперь учитывается в бросках: {effect}")
REWORDED = Text("“{name}” now reads: {effect}", "у травмы «{name}» новое описание: {effect}")
RENAMED = Text("“{was}” is now called “{name}”", "травма «{was}» теперь называется «{name}»")
ATTACKS_UPDATED = Text("attacks brought up to date: {names}", "атаки обновлены по бестиарию: {names}")


def state(old: Plain, rules: Rules, shipped: Shipped) -> Plain:
    def character(c: Plain) -> Plain:
        injuries = [_injury(each, rules, shipped) for each in c.get("injuries", ())]
        effects = [_with_bearers(held, c["name"], old["characters"]) for held in c.get("effects", ())]
        return _with_attacks(c, shipped) | {"injuries": injuries, "effects": effects, "added_with": c.get("group", "")}

    return old | {
        "characters": list(map(character, old.get("characters", ()))),
        "own_monsters": [_kind(each, shipped) for each in old.get("own_monsters", ())],
    }


def fields(verb: str, old: Plain, shipped: Shipped) -> Plain:
    """Of a stored action."""
    if verb in ("summon", "forget"):
        return old | {"kind": _kind(old["kind"], shipped)}
    if verb == "order":
        return old | {"names": list(map(_entrant, old.get("names", ())))}
    if verb == "import-sheets":
        return old | {"sheets": [s | {"details": _with_attacks(s.get("details", {}), shipped)} for s in old["sheets"]]}
    return old


def news(old: Plain, now: Character, rules: Rules, shipped: Shipped) -> Iterator[Text]:
    """What `state` has changed on one sheet."""
    for was, injury in zip(old.get("injuries", ()), now.injuries, strict=True):
        name, effect = Text(**was["name"]), Text(**was.get("effect", {"en": "", "ru": ""}))
        if name != injury.name:
            yield RENAMED.format(was=name, name=injury.name)
        had = msgspec.convert(as_rules(was.get("mechanics", {})), type(NOTHING))
        if had != msgspec.structs.replace(injury.mechanics, no_reminder=False):
            yield NOW_COUNTS.format(name=injury.name, effect=injury.effect)
        elif effect != injury.effect:
            yield REWORDED.format(name=injury.name, effect=injury.effect)
    pairs = zip(old.get("attacks", ()), now.attacks, strict=True)
    if names := [attack.name for was, attack in pairs if msgspec.convert(was, type(attack)) != attack]:
        yield ATTACKS_UPDATED.format(names=names)


def rule_to_stay_up(rules: Rules, party: State, name: str | None) -> str:
    """The place of the rule that rolls before this character falls, as Undead Fortitude's does."""
    held = in_force(rules, party[name]).keys if name and name in party else ()
    carried = listeners(rules).carried.get("before-fall", ())
    rolling = (each for each in carried if isinstance(each.written, OwnRule) and each.written.roll)
    return next((each.place for each in rolling if each.carrier in held), "")


def _entrant(old: str) -> str | tuple[str, int]:
    """A total of initiative was stored as it is typed: `Mia=12`."""
    name, _, total = old.rpartition("=")
    return (name, int(total)) if name and is_whole(total) else old


def _injury(old: Plain, rules: Rules, shipped: Shipped) -> Plain:
    """It takes today's words with the mechanics, so that the two agree. Its pain and its mending go on as they were."""
    as_a_row = old.get("mechanics", {}) | {key: old.get(key) for key in ("pain", "mend")}
    as_a_row |= {key: old.get(key, "") for key in ("name", "text", "effect")}
    if not (successor := shipped.row(as_a_row)):
        return old | {"mechanics": as_rules(old.get("mechanics", {}))}
    row = msgspec.convert(successor | {"roll": 1}, InjuryRow)
    today: Plain = {"name": wording(row.name), "text": wording(row.text), "effect": wording(row.effect)}
    today["mechanics"] = mechanics_of(row)
    if old.get("maiming") is None:
        today["maiming"] = maims(rules, row)
    return {**old, **to_builtins(today)}


def _with_bearers(held: Plain, caster: str, party: list[Plain]) -> Plain:
    if held["key"] != CONCENTRATING:
        return held
    bearers = [c["name"] for c in party if any(each.get("held_by") == caster for each in c["effects"])]
    return held | {"bearers": bearers or None}


def _kind(block: Plain, shipped: Shipped) -> Plain:
    return block | {"sheet": _with_attacks(block["sheet"], shipped)}


def _with_attacks(sheet: Plain, shipped: Shipped) -> Plain:
    """Of a character, or of the details of an imported sheet."""

    def attack(old: Plain) -> Plain:
        monster = shipped.monster_with(old) if sheet.get("monster") else None
        todays = block.sheet.attacks if monster and (block := finding.shipped().get(monster)) else ()
        return next((to_builtins(each) for each in todays if each.key == old["key"]), None) or old

    return sheet | {key: list(map(attack, sheet[key])) for key in ("attacks", "more_attacks") if sheet.get(key)}
