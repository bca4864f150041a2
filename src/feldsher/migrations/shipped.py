"""Telling what a release shipped from what a table has made its own, and finding today's version of the former.

`released/N.json` holds the checksums of what was shipped with format N. It stands for people's disks, so it is never
edited. `scripts/shipped_checksums.py` writes it.
"""

import zlib
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from feldsher.games import load_game, read_defaults
from feldsher.migrations import Plain
from feldsher.text import LANGUAGES, Lang

_WORDS = ("name", "text", "effect")
# A table may set these and still have the shipped row or entry.
_CHOICES = ("roll", "maiming", "enabled")


class Checksums(Struct, frozen=True, omit_defaults=True):
    """Of one game in one release."""

    # By section of the rules, and key.
    entries: dict[str, dict[str, str]] = {}
    # By damage type, each row in each language.
    rows: dict[str, list[tuple[str, ...]]] = {}
    # By monster, and key of its attack.
    attacks: dict[str, dict[str, str]] = {}


def checksum(entry: Mapping[str, Any]) -> str:
    compared = {key: value for key, value in entry.items() if key not in _CHOICES}
    return f"{zlib.crc32(msgspec.json.encode(compared, order='sorted')):08x}"


def row_checksums(row: Mapping[str, Any]) -> tuple[str, ...]:
    """One for each language, since a table that came back from a spreadsheet may have only one."""
    given = {key: value for key, value in row.items() if value not in (None, {})}
    return tuple(checksum(given | {key: _in(lang, row.get(key, "")) for key in _WORDS}) for lang in LANGUAGES)


def _in(lang: Lang, words: str | dict[str, str]) -> str:
    return words if isinstance(words, str) else words.get(lang) or words.get("en") or words.get("ru", "")


@cache
def todays_rules(game: str) -> Plain:
    rules: Plain = msgspec.json.decode(msgspec.json.encode(msgspec.convert(read_defaults(game), load_game(game).rules)))
    return rules


class Shipped:
    """What these releases shipped of a game. Whatever has no successor today counts as the table's own."""

    def __init__(self, game: str, releases: Collection[int]) -> None:
        self.has_the_first = 1 in releases
        self.game, self.today = game, todays_rules(game)
        files = (Path(__file__).parent / "released" / f"{number}.json" for number in releases)
        self._releases = [msgspec.json.decode(each.read_bytes(), type=dict[str, Checksums])[game] for each in files]
        self._rows = {
            each: (kind, place)
            for release in self._releases
            for kind, rows in release.rows.items()
            for place, row in enumerate(rows)
            for each in row
        }
        self._attacks = {
            (key, each): monster
            for release in self._releases
            for monster, attacks in release.attacks.items()
            for key, each in attacks.items()
        }

    def keys(self, section: str) -> Collection[str]:
        return {key for release in self._releases for key in release.entries.get(section, ())}

    def entry(self, section: str, key: str, old: object) -> Any:
        """Today's effect, own rule or weapon if `old` is as it was shipped, and otherwise `old`."""
        shipped = {release.entries.get(section, {}).get(key) for release in self._releases} - {None}
        if not (shipped and isinstance(old, dict) and checksum(old) in shipped):
            return old
        today = self.today.get(section, {}).get(key)
        return _with_choices(today, old) if today else old

    def row(self, old: Plain) -> Plain | None:
        """Today's row in the place that this one had, if it is as it was shipped."""
        english, russian = (self._rows.get(each) for each in row_checksums(old))
        if english is None or english != russian:
            return None
        kind, place = english
        return _with_choices(self.today["injuries"][kind][place], old)

    def monster_with(self, attack: Plain) -> str | None:
        """The key of a monster that was shipped with this very attack."""
        return self._attacks.get((attack["key"], checksum(attack)))


def _with_choices(today: Plain, old: Plain) -> Plain:
    """Only a rule that is off says so, hence a choice that `old` leaves out is left out."""
    rest = {key: value for key, value in today.items() if key not in _CHOICES or key == "maiming"}
    return rest | {key: old[key] for key in _CHOICES if key in old}
