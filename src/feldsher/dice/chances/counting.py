"""The exact distribution of a single roll: a formula, a d20 or a pool. Whatever can take long checks its budget."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import compress, islice
from math import comb, gcd
from operator import add, floordiv, mul

from msgspec.structs import replace

from feldsher.dice.chances.budget import Budget, products
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.formulas import Formula, Handful, Quotient
from feldsher.dice.notation import read_formula
from feldsher.dice.pools import SIDES, Pool, Successes
from feldsher.dice.ranges import covers

# 10s that roll again have no end. They are counted until no more than one chance in this many is left.
CUT_OFF = 10**15

_FACES = range(1, SIDES + 1)


def handful_distribution(handful: Handful, budget: Budget) -> Distribution[int]:
    """A sum is a power of one die's polynomial, and costs about count × sides² steps."""
    count, faces = handful.count, range(1, handful.sides + 1)
    rerolled = sum(map(handful.rerolls, faces))
    # With a reroll, a face comes up first and stands, or comes up after any of those that do not.
    stands = rerolled + handful.sides if rerolled else 1
    die = [rerolled if handful.rerolls(face) else stands for face in faces]
    die = [sum(die[: handful.minimum]), *die[handful.minimum :]]
    if handful.kept < count:
        return Distribution(_kept_totals(handful, die, budget), sum(die) ** count)
    ways = islice(_power(die, count, budget), count * (len(die) - 1) + 1)
    return Distribution(dict(enumerate(ways, count * handful.minimum)), sum(die) ** count)


def d20_distribution(edge: int) -> Distribution[int]:
    if not edge:
        return Distribution(dict.fromkeys(range(1, 21), 1), 20)
    return Distribution({face: 2 * (face if edge > 0 else 21 - face) - 1 for face in range(1, 21)}, 400)


def formula_distribution(formula: Formula, budget: Budget) -> Distribution[int]:
    """Each `+` and `*` costs the number of totals on its left times the number on its right."""
    if isinstance(formula, Quotient):
        top, by = formula_distribution(formula.dividend, budget), formula_distribution(formula.by, budget)
        return _combined(floordiv, top, by, budget)
    totals = Distribution({formula.flat: 1}, 1)
    for product in formula.dice:
        term = Distribution({product.times: 1}, 1)
        for f in product.factors:
            factor = handful_distribution(f, budget) if isinstance(f, Handful) else formula_distribution(f, budget)
            term = _combined(mul, term, factor, budget)
        totals = _combined(add, totals, term, budget)
    return totals


def row_chances(written: str, rolls: Sequence[str | int]) -> list[Fraction]:
    """The chance of each row of a table that is rolled with these dice."""
    budget = Budget()
    totals = formula_distribution(read_formula(written), budget)
    budget.spend(len(rolls) * len(totals.weights))
    return [totals.chance(partial(covers, roll)) for roll in rolls]


def pool_distribution(pool: Pool, budget: Budget) -> Distribution[Successes]:
    """A verdict depends only on the hits less the 1s, and on whether there was any hit."""
    # Pools of about one size share their die's tables.
    size, (faces, verdicts, failures) = pool.size, _die_of(replace(pool, size=pool.size | 31))
    counted = total = plain = sum(faces) ** size
    if pool.tens == "again":
        nets, total = _endless_nets(pool, budget)
        ahead, counted = [nets.get(net, 0) for net in range(max(nets), -1, -1)], sum(nets.values())
        verdicts = [pool.verdict(net, 0) for net in range(len(ahead))]
    else:
        ahead = _from_the_top(faces, size)
    behind, even = counted - sum(ahead), ahead.pop()
    weights = dict(compress(zip(verdicts[len(ahead) : 0 : -1], ahead), ahead))  # noqa: B905
    blank, hitless = faces[-2] ** size * (total // plain), (faces[-2] + faces[-1]) ** size * (total // plain)
    for verdict, ways in zip(failures, (blank, hitless - blank, even - blank, behind - hitless + blank)):  # noqa: B905
        if ways:
            weights[verdict] = weights.get(verdict, 0) + ways
    return Distribution(weights, total)


def pool_mean(pool: Pool, budget: Budget) -> Fraction:
    """Exact even when 10s roll again: the mean of hits less 1s is known, and only what is below 0 needs counting."""
    if not pool.rolls_again(SIDES):
        return pool_distribution(pool, budget).mean(lambda result: result.count)
    first, added = (sum(_net(pool, face, again) for face in _FACES) for again in (False, True))
    die = (first + Fraction(added, SIDES - 1)) / SIDES
    return pool.size * die + Distribution(*_endless_nets(pool, budget)).mean(lambda net: max(-net, 0)) + pool.sure


def _combined(
    operator: Callable[[int, int], int], left: Distribution[int], right: Distribution[int], budget: Budget
) -> Distribution[int]:
    weights: dict[int, int] = {}
    budget.spend(products(2 * len(left.weights) * len(right.weights), left.total, right.total))
    for first, weight in left.weights.items():
        for second, ways in right.weights.items():
            result = operator(first, second)
            weights[result] = weights.get(result, 0) + weight * ways
    return Distribution(weights, left.total * right.total)


def _kept_totals(handful: Handful, die: Sequence[int], budget: Budget) -> dict[int, int]:
    """The ways to each total of the kept dice, in about sides² × kept³ steps.

    Faces are dealt out best first. Once the kept dice all have theirs, the others may show anything no better.
    """
    kept, worse = handful.kept, sum(die)
    totals: Counter[int] = Counter()
    # By the number of dice that have a better face than the one being dealt, the ways to each total of theirs.
    dealt: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(kept - 1))]
    for face, weight in sorted(enumerate(die, handful.minimum), reverse=not handful.keeps_lowest):
        worse -= weight
        for better in reversed(range(kept)):
            free, needed = handful.count - better, kept - better
            showing = [comb(free, number) * weight**number for number in range(needed)]
            enough = (weight + worse) ** free - sum(ways * worse ** (free - n) for n, ways in enumerate(showing))
            budget.spend(products(2 * needed * (len(dealt[better]) + 5), enough, enough))
            for total, ways in dealt[better].items():
                totals[total + needed * face] += ways * enough
                for number in range(1, needed):
                    dealt[better + number][total + number * face] += ways * showing[number]
    return {total: ways for total, ways in sorted(totals.items()) if ways}


