"""What odds need to know of a game. It is the `GAME_ODDS` of the game's `odds` folder, loaded only when asked for."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from msgspec import Struct

from feldsher.core.automation.compiling import whole_access
from feldsher.core.automation.triggers import Trigger, listeners
from feldsher.core.commands import Action, Command, flag
from feldsher.core.field_types import Words
from feldsher.core.odds_results import Advice, Section
from feldsher.core.world import HouseRules, World
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice, Forgetting
from feldsher.text import Term


def own_rules(rules: HouseRules) -> Collection[Trigger]:
    """Those that are on, and so may read or change anything at a moment when no shipped rule would.

    A carried rule such as concentration runs within its hit or turn. So it counts as shipped here, though
    `read_by_own_rules` knows what it reads.
    """
    return [each for each in listeners(rules).rules if not each.runs_at_once]


def read_by_own_rules(rules: HouseRules, *keys: str) -> bool:
    """Whether odds must keep these top-level keys of `show NAME --json`, though no shipped rule would miss them."""
    return not whole_access(rules).seen.isdisjoint(keys)


class OddsQuestion(Command, frozen=True, kw_only=True):
    """Odds that need no campaign."""

    # The key of its game.
    game: ClassVar[str]
    # The figure that a table of two inputs shows, unless another is asked for.
    headline: ClassVar[str] = "mean"
    # True if it is about the campaign's characters even when it names none.
    of_party: ClassVar[bool] = False
    # True if it reads `World.log`, and so is the GM's alone.
    of_log: ClassVar[bool] = False
    # The fields that describe someone when no character is named, and override the sheet when one is.
    stand_ins: ClassVar[tuple[str, ...]] = ()

    show: Annotated[
        str | None,
        flag(Words(60), "показать", "the figure to put in a table of two inputs", "какую величину свести в таблицу"),
    ] = None

    tune: Annotated[
        str | None,
        flag(
            Words(300),
            "подобрать",
            "a setting to try the values of: wounds.threshold or wounds.threshold=4..16",
            "настройка, значения которой перебрать: wounds.threshold или wounds.threshold=4..16",
        ),
    ] = None
    want: Annotated[
        str | None,
        flag(
            Words(100),
            "хочу",
            "the figure to tune for, as maimed=5%; without --tune, the settings that move it most",
            "нужная величина, например увечье=5%; без «подобрать» — какие настройки на неё влияют",
        ),
    ] = None

    def within(self, world: World) -> Self:
        """The same question, holding whatever it needs of this campaign."""
        return self

    def work_out(self, rules: Any, budget: Budget) -> Section:
        """Exactly, or else `TooHard`. If the budget has a sampler, whatever could be too large is left to that."""
        raise NotImplementedError


@dataclass(frozen=True)
class Case:
    """An action that has not been taken yet."""

    world: World
    action: Action
    forced: bool
    budget: Budget

    def dice(self, forgetting: Forgetting | None = None, followed: frozenset[str] | None = None) -> ExactDice:
        dice = ExactDice(self.budget, forgetting, forced=self.forced, followed=followed)
        dice.chosen = dict(self.action.chosen)
        return dice


class GameOdds(Struct, frozen=True, kw_only=True):
    questions: tuple[type[OddsQuestion], ...]
    # Questions that between them show what a change of the house rules does.
    samples: tuple[OddsQuestion, ...]
    # Settings that say what a figure counts, and so move it without changing what happens to anyone.
    definitions: tuple[str, ...] = ()
    # The house rules, with those of their own rules that this action cannot set off turned off.
    striking: Callable[[World, Action], Any] = lambda world, action: world.rules
    # How to drop what neither the rules in force nor the figures of this character (of anyone, for None) will read.
    forgetting: Callable[[Case, str | None], Forgetting]
    # This character, and all whose rolls can change what happens to them.
    company: Callable[[Case, str], frozenset[str]]
    # The chances of one character, from the sheet before (None for a newcomer) and the sheets after.
    fate: Callable[[Case, Any, Distribution[Any]], Section]
    # What "at least one" is asked of, from the sheet before (None for a newcomer): each with its test of a sheet after.
    # A newcomer's dangers are given even when they cannot happen.
    dangers: Callable[[Case, Any], Mapping[Term, Callable[[Any], object]]]
    # Whether "at least one" counts this character at all.
    in_party: Callable[[Any], bool] = lambda character: True
    # Given how someone in another's company may end, whether their own rolls are sure to make no difference to others.
    steady: Callable[[Case, Distribution[Any]], bool]
    # A case that does the same to this company with the same shared rolls, and costs less for leaving others out.
    narrowed: Callable[[Case, frozenset[str]], Case] = lambda case, company: case
    # For an action whose point is its last roll, which leaves no trace on a sheet. None for any other.
    result: Callable[[Case, Distribution[Hashable]], Section | None]
    # None where there is nothing to choose between.
    advice: Callable[[Case], Advice | None]
