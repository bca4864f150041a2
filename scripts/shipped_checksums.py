"""At a release, record what it ships, so that a later one can tell that from a table's own edits."""

from pathlib import Path
from typing import Any

import msgspec

from feldsher import migrations
from feldsher.games import GAMES, game_folder
from feldsher.migrations.shipped import Checksums, checksum, row_checksums, todays_rules


def checksums(rules: dict[str, Any], monsters: list[dict[str, Any]]) -> Checksums:
    sections = {name: section for name, section in rules.items() if isinstance(section, dict)}
    entries = {
        name: {key: checksum(entry) for key, entry in section.items() if isinstance(entry, dict)}
        for name, section in sections.items()
    }
    return Checksums(
        entries={name: found for name, found in entries.items() if found},
        rows={kind: list(map(row_checksums, rows)) for kind, rows in rules.get("injuries", {}).items()},
        attacks={each["key"]: {a["key"]: checksum(a) for a in each["sheet"].get("attacks", ())} for each in monsters},
    )


def monsters_of(game: str) -> Any:
    path = game_folder(game) / "bestiary" / "monsters.json"
    return msgspec.json.decode(path.read_bytes()) if path.exists() else []


if __name__ == "__main__":
    shipped = {game.key: checksums(todays_rules(game.key), monsters_of(game.key)) for game in GAMES}
    written = Path(migrations.__file__).parent / "released" / f"{migrations.FORMAT}.json"
    written.write_bytes(msgspec.json.encode(shipped) + b"\n")
