"""What tokens come to at the end of a combat."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.settings import wording
from feldsher.dice import Dice
from feldsher.dice.base import Subject
from feldsher.dice.ranges import covers
from feldsher.games.dnd5e.d20 import Situation, roll_d20
from feldsher.games.dnd5e.health.hit_points import die
from feldsher.games.dnd5e.health.recovery import maims, suffer
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Injury, Tokens
from feldsher.games.dnd5e.model.house_rules import Rules, SeverityRow
from feldsher.games.dnd5e.model.mechanics import mechanics_of
from feldsher.games.dnd5e.model.roll_kinds import INJURY_ROLLS
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES, EDGES, SEVERITIES, TESTS
from feldsher.text import joined


class Verdict(Struct, frozen=True):
    severity: str
    # The injury roll; None after a death result.
    total: int | None
    doomed: bool


class Fate(Struct, frozen=True):
    injury: Injury | None
    doomed: bool


def roll_severity(dice: Dice, rules: Rules, who: str, tokens: Tokens) -> SeverityRow:
    """The last table never escalates, so this ends."""
    number = min(tokens.count, len(rules.severity))
    table = rules.severity[str(number)]
    result = dice.formula(who, say.SEVERITY, table.dice)
    row = next(row for row in table.rows if covers(row.roll, result))
    told = say.ESCALATES if row.severity == "escalation" else say.SEVERITY_ROLLED
    kind, severity = DAMAGE_TYPES[tokens.type], say.ROLL_AHEAD.get(row.severity) or SEVERITIES[row.severity]
    dice.tell(told, who, type=kind, count=tokens.count, table=number, result=result, severity=severity)
    if row.severity == "escalation":
        return dice.step(roll_severity, rules, who, Tokens(tokens.type, tokens.count + 1))
    return row


def roll_injury(dice: Dice, rules: Rules, character: Character, row: SeverityRow, situation: Situation) -> int:
    """A bonus or an advantage that is typed is for saves, and nothing at all touches a bare d20."""
    modifier = {"save": character.save_bonus, "check": character.con_modifier, "bare": 0}[row.test]
    if row.test != "save":
        situation = Situation(whose=situation.whose, using=situation.using)
    roll = roll_d20(dice, rules, character, INJURY_ROLLS[row.test], modifier, situation, row.edge)
    if not roll.face:
        dice.tell(say.FAILS_OUTRIGHT, character.name, why=say.INJURY_ROLL, how=roll.how)
    elif dice.heard:
        how = joined(["", EDGES[roll.edge]], " ") if roll.edge and not roll.how.en else roll.how
        dice.tell(say.INJURY_ROLLED, character.name, test=TESTS[row.test], how=how, sum=roll)
    return max(roll.total, 1)


def roll_excess(dice: Dice, rules: Rules, doomed: bool, token: int, who: str) -> bool:
    """A token past the last table, which may start the count to death."""
    deadly = covers(rules.excess.deadly, dice.formula(who, say.EXCESS, rules.excess.dice))
    dice.tell(say.EXCESS_DEADLY if deadly else say.EXCESS_HARMLESS, who, token=token)
    return doomed or deadly


def _roll_past_the_tables(dice: Dice, rules: Rules, doomed: bool, count: int, who: str) -> bool:
    return dice.fold(roll_excess, rules, doomed, range(len(rules.severity) + 1, count + 1), who)


def judge(
    dice: Dice, rules: Rules, character: Character, tokens: Tokens, excess: bool, situation: Situation
) -> Verdict:
    """All the rolls for one type's tokens."""
    row = dice.step(roll_severity, rules, character.name, tokens)
    total = None if row.severity == "death" else dice.step(roll_injury, rules, character, row, situation)
    doomed = total is None
    if excess and rules.excess.enabled and tokens.count > len(rules.severity):
        doomed = dice.step(_roll_past_the_tables, rules, doomed, tokens.count, character.name)
    return Verdict(row.severity, total, doomed)


@lru_cache(maxsize=1024)  # exact dice ask for the same rows again and again
def injury_at(rules: Rules, kind: str, total: int, severity: str | None) -> Injury:
    row = next(row for row in rules.injuries[kind] if covers(row.roll, total))
    return Injury(
        type=kind,
        name=wording(row.name),
        text=wording(row.text),
        effect=wording(row.effect),
        severity=severity,
        total=total,
        pain=row.pain,
        mend=row.mend,
        mechanics=mechanics_of(row),
        maiming=maims(rules, row),
    )


def roll_fate(dice: Dice, rules: Rules, roller: Character, tokens: Tokens, excess: bool, situation: Situation) -> Fate:
    verdict = dice.step(judge, rules, roller, tokens, excess, situation)
    if verdict.total is None:
        return Fate(None, verdict.doomed)
    return Fate(injury_at(rules, tokens.type, verdict.total, verdict.severity), verdict.doomed)


def settle_type(
    dice: Dice,
    rules: Rules,
    character: Character,
    tokens: Tokens,
    roller: Character,
    types: tuple[str, ...],
    excess: bool,
    situation: Situation,
) -> Character:
    """`roller` is the character before any of these injuries, since no injury bears on another type's rolls."""
    with dice.about(Subject(topic=tokens.type, topics=types, label=DAMAGE_TYPES[tokens.type])):
        fate = dice.step(roll_fate, rules, roller, tokens, excess, situation)
    if fate.injury:
        character = suffer(dice, rules, character, fate.injury)
    if fate.doomed and character.dies_in is None and not character.dead:  # a second result does not shorten the count
        dice.tell(say.DOOMED, character.name, rounds=rules.countdown.rounds)
        character = replace(character, dies_in=rules.countdown.rounds)
    return character


def settle_tokens(dice: Dice, rules: Rules, character: Character, excess: bool, situation: Situation) -> Character:
    """The dead keep theirs, in case they are brought back."""
    if character.dead:
        return character
    held, cleared = character.tokens, replace(character, tokens=())
    return dice.fold(
        settle_type, rules, cleared, held, cleared, tuple(tokens.type for tokens in held), excess, situation
    )


def count_down(dice: Dice, character: Character) -> Character:
    """A round comes off the count to death."""
    if character.dies_in is None:
        return character
    if character.dies_in == 1:
        dice.tell(say.COUNT_ENDS, character.name)
        return die(character)
    dice.tell(say.DOOMED, character.name, rounds=character.dies_in - 1)
    return replace(character, dies_in=character.dies_in - 1)
