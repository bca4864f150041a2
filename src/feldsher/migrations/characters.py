"""Who a name stood for, where only the name was kept: in entries of format 1, and seats of formats 1 and 2.

A character of format 1 has the identity "0 NAME". See `Party.identities`.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from feldsher.core.party import Party, origin
from feldsher.migrations.database import BY_NAME


class Step(Protocol):
    @property
    def identities(self) -> Mapping[str, str]: ...

    @property
    def changes(self) -> Iterable[Any]: ...


# The number, version and step of each action in force, newest first.
Actions = Iterable[tuple[int, int, Step]]


class Identities:
    """Reads them from steps. Where a step has none, as in format 1, they are worked out from the log."""

    def __init__(self, state: Party[Any], actions: Actions, last: int) -> None:
        self._present = {origin(each)[1]: each for each in reversed(state.identities().values())}
        # The log is searched backwards, once, and no further than is asked.
        self._unread = _arrivals(actions)
        self._reached = last + 1
        self._arrived: dict[str, int] = {}

    def of(self, step: Step, number: int, names: Iterable[str]) -> Mapping[str, str | None]:
        """None for someone from format 1 whose name has passed to another."""
        return {name: self._settled(step.identities.get(name, f"0 {name}"), number) for name in names}

    def _settled(self, identity: str, number: int) -> str | None:
        """One from format 1 may be a namesake's as well, and gains its entry's number if that entry is played again."""
        arrived, name = origin(identity)
        if arrived or name not in self._present:
            return identity
        return self._holder(name, number)

    def _holder(self, name: str, number: int) -> str | None:
        """Whoever came with that name and is here now, unless they came after this entry."""
        identity = self._present[name]
        if arrived := origin(identity)[0]:
            return identity if arrived <= number else None
        while self._reached > number and name not in self._arrived:
            self._reached, names = next(self._unread, (0, set()))
            self._arrived = dict.fromkeys(names, self._reached) | self._arrived
        return identity if self._arrived.get(name, 0) <= number else None


def name_in_seat(identity: str) -> str | None:
    """If that is all that the seat has."""
    return identity.removeprefix(BY_NAME) if identity.startswith(BY_NAME) else None


def last_hero_called(name: str, holder: str | None, log: Iterable[Step]) -> str:
    """For a name that no hero has now, though a monster may be its `holder`. The log is newest first."""
    earlier = (step.identities.get(name) for step in log)
    return next((each for each in earlier if each not in (None, holder)), holder) or f"0 {name}"


def identified(added: Iterable[str]) -> list[tuple[str, str]]:
    """Those whom an entry of format 1 added get identities when it is played again. Gives each with the former one."""
    return [(f"0 {origin(each)[1]}", each) for each in added]


def _arrivals(actions: Actions) -> Iterator[tuple[int, set[str]]]:
    """The actions in force, newest first, each with the names that it added to the state's lists."""
    for number, _, step in actions:
        runs = [change for change in step.changes if change.at is not None and len(change.path) == 2]
        yield number, {name for run in runs for name in _names(run.after) - _names(run.before)}


def _names(run: list[Any]) -> set[str]:
    return {each["name"] for each in run if isinstance(each, dict) and "name" in each}
