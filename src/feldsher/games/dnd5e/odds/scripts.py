"""A fight as a script: what befalls whom, in order, with nothing left to choose. It is counted exactly, or played."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from math import prod
from operator import itemgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.scope import Scope
from feldsher.core.game_odds import read_by_own_rules
from feldsher.core.moments import Moment
from feldsher.core.odds_results import NOT_COUNTED, Section, chance
from feldsher.dice import Dice
from feldsher.dice.chances.budget import TOO_HARD, Budget, TooHard, products
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.games.dnd5e.combat import turns
from feldsher.games.dnd5e.combat.attacking import Swing
from feldsher.games.dnd5e.combat.blows import Blow, Impact, land, suffer
from feldsher.games.dnd5e.d20 import PLAIN, Situation
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model.character import ROUND, Character, Company, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.games.dnd5e.odds import bands, blasts, fates, forgetting, outlooks, rule_access
from feldsher.games.dnd5e.odds.aftermath import Aftermath, combat_ends, outlined, settled
from feldsher.games.dnd5e.odds.counting import FightCounter, HeroStep, as_target
from feldsher.games.dnd5e.odds.dangers import concentrates
from feldsher.text import Term

DOWN = Term("ends it unconscious", "к концу боя без сознания", "unconscious")
FIGURES = (bands.DEATH, fates.INJURY, bands.MAIMED, DOWN)

_ANY_TYPE = frozenset(term.key for term in DAMAGE_TYPES)
# The chance of a case, and then of that case with each of `FIGURES`.
_Chances = tuple[Fraction, ...]
# One hero's steps in one case: up to the last shared roll, and after it.
_Fight = tuple[tuple[HeroStep, ...], tuple[HeroStep, ...]]


class ScriptMoment(Struct, frozen=True):
    """`rule(dice, rules, hero, given)` for each hero in `who`, by place in the party. See `HeroStep` for `aim`.

    It befalls them all at once, so a spell that one of them drops holds for the rest until it is over.
    """

    rule: Callable[..., Character]
    given: Hashable
    who: tuple[int, ...]
    aim: Callable[..., Hashable] | None = None
    # If set, `shared(dice, rules, given)` is rolled once, and `rule` is given what comes of it for every hero.
    shared: Callable[..., Hashable] | None = None
    # The types of damage that it may deal.
    types: frozenset[str] = frozenset()


def worked_out(dice: Dice, rules: Rules, hero: Character, blow: Blow) -> Blow | Impact:
    """For an `aim`. A blow of several parts has thousands of results, but few once it has met its target."""
    return blow.meet(dice, rules, hero)[1] if rule_access.meets_blows_blindly(rules, hero) else blow


def lands(dice: Dice, rules: Rules, hero: Character, blow: Swing | Blow | Impact) -> Character:
    if hero.dead:
        return hero
    if isinstance(blow, Swing):
        return settled(dice, rules, blow.run(dice, Scope(rules, hero, Moment("called"))).target)
    hurt = land(dice, rules, hero, blow) if isinstance(blow, Impact) else suffer(dice, rules, hero, blow)
    return settled(dice, rules, hurt)


def turn_ends(dice: Dice, rules: Rules, hero: Character, situation: Situation) -> Character:
    """Another's."""
    return turns.end_turn(dice, rules, State(characters=(hero,)), situation)[hero.name]


def friends_turn_ends(dice: Dice, rules: Rules, hero: Character, situation: Situation) -> Character:
    """Unlike `turn_ends`, it is never played for the whole party, since the friend has had it with their own turn."""
    return turn_ends(dice, rules, hero, situation)


def own_turn_starts(dice: Dice, rules: Rules, hero: Character, situation: Situation) -> Character:
    started = turns.start_turn(dice, rules, State(characters=(hero,)), hero.name, situation)
    return settled(dice, rules, started[hero.name])


def own_turn_ends(dice: Dice, rules: Rules, hero: Character, situation: Situation) -> Character:
    return turns.end_turn(dice, rules, State(characters=(hero,), turn=hero.name), situation)[hero.name]


def own_turn(dice: Dice, rules: Rules, hero: Character, situation: Situation) -> Character:
    return own_turn_ends(dice, rules, own_turn_starts(dice, rules, hero, situation), situation)


