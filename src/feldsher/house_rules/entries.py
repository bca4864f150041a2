"""Adding, changing and removing whole rules, effects, weapons and injuries, as one entry in the log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct

from feldsher.core.actions.importing import REMARK
from feldsher.core.commands import Action, Verb
from feldsher.core.field_types import RulesAndState
from feldsher.core.settings import Caution, Wording, in_lines, wording
from feldsher.core.world import World
from feldsher.dice import Dice
from feldsher.house_rules.rulebook import UNCHANGED, examined
from feldsher.storage.repository import plain
from feldsher.text import LANGUAGES, Lang, Phrase, Refusal, Text, as_text, joined

GONE = Text("This is no longer in the rules.", "Этого в правилах уже нет.")
IN_USE = Text(
    "“{name}” cannot do without this. Change that first.", "Это нужно для «{name}». Сначала уберите это оттуда."
)
NEEDED = Text(
    "Something else in the rules, such as an injury, cannot do without this.",
    "Без этого не обойдётся что-то другое в правилах — например, травма.",
)
_FAULTS = Text("{faults}", "{faults}")
_LINE = Text("rules: {names}", "правила: {names}")
_QUOTED = Text("“{name}”", "«{name}»")
_REMOVED = Phrase("“{name}” is taken out of the rules", "Из правил убрано: «{name}»")
_MOVED = Phrase("“{name}” now comes up on {roll}", "«{name}» теперь выпадает на {roll}")


class Edit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    section: str
    key: str
    # As a rules file has it. None removes it.
    entry: dict[str, Any] | None
    name: Text
    # For one row of the table `key`: the results of the row that it replaces, or nothing for a new one.
    row: str | None = None


class EditRules(Action, frozen=True, kw_only=True):
    verb = Verb("edit-rules", "править-правила", "files", Text("Edit the house rules", "Править правила"), Text("", ""))
    typed = False
    edits: tuple[Edit, ...]

    def spell(self, lang: Lang, world: RulesAndState | None = None) -> str:
        return _LINE.format(names=[_QUOTED.format(name=edit.name) for edit in self.edits]).say(lang)

    def apply(self, dice: Dice, world: World) -> World:
        from feldsher.house_rules.entry_words import told  # only such an entry pays for this import

        after = edited(world, self.edits)
        if plain(after.rules) == plain(world.rules):
            dice.tell(UNCHANGED)
            return world
        for edit in self.edits:
            if edit.entry is None:
                dice.tell(_REMOVED, name=edit.name)
            else:
                dice.tell(REMARK, remark=told(after, edit.section, edit.key, edit.entry, edit.name))
            for line in displaced(world, after, edit):
                dice.tell(REMARK, remark=line)
        return after.settled(dice)


def edited(world: World, edits: Sequence[Edit]) -> World:
    """Each keeps its place among the others, and a new one goes last. A fault is told without its place in a file."""
    settings = plain(world.rules)
    for edit in edits:
        section = settings.setdefault(edit.section, {})
        if edit.row is not None:
            from feldsher.house_rules.rows import with_row

            rows = section.get(edit.key, [])
            section[edit.key] = with_row(rows, place_of(rows, edit.row) if edit.row else None, edit.entry)
        elif edit.entry is None:
            section.pop(edit.key, None)
        else:
            section[edit.key] = edit.entry
    rules, faults = examined(world.game, settings)
    if grave := [_reworded(fault, settings, edits) for fault in faults if not isinstance(fault, Caution)]:
        raise Refusal(_FAULTS, faults=in_lines(list({fault.text: fault for fault in grave}.values())))
    return replace(world, rules=rules)


def place_of(rows: Sequence[dict[str, Any]], roll: str) -> int:
    for place, row in enumerate(rows):
        if str(row["roll"]) == roll:
            return place
    raise Refusal(GONE)


def title(entry: dict[str, Any], key: str) -> Text:
    name = entry.get("name")
    return wording(Wording(**name) if isinstance(name, dict) else name or key)


def displaced(before: World, after: World, edit: Edit) -> Iterator[Text]:
    """What the edit of one row does to the other rows of its table."""
    if edit.row is None:
        return
    was, now = (getattr(world.rules, edit.section)[edit.key] for world in (before, after))
    rolls = {wording(row.name): row.roll for row in now}
    for row in (row for row in was if row not in now and str(row.roll) != edit.row):
        name = wording(row.name)
        roll = str(rolls.get(name, "")).replace("-", "–")
        yield (_MOVED if roll else _REMOVED).format(name=name, roll=roll)


def _reworded(fault: Refusal, settings: dict[str, Any], edits: Sequence[Edit]) -> Refusal:
    """With the name of the entry at fault instead of its place."""
    where = as_text(fault.where) if isinstance(fault.where, Text | str) else Text("", "")
    section, key, *_ = re.split("[.,:] ?", f"{where.en}.")
    entry = settings.get(section, {}).get(key)
    names = [title(entry, key)] if isinstance(entry, dict) else []
    if all(edit.entry is None and edit.row is None for edit in edits):
        return Refusal(IN_USE, name=names[0]) if names else Refusal(NEEDED)
    words = Text(*(fault.text.say(lang).removeprefix(f"{where.say(lang)}: ") for lang in LANGUAGES))
    return Refusal(_FAULTS, faults=joined([*(_QUOTED.format(name=name) for name in names), words], ": "))
