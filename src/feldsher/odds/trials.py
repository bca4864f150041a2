"""Trying a rule, an effect, a table or an injury that is not saved yet on a copy of a character."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from msgspec import Struct, structs

from feldsher.core.automation.calling import Apply, is_aimed
from feldsher.core.automation.compiling import compiled
from feldsher.core.automation.language import language_of
from feldsher.core.automation.steps import OUTCOME_NAMES
from feldsher.core.automation.triggers import triggers
from feldsher.core.definitions import OwnRule
from feldsher.core.odds_results import OddsTable, Row, chance
from feldsher.core.settings import Wording
from feldsher.core.world import World
from feldsher.dice import Dice
from feldsher.dice.chances.budget import Budget, TooHard
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import endings_of
from feldsher.dice.record import Note, RecordedDice
from feldsher.dice.sources import Source
from feldsher.house_rules.rulebook import default_world
from feldsher.odds.actions import chances
from feldsher.odds.asking import Asking
from feldsher.odds.report import Report
from feldsher.play.log.steps import differences
from feldsher.text import Refusal, Term, Text

# Nominal seconds for each half of the odds.
SECONDS = 1.0
MOST_CHARACTERS = 8
# No key in a rules file has a dot.
TRIAL = ".trial"

TITLE = Text("Exact odds", "Точные шансы")
HOW_OFTEN = Text(
    "Would it strike now, and how it goes if it does", "Сработает ли оно сейчас и чем кончится, если сработает"
)
IN_TRIAL = Text("In the trial: {fault}", "В пробе: {fault}")
TOO_HARD = Text("There are too many cases to count exactly.", "Вариантов слишком много для точного подсчёта.")
NOT_MET = Text(
    "{name} does not meet the condition now. Change the copy above to see the rule strike.",
    "{name}: условие сейчас не выполнено. Чтобы увидеть правило в деле, измените копию выше.",
)
NO_ATTACKER = Text(
    "In a trial nobody deals the hit, so whatever needs an attacker shows only at the table.",
    "В пробе удар никто не наносит, поэтому всё, что зависит от нападавшего, будет видно только в игре.",
)
OWN_TARGET = Text("In a trial the copy is its own target.", "В пробе копия сама себе цель.")
_STRIKES = Term("strikes", "сработает", "strikes")
_OUTCOMES = tuple(Term(OUTCOME_NAMES[key].en, OUTCOME_NAMES[key].ru, key) for key in ("failure", "success", "botch"))


class Trial(Struct, frozen=True, kw_only=True):
    who: str
    # As a rule has them. One of them brings on what is being tried.
    commands: tuple[str, ...]
    # The key of the rule that is being tried, if it is one.
    rule: str | None = None


def play(world: World, trial: Trial, source: Source) -> list[Note]:
    """What happened, and then how the copy's sheet changed."""
    staged = _copy(_staged(world, trial), trial.who)
    dice = RecordedDice(source, names=frozenset(staged.state.names()))
    after = _action(staged, trial.who).apply(dice, staged)
    # The first note says only that the trial has begun.
    return [*dice.notes[1:], *differences(staged, after)]


def odds(world: World, trial: Trial) -> Report:
    """How often a rule strikes each of the party, and what becomes of the copy."""
    staged, notes, tables = _staged(world, trial), [], []
    try:
        if trial.rule:
            tables.append(_how_often(staged, trial, trial.rule))
            first = tables[0].rows[0].cells[0]
            access = compiled(staged.rules, triggers(staged.rules)[f"own.{trial.rule}"]).access
            if access.aims:
                notes.append(OWN_TARGET)
            if access.reaches_source or "melee" in access.seen:
                notes.append(NO_ATTACKER)
            elif not (first and first.value):
                notes.append(NOT_MET.format(name=trial.who))
        asking = Asking(seconds=SECONDS, estimate="never")
        sections = chances(_copy(staged, trial.who), _action(staged, trial.who), advice=False, asking=asking).sections
    except TooHard:
        return Report(title=TITLE, tables=tuple(tables), notes=(TOO_HARD,))
    return Report(title=TITLE, of_action=True, sections=sections, tables=tuple(tables), notes=tuple(notes))


def _staged(world: World, trial: Trial) -> World:
    """The trial is itself a rule that is called for, so it takes the same path as play does."""
    rule = OwnRule(name=Wording("Trial", "Проба"), when="called", then=trial.commands, monsters=True)
    own = {**world.rules.own, TRIAL: rule}
    if trial.rule:
        own[trial.rule] = structs.replace(own[trial.rule], enabled=True)
    rules = structs.replace(world.rules, own=own)
    for fault in compiled(rules, triggers(rules)[f"own.{TRIAL}"]).faults:
        raise Refusal(IN_TRIAL, fault=(fault.inner or fault).text)
    return replace(world, rules=rules)


def _copy(world: World, name: str) -> World:
    return language_of(world.rules).world(world.rules, world.state.living(name))


def _action(world: World, name: str) -> Apply:
    aimed = is_aimed(world.rules, triggers(world.rules)[f"own.{TRIAL}"])
    return Apply(key=TRIAL, name=name, at=(name,) if aimed else ())


def _how_often(world: World, trial: Trial, key: str) -> OddsTable:
    """Each outcome is made to leave an effect of its own and nothing else, and those are counted."""
    rules, rule = world.rules, world.rules.own[key]
    outcomes = [term for term in _OUTCOMES if rule.roll != "" and (term.key != "botch" or rule.botch)]
    marks = {name: f"{TRIAL}-{name}" for name in [term.key for term in outcomes] or ["then"]}
    blank = type(next(iter(default_world(world.game.key).rules.effects.values())))()
    marked = structs.replace(rule, **{name: (f"effect {mark}",) for name, mark in marks.items()})
    effects = {**rules.effects, **dict.fromkeys(marks.values(), blank)}
    world, regardless = (
        replace(world, rules=structs.replace(rules, effects=effects, own={**rules.own, key: each}))
        for each in (marked, structs.replace(marked, if_=""))
    )
    looked_at = (c.name for c in world.state.characters if not (c.dead or triggers(rules)[f"own.{key}"].leaves_out(c)))
    budget, rows = Budget(SECONDS), []
    for name in list(dict.fromkeys([trial.who, *looked_at]))[:MOST_CHARACTERS]:
        ends = endings_of(budget, _marks_left, _copy(world, name), name)
        strikes = _share(ends, marks.values())
        if outcomes and not strikes:
            ends = endings_of(budget, _marks_left, _copy(regardless, name), name)
        whole = _share(ends, marks.values())
        given = (chance(term, _share(ends, [marks[term.key]]) / whole) if whole else None for term in outcomes)
        rows.append(Row(name, Text(name, name), (chance(_STRIKES, strikes), *given)))
    return OddsTable(key="rule", title=HOW_OFTEN, corner=Text("", ""), columns=(_STRIKES, *outcomes), rows=tuple(rows))


def _marks_left(dice: Dice, world: World, name: str) -> frozenset[str]:
    return frozenset(held.key for held in _action(world, name).apply(dice, world).state[name].effects)


def _share(ends: Distribution[frozenset[str]], marks: Collection[str]) -> Fraction:
    return ends.chance(lambda held: not held.isdisjoint(marks))