def round_opens(dice: Dice, rules: Rules, hero: Character, situation: Situation) -> Character:
    """The clock is one at which no new day begins."""
    return turns.as_round_opens(dice, rules, State(characters=(hero,), clock=ROUND), situation)[hero.name]


def settles(dice: Dice, rules: Rules, hero: Character, given: None) -> Character:
    return settled(dice, rules, hero)


def play(dice: Dice, rules: Rules, heroes: Company, script: Sequence[ScriptMoment]) -> Company:
    """The heroes after the script and the end of the combat."""
    return _ended(dice, rules, _fought(dice, rules, heroes, script))


def _ended(dice: Dice, rules: Rules, party: Company) -> Company:
    if not _holders(party):
        return tuple(dice.step(combat_ends, rules, hero) for hero in party)
    state = turns.end_combat(dice, rules, State(characters=party), True, PLAIN)
    return lifecycle.settle_all(dice, rules, state).characters


def _fought(dice: Dice, rules: Rules, heroes: Company, script: Sequence[ScriptMoment]) -> Company:
    party, holds_spells = list(heroes), bool(_holders(heroes))
    for moment in script:
        if holds_spells and moment.rule is turn_ends:  # the spells that it breaks end before any own rule acts
            party = list(turns.end_turn(dice, rules, State(characters=tuple(party)), PLAIN).characters)
            continue
        rolled = dice.step(moment.shared, rules, moment.given) if moment.shared else moment.given
        for place in moment.who:
            given = dice.step(moment.aim, rules, as_target(party[place]), rolled) if moment.aim else rolled
            if given is not None or not moment.aim:
                party[place] = dice.step(moment.rule, rules, party[place], given)
        if holds_spells:
            party = list(lifecycle.dispatch(dice, rules, tuple(party)))
    return tuple(party)


def steps_of(script: Sequence[ScriptMoment], place: int) -> list[HeroStep | None]:
    """For each moment, that hero's step, if they have one."""
    steps: list[HeroStep | None] = []
    to_come = _ANY_TYPE
    for moment in reversed(script):
        if place not in moment.who:
            steps.append(None)
            continue
        if moment.rule in (turn_ends, own_turn):
            to_come = frozenset()
        steps.append(HeroStep(moment.rule, moment.given, moment.aim, to_come))
        to_come |= moment.types
    return steps[::-1]


