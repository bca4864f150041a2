"""The figures of new injuries: the band of the worst roll, and whether any maims or hurts."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from feldsher.core.odds_results import Figure, chance, plain
from feldsher.dice.chances.distributions import Distribution
from feldsher.games.dnd5e.model.character import Character, Injury
from feldsher.text import Term, Text

# Where each band begins.
STARTS = (1, 2, 3, 4, 5, 8, 11, 14, 17)
BANDS = {a: str(a) if b == a + 1 else f"{a}-{b - 1}" for a, b in pairwise(STARTS)} | {STARTS[-1]: f"{STARTS[-1]}+"}

DEATH = Term("death", "смерть", "death")
NONE = Term("no injury", "без травм", "none")
MAIMED = Term("maimed", "увечье", "maimed")
PAIN = Term("an injury with pain", "травма с болью", "pain", "боль")
ROLL = Text("injury roll (low is bad)", "бросок травмы (чем ниже, тем хуже)")
WORST = Text("worst injury roll (low is bad)", "худший бросок травмы (чем ниже, тем хуже)")


def dies(character: Character) -> bool:
    return character.dead or character.dies_in is not None


def band_of(total: int) -> int:
    return max(start for start in STARTS if start <= total)


def bars(after: Distribution[Character], had: int) -> tuple[Figure, ...]:
    """A band means that band and no death."""

    def outcome(c: Character) -> Term:
        totals = [injury.total for injury in c.injuries[had:] if injury.total]
        return DEATH if dies(c) else plain(BANDS[band_of(min(totals))]) if totals else NONE

    chances = after.map(outcome).chances()
    terms = (DEATH, *map(plain, BANDS.values()), NONE)
    return tuple(chance(term, chances[term], "bad" if term is DEATH else "plain") for term in terms if term in chances)


def figures(after: Distribution[Character], had: int) -> tuple[Figure, ...]:
    def survives_with(holds: Callable[[Injury], object]) -> Fraction:
        return after.chance(lambda c: not dies(c) and any(map(holds, c.injuries[had:])))

    return (
        chance(MAIMED, survives_with(lambda injury: injury.maiming), "bad"),
        chance(PAIN, survives_with(lambda injury: injury.pain)),
    )
