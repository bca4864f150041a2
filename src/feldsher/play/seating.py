"""Who plays whom. A seat holds an identity, so it stays with its character and never passes to a namesake."""

from collections.abc import Iterator
from typing import NamedTuple

from feldsher.core.party import origin
from feldsher.core.world import World
from feldsher.migrations import characters
from feldsher.storage import seats
from feldsher.storage.entries import Entry, Step
from feldsher.storage.repository import Repository, Snapshot


class Part(NamedTuple):
    """The character that a seat holds."""

    # The last name that players knew them by.
    name: str
    # False once they have left. The seat then gives no rights until that is undone.
    present: bool
    # True if they have left and someone else in view has the name.
    displaced: bool = False


class Cast:
    """A campaign's characters, as seats refer to them."""

    def __init__(self, repository: Repository, snapshot: Snapshot | None = None) -> None:
        self._repository, self._world = repository, repository.world(snapshot)
        self.identities: dict[str, str] = self._world.state.identities()
        self._names = {identity: name for name, identity in self.identities.items()}
        self._in_view = self.identities.keys() - self._world.state.secrets()

    def part(self, identity: str, last_name: str) -> Part:
        name = self._names.get(self.looked_up(identity))
        # A name that someone was given while hidden is a secret.
        if name is not None and (name in self._in_view or name == last_name):
            return Part(name, present=True)
        return Part(last_name, present=False, displaced=last_name in self._in_view)

    def looked_up(self, identity: str) -> str:
        """The same, unless the seat has only a name."""
        if (name := characters.name_in_seat(identity)) is None:
            return identity
        holder = self.identities.get(name)
        if holder and name in _heroes(self._world):
            return holder
        return characters.last_hero_called(name, holder, (entry.step for entry, _ in self._repository.rows()))


def follow(repository: Repository, before: Snapshot, entry: Entry) -> None:
    """Bring the seats up to date with an entry that has just been stored."""
    if not (taken := seats.taken(repository.db, repository.campaign)):
        return
    earlier, now = Cast(repository, before), Cast(repository)
    successors = dict(_successors(repository, entry))
    for stored, name in taken:
        identity = earlier.looked_up(stored)
        identity = successors.get(identity, identity)
        if (moved := (identity, now.part(identity, name).name)) != (stored, name):
            seats.move(repository.db, repository.campaign, stored, *moved)


def _successors(repository: Repository, entry: Entry) -> Iterator[tuple[str, str]]:
    """The identities that an amendment, or its undo or redo, has changed: each with the one that took its place."""
    for revision in entry.acts_on(repository.entry).revisions:
        if not (revision.step and revision.was):
            continue
        number, old = revision.number, repository.step_in_force(repository.entry(revision.number), revision.was)
        was, now = _added(old, number), _added(revision.step, number)
        if not old.identities:
            pairs = characters.identified(now)
            yield from (pair[::-1] for pair in pairs) if entry.kind == "undo" else pairs
        elif len(was) == len(now) == 1 and was != now:
            # The same newcomer with their name put right, unless a hero has made way for a monster.
            gone, come = (now[0], was[0]) if entry.kind == "undo" else (was[0], now[0])
            world = repository.world()
            if come in (world.state.identities()[name] for name in _heroes(world) - world.state.secrets()):
                yield gone, come


def _added(step: Step, number: int) -> list[str]:
    return [identity for identity in step.identities.values() if origin(identity)[0] == number]


def playable(world: World) -> list[str]:
    """Those whom a player could play."""
    return [c.name for c in world.state.characters if c.playable]


def _heroes(world: World) -> set[str]:
    """A seat that someone holds stays with them even if the GM has them down as the GM's own."""
    return {c.name for c in world.state.characters if not c.is_monster}
