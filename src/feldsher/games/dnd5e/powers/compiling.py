"""Compiling a spell or a feature's action, and every mistake that can be in one."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from feldsher.core.access import Access, together
from feldsher.core.automation.costs import Cost, Price
from feldsher.core.automation.expression_reader import read_expression
from feldsher.core.automation.expressions import Expression, Template
from feldsher.core.automation.scope import Step, access_of
from feldsher.core.automation.step_reader import Setting, read_amount, read_cost, read_step
from feldsher.core.effects.definitions import unknown_words
from feldsher.core.lasting import read_lasting
from feldsher.core.moments import OCCASIONS
from feldsher.core.settings import AT, LONGEST_PASSAGE, LONGEST_TITLE, dice_faults, length_faults
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.powers import Power
from feldsher.games.dnd5e.model.terms import CREATURES, DAMAGE_TYPES
from feldsher.games.dnd5e.powers.resources import PURSE
from feldsher.text import Refusal, Text
from feldsher.text.durations import DAY, read_duration
from feldsher.text.spelling import excerpt

T = TypeVar("T")
# Such commands can read the damage that got through, and reach back to the `attacker`.
_ON_A_TARGET = Setting((OCCASIONS["damage"],))

NEEDS_A_SAVE = Text(
    "Add a save: half damage, disadvantage, a repeated save and whatever follows a success all need one.",
    "Добавьте спасбросок: без него не бывает ни половины урона, ни помехи, ни повтора, ни последствий успеха.",
)
NOT_WITH_HITS = Text(
    "An attack or separate hits cannot also heal.",
    "У атаки и у отдельных попаданий не бывает лечения.",
)
TOO_FEW_FACES = Text(
    "A die needs two named variants or more to pick from, besides any that roll again.",
    "Чтобы выбирала кость, нужны хотя бы два варианта с названиями, не считая тех, что велят бросить ещё.",
)


def read_reach(written: str) -> int:
    """How far back a spell raises the dead, which may be longer than any wait."""
    return read_duration(written, longest=1000 * 365 * DAY)


class Compiled(Struct, frozen=True, kw_only=True):
    """One with faults is never used."""

    price: Price
    regains: tuple[Cost, ...]
    condition: Expression | None
    pool: Template | None
    hits: Expression | None
    dc: Expression | None
    effects_level: Expression | None
    damage: tuple[tuple[Template, str], ...]
    healing: Template | None
    failure: tuple[Step, ...]
    success: tuple[Step, ...]
    then: tuple[Step, ...]
    own: tuple[Step, ...]
    faults: tuple[Refusal, ...]


@lru_cache(maxsize=256)
def compiled(rules: Rules, power: Power, where: str = "") -> Compiled:
    """It goes on past a mistake, so that all are told at once, each with its place."""
    faults, anywhere = [], Setting()

    def read(key: str, reader: Callable[..., T], *args: Any) -> T | None:
        try:
            return reader(*args)
        except Refusal as refusal:
            faults.append(Refusal(AT, where=f"{where}.{key}", refusal=refusal))
            return None

    def each(key: str, reader: Callable[..., T], *args: Any, setting: Setting = anywhere) -> tuple[T, ...]:
        lines = enumerate(getattr(power, key), 1)
        return tuple(filter(None, (read(f"{key}.{n}", reader, rules, line, setting, *args) for n, line in lines)))

    def expression(key: str, written: str | int) -> Expression | None:
        return None if written == "" else read(key, read_expression, rules, written)

    def dice(key: str, written: str) -> Template | None:
        found = read(key, read_amount, rules, written, anywhere) if written else None
        return found[0] if found else None

    for key, reader in (("lasts", read_lasting), ("effects_last", read_lasting), ("raises", read_reach)):
        if written := getattr(power, key):
            read(key, reader, written)
    return Compiled(
        price=Price(PURSE, each("cost", read_cost)),
        regains=each("regains", read_cost),
        condition=expression("if", power.if_),
        pool=dice("pool", power.pool),
        hits=expression("hits", power.hits),
        dc=expression("dc", power.dc),
        effects_level=expression("effects_level", power.effects_level),
        damage=tuple((amount, kind.key) for amount, kind in each("damage", read_amount, True) if kind),
        healing=dice("healing", power.healing),
        failure=each("failure", read_step, setting=_ON_A_TARGET),
        success=each("success", read_step, setting=_ON_A_TARGET),
        then=each("then", read_step, setting=_ON_A_TARGET),
        own=each("own", read_step),
        faults=(*faults, *_other_faults(rules, power, where)),
    )


def access_of_power(rules: Rules, power: Power) -> Access:
    steps = compiled(rules, power)
    given = Access(gives=frozenset({*power.effects, *power.inside, *power.own_effects}), lifts=frozenset(power.ends))
    varied = (access_of_power(rules, each.over(power.plain)) for each in power.variants)
    return together([given, *varied, access_of(rules, (*steps.failure, *steps.success, *steps.then, *steps.own))])


def faults_in(rules: Rules, as_shipped: Collection[str]) -> Iterator[Refusal]:
    """Of the table's own spells, and of its features, classes and weapons."""
    for key, spell in rules.spells.items():
        yield from compiled(rules, spell, f"spells.{excerpt(key)}").faults
    for key, effect in ((key, each) for key, each in rules.effects.items() if key not in as_shipped):
        where = f"effects.{excerpt(key)}"
        if effect.action:
            yield from compiled(rules, effect.action, f"{where}.action").faults
        for name, written in (("uses", effect.uses), ("amount", effect.amount), ("attacks", effect.attacks)):
            try:
                if isinstance(written, str) and written:
                    read_expression(rules, written)
            except Refusal as refusal:
                yield Refusal(AT, where=f"{where}.{name}", refusal=refusal)
    known = dict.fromkeys([*rules.effects, *as_shipped])
    for key, weapon in rules.weapons.items():
        where = f"weapons.{excerpt(key)}"
        yield from unknown_words(f"{where}.type", [weapon.type], [term.key for term in DAMAGE_TYPES])
        for name, written in (("damage", weapon.damage), ("versatile", weapon.versatile)):
            yield from dice_faults(f"{where}.{name}", written) if written else ()
        for name, key in (("mastered_by", weapon.mastered_by), ("magical_with", weapon.magical_with)):
            yield from unknown_words(f"{where}.{name}", filter(None, [key]), known)
        yield from unknown_words(f"{where}.effects", weapon.effects, known)
    for key, each in rules.classes.items():
        yield from unknown_words(f"classes.{excerpt(key)}.features", each.features, known)


