"""How an action may leave each character, and the chance that something befalls at least one of them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from feldsher.core.commands import Action
from feldsher.core.game_odds import Case
from feldsher.core.world import World
from feldsher.dice.chances.budget import Budget, products
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import Forgetting
from feldsher.odds.registry import odds_of
from feldsher.text import Term

# Pairs: the shared rolls, and how some characters end.
_Paired = Distribution[tuple[Hashable, tuple[Any, ...]]]
_Dangers = Mapping[Term, Callable[[Any], object]]


class ExactEndings:
    """The action is played with exact dice for one character at a time, so a party costs the sum of its members."""

    def __init__(self, case: Case) -> None:
        self.case, self.game_odds = case, odds_of(case.world.game.key)
        self.forgetting: Forgetting = self.game_odds.forgetting(case, None)
        # Following nobody leaves only the rolls that are no one character's, and shows who has rolls of their own.
        dice = case.dice(self.forgetting, frozenset())
        shared = dice.with_shared_rolls(lambda dice: (case.action.apply(dice, case.world).state, dice.last))
        self._own_rolls, self.cited, self._entangled = dice.passed_over, dice.cited, dice.rolled_after_asking
        self.last = shared.map(lambda ending: ending[1][1])
        self._states = shared.map(lambda ending: (ending[0], ending[1][0]))
        for state in (states := dict.fromkeys(state for _, state in self._states.weights)):
            case.world.game.check(case.world.rules, state)
        self.names: list[str] = [character.name for character in next(iter(states)).characters]
        self._alone: dict[str, _Paired] = {}

    def of(self, name: str) -> Distribution[Any]:
        if name not in self._alone:
            self._alone[name] = self._paired((name,), self.game_odds.forgetting(self.case, name))
        return self._alone[name].map(lambda ending: ending[1][0])

    def at_least_one(self, names: Iterable[str], budget: Budget) -> dict[Term, Fraction]:
        """Of characters for whom `of` has been called. Given the shared rolls, groups of them are independent."""
        self.case = case = Case(self.case.world, self.case.action, self.case.forced, budget)
        dangers = {name: _dangers(case, name) for name in names}
        shared = self._states.map(lambda ending: ending[0])
        terms = dict.fromkeys(term for each in dangers.values() for term in each)
        # By danger and shared rolls, the chance that nobody meets it given those rolls, as a numerator and denominator.
        spared: dict[Term, dict[Hashable, tuple[int, int]]] = {term: {} for term in terms}
        for group in self._groups(list(dangers)):
            paired = self._alone[group[0]]
            # What was forgotten for one character alone may have merged some of the shared rolls.
            if len(group) > 1 or {rolls for rolls, _ in paired.weights} != shared.weights.keys():
                paired = self._paired(group, self.forgetting)
            budget.spend(len(terms) * len(group) * len(paired.weights))
            for term in terms:
                tests = [(at, dangers[name][term]) for at, name in enumerate(group) if term in dangers[name]]
                harmed: Counter[Hashable] = Counter()
                for (rolls, sheets), weight in paired.weights.items():
                    if any(test(sheets[at]) for at, test in tests):
                        harmed[rolls] += weight
                for rolls, weight in harmed.items():
                    above, below = spared[term].get(rolls, (1, 1))
                    whole = shared.weights[rolls] * paired.total
                    spared[term][rolls] = above * (whole - weight * shared.total), below * whole

        def anyone(given: dict[Hashable, tuple[int, int]]) -> Fraction:
            budget.spend(sum(products(20, below, below) for _, below in given.values()))
            shares = ((1 - Fraction(*nobody)) * shared.weights[rolls] for rolls, nobody in given.items())
            return sum(shares, Fraction(0)) / shared.total

        return {term: anyone(given) for term, given in spared.items()}

    def _paired(self, names: tuple[str, ...], forgetting: Forgetting) -> _Paired:
        company = frozenset().union(*(self.game_odds.company(self.case, name) for name in names))
        if company.isdisjoint(self._own_rolls):
            return self._states.map(lambda ending: (ending[0], tuple(ending[1][name] for name in names)))
        case = self.game_odds.narrowed(self.case, company)
        dice = case.dice(forgetting, company)
        paired = dice.with_shared_rolls(
            lambda dice: tuple(map(case.action.apply(dice, case.world).state.__getitem__, names))
        )
        self.cited |= dice.cited
        return paired

    def _groups(self, names: list[str]) -> list[tuple[str, ...]]:
        """Those tied by someone whose own rolls bear on more than one of them, such as whoever holds a spell."""
        if self._entangled:
            return [tuple(names)]
        needs = {name: self.game_odds.company(self.case, name) for name in names}
        relied_on = {other for name, company in needs.items() for other in company - {name}} & self._own_rolls
        links = {other for other in relied_on if not self.game_odds.steady(self.case, self.of(other))}
        groups: list[tuple[set[str], list[str]]] = []
        for name in names:
            ties, members = set(needs[name] & links), [name]
            for other in [group for group in groups if group[0] & ties] if ties else ():
                groups.remove(other)
                ties, members = ties | other[0], other[1] + members
            groups.append((ties, members))
        return [tuple(members) for _, members in groups]


class EstimatedEndings:
    """The whole action is played many times with random dice."""

    def __init__(self, case: Case) -> None:
        assert case.budget.sampler
        self.case, self.game_odds = case, odds_of(case.world.game.key)
        self.forgetting: Forgetting = self.game_odds.forgetting(case, None)
        play = _Play(case.world, case.action)
        self.last, self._harmed, cited, *sheets = case.budget.sampler.distributions(play, forced=case.forced)
        self.cited = dict.fromkeys(sorted({each for run in cited.weights for each in run}, key=repr))
        self._sheets: dict[str, Distribution[Any]] = {next(iter(each.weights)).name: each for each in sheets}
        self.names = list(self._sheets)

    def of(self, name: str) -> Distribution[Any]:
        return self._sheets[name]

    def at_least_one(self, names: Iterable[str], budget: Budget) -> dict[Term, Fraction]:
        counted = set(names)
        terms = dict.fromkeys(term for name in sorted(counted) for term in _dangers(self.case, name))
        met = self._harmed.map(lambda run: frozenset(key for name, keys in run if name in counted for key in keys))
        return {term: met.chance(lambda keys: term.key in keys) for term in terms}  # noqa: B023


class _Play:
    """One run: its last roll, who met which dangers, the effects cited so far, and then each sheet."""

    def __init__(self, world: World, action: Action) -> None:
        self._case = Case(world, action, False, Budget())
        self._met: dict[Any, tuple[Any, tuple[str, tuple[str, ...]]]] = {}

    def __call__(self, dice: Any) -> tuple[Any, ...]:
        world, dice.last = self._case.world, None
        state = self._case.action.apply(dice, world).state
        if not self._met:
            world.game.check(world.rules, state)
        judged = [self._met.get(sheet) or self._judged(sheet) for sheet in state.characters]
        harmed = tuple(met for _, met in judged if met[1])
        return dice.last, harmed, tuple(dice.cited), *(sheet for sheet, _ in judged)

    def _judged(self, sheet: Any) -> tuple[Any, tuple[str, tuple[str, ...]]]:
        dangers = _dangers(self._case, sheet.name)
        self._met[sheet] = sheet, (sheet.name, tuple(term.key for term, test in dangers.items() if test(sheet)))
        return self._met[sheet]


def _dangers(case: Case, name: str) -> _Dangers:
    """What is already so is no danger."""
    before = case.world.state[name] if name in case.world.state else None
    tests = odds_of(case.world.game.key).dangers(case, before)
    return {term: test for term, test in tests.items() if before is None or not test(before)}
