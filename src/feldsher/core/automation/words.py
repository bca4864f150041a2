"""A rule or a table in words, for the list of rules, the handout and the preview of a shared file."""

import re
from typing import Any

from feldsher.core.automation.commands import RuleCommand, command_in_words
from feldsher.core.automation.definitions import Placed, placed
from feldsher.core.automation.expressions import Expression, read_expression
from feldsher.core.automation.language import language_of
from feldsher.core.automation.reading import read_rule, read_table
from feldsher.core.effects.definitions import name_of
from feldsher.core.moments import MOMENTS
from feldsher.core.settings import wording
from feldsher.dice.notation import read_formula
from feldsher.dice.ranges import read_ranges, write_ranges
from feldsher.text import Refusal, Text, joined

_ENDS = Text("when “{effect}” ends", "когда кончается «{effect}»")
_IF = Text("if {condition}", "если {condition}")
_ROLL = Text("{roll}, {dc_name} {dc}", "{roll}, {dc_name} {dc}")
_DASH = Text("{when} — {what}", "{when} — {what}")
_OUTCOMES = {
    "success": Text("success", "успех"),
    "failure": Text("failure", "провал"),
    "botch": Text("botch", "полный провал"),
}
_MONSTERS = Text(" Monsters too.", " Касается и монстров.")
_TABLE = Text("Roll {dice}. {rows}.", "Бросок {dice}. {rows}.")


def rule_in_words(rules: Any, each: Placed) -> Text:
    """“Every day, if has wounds: Constitution save, DC 12; failure — effect “Fever”.” The rule must have no faults."""
    rule, (moment, _, effect) = read_rule(rules, each), (each.when or "").partition(" ")
    opening = [_ENDS.format(effect=name_of(rules.effects, effect)) if effect else MOMENTS[moment]]
    opening += [_IF.format(condition=_condition(rules, each.rule.if_, rule.condition))] if rule.condition else []
    parts = [_listed(rules, rule.commands["then"])]
    if rule.test:
        dc = rule.dc.words if rule.dc else rule.test.usual_dc
        parts = [_ROLL.format(roll=rule.test.words, dc_name=language_of(rules).dc_name, dc=dc)]
        given = ((words, rule.commands[key]) for key, words in _OUTCOMES.items())
        parts += [_DASH.format(when=words, what=_listed(rules, commands)) for words, commands in given if commands]
    monsters = _MONSTERS if each.rule.monsters and not each.carrier else ""
    whole = joined([joined(opening), ": ", joined(parts, "; "), ".", monsters], "")
    return Text(*(words[:1].upper() + words[1:] for words in (whole.en, whole.ru)))


def table_in_words(rules: Any, key: str) -> Text:
    table, rows = rules.tables[key], []
    for row, commands in zip(table.rows, read_table(rules, key).commands, strict=True):
        what = joined((part for part in (wording(row.text), _listed(rules, commands)) if part.en), ": ")
        rows.append(_DASH.format(when=write_ranges(read_ranges(row.roll), "–"), what=what if what.en else "…"))
    return _TABLE.format(dice=read_formula(table.dice), rows=joined(rows, "; "))


def carried_in_words(rules: Any, key: str) -> list[Text]:
    """Each rule that this effect carries."""
    return [rule_in_words(rules, each) for each in placed(rules).values() if each.carrier == key and each.rule.enabled]


def _condition(rules: Any, written: str, whole: Expression) -> Text:
    """With the game's own phrase for each part that has one, where the parts are only joined by `and`."""
    phrases, parts = language_of(rules).phrases, written.split(" and ")
    if phrases.keys().isdisjoint(parts) or re.search(r"\b(or|или)\b", written, re.I):
        return whole.words
    try:
        said = [phrases.get(part) or read_expression(rules, part, ["damage"]).words for part in parts]
    except Refusal:  # that `and` was within brackets or quotes
        return whole.words
    return Text(" and ".join(each.en for each in said), " и ".join(each.ru for each in said))


def _listed(rules: Any, commands: tuple[RuleCommand, ...]) -> Text:
    return joined(command_in_words(rules, command) for command in commands)