def _other_faults(rules: Rules, power: Power, where: str) -> Iterator[Refusal]:
    yield from length_faults(f"{where}.name", power.name, LONGEST_TITLE)
    yield from length_faults(f"{where}.text", power.text, LONGEST_PASSAGE)
    creatures = [term.key for term in CREATURES]
    for key, known in (
        ("effects", rules.effects),
        ("own_effects", rules.effects),
        ("inside", rules.effects),
        ("against", rules.effects),
        ("using", rules.effects),
        ("ends", rules.effects),
        ("only", creatures),
        ("hinders", creatures),
        ("spares", [*creatures, *rules.effects]),
    ):
        yield from unknown_words(f"{where}.{key}", getattr(power, key), known)
    if power.at_random and sum(not each.rolls_again for each in power.faces) < 2:
        yield Refusal(AT, where=f"{where}.at_random", refusal=Refusal(TOO_FEW_FACES))
    if power.variants and not compiled(rules, power.plain, where).faults:  # or each variant would repeat them
        for number, variant in enumerate(power.variants, 1):
            yield from length_faults(f"{where}.variants.{number}.name", variant.name, LONGEST_TITLE)
            yield from compiled(rules, variant.over(power.plain), f"{where}.variants.{number}").faults
    for key in ("half", "hinders", "repeats", "success"):
        if getattr(power, key) and not (power.save or (key == "half" and power.attack)):
            yield Refusal(AT, where=f"{where}.{key}", refusal=Refusal(NEEDS_A_SAVE))
    if (power.attack or power.hits != "") and power.healing:
        yield Refusal(AT, where=where, refusal=Refusal(NOT_WITH_HITS))
