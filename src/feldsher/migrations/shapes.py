"""Stored things whose shape has changed. Each function takes JSON and gives it in today's shape, changing no input."""

from collections.abc import Mapping
from typing import Any

from feldsher.migrations import Plain


def attack(old: Plain) -> Plain:
    """An attack of format 2, on a sheet in a state or in a stored action."""
    return old


def mechanics(written: Plain) -> Plain:
    """An effect, a row of an injury table or a held injury's mechanics.

    A rules file has no version, so this may be in today's shape already, be only the keys to change, or be mistaken.
    """
    return written


def settings(written: Mapping[str, Any]) -> Plain:
    """House rules, whole or in part, of any age and not yet checked."""
    now = dict(written)
    if isinstance(effects := written.get("effects"), Mapping):
        now["effects"] = {key: _if_a_table(each) for key, each in effects.items()}
    if isinstance(injuries := written.get("injuries"), Mapping):
        now["injuries"] = {
            kind: list(map(_if_a_table, rows)) if isinstance(rows, list) else rows for kind, rows in injuries.items()
        }
    return now


def _if_a_table(value: object) -> object:
    return mechanics(value) if isinstance(value, dict) else value
