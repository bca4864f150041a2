"""Formats 1 and 2 stored no key with a note. Those that are still looked for are known by what they did store."""

from msgspec.structs import replace

from feldsher.dice.record import Note

_BY_WORDS = {"starts a turn": "TURN_STARTS"}
# One phrase stands for all that had its clause, which is enough to read the cards aloud.
_BY_CLAUSE = {"I1": "INJURY_ROLLED", "I2": "INJURED", "S2": "SEVERITY_ROLLED", "S3": "EXCESS_HARMLESS", "S4": "DOOMED"}


def keyed(note: Note) -> Note:
    key = not note.key and (_BY_WORDS.get(note.text.en) or _BY_CLAUSE.get(note.clause))
    return replace(note, key=key) if key else note
