"""The GM's last word: setting values directly, and keeping the rest of the sheet in step with them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from feldsher.core.party import IS_DEAD
from feldsher.dice.formulas import Handful
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.games.dnd5e.health import hit_points, wounds
from feldsher.games.dnd5e.health.tokens import with_tokens
from feldsher.games.dnd5e.model import hit_dice
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.attacks import DEFENCE_KINDS, Defence
from feldsher.games.dnd5e.model.character import Character, Risk, State, Wound, ability_of
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import ALL_DAMAGE
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES, SCORES
from feldsher.text import Refusal, Text
from feldsher.text.durations import HOUR

UNLESS_WHAT = Text(
    "--unless goes with a defence in the same line⟨, such as --immune slashing --unless magical⟩.",
    "Слово «кроме» относится к защите из той же строки⟨, например «иммунитет рубящий кроме магия»⟩.",
)
ONE_A_LEVEL = Text(
    "There is one hit die for each level, but that is {count} for level {level}.",
    "Костей хитов должно быть по одной на уровень, а здесь их {count} при уровне {level}.",
)

# The fields of the sheet that take what is typed as it is.
_NUMBERS = (*SCORES.values(), "con", "level", "max_hp", "temp_hp", "ac", "speed", "extra_save", "creature")
_SWITCHES = ("con_save", "monster", "hidden", "reaction", "kit_used")
_PROFICIENCIES = ("save", "no_save", "skill", "no_skill", "expertise", "no_expertise")
_ONLY_FOR_THE_LIVING = ("hp", "temp_hp", "risks", "stable", "felled", "dies_in")


def edit(rules: Rules, character: Character, values: Mapping[str, Any]) -> Character:
    """`values` are the fields of `set` that were given."""
    if values.get("dead") is False and character.dead:
        character = hit_points.revive(character)
    if character.dead and any(values.get(key) for key in _ONLY_FOR_THE_LIVING):
        raise Refusal(IS_DEAD, name=character.name)
    character = _with_harm(rules, _with_hp(rules, _with_sheet(character, values), values), values)
    slain = character.monster and not character.hp and not hit_points.lingers(rules, character)
    if values.get("dead") or slain or character.failures >= rules.dying.saves:
        return hit_points.die(character)
    return character


def arriving(rules: Rules, character: Character) -> Character:
    """A sheet at 0 HP comes in stable. Nothing is rolled, so it waits as long as the dice could make it."""
    return _stable(rules, character) if character.status == "dying" else character


def check(rules: Rules, state: State) -> None:
    for c in state.characters:
        if c.monster and (c.risks or c.wounds or c.tokens or c.injuries or c.dies_in or c.felled_for):
            raise Refusal(say.IS_A_MONSTER, name=c.name)
        if not 0 <= c.hp <= max_hp(rules, c):
            raise Refusal(say.OVER_MAXIMUM, hp=c.hp, most=max_hp(rules, c))


def _stable(rules: Rules, character: Character) -> Character:
    seconds = max(read_formula(rules.dying.stable_hours).most * HOUR, 1)
    return replace(character, stable_for=character.stable_for or seconds, successes=0, failures=0)


def _with_sheet(c: Character, values: Mapping[str, Any]) -> Character:
    changes = {key: values[key] for key in (*_NUMBERS, *_SWITCHES) if key in values}
    if values.get("no_ac"):
        changes["ac"] = None
    return _with_hit_dice(_with_defences(_with_bonuses(c, replace(c, **changes), values), values), values)


def _with_bonuses(was: Character, c: Character, values: Mapping[str, Any]) -> Character:
    def changed(had: Iterable[str], key: str, *gone: str) -> set[str]:
        return {*had, *values.get(key, ())}.difference(*(values.get(each, ()) for each in gone))

    def whole(had: tuple[tuple[str, int], ...], key: str, reset: set[str]) -> tuple[tuple[str, int], ...]:
        """A whole bonus follows its ability, and goes once the proficiency behind it is typed."""
        moved = {k: bonus + c.modifier(ability_of(k)) - was.modifier(ability_of(k)) for k, bonus in had}
        kept = {k: bonus for k, bonus in moved.items() if k not in reset}
        return tuple(sorted((kept | {k: bonus for bonus, k in values.get(key, ())}).items()))

    typed = {each for key in _PROFICIENCIES for each in values.get(key, ())}
    typed |= {"con"} if values.keys() & {"con_save", "extra_save"} else set()
    saves = changed((*c.saves, "con") if c.con_save else c.saves, "save", "no_save")
    return replace(
        c,
        saves=tuple(each.key for each in ABILITIES if each.key in saves - {"con"}),
        con_save="con" in saves,
        skills=tuple(sorted(changed(c.skills, "skill", "no_skill"))),
        expertise=tuple(sorted(changed(c.expertise, "expertise", "no_expertise", "no_skill"))),
        save_bonuses=whole(c.save_bonuses, "save_bonus", typed),
        check_bonuses=whole(c.check_bonuses, "skill_bonus", typed),
    )


def _with_defences(c: Character, values: Mapping[str, Any]) -> Character:
    """A defence that is typed takes the place of the one against that type, with its exceptions."""
    unless = values.get("unless", ())
    if unless and not values.keys() & set(DEFENCE_KINDS):
        raise Refusal(UNLESS_WHAT)
    for kind in DEFENCE_KINDS:
        gained, lost = values.get(kind, ()), values.get(f"no_{kind}", ())
        if not (gained or lost):
            continue
        others = (replace(d, types=_less(d.types, (*gained, *lost))) if d.kind == kind else d for d in c.defences)
        defences, always = [each for each in others if each.types], _less(getattr(c, kind), (*gained, *lost))
        if unless and (types := _less(gained, lost)):
            defences.append(Defence(kind, types, unless))
        elif not unless:
            always = _less((*always, *gained), lost)
        c = replace(c, defences=tuple(defences), **{kind: always})
    return c


def _less(types: Collection[str], gone: Collection[str]) -> tuple[str, ...]:
    every = {term.key for term in DAMAGE_TYPES}
    left = (every if ALL_DAMAGE in types else set(types)) - (every if ALL_DAMAGE in gone else set(gone))
    return (ALL_DAMAGE,) if left == every else tuple(sorted(left))


def _with_hit_dice(c: Character, values: Mapping[str, Any]) -> Character:
    if "hit_die" in values:
        largest = int(values["hit_die"].removeprefix("d"))
        c = replace(c, hit_die=largest, smaller_dice=tuple(each for each in c.smaller_dice if each[0] < largest))
    if "mixed_dice" in values:
        handfuls = [each for each in read_formula(values["mixed_dice"]).parts() if isinstance(each, Handful)]
        counts = Counter(each.sides for each in handfuls for _ in range(each.count))
        (largest, _), *smaller = sorted(counts.items(), reverse=True)
        if values.get("level", counts.total()) != counts.total():
            raise Refusal(ONE_A_LEVEL, count=counts.total(), level=c.level)
        c = replace(c, level=counts.total(), hit_die=largest, smaller_dice=tuple(smaller))
    if values.get("hit_dice", 0) > c.level:
        raise Refusal(say.TOO_MANY_HIT_DICE, name=c.name, most=c.level)
    return hit_dice.with_count(c, values.get("hit_dice", c.hit_dice))


def _with_hp(rules: Rules, c: Character, values: Mapping[str, Any]) -> Character:
    most = max_hp(rules, c)
    c = replace(c, hp=values.get("hp", min(c.hp, most)))
    if c.hp > most:
        raise Refusal(say.OVER_MAXIMUM, hp=c.hp, most=most)
    if c.hp:
        c = replace(c, successes=0, failures=0, stable_for=None)
    if values.get("stable"):
        if c.hp:
            raise Refusal(say.ONLY_AT_ZERO, name=c.name)
        c = _stable(rules, c)
    elif "stable" in values:
        c = replace(c, stable_for=None)
    if (values.get("successes") or values.get("failures")) and c.status != "dying":
        raise Refusal(say.ONLY_WHEN_DYING, name=c.name)
    failures = min(values.get("failures", c.failures), rules.dying.saves)
    c = replace(c, successes=values.get("successes", c.successes), failures=failures)
    return _stable(rules, c) if c.successes >= rules.dying.saves and not c.dead else c


def _with_harm(rules: Rules, c: Character, values: Mapping[str, Any]) -> Character:
    kind = c.latest_harm
    if (count := values.get("risks")) is not None:
        c = replace(c, risks=(c.risks + (Risk(kind, 0),) * count)[:count])
    if (count := values.get("wounds")) is not None:
        c = replace(c, wounds=(c.wounds + (Wound(kind, bleeding=False),) * count)[:count])
    if "bleeding" in values:
        if values["bleeding"] and not c.wounds:
            raise Refusal(say.NO_WOUNDS, name=c.name)
        c = replace(c, wounds=tuple(Wound(wound.type, values["bleeding"]) for wound in c.wounds))
    if values.get("no_tokens"):
        c = replace(c, tokens=())
    for count, kind in values.get("tokens", ()):
        c = with_tokens(c, kind, count)
    if "dies_in" in values:
        c = replace(c, dies_in=values["dies_in"] or None)
    if "felled" in values:
        return replace(c, felled_for=values["felled"] or None)
    return wounds.within_limit(rules, c) if values.keys() & {"wounds", "level", "con"} else c
