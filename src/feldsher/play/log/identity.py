"""Who the names in an entry stood for. See `Party.identities`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from feldsher.core.party import Party, origin
from feldsher.storage.entries import Step
from feldsher.storage.repository import Repository


class Identities:
    """Reads them from steps. Where a step has none, as in format 1, they are worked out from the log."""

    def __init__(self, repository: Repository, state: Party[Any]) -> None:
        self._present = {origin(each)[1]: each for each in reversed(state.identities().values())}
        # The log is searched backwards, once, and no further than is asked.
        self._unread = _arrivals(repository)
        self._reached = repository.last + 1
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


def _arrivals(repository: Repository) -> Iterator[tuple[int, set[str]]]:
    """The actions in force, newest first, each with the names that it added to the state's lists."""
    for number, _, step in repository.actions():
        runs = [change for change in step.changes if change.at is not None and len(change.path) == 2]
        yield number, {name for run in runs for name in _names(run.after) - _names(run.before)}


def _names(run: list[Any]) -> set[str]:
    return {each["name"] for each in run if isinstance(each, dict) and "name" in each}