def _net(pool: Pool, face: int, added: bool) -> int:
    hits, ones = pool.worth(face, added)
    return hits - ones


@lru_cache(maxsize=64)
def _die_of(pool: Pool) -> tuple[list[int], list[Successes], list[Successes]]:
    """How many faces are worth each net, from the highest down to −1; the verdict on each net from 0 up; and those on
    nothing but blanks, on 1s with no hit, on as many 1s as hits, and on more."""
    nets = [_net(pool, face, False) for face in _FACES]
    faces = [nets.count(net) for net in range(max(nets), -2, -1)]
    shared = 1 if pool.tens == "again" else gcd(*faces)  # five hits in ten faces are one in two
    failures = [pool.verdict(hits, ones) for hits, ones in ((0, 0), (0, 1), (1, 1), (1, 2))]
    verdicts = [pool.verdict(net, 0) for net in range(max(nets) * pool.size + 1)]
    return [count // shared for count in faces], verdicts, failures


def _from_the_top(faces: Sequence[int], size: int) -> list[int]:
    """The ways to each net from the highest down to 0: `_power`, written out for the four terms that a d10 can have."""
    a, b, c, d = (*faces, 0)[:4]
    ways, last, earlier, earliest, more = [a**size], a**size, 0, 0, size + 1
    for place in range(1, (len(faces) - 2) * size + 1):
        count = (more - place) * b * last + (2 * more - place) * c * earlier
        if d:
            count += (3 * more - place) * d * earliest
        last, earlier, earliest = count // (place * a), last, earlier
        ways.append(last)
    return ways


def _endless_nets(pool: Pool, budget: Budget) -> tuple[dict[int, int], int]:
    """Every net that is listed has its exact chance.

    A die at place `p` above its least net has had at most `p` 10s, so its ways out of 10^(p+1) are a whole number.
    """
    least = min(_net(pool, face, False) for face in _FACES)
    die: Counter[int] = Counter()
    places = 2 * pool.size + 80  # far past the cut-off
    for tens in range(places):
        for face in _FACES[:-1]:
            place = tens + _net(pool, face, added=tens > 0) - least
            die[place] += SIDES ** (place - tens)
    ways, covered, total = [], 0, SIDES ** (pool.size - 1)
    for count in islice(_power([die[place] for place in range(places)], pool.size, budget), 2 * pool.size + 80):
        ways.append(count)
        covered, total = covered * SIDES + count, total * SIDES
        if (total - covered) * CUT_OFF <= total:
            break
    nets = {least * pool.size + place: count * SIDES ** (len(ways) - 1 - place) for place, count in enumerate(ways)}
    return {net: count for net, count in nets.items() if count}, total


def _power(terms: Sequence[int], exponent: int, budget: Budget) -> Iterator[int]:
    """The coefficients of a polynomial's power, lowest first, by J. C. P. Miller's recurrence. `terms[0]` is not 0."""
    first, others = terms[0], [(step, term) for step, term in enumerate(terms) if step and term]
    found = [first**exponent]
    while True:
        yield found[-1]
        budget.spend(products(2 * min(len(found), len(others)), found[-1]))
        place, ways = len(found), 0
        for step, term in others:
            if step > place:
                break
            ways += (step * (exponent + 1) - place) * term * found[place - step]
        found.append(ways // (place * first))
