"""What a rule reads and what it may change. Odds work out from this which shortcuts it leaves open."""

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct
from msgspec.structs import astuple

# Among `changes`, these stand for every key, and for the result of the moment that a rule comes before.
ANYTHING, RESULT = "*", "result"
NONE = frozenset[str]()


class Access(Struct, frozen=True, kw_only=True):
    # Top-level keys of `show --json`, and names of the moment. Of those in `tests` it asks only whether they are 0.
    reads: frozenset[str] = NONE
    tests: frozenset[str] = NONE
    changes: frozenset[str] = NONE
    # The keys of the effects that it asks about, may give, and may take away.
    asks: frozenset[str] = NONE
    gives: frozenset[str] = NONE
    lifts: frozenset[str] = NONE
    # The places of the rules and tables that it may call for.
    calls: frozenset[str] = NONE
    # True if it may do something to whoever brought its moment about.
    reaches_source: bool = False
    # True if a step is for those at whom its rule is aimed.
    aims: bool = False

    def __or__(self, other: "Access") -> "Access":
        parts = zip(self.__struct_fields__, astuple(self), astuple(other), strict=True)
        return Access(**{name: mine | theirs for name, mine, theirs in parts})

    @property
    def seen(self) -> frozenset[str]:
        return self.reads | self.tests

    @property
    def effects(self) -> frozenset[str]:
        return self.asks | self.gives | self.lifts


def together(parts: Iterable[Access]) -> Access:
    return reduce(Access.__or__, parts, Access())
