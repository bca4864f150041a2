"""Running one rule on one character. `engine` says when, and loads this only once a rule has a moment to look at."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from feldsher.core.automation.commands import Ordinary, RuleCommand, Special, line_in_words, read_line
from feldsher.core.automation.definitions import Placed, listeners, placed
from feldsher.core.automation.keys import Scope
from feldsher.core.automation.language import RollResult, language_of
from feldsher.core.automation.reading import read_rule, read_table
from feldsher.core.moments import Moment
from feldsher.core.party import C
from feldsher.core.settings import wording
from feldsher.dice import Dice, Why
from feldsher.dice.asking import DiceWanted
from feldsher.dice.base import NoDice, Subject, TooMuchWork
from feldsher.dice.chances.budget import TooHard
from feldsher.dice.ranges import covers
from feldsher.dice.sources import WrongDice
from feldsher.text import Phrase, Refusal, Text

# How many rules and tables may set one another off in a row.
LONGEST_CHAIN = 10
# Looking at a rule is one unit of an action's work, and a command is this many.
COMMAND_WORK = 10

STRIKES = Phrase("“{rule}” takes effect", "срабатывает «{rule}»", "R")
DOES_NOT_APPLY = Phrase(
    "“{rule}” does not apply, for its condition is not met ({condition})",
    "«{rule}» не срабатывает — не выполнено условие ({condition})",
    "R",
)
SKIPPED = Phrase(
    "“{rule}” skips {command}. {refusal}", "правило «{rule}» пропускает команду «{command}». {refusal}", "R4"
)
DIVIDES_BY_ZERO = Phrase(
    "“{rule}” is skipped, for it divides by zero", "правило «{rule}» пропущено, потому что делит на ноль", "R4"
)
SETS = Phrase("“{rule}”: {command}", "«{rule}»: {command}", "R4")
SAID = Phrase("{words}", "{words}", "R", "due")
ON_TABLE = Phrase("“{table}”: {faces} → {row}", "«{table}»: {faces} → {row}", "R4", "due")
TOO_LONG_A_CHAIN = Text(
    "More than {most} rules and tables set one another off here, the last being “{rule}”. Turn some off.",
    "Здесь больше {most} правил и таблиц запускают друг друга; последнее — «{rule}». Отключите лишние.",
)


def take_moments(dice: Dice, rules: Any, character: C) -> C:
    """R6: empty the queue, taking the rules in the file's order."""
    moments, character = character.moments, replace(character, moments=())
    situation = next((each.situation for each in moments if each.situation is not None), None)
    for each, moment in _heard(rules, moments):
        if each.carrier is None or _carries(rules, character, each):
            character = look(dice, rules, character, each, moment, situation)
    return replace(character, moments=()) if character.dead else character


def take_carried(dice: Dice, rules: Any, character: C, carried: list[Placed], moment: Moment) -> C:
    """What their commands set off waits in the queue, as it does after a shipped rule."""
    for each in carried:
        if _carries(rules, character, each):
            character = look(dice, rules, character, each, moment, moment.situation)
    return character


def look(dice: Dice, rules: Any, character: C, each: Placed, moment: Moment, situation: Any) -> C:
    """R2 and R5: let the rule strike, if it is for this character and its condition holds."""
    if character.dead or each.place in moment.causes or left_out(each, character):
        return character
    dice.work(1)
    rule, scope = read_rule(rules, each), Scope(rules, character, moment)
    try:
        if rule.condition and not rule.condition.value(scope):
            if moment.key == "called":
                dice.tell(DOES_NOT_APPLY, character.name, rule=each.name, condition=rule.condition.words)
            return character
        dc = min(max(int(rule.dc.value(scope)), -1000), 10**6) if rule.dc else None
    except ZeroDivisionError:
        dice.tell(DIVIDES_BY_ZERO, character.name, rule=each.name)
        return character
    return dice.step(_strike, rules, character, each, moment, dc, situation)


def left_out(each: Placed, character: object) -> bool:
    return getattr(character, "monster", False) and not (each.rule.monsters or each.carrier)


def roll_on_table(dice: Dice, rules: Any, character: C, key: str) -> C:
    table, place = rules.tables[key], f"tables.{key}"
    if place in character.running:
        return character
    name = wording(table.name or key)
    with dice.about(Subject(owner=character.name, topic=place)):
        row = dice.step(_row, rules, character.name, key)
        commands = read_table(rules, key).commands[row]
        scope = Scope(rules, character, Moment(""))
        return _follow(dice, character, scope, (*character.running, place), name, commands, True)


@lru_cache(maxsize=256)
def _heard(rules: Any, moments: tuple[Moment, ...]) -> list[tuple[Placed, Moment]]:
    pairs = ((each, moment) for each in listeners(rules).rules for moment in moments if moment.key == each.when)
    return [(each, moment) for each, moment in pairs if not (each.carrier and moment.carried)]


def _carries(rules: Any, character: object, each: Placed) -> bool:
    return each.when == f"ends {each.carrier}" or each.carrier in language_of(rules).held(rules, character)


