"""How a long count or estimate tells of itself."""

from collections.abc import Callable

# Told how much is done, and how much there is. Whatever it raises stops the work and reaches the caller.
Progress = Callable[[int, int], None]


def unwatched(done: int, count: int) -> None:
    pass
