"""House rules whose shape has changed. This takes JSON and gives it in today's shape, changing no input."""

from collections.abc import Mapping
from typing import Any

from feldsher.migrations import Plain
from feldsher.migrations.trait_keys import as_rules


def settings(written: Mapping[str, Any]) -> Plain:
    """A rules file has no version, so they may be in today's shape already, be only a part, or be mistaken."""
    now = dict(written)
    if isinstance(effects := written.get("effects"), Mapping):
        now["effects"] = {key: _if_a_table(each, key) for key, each in effects.items()}
    if isinstance(injuries := written.get("injuries"), Mapping):
        now["injuries"] = {
            kind: list(map(_if_a_table, rows)) if isinstance(rows, list) else rows for kind, rows in injuries.items()
        }
    return now


def _if_a_table(value: object, key: str | None = None) -> object:
    return as_rules(value, key) if isinstance(value, dict) else value
