"""Initiative and turns."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from feldsher.core.actions import turn_order
from feldsher.core.actions.initiative import TOTAL, Entrants, Ranks, Rolls, SetOrder, Whole, set_order
from feldsher.core.commands import Verb, arg
from feldsher.core.common_fields import Who
from feldsher.dice import Dice
from feldsher.games.demon import track
from feldsher.games.demon.actions.clock import InARound
from feldsher.games.demon.actions.fields import NamesEffects
from feldsher.games.demon.combat import turns
from feldsher.games.demon.model.character import State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Text


class TurnOrder(SetOrder[Rules, State], NamesEffects, frozen=True, kw_only=True):
    verb = Verb(
        "order",
        "порядок",
        "fight",
        Text(
            "Roll initiative for everyone, or set the order of turns",
            "Бросить инициативу всем или задать порядок ходов",
        ),
        Text(
            "order --roll\norder --roll Vic=12\norder Gun Vic Doc",
            "порядок бросить\nпорядок бросить Вик=12\nпорядок Гриф Вик Док",
        ),
    )
    names: Entrants = ()
    roll: Rolls = False
    whole: Whole = False

    def with_totals(
        self, dice: Dice, rules: Rules, state: State, rolling: Sequence[str], typed: Mapping[str, int]
    ) -> State:
        return turns.with_initiative(dice, rules, state, {**dict.fromkeys(rolling), **typed}, self.using)

    def ranks(self, state: State) -> Ranks:
        return {name: rank for name, rank in turns.ranks_in(state).items() if state[name].initiative is not None}

    def placed(self, state: State, names: Sequence[str]) -> tuple[str, ...]:
        return turns.falling_in(state, names)

    def can_roll(self, rules: Rules, state: State, name: str) -> bool:
        return track.able(rules, state[name])


class Initiative(NamesEffects, frozen=True, kw_only=True):
    verb = Verb(
        "initiative",
        "инициатива",
        "fight",
        Text(
            "Roll one character's initiative, and take their place", "Бросить инициативу за одного и занять своё место"
        ),
        Text("initiative Vic\ninitiative Vic 12", "инициатива Вик\nинициатива Вик 12"),
    )
    name: Who
    total: Annotated[int | None, arg(TOTAL, "итог", "the total, if already rolled", "итог, если уже бросили")] = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state = turns.with_initiative(dice, rules, state, {state.living(self.name).name: self.total}, self.using)
        return set_order(dice, state, turns.falling_in(state, [self.name]))

    def actor(self, state: State) -> str | None:
        """A second try, or moving again in an order that the GM typed, is the GM's to allow."""
        c, typed = state[self.name], state.round and all(c.initiative is None for c in state.characters)
        return self.name if c.initiative is None and not typed else None


class Next(turn_order.NextTurn[Rules, State], InARound, frozen=True, kw_only=True):
    verb = turn_order.next_verb(
        Text(
            "Start the next turn; after the last, a round passes",
            "Начать следующий ход; после последнего проходит раунд",
        ),
        Text("next\nnext --calm Vic", "дальше\nдальше покой Вик"),
    )
    to: str | None = None
    new_round: bool | None = None

    def end_turn(self, dice: Dice, rules: Rules, state: State) -> State:
        return turns.end_turn(dice, rules, state)

    def open_round(self, dice: Dice, rules: Rules, state: State) -> State:
        state = turns.close_round(dice, rules, state, replace(self.pace(rules, state), by_turns=True))
        self.announce(dice, state)
        return state

    def start_turn(self, dice: Dice, rules: Rules, state: State, name: str) -> State:
        return turn_order.start_turn(dice, state, name, lambda s: s.put(turns.as_turn_starts(dice, rules, s[name])))
