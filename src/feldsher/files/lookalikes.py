"""Asking before a file makes a second of something that is already here."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec.structs import replace

from feldsher.core.actions.importing import Sheet, known_as
from feldsher.core.world import World
from feldsher.files.sheets import RENAMED
from feldsher.files.unpacking import free_name
from feldsher.formats.game_files import AmbiguousFile, WhoseSheet
from feldsher.play.campaign import Campaign
from feldsher.storage.store import Store
from feldsher.text import Term, Text, fold
from feldsher.text.spelling import excerpt

# One letter in five may differ. A name that begins another needs this many letters.
ALIKE, SHORTEST_START = 0.8, 3

SAME_CHARACTER = Text(
    "The file has “{theirs}”, and “{ours}” is already here. Is it the same character?",
    "В файле — «{theirs}», а в кампании уже есть «{ours}». Это один и тот же персонаж?",
)
UPDATE = Text("Yes, update “{name}”", "Да, обновить лист «{name}»")
ADD = Text("No, add “{name}”", "Нет, добавить: «{name}»")
ALREADY_HERE = Text(
    "“{name}” is already here, with {ours:entry|entries}; the file has {theirs}. The one here stays as it is.",
    "Кампания «{name}» здесь уже есть. Записей в ней: {ours}, в файле: {theirs}. Здешняя останется как есть.",
)
AS_A_COPY = Text("Add the file as “{name}”", "Добавить из файла как «{name}»")


def identified(sheets: Sequence[Sheet], world: World, who: Collection[str], careful: bool) -> tuple[Sheet, ...]:
    """A newcomer whose name is much like a character's is that character, if `who` has the character's name.

    They are someone else if it has their own. With neither, a `careful` import asks.
    """
    answers = set(map(fold, who))
    matched = {sheet.name: known_as(world.state, sheet.name) for sheet in sheets}
    # Whoever has a sheet of their own in the file is nobody else.
    unmatched = [each.name for each in world.state.characters if each.name not in matched.values()]
    settled = []
    for sheet in sheets:
        doubtful = (careful or answers) and not matched[sheet.name] and fold(sheet.name) not in answers
        alike = [name for name in unmatched if _alike(name, sheet.name)] if doubtful else []
        if same := next((name for name in alike if fold(name) in answers), None):
            unmatched.remove(same)
            settled.append(replace(sheet, name=same, remarks=(RENAMED.format(name=sheet.name), *sheet.remarks)))
        elif alike and careful:
            choices = [*(_choice(UPDATE, name, name) for name in alike), _choice(ADD, sheet.name, sheet.name)]
            raise WhoseSheet(SAME_CHARACTER, theirs=sheet.name, ours=alike[0]).among(choices)
        else:
            settled.append(sheet)
    return tuple(settled)


def check_new(store: Store, export: dict[str, Any], name: str | None) -> None:
    """Raises `AmbiguousFile` if the campaign's name is taken. A damaged export is left for unpacking to refuse."""
    name, entries = name or export.get("name"), export.get("entries")
    if isinstance(name, str) and isinstance(entries, list) and (here := Campaign.named(store, name)):
        question = AmbiguousFile(ALREADY_HERE, name=here.name, ours=here.last(), theirs=len(entries))
        raise question.among([_choice(AS_A_COPY, excerpt(free_name(store, name), 70), "copy")])


def _choice(words: Text, name: str, key: str) -> Term:
    said = words.format(name=name)
    return Term(said.en, said.ru, key)


def _alike(one: str, other: str) -> bool:
    """A slip of spelling, a short form, or a surname or title more. Goblin 1 is not Goblin 2."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    short, long = sorted((" ".join(re.findall(r"\w+", fold(name))) for name in (one, other)), key=len)
    if len(short) >= SHORTEST_START and (long.startswith(short) or set(short.split()) <= set(long.split())):
        return True
    matcher = SequenceMatcher(None, short, long)
    return bool(short) and matcher.quick_ratio() >= ALIKE and matcher.ratio() >= ALIKE
