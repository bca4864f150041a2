"""Reading a stored set of house rules, which an earlier release may have written."""

import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from feldsher.core.world import CORRECTED, OUTDATED, Game, SettingsGroup
from feldsher.games import game_folder, read_defaults


def decoded(game: Game[Any, Any], body: bytes) -> Any:
    if CORRECTED in msgspec.json.decode(body, type=dict[str, msgspec.Raw]):
        return msgspec.json.decode(body, type=game.rules)
    return msgspec.convert(completed(game, msgspec.json.decode(body)), game.rules)


def completed(game: Game[Any, Any], stored: Mapping[str, Any]) -> Mapping[str, Any]:
    """The first release's rules get each shipped table that they wholly lack, so that newer commands work at once.

    What they have is left as it is until `rules update`. So a new table must not change how old commands play while
    the rules are `outdated`. A new setting, or group of them, takes the default in its struct, which is the old play.
    """
    if OUTDATED in stored:
        return stored if CORRECTED in stored else _corrected(game, stored)
    groups = {field.name for field in msgspec.structs.fields(game.rules) if isinstance(field.default, SettingsGroup)}
    shipped = {key: each for key, each in read_defaults(game.key, skipping=stored).items() if key not in groups}
    return {**shipped, **stored, OUTDATED: True}


def _corrected(game: Game[Any, Any], stored: Mapping[str, Any]) -> Mapping[str, Any]:
    """E6: what the second release shipped wrong becomes today's, unless the table has edited it."""
    rules = dict(stored)
    for (section, key), checksum in game.superseded.items():
        if not isinstance(entries := rules.get(section), dict):
            continue  # a damaged export, which is refused when it is checked
        old, new = entries.get(key), _shipped(game.key, section, key)
        if isinstance(old, list):
            rows = {row["roll"]: row for row in new}
            rules[section] = {**entries, key: [rows[r["roll"]] if _checksum(r) == checksum else r for r in old]}
        elif (None if old is None else _checksum(old)) == checksum:
            rules[section] = {**entries, key: new}
    return rules


def _shipped(game: str, section: str, key: str) -> Any:
    """Only the files that can hold it are read, since every command on such a campaign waits for them."""
    own_file = f"{section}/{key}.toml"
    return _read(game, own_file if (game_folder(game) / own_file).exists() else f"{section}/*.toml")[section][key]


_read = cache(read_defaults)


def _checksum(entry: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(entry, order='sorted')):08x}"
