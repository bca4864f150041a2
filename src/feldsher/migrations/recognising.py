"""Recognising a campaign that was made with no identity.

It has a descriptive one, `FORMER_IDENTITY`, which can be worked out from any of its backups. That changed with its
first entry, and with a restore into another file.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Held(NamedTuple):
    """A campaign as one file has it."""

    id: int
    name: str
    entries: int


class Recogniser:
    """Is shown files, newest first, and gives each campaign the identity under which it was first shown."""

    def __init__(self, present: Mapping[str, Held]) -> None:
        self._known: dict[tuple[str, str], str] = {}
        self.known(present)

    def known(self, campaigns: Mapping[str, Held]) -> dict[str, Held]:
        familiar = {identity: known for (identity, _), known in self._known.items()}
        found = {identity: familiar[identity] for identity in campaigns if identity in familiar}
        if len(set(found.values())) < len(found):  # two in one file are never the same
            found = {identity: known for identity, known in found.items() if identity == known}
        unfamiliar = [(identity, held) for identity, held in campaigns.items() if identity not in found]
        pairs = [(_likeness(*one, *seen), one[0], known) for one in unfamiliar for seen, known in self._known.items()]
        for likeness, identity, known in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness and identity not in found and known not in (*found.values(), *campaigns):
                found[identity] = known
        found = {identity: found.get(identity, identity) for identity in campaigns}
        self._known |= {(identity, held.name): found[identity] for identity, held in campaigns.items()}
        return {found[identity]: held for identity, held in campaigns.items()}


def _likeness(identity: str, held: Held, later: str, later_name: str) -> int:
    """0 if they are different campaigns. Of several that could be the same, the likest is."""
    if "-" not in identity or "-" not in later:
        return 0
    (line, id, first), (later_line, later_id, later_first) = identity.split("-"), later.split("-")
    same_file, same_id, same_name = line == later_line, id == later_id, held.name == later_name
    if first and later_first:
        # In one file, two that began alike are imports of one export.
        return 2 + same_id + same_name if first == later_first and not same_file else 0
    return int(same_id and ((same_file and same_name) if held.entries else (same_file or same_name)))
