"""Keeping text from running as a formula in a spreadsheet."""

import re

# Where a cell may begin: a program that expects another delimiter also begins one after each of these.
_START = r"(?:^|(?<=[;,\t]))"
_FORMULA = r"(?='*[-+=@\t\r])"


def would_run(cell: str) -> bool:
    return bool(re.match(_FORMULA, cell))


def guarded(cell: str) -> str:
    """For CSV, which has no other way to mark text."""
    return re.sub(_START + _FORMULA, "'", cell)


def unguarded(cell: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", "", cell)