def of_party(
    rules: Rules,
    own_rules: Sequence[Rules],
    heroes: Company,
    script: Sequence[ScriptMoment],
    budget: Budget,
    fights: int = 1,
) -> Section:
    """`FIGURES` for at least one, and in `members` for each: the chance of it at least once in so many `fights`.

    `own_rules` are for each hero alone: the same `rules`, less those that cannot strike them.
    """
    if budget.sampler:
        whole = rule_access.seeing_as_combat_ends(rules)
        played = budget.sampler.distributions(_befalls, rules, heroes, script, whole)
        found = list(map(chances_in, played))
        budget.sampler.note_runs(max(played[-1].total // fights, 1))
    else:
        found = _Party(rules, own_rules, heroes, script, budget).chances()
    for chances in found:
        budget.spend(denominator=1 << fights * max(once.denominator.bit_length() for once in chances))
    found = [[1 - (1 - once) ** fights for once in chances] for chances in found]
    return section([hero.name for hero in heroes], found, heroes)


def section(names: Sequence[str], found: Sequence[Sequence[Fraction]], before: Iterable[Character]) -> Section:
    """`found` are the chances of `FIGURES` for each name, and then for at least one."""
    *each, anyone = (tuple(chance(*pair, "bad") for pair in zip(FIGURES, own, strict=True)) for own in found)
    members = tuple(Section(who=name, figures=figures) for name, figures in zip(names, each, strict=True))
    left_out = any(any(already(hero)) for hero in before)
    return Section(figures=anyone, members=members, notes=(NOT_COUNTED,) if left_out else ())


def chances_in(held: Distribution[tuple[bool, ...]]) -> list[Fraction]:
    return [held.chance(itemgetter(at)) for at in range(len(FIGURES))]


def chances_after(aftermath: Aftermath, before: Character, fought: Distribution[Character]) -> list[Fraction]:
    """Of `FIGURES`, once the combat has ended."""
    after, standing = (chances_in(endings.map(partial(met, before))) for endings in aftermath.of(fought))
    return [*after[:-1], standing[-1]]


def met(before: Character, after: Character) -> tuple[bool, ...]:
    """Which of `FIGURES` hold."""
    new = () if bands.dies(after) else after.injuries[len(before.injuries) :]
    return bands.dies(after), bool(new), any(injury.maiming for injury in new), not (after.dead or after.conscious)


@lru_cache(maxsize=256)  # an estimate asks in every run
def already(hero: Character) -> tuple[bool, ...]:
    """Which of `FIGURES` hold before the fight. “At least one” leaves those out."""
    return met(hero, hero)


def newly(before: Character, held: tuple[bool, ...]) -> tuple[bool, ...]:
    return tuple(now and not was for now, was in zip(held, already(before), strict=True))


def _befalls(
    dice: Dice, rules: Rules, heroes: Company, script: Sequence[ScriptMoment], whole: bool
) -> tuple[tuple[bool, ...], ...]:
    fought = _fought(dice, rules, heroes, script)
    each = list(map(met, heroes, _ended(dice, rules, fought if whole else tuple(map(outlined, fought)))))
    return *each, tuple(map(any, zip(*map(newly, heroes, each), strict=True)))


def _holders(heroes: Company) -> list[int]:
    """The places of those who hold another's effect."""
    names = {held.held_by for hero in heroes for held in hero.effects if held.held_by != hero.name}
    return [place for place, hero in enumerate(heroes) if hero.name in names]


def lets_go(dice: Dice, rules: Rules, hero: Character, hold: tuple[str, bool]) -> Character:
    """`hold` is the name of a holder, and whether it is their grip that ends and not their concentration."""
    return settled(dice, rules, lifecycle.released(dice, rules, hero, lambda name, held: (name, held.grip) == hold))


def _nothing(dice: Dice, rules: Rules, hero: Character, given: None) -> Character:
    return hero


class _Party:
    """Heroes are independent given the shared rolls and the moment at which each concentration ends: a *case*."""

    def __init__(
        self, rules: Rules, own_rules: Sequence[Rules], heroes: Company, script: Sequence[ScriptMoment], budget: Budget
    ) -> None:
        self._rules, self._heroes, self._budget = own_rules, heroes, budget
        self._dice = ExactDice(budget, {Character: forgetting.without_timers(rules)})
        self._holders = _holders(heroes)
        if self._holders and self._entangled(rules):
            raise TooHard(TOO_HARD)
        self._script = script
        shared = [(at, moment.shared, moment.given) for at, moment in enumerate(script) if moment.shared]
        self._roll_of = {at: number for number, (at, _, _) in enumerate(shared)}
        self._rolls = [self._dice.distribution(roll, rules, given) for _, roll, given in shared]

    def _entangled(self, rules: Rules) -> bool:
        """Whether more ties them than spells that end with their casters' own rolls."""
        names = {self._heroes[place].name for place in self._holders}
        held = (each for hero in self._heroes for each in hero.effects if each.held_by in names)
        if any(each.grip or each.key == CONCENTRATING for each in held) or rule_access.minding_concentration(rules):
            return True
        if rule_access.acting_as_combat_ends(rules) and any(
            outlooks.may_let_go_at_the_end(self._rules[place], self._heroes[place]) for place in self._holders
        ):
            return True
        # One could end another within a moment.
        return len(self._holders) > 1 and bool(rule_access.acting_in_fights(rules))

    def chances(self) -> list[list[Fraction]]:
        """`FIGURES` for each hero, and then for at least one."""
        times = [[*(at for at, m in enumerate(self._script) if place in m.who), None] for place in self._holders]
        count = prod(len(roll.weights) for roll in self._rolls) * prod(map(len, times))
        self._budget.spend(count * len(self._heroes) * (200 + 3 * len(self._script)))
        cases = [
            (rolled, dict(zip(self._holders, ends, strict=True)))
            for rolled in product(*(roll.weights.items() for roll in self._rolls))
            for ends in product(*times)
        ]
        by_hero = self._by_hero(cases)
        found = [[Fraction(0)] * len(FIGURES) for _ in range(len(self._heroes) + 1)]
        were = list(map(already, self._heroes))
        for (rolled, _), each in zip(cases, zip(*by_hero, strict=True), strict=True):
            weight = Fraction(prod(ways for _, ways in rolled), prod(roll.total for roll in self._rolls))
            if weight := weight * prod(own[0] for own in each):
                self._budget.spend(products(50 * len(each), found[-1][1].denominator, found[-1][1].denominator))
                for figure in range(len(FIGURES)):
                    given = [own[figure + 1] / own[0] for own in each]
                    nobody = prod(1 - share for share, was in zip(given, were, strict=True) if not was[figure])
                    for sums, share in zip(found, (*given, 1 - nobody), strict=True):
                        sums[figure] += weight * share
        return found

    def _by_hero(self, cases: list[Any]) -> list[list[_Chances]]:
        """Heroes who are alike share their work, and all but a little is dropped before the next is counted."""
        alike: dict[tuple[Character, Rules], list[int]] = {}
        for place, (hero, rules) in enumerate(zip(self._heroes, self._rules, strict=True)):
            named = any(held.held_by for held in hero.effects) or read_by_own_rules(rules, "name")
            alike.setdefault((hero if named else replace(hero, name=""), rules), []).append(place)
        found: dict[int, list[_Chances]] = {}
        for places in alike.values():
            hero, rules = self._heroes[places[0]], self._rules[places[0]]
            counter = FightCounter.kept(self._dice, rules, hero)
            aftermath = Aftermath.kept(rules, hero, self._budget)
            known: dict[_Fight, _Chances] = {}
            for place in places:
                fights = list(self._fights(place, cases))
                # By what follows the last blast, each thing that may have come before it.
                openings: dict[tuple[HeroStep, ...], dict[tuple[HeroStep, ...], None]] = {}
                for opening, steps in (fight for fight in fights if fight not in known):
                    openings.setdefault(steps, {})[opening] = None
                for done, (steps, each) in enumerate(openings.items(), 1):
                    counted = _counted(hero, counter, aftermath, list(each), steps, self._budget)
                    known |= {(opening, steps): chances for opening, chances in zip(each, counted, strict=True)}
                    self._budget.progress(len(found) * len(openings) + done, len(self._heroes) * len(openings))
                found[place] = [known[fight] for fight in fights]
            counter.keep()
        return [found[place] for place in sorted(found)]

    def _fights(self, place: int, cases: list[Any]) -> Iterator[_Fight]:
        plain, cut = list(enumerate(steps_of(self._script, place))), max(self._roll_of, default=-1) + 1
        after_blasts: dict[tuple[int | None, ...], tuple[HeroStep, ...]] = {}
        for rolled, ends in cases:
            if (when := tuple(ends.values())) not in after_blasts:
                after_blasts[when] = tuple(self._steps(place, plain[cut:], rolled, ends))
            yield tuple(self._steps(place, plain[:cut], rolled, ends)), after_blasts[when]

    def _steps(
        self, place: int, plain: list[tuple[int, HeroStep | None]], rolled: Any, ends: dict[int, int | None]
    ) -> Iterator[HeroStep]:
        relies_on = {held.held_by for held in self._heroes[place].effects}
        for at, step in plain:
            if step:
                yield replace(step, given=rolled[self._roll_of[at]][0]) if at in self._roll_of else step
            for holder, end in ends.items():
                if holder == place and step and (end is None or at <= end):
                    yield HeroStep(_nothing, to_come=step.to_come, keeps=(concentrates, at != end))
                elif holder != place and at == end and (name := self._heroes[holder].name) in relies_on:
                    yield HeroStep(lets_go, (name, False), to_come=_ANY_TYPE)


def _counted(
    hero: Character,
    counter: FightCounter,
    aftermath: Aftermath,
    openings: list[tuple[HeroStep, ...]],
    steps: tuple[HeroStep, ...],
    budget: Budget,
) -> list[_Chances]:
    @cache
    def from_endings(after: Distribution[Character], down: bool | None) -> _Chances:
        budget.spend(30 + 3 * len(after.weights))
        *harms, unconscious = chances_in(after.map(partial(met, hero)))
        return Fraction(1), *harms, unconscious if down is None else Fraction(down)

    def judge(fought: Character, rough: bool) -> _Chances | None:
        if not (ends := aftermath.of_one(fought, rough)):
            return None
        return from_endings(ends[0], met(hero, ends[1])[3] if ends[1] else None)

    if len(openings) > 1:
        return counter.counting(lambda: blasts.after_each(counter, openings, steps, judge, len(FIGURES) + 1, budget))
    fought = counter.after(openings[0] + steps, will_do=aftermath.ignores_hp)
    return [(1 - fought.left_out, *chances_after(aftermath, hero, fought))]
