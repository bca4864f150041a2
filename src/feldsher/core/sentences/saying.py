"""A sentence that has been built, as plain words."""

import re
from collections.abc import Iterator, Sequence
from string import Formatter

from feldsher.core.sentences.slots import One, Pattern, Piece, Several, Slot, Worded
from feldsher.text import Lang
from feldsher.text.phrases import plural

_PLURAL = re.compile(r"(-?[0-9]+) (\w+(?:\|\w+)+)")


def steps(pattern: Pattern, lang: Lang) -> Iterator[tuple[str, str | None]]:
    """Its words, each run with the name of the blank that follows it."""
    words = pattern.words.say(lang)
    yield from ((run, name) for run, name, _, _ in Formatter().parse(words)) if pattern.slots else [(words, None)]


def in_one_line(pattern: Pattern, piece: Piece, lang: Lang) -> str:
    """Without its names or any passage of its author's."""
    lines = filter(None, (line.strip() for line in _said(pattern, piece, lang).split("\n")))
    said = _PLURAL.sub(lambda found: f"{found[1]} {plural(int(found[1]), found[2].split('|'))}", "; ".join(lines))
    return said.replace(" -", " −")


def _said(pattern: Pattern, piece: Piece, lang: Lang) -> str:
    return "".join(
        run + (_filled(pattern.slots[name], piece.parts[name], lang) if name else "")
        for run, name in steps(pattern, lang)
    )


def _filled(slot: Slot, pieces: Sequence[Piece], lang: Lang) -> str:
    if isinstance(slot, Several):
        return slot.between.say(lang).join(_filled(slot.each, [piece], lang) for piece in pieces)
    if isinstance(slot, One):
        return _said(slot.patterns[pieces[0].value], pieces[0], lang)
    return "" if isinstance(slot, Worded) or slot.widget == "hidden" else pieces[0].value
