"""All that knows of older formats. Nothing else does.

No stored entry is ever rewritten, so an undo can bring back a snapshot of any age. A rulebook is marked with its
format, and a snapshot's state has the format of its rulebook. An old one is converted as it is read, by `campaigns`.
"""

from collections.abc import Mapping
from typing import Any

FORMAT = 3
# Formats 1 and 2 marked neither rulebooks nor actions.
UNMARKED = 2

# JSON, before it is decoded into structs.
Plain = dict[str, Any]


def marked(stored: Mapping[str, Any]) -> Plain:
    return {"format": FORMAT, **stored}


def unmarked(stored: Mapping[str, Any]) -> Plain:
    return {key: value for key, value in stored.items() if key != "format"}


def unmarked_json(stored: bytes) -> bytes | None:
    """`unmarked` without decoding. None unless it opens with today's mark, as what `marked` gives does."""
    mark = b'{"format":%d,' % FORMAT
    return b"{" + stored[len(mark) :] if stored.startswith(mark) else None


def is_old(stored: Mapping[str, Any]) -> bool:
    return stored.get("format") != FORMAT
