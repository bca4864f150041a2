"""A whole campaign as one JSON file. Every later version must open it, so a change of shape takes a new VERSION."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from feldsher import migrations
from feldsher.play.campaign import Campaign
from feldsher.storage import changes
from feldsher.storage.entries import Entry, Step
from feldsher.storage.repository import Repository, Snapshot

FORMAT = "feldsher-campaign"
VERSION = migrations.FORMAT

_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format":\s*"%s"' % FORMAT.encode())
_LOG, _END = b'\n "entries": [', b"\n]}\n"


class ArchivedState(Struct, frozen=True, forbid_unknown_fields=True):
    # A key of `Archive.rulebooks`.
    rules: str
    state: dict[str, Any]


class Archive(Struct, frozen=True, kw_only=True):
    format: str
    version: int
    name: str
    system: str
    now: ArchivedState
    # The moment before the first entry. The entries' changes lead from here to `now`.
    start: ArchivedState
    rulebooks: dict[str, Any]
    entries: list[Entry]


def renamed(entry: Entry, name: Callable[[str], str]) -> Entry:
    """With its rulebooks under other keys. A store's own are digests, which an edit of the file would belie."""

    def in_step(step: Step) -> Step:
        each = (
            replace(c, before=name(c.before), after=name(c.after)) if c.path == ("rules",) else c for c in step.changes
        )
        return replace(step, changes=tuple(each))

    revisions = tuple(replace(each, step=each.step and in_step(each.step)) for each in entry.revisions)
    return replace(entry, step=in_step(entry.step), revisions=revisions)


def packed(campaign: Campaign) -> bytes:
    keys: dict[str, str] = {}

    def key_of(digest: str) -> str:
        return keys.setdefault(digest, str(len(keys) + 1))

    def moment(snapshot: Snapshot) -> ArchivedState:
        return ArchivedState(key_of(snapshot["rules"]), snapshot["state"])

    with campaign.store.reading_at_length() as db:
        repository = Repository(db, campaign.id)
        rows = list(repository.rows())
        first = repository.snapshot
        for entry, version in rows:
            if entry.kind == "action" and version:
                first = changes.backwards(first, repository.step_in_force(entry, version).changes)
        start, entries = moment(first), [renamed(entry, key_of) for entry, _ in reversed(rows)]
        archive = Archive(
            format=FORMAT,
            version=VERSION,
            name=campaign.name,
            system=campaign.system,
            now=moment(repository.snapshot),
            start=start,
            rulebooks={key: repository.rulebook(digest) for digest, key in keys.items()},
            entries=[],
        )
    # An entry to a line, so that two exports compare well.
    head = msgspec.json.format(msgspec.json.encode(archive), indent=1).removesuffix(b"]\n}")
    return head + b"\n" + b",\n".join(map(msgspec.json.encode, entries)) + _END


def is_export(data: bytes) -> bool:
    """Whether a file begins as `packed` begins one."""
    return bool(_OPENING.match(data[:100]))


def continues(later: bytes, earlier: bytes) -> bool:
    """Whether both are exports of one campaign, and the later has every entry of the earlier."""
    (head, _, log), (old_head, _, old_log) = later.partition(_LOG), earlier.partition(_LOG)
    name, old_name = (each.partition(b'"now"')[0].partition(b'"name"')[2] for each in (head, old_head))
    return name == old_name and old_log.endswith(_END) and log.startswith(old_log.removesuffix(_END))
