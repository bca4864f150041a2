"""A pool of d10s, scored die by die so that exact dice can count with the same three methods."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

SIDES = 10
LARGEST = 100


class Successes(Struct, frozen=True, cache_hash=True):
    count: int
    botch: bool = False


class Pool(Struct, frozen=True, kw_only=True):
    """1 to `LARGEST` d10s, and how they are scored. A face of `difficulty` or more is a hit."""

    size: int
    difficulty: int
    # Successes that nothing cancels. With any, the roll cannot botch.
    sure: int = 0
    botch: Literal["no-hits", "more-ones", "never"] = "no-hits"
    ones_cancel: bool = True
    tens: Literal["plain", "again", "double"] = "plain"
    added_ones_cancel: bool = True
    # Faces up to this one count as 1s.
    highest_one: int = 1

    def worth(self, face: int, added: bool = False) -> tuple[int, int]:
        """The hits and the cancelling 1s on one die. An added die is one that a 10 called for."""
        if face <= self.highest_one:
            return 0, int(self.ones_cancel and (self.added_ones_cancel or not added))
        if face == SIDES and self.tens == "double":
            return 2, 0
        return int(face >= self.difficulty), 0

    def rolls_again(self, face: int) -> bool:
        return face == SIDES and self.tens == "again"

    def lowest_alike(self, face: int) -> int:
        """The lowest face that scores just as this one does."""

        def scoring(each: int) -> object:
            return self.worth(each), self.rolls_again(each)

        return next(each for each in range(1, SIDES + 1) if scoring(each) == scoring(face))

    def verdict(self, hits: int, ones: int) -> Successes:
        """The result of a roll with this many hits and cancelling 1s in all. It is never below 0."""
        botched = ones > hits if self.botch == "more-ones" else self.botch == "no-hits" and ones > 0 and not hits
        return Successes(max(hits - ones, 0) + self.sure, botched and not self.sure)

    @property
    def can_botch(self) -> bool:
        return self.botch != "never" and not self.sure

    def score(self, faces: Sequence[int]) -> Successes:
        """`faces` holds the pool's own dice, and then any that 10s called for."""
        worths = [self.worth(face, added=place >= self.size) for place, face in enumerate(faces)]
        return self.verdict(sum(hits for hits, _ in worths), sum(ones for _, ones in worths))
