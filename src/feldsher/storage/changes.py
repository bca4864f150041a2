"""What an entry changed in the state's JSON: small, and good in both directions."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct


class Change(Struct, frozen=True, array_like=True, omit_defaults=True):
    path: tuple[str | int, ...]
    before: Any
    after: Any
    # If set, the two are runs of a list's items, starting here.
    at: int | None = None


def between(before: Any, after: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in before:
            yield from between(before[key], after[key], (*path, key))
    elif not (isinstance(before, list) and isinstance(after, list)):
        yield Change(path, before, after)
    elif len(before) == len(after):
        for place, pair in enumerate(zip(before, after, strict=True)):
            yield from between(*pair, (*path, place))
    else:
        head = _shared(before, after)
        tail = _shared(before[head:][::-1], after[head:][::-1])
        yield Change(path, before[head : len(before) - tail], after[head : len(after) - tail], head)


def forwards(snapshot: Any, changes: Sequence[Change]) -> Any:
    for change in changes:
        snapshot = _put(snapshot, change.path, change)
    return snapshot


def backwards(snapshot: Any, changes: Sequence[Change]) -> Any:
    return forwards(snapshot, [Change(c.path, c.after, c.before, c.at) for c in reversed(changes)])


def _shared(one: list[Any], other: list[Any]) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _put(value: Any, path: tuple[str | int, ...], change: Change) -> Any:
    if not path:
        at = change.at
        return change.after if at is None else [*value[:at], *change.after, *value[at + len(change.before) :]]
    copy = value.copy()
    # A state stored before a field existed has no such key.
    copy[path[0]] = _put(value.get(path[0]) if isinstance(value, dict) else value[path[0]], path[1:], change)
    return copy
