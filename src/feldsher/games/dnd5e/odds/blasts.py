"""The exact odds of one hero after each of a blast's many rolls of damage, for little more than the cost of one.

The rest of the fight is the same whatever was rolled. So it is gone through twice for all the rolls together: forwards
to find every state that it can reach, and backwards to find the figures from each.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm, prod

from feldsher.dice.chances.budget import TOO_HARD, Budget, TooHard, products
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.odds.counting import HP_SPAN, MOST_STATE_BYTES, FightCounter, HeroStep, Moves, Weights

Chances = tuple[Fraction, ...]
# The chances from a hero who has fought, whose HP above 0 may be put at 1 if `rough`. None if that will not do.
Judge = Callable[[Character, bool], Chances | None]

# About what it takes to remember a state, and a move.
_STATE_BYTES, _MOVE_BYTES = 20, 100
# For each rest: its states by rising HP, what a step does to slices of them, and the total of those weights.
_Layer = dict[int, tuple[list[int], Moves, int]]


def after_each(
    counter: FightCounter,
    openings: Sequence[tuple[HeroStep, ...]],
    steps: Sequence[HeroStep],
    judge: Judge,
    count: int,
    budget: Budget,
) -> list[Chances]:
    """For each opening followed by `steps`, the `count` chances that `judge` gives. What is not kept adds to none."""
    starts = _opened(counter, openings)
    layers, last = _forwards(counter, [weights for weights, _ in starts], steps, budget)
    judged = _judged(counter, last, judge, budget)
    distinct = {id(chances): chances for row in judged.values() for chances in row.values()}
    wholes = [lcm(*(out_of for _, _, out_of in layer.values())) for layer in layers]
    least = lcm(*{share.denominator for chances in distinct.values() for share in chances})
    total = least * prod(wholes)
    # A state's chances are the digits of one number, so that they are all added up at once.
    width = (total * max(out_of for _, out_of in starts)).bit_length()
    packed = {key: sum(int(s * least) << width * at for at, s in enumerate(each)) for key, each in distinct.items()}
    worth = {rest: {key: packed[id(chances)] for key, chances in row.items()} for rest, row in judged.items()}
    del last, judged, distinct, packed  # each is as large as a layer
    largest, found = 1 << width * count, []
    while layers:
        layer, whole = layers.pop(), wholes.pop()
        budget.spend(products(_size(layer), largest, whole), total)
        worth = _backwards(layer, whole, worth)
    for weights, out_of in starts:
        budget.spend(products(100 + sum(map(len, weights.values())), largest, out_of))
        summed = sum(weight * worth[rest][key] for rest, row in weights.items() for key, weight in row.items())
        digits = ((summed >> width * at) % (1 << width) for at in range(count))
        found.append(tuple(Fraction(digit, total * out_of) for digit in digits))
    return found


def _opened(counter: FightCounter, openings: Sequence[tuple[HeroStep, ...]]) -> list[tuple[Weights, int]]:
    """Each goes on from as much of the one before it as they share."""
    found, held = [], 0
    previous: tuple[HeroStep, ...] = ()
    path = [counter.start()]
    for opening in openings:
        shared = next((at for at, step in enumerate(previous) if opening[at : at + 1] != (step,)), len(previous))
        del path[shared + 1 :]
        for step in opening[shared:]:
            path.append(counter.advanced(*path[-1], step)[:2])
        found.append(path[-1])
        previous, held = opening, held + sum(300 + 100 * len(row) for row in path[-1][0].values())
        if held > MOST_STATE_BYTES:
            raise TooHard(TOO_HARD)
    return found


def _forwards(
    counter: FightCounter, starts: list[Weights], steps: Sequence[HeroStep], budget: Budget
) -> tuple[list[_Layer], dict[int, set[int]]]:
    reached: dict[int, set[int]] = defaultdict(set)
    for weights in starts:
        for rest, row in weights.items():
            reached[rest].update(row)
    layers, held = [], 0
    for step in steps:
        layer: _Layer = {}
        for rest, states in reached.items():
            keys = sorted(states, key=lambda key: key % HP_SPAN)
            layer[rest] = keys, *counter.moves(rest, [key % HP_SPAN for key in keys], step)
        held += sum(_STATE_BYTES * len(keys) + _MOVE_BYTES * len(moves) for keys, moves, _ in layer.values())
        if held > 2 * MOST_STATE_BYTES:
            raise TooHard(TOO_HARD)
        budget.spend(products(_size(layer), 1))
        reached = defaultdict(set)
        for keys, moves, _ in layer.values():
            for start, end, move in moves:
                if counter.keeps(move[0], step):
                    reached[move[0]].update(_moved(keys[start:end], *move))
        layers.append(layer)
    return layers, reached


def _judged(
    counter: FightCounter, states: dict[int, set[int]], judge: Judge, budget: Budget
) -> dict[int, dict[int, Chances]]:
    found: dict[int, dict[int, Chances]] = {}
    for rest, keys in states.items():
        rough: dict[int, Chances | None] = {}
        budget.spend(len(keys))
        found[rest] = row = {}
        for key in keys:
            with_one_hp = key - hp + 1 if (hp := key % HP_SPAN) else key
            if with_one_hp not in rough:
                rough[with_one_hp] = judge(counter.whole(rest, with_one_hp), counter.apart)
            row[key] = rough[with_one_hp] or judge(counter.whole(rest, key), False) or ()
    return found


def _backwards(layer: _Layer, whole: int, later: Weights) -> Weights:
    worth = {}
    for rest, (keys, moves, out_of) in layer.items():
        sums = [0] * len(keys)
        for (start, end, move), ways in moves.items():
            if row := later.get(move[0]):
                for at, key in enumerate(_moved(keys[start:end], *move), start):
                    sums[at] += ways * row[key]
        scale = whole // out_of
        worth[rest] = {key: each * scale for key, each in zip(keys, sums, strict=True)}
    return worth


def _moved(keys: list[int], rest: int, change: int, falls: bool) -> list[int]:
    if not rest:
        return [0] * len(keys)
    return [key - key % HP_SPAN + change for key in keys] if falls else [key + change for key in keys]


def _size(layer: _Layer) -> int:
    return sum(3 * len(keys) + sum(end - start + 5 for start, end, _ in moves) for keys, moves, _ in layer.values())
