"""From sentences that a GM has built to edits of the rules, and from the rules back to sentences."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct

from feldsher.core.field_types import LONGEST_NAME
from feldsher.core.sentences.grammar import NAME, EditableSection, Grammar, grammar_of
from feldsher.core.sentences.slots import EMPTY, Piece
from feldsher.core.world import World
from feldsher.house_rules.entries import GONE, Edit, place_of, title
from feldsher.house_rules.entry_words import sentence_of
from feldsher.storage.repository import plain
from feldsher.text import Lang, Refusal, Text, fold, joined
from feldsher.text.spelling import printable

TAKEN = Text("There is already a “{name}”. Give this another name.", "Название «{name}» уже занято. Выберите другое.")


class Address(Struct, kw_only=True, forbid_unknown_fields=True):
    section: str
    # Empty for something new. For a row, that of its table.
    key: str = ""
    # For a row, the results on which it comes up. Empty for a new one.
    row: str = ""


class Draft(Struct, kw_only=True, forbid_unknown_fields=True):
    at: Address
    # None removes it.
    sentence: Piece | None
    # What the other drafts call it while it has no key.
    ref: str = ""


class Built(Struct):
    grammar: Grammar
    edits: list[Edit]


def section_of(grammar: Grammar, key: str) -> EditableSection:
    if key not in grammar.sections:
        raise Refusal(GONE)
    return grammar.sections[key]


def entry_at(world: World, section: EditableSection, at: Address) -> dict[str, Any] | None:
    """None for something new."""
    held = getattr(world.rules, section.part)
    if not (at.key or section.tables):
        return None
    if at.key not in held:
        raise Refusal(GONE)
    written = plain(held[at.key])
    if section.tables:
        return dict(written[place_of(written, at.row)]) if at.row else None
    return dict(written)


def sentence_at(world: World, grammar: Grammar, at: Address) -> Piece:
    section = section_of(grammar, at.section)
    entry = entry_at(world, section, at)
    return section.record.start() if entry is None else sentence_of(section, entry, at.key)


def build(world: World, drafts: Sequence[Draft], lang: Lang) -> Built:
    keys: list[str] = []
    fresh: dict[str, dict[str, str]] = {}
    sections = grammar_of(world.rules, lang)
    for draft in drafts:
        section, new = section_of(sections, draft.at.section), not draft.at.key and draft.sentence
        keys.append(_new_key(world, section, new, keys) if new else draft.at.key)
        if new:
            fresh.setdefault(section.key, {})[draft.ref] = keys[-1]
    built = Built(grammar_of(world.rules, lang, fresh) if fresh else sections, [])
    for draft, key in zip(drafts, keys, strict=True):
        section = built.grammar.sections[draft.at.section]
        was = entry_at(world, section, draft.at)
        entry = _as_it_was(section.record.write(draft.sentence), was) if draft.sentence else None
        if entry and was and "name" not in was and entry["name"] == key:
            del entry["name"]
        if (named := was if entry is None else entry) is None:
            raise Refusal(GONE)
        row = draft.at.row if section.tables else None
        built.edits.append(Edit(section=section.part, key=key, entry=entry, name=title(named, key), row=row))
    return built


def switched(world: World, key: str, on: bool) -> Edit:
    if key not in world.rules.own:
        raise Refusal(GONE)
    entry = plain(world.rules.own[key])
    return Edit(section="own", key=key, entry={**entry, "enabled": on}, name=title(entry, key))


def _new_key(world: World, section: EditableSection, sentence: Piece, taken: Collection[str]) -> str:
    """Made of its name, so that a typed command or a refusal has the GM's own word for it."""
    name = printable("".join(piece.value for piece in sentence.parts.get("name", ())))
    if not name:
        raise Refusal(EMPTY, label=joined([section.new, NAME], ": "))
    held = getattr(world.rules, section.part)
    titles = (title(plain(entry), key) for key, entry in held.items())
    if any(fold(name) in (fold(each.en), fold(each.ru)) for each in titles):
        raise Refusal(TAKEN, name=name)
    stem = "-".join(re.findall(r"\w+", name.casefold()))[: LONGEST_NAME - 4].strip("-")
    stem = stem if stem[:1].isalpha() else f"n{stem}"
    keys = (stem if count == 1 else f"{stem}-{count}" for count in range(1, 1000))
    return next(key for key in keys if key not in held and key not in taken)


def _as_it_was(new: Any, old: Any) -> Any:
    """A sentence does not tell 12 from "12", so a value that has not changed keeps its type."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: _as_it_was(value, old.get(key)) for key, value in new.items()}
    if isinstance(new, list) and isinstance(old, list):
        return [*map(_as_it_was, new, old), *new[len(old) :]]
    return old if isinstance(old, int | str) and str(new) == str(old) else new
