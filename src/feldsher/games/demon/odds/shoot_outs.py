"""The party under fire, for each character and for at least one of them."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from math import prod
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from feldsher.core.commands import Action, Verb, arg, flag
from feldsher.core.field_types import NAMES, SWITCH, Number
from feldsher.core.game_odds import OddsQuestion
from feldsher.core.odds_results import NOT_COUNTED, Figure, Section, chance
from feldsher.core.world import World
from feldsher.dice import Dice, pools
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.games.demon.actions.attacks import Shoot
from feldsher.games.demon.actions.clock import Round
from feldsher.games.demon.actions.fields import METRES, WEAPON
from feldsher.games.demon.game import GAME
from feldsher.games.demon.model.character import Character, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.odds import outlooks
from feldsher.games.demon.odds.fates import grave_states
from feldsher.games.demon.odds.forgetting import without_history
from feldsher.text import Refusal, Text

HOW_MANY = Number(1, 100)
# A character alone, and what is done to them.
_Fight = tuple[State, Sequence[Action]]

NOBODY = Text(
    "There is nobody to shoot at: this needs a Demon campaign with a living character.",
    "Стрелять не в кого: нужна кампания по «Демону», где есть живой персонаж.",
)


class ShootOutOdds(OddsQuestion, frozen=True, kw_only=True):
    verb = Verb(
        "shoot-out shootout",
        "перестрелка",
        "odds",
        Text("The party under fire", "Отряд под огнём"),
        Text(
            "odds shoot-out --foes 2 --pool 5 --with heavy-pistol --range 10 --rounds 3\n"
            "odds shoot-out --foes 1..4 --pool 6 --with shotgun --range 5 --rounds 2 --cover 1",
            "шансы перестрелка врагов 2 пул 5 оружие тяжёлый пистолет дистанция 10 раунды 3\n"
            "шансы перестрелка врагов 1..4 пул 6 оружие дробовик дистанция 5 раунды 2 укрытие 1",
        ),
    )
    game: ClassVar[str] = "demon"
    headline = "dead"
    of_party = True

    who: Annotated[
        tuple[str, ...],
        arg(
            NAMES,
            "кто",
            "who is shot at; by default, all who live and are not hidden",
            "в кого стреляют; иначе во всех живых, кроме скрытых",
        ),
    ] = ()
    foes: Annotated[int, flag(HOW_MANY, "врагов враги стрелков", "how many are shooting", "сколько стрелков")] = 1
    pool: Annotated[int, flag(Number(1, pools.LARGEST), "пул", "their Dexterity + Firearms", "их Ловкость + Стрельба")]
    with_: Annotated[str, flag(WEAPON, "оружие из чем", "the kind of gun", "вид оружия")]
    range: Annotated[float, flag(METRES, "дистанция метров расстояние", "metres to the party", "метров до отряда")]
    rounds: Annotated[int, flag(HOW_MANY, "раунды раундов раунда", "how many rounds", "сколько раундов")]
    burst: Annotated[bool, flag(SWITCH, "очередь очередью", "short bursts", "короткими очередями")] = False
    cover: Annotated[int, flag(Number(0, 3), "укрытие", "the party's cover", "укрытие отряда")] = 0
    merciless: Annotated[
        bool, flag(SWITCH, "добивать добивают", "foes go on shooting the fallen", "враги стреляют и в упавших")
    ] = False
    # Each character alone with the campaign's things, in the order of adding.
    party: tuple[State, ...] = ()

    def within(self, world: World) -> Self:
        state: State = world.state
        named = {state.living(name).name for name in self.who}
        targets = (c for c in state.characters if (c.name in named if named else not (c.dead or c.hidden)))
        # A choice of first aid that is still open would stop the rounds.
        return replace(self, party=tuple(State(characters=(replace(c, aid=None),), items=state.items) for c in targets))

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        """Each foe fires once a round, dealt round the party. Nobody fires back or helps, so they are independent."""
        if not self.party:
            raise Refusal(NOBODY)
        rules = outlooks.striking(rules, (alone.characters[0] for alone in self.party), outlooks.IN_A_FIGHT)
        names = [alone.characters[0].name for alone in self.party]
        in_turn, scripts = cycle(names), dict[str, list[Action]]({name: [] for name in names})
        shot = Shoot(
            shooter=self.pool, target=0, with_=self.with_, range=self.range, burst=self.burst, cover=self.cover
        )
        for _ in range(self.rounds):
            for name in (next(in_turn) for _ in range(self.foes)):
                scripts[name].append(replace(shot, target=name))
            for script in scripts.values():
                script.append(Round())
        fights = tuple(zip(self.party, map(tuple, scripts.values()), strict=True))
        if budget.sampler:
            ends = budget.sampler.distributions(_played, rules, fights, self.merciless)
        else:
            forget = without_history(rules)
            dice = ExactDice(budget, {Character: forget, State: lambda state: state.put(forget(state.characters[0]))})
            ends = [dice.distribution(_ending, rules, *fight, self.merciless) for fight in fights]
        members = tuple(Section(who=name, figures=_figures(rules, ends[at])) for at, name in enumerate(names))
        were = [_grave(rules, alone) for alone in self.party]
        notes = (NOT_COUNTED,) if any(were) else ()
        if budget.sampler:
            return Section(figures=_figures(rules, ends[-1]), members=members, notes=notes)
        figures = []
        for at, term in enumerate(grave_states(rules)):
            spared = (1 - one.figures[at].value for one, was in zip(members, were, strict=True) if term.key not in was)
            figures.append(chance(term, 1 - prod(spared, start=Fraction(1)), "bad"))
        return Section(figures=tuple(figures), members=members, notes=notes)


def _figures(rules: Rules, ends: Distribution[frozenset[str]]) -> tuple[Figure, ...]:
    return tuple(chance(term, ends.chance(lambda met: term.key in met), "bad") for term in grave_states(rules))  # noqa: B023


def _played(dice: Dice, rules: Rules, fights: Sequence[_Fight], merciless: bool) -> tuple[frozenset[str], ...]:
    each = [_ending(dice, rules, *fight, merciless) for fight in fights]
    news = (now - _grave(rules, alone) for now, (alone, _) in zip(each, fights, strict=True))
    return *each, frozenset[str]().union(*news)


def _ending(dice: Dice, rules: Rules, alone: State, script: Sequence[Action], merciless: bool) -> frozenset[str]:
    return _grave(rules, dice.fold(_taken, rules, alone, script, merciless))


def _grave(rules: Rules, alone: State) -> frozenset[str]:
    """The keys of the grave states that they are in."""
    [character] = alone.characters
    return frozenset(term.key for term, holds in grave_states(rules).items() if holds(character))


def _taken(dice: Dice, rules: Rules, alone: State, action: Action, merciless: bool) -> State:
    [character] = alone.characters
    if character.dead or (isinstance(action, Shoot) and character.unconscious and not merciless):
        return alone
    after: State = action.apply(dice, World(GAME, rules, alone)).state
    return after