def _strike(dice: Dice, rules: Any, character: C, each: Placed, moment: Moment, dc: int | None, situation: Any) -> C:
    rule = read_rule(rules, each)
    # The faces stay with this character and this rule, and the lines of a hidden character's rule stay hidden.
    with dice.about(Subject(owner=character.name, topic=each.place)):
        if rule.test:
            result = dice.step(_roll, rules, character, each, dc, situation)
            commands, margin = rule.commands[result.outcome], result.margin
        else:
            dice.tell(STRIKES, character.name, rule=each.name)
            commands, margin = rule.commands["then"], 0
        if not commands:
            if moment.key == "day" and any(rule.commands.values()):
                dice.came_to_nothing()
            return character
        scope, chain = Scope(rules, character, moment, margin), (*moment.causes, each.place)
        return _follow(dice, character, scope, chain, each.name, commands, not moment.carried or not each.carrier)


def _roll(dice: Dice, rules: Any, character: C, each: Placed, dc: int | None, situation: Any) -> RollResult:
    """With no more than the commands will read, so that exact dice have few results to follow."""
    rule = read_rule(rules, each)
    assert rule.test
    result = rule.test.roll(dice, rules, character, (rule.test.usual_dc or 0) if dc is None else dc, situation)
    outcome = "failure" if result.outcome == "botch" and not rule.commands["botch"] else result.outcome
    return RollResult(outcome, result.margin if "margin" in rule.reads else 0)


def _row(dice: Dice, rules: Any, who: str, key: str) -> int:
    table = rules.tables[key]
    name = wording(table.name or key)
    total = dice.formula(who, Why(name.en, name.ru, "own-table"), table.dice)
    place, row = next((place, row) for place, row in enumerate(table.rows) if covers(row.roll, total))
    dice.tell(ON_TABLE, who, table=name, row=wording(row.text or str(total)))
    return place


def _follow(
    dice: Dice,
    before: C,
    scope: Scope,
    chain: tuple[str, ...],
    name: Text,
    commands: tuple[RuleCommand, ...],
    reacts: bool,
) -> C:
    """Run the commands. With `reacts`, each one's own moments are taken before the next, as if it had been typed."""
    rules = scope.rules
    if len(chain) > LONGEST_CHAIN:
        raise TooMuchWork(TOO_LONG_A_CHAIN, most=LONGEST_CHAIN, rule=name)
    character = replace(before, running=chain, moments=())
    for command in commands:
        dice.work(COMMAND_WORK)
        try:
            line = command.line(Scope(rules, character, scope.moment, scope.margin))
        except ZeroDivisionError:
            dice.tell(DIVIDES_BY_ZERO, character.name, rule=name)
            continue
        character = dice.step(_command, rules, character, line, name)
        if reacts and character.moments:
            character = dice.step(take_moments, rules, character)
    return replace(character, running=before.running, moments=(*before.moments, *character.moments))


def _command(dice: Dice, rules: Any, character: C, line: str, name: Text) -> C:
    """R4. A step of its own, since exact dice cannot go on rolling in a rule that has caught a refusal."""
    words: Text | str = line
    overruled, replaying = dice.forced, dice.replaying
    try:
        read = read_line(rules, line)
        if isinstance(read, Ordinary):
            # What the GM overruled was the action, and not whatever follows from it.
            dice.forced, dice.replaying = read.forced, False
            return _ordinary(dice, rules, character, read, line, name)
    except (DiceWanted, WrongDice, TooHard, TooMuchWork):
        raise
    except Refusal as refusal:
        if dice.heard:
            words = _in_words(rules, line)
        dice.tell(SKIPPED, character.name, rule=name, command=words, refusal=refusal.text)
        return character
    finally:
        dice.forced, dice.replaying = overruled, replaying
    return _special(dice, rules, character, read)


def _in_words(rules: Any, line: str) -> Text | str:
    try:
        return line_in_words(rules, line)
    except Refusal:
        return line


def _ordinary(dice: Dice, rules: Any, character: C, read: Ordinary, line: str, name: Text) -> C:
    language = language_of(rules)
    # `set` rolls nothing, and would say only that the GM changed something.
    used = NoDice(dice.forced) if read.action.untold else dice
    state = read.about(character.name).play(used, rules, language.game.state(characters=(character,)))
    if read.action.untold and dice.heard:
        told = replace(SETS, gm_only=getattr(character, "monster", False))
        dice.tell(told, character.name, rule=name, command=line_in_words(rules, line))
    after: C = language.settle(dice, rules, state[character.name])
    language.game.check(rules, state.put(after))
    return after


def _special(dice: Dice, rules: Any, character: C, read: Special) -> C:
    if read.verb == "say":
        dice.tell(SAID, character.name, words=wording(read.what))
        return character
    if read.verb == "table":
        return character if character.dead else roll_on_table(dice, rules, character, read.what)
    called = placed(rules)[f"own.{read.what}"]
    moment = Moment("called", causes=character.running)
    return look(dice, rules, character, called, moment, None) if called.rule.enabled else character
