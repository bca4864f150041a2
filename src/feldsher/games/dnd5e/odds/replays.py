"""The odds of the combats that the party really had."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from feldsher.core.automation.reach import Outlook, words_in
from feldsher.core.commands import Verb, flag
from feldsher.core.field_types import Number
from feldsher.core.game_odds import OddsQuestion
from feldsher.core.odds_results import Section
from feldsher.core.world import World
from feldsher.dice import Dice
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.odds import forgetting, outlooks, scripts
from feldsher.games.dnd5e.odds.aftermath import Aftermath, combat_ends
from feldsher.games.dnd5e.odds.logged import HeroCombat, combats_in
from feldsher.games.dnd5e.odds.rule_access import IN_A_FIGHT
from feldsher.games.dnd5e.odds.scripts import already, met, newly
from feldsher.text import Refusal, Text

NO_COMBATS = Text(
    "There is nothing to replay: this needs a D&D campaign whose log has a combat in which a hero was hit.",
    "Переигрывать нечего: нужна кампания по D&D, в журнале которой есть бой, где герою досталось.",
)

# Each hero's parts, by the name to show.
_Heroes = tuple[tuple[str, tuple[HeroCombat, ...]], ...]


class ReplayOdds(OddsQuestion, frozen=True, kw_only=True):
    verb = Verb(
        "replay",
        "повтор переиграть",
        "odds",
        Text("How the combats in the log might have ended", "Чем могли кончиться бои из журнала"),
        Text(
            "odds replay\nodds replay --last 3\nodds replay --tune wounds.threshold=8..16 --want maimed=20%",
            "шансы повтор\nшансы повтор последние 3\nшансы повтор подобрать wounds.threshold=8..16 хочу увечье=20%",
        ),
    )
    game: ClassVar[str] = "dnd5e"
    headline = "death"
    of_party = of_log = True

    last: Annotated[
        int | None,
        flag(Number(1, 10_000), "боёв последние", "only so many of the latest combats", "сколько последних боёв взять"),
    ] = None
    heroes: _Heroes = ()

    def within(self, world: World) -> Self:
        combats = list(combats_in(world.log))[-(self.last or 0) :]
        parts: dict[str, list[HeroCombat]] = defaultdict(list)
        for part in (part for combat in combats for part in combat):
            parts[part.identity].append(part)
        now = {identity: name for name, identity in world.state.identities().items()}
        heroes = {}
        for identity, own in parts.items():
            name = now.get(identity, own[-1].hero.name)
            while identity not in now and (name in heroes or name in world.state):  # another has the name since
                name += "′"
            heroes[name] = tuple(own)
        return replace(self, last=len(combats) or None, heroes=tuple(heroes.items()))

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        """The chance of each figure at least once. Every combat begins as it really did, so they are independent."""
        if not self.heroes:
            raise Refusal(NO_COMBATS)
        parts = [part for _, own in self.heroes for part in own]
        rules = outlooks.striking(rules, (_outlook(rules, part) for part in parts))
        if budget.sampler:
            found = list(map(scripts.chances_in, budget.sampler.distributions(_played, rules, self.heroes)))
        else:
            counted = [[(part, _counted(rules, part, budget)) for part in own] for _, own in self.heroes]
            found = [_any_of([chances for _, chances in own], budget) for own in counted]
            found.append(_any_of([_news(*pair) for own in counted for pair in own], budget))
        return scripts.section([name for name, _ in self.heroes], found, (part.hero for part in parts))


def _outlook(rules: Rules, part: HeroCombat) -> Outlook:
    """Any action may be among its events, so nothing on the sheet is fixed."""
    moments = outlooks.AT_ANY_TIME if part.waits else IN_A_FIGHT
    done = frozenset(words_in((part.events, part.ending)))
    found = outlooks.outlook(rules, part.hero, moments, done)
    return replace(found, in_force=found.in_force | found.unnamed, ending=found.ending | found.unnamed, settled=False)


def _news(part: HeroCombat, chances: Sequence[Fraction]) -> list[Fraction]:
    return [Fraction(0) if was else share for share, was in zip(chances, already(part.hero), strict=True)]


def _any_of(chances: Sequence[Sequence[Fraction]], budget: Budget) -> list[Fraction]:
    columns = list(zip(*chances, strict=True))
    budget.spend(denominator=1 << max(sum(each.denominator.bit_length() for each in column) for column in columns))
    return [1 - prod((1 - each for each in column), start=Fraction(1)) for column in columns]


def _counted(rules: Rules, part: HeroCombat, budget: Budget) -> list[Fraction]:
    dice = ExactDice(budget, None if part.waits else {Character: forgetting.without_timers(rules)})
    fought = Distribution({part.hero: 1}, 1)
    for event in part.events:
        fought = dice.advanced(fought, lambda hero: dice.distribution(event.rule, rules, hero, event.given))  # noqa: B023
    # Magic may have mended an old injury, and new ones are known by their place after the old.
    groups: dict[Character, dict[Character, int]] = defaultdict(dict)
    for hero, weight in fought.weights.items():
        groups[_with_old_injuries(part, hero)][hero] = weight
    found = []
    for before, weights in groups.items():
        aftermath = Aftermath.kept(rules, before, budget, part.ending)
        found.append(scripts.chances_after(aftermath, before, Distribution(weights, fought.total)))
    return [sum(column, Fraction(0)) for column in zip(*found, strict=True)]


def _with_old_injuries(part: HeroCombat, hero: Character) -> Character:
    return replace(part.hero, name=hero.name, injuries=tuple(injury for injury in hero.injuries if injury.entry))


def _played(dice: Dice, rules: Rules, heroes: _Heroes) -> list[tuple[bool, ...]]:
    def befalls(part: HeroCombat) -> tuple[bool, ...]:
        hero = part.hero
        for event in part.events:
            hero = dice.step(event.rule, rules, hero, event.given)
        return met(_with_old_injuries(part, hero), dice.step(combat_ends, rules, hero, part.ending))

    played = [[(part.hero, befalls(part)) for part in own] for _, own in heroes]
    each = [[held for _, held in own] for own in played]
    anyone = [newly(*pair) for own in played for pair in own]
    return [tuple(map(any, zip(*combats, strict=True))) for combats in (*each, anyone)]
