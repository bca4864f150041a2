"""The order of turns, as far as all games share it: who is next, what players see of it, and replaying it."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from msgspec.structs import replace

from feldsher.core.cards import Fact
from feldsher.core.commands import Action, Replay, Verb
from feldsher.core.party import C, Party
from feldsher.core.world import R
from feldsher.dice import Dice
from feldsher.dice.record import Note
from feldsher.text import Phrase, Predicate, Refusal, Text

TURN_STARTS = Predicate("starts a turn", "начинает ход", key="TURN_STARTS")
TURN_ENDS = Phrase("The turn ends", "Ход окончен")
NEW_ROUND = Phrase("Round {round}", "Раунд {round}")
NOBODY_TO_MOVE = Text(
    "Nobody is alive to take a turn. Add someone first⟨: “add”⟩.",
    "Ходить некому. Сначала добавьте персонажей⟨ командой «добавить»⟩.",
)
TURN_LAPSES = Phrase("the turn lapses with their death", "ход пропущен, персонажа уже нет в живых")
NOBODY_LEFT = Phrase("Nobody is left to take a turn", "Ходить больше некому")
ROUND = Text("round {round}", "раунд {round}")


class OrderedParty(Party[C], frozen=True, kw_only=True):
    round_seconds: ClassVar[int]

    # Whose turn it is, and who had the last one, from whom `next` goes on.
    turn: str | None = None
    last_turn: str | None = None
    order: tuple[str, ...] = ()
    round: int = 0
    # While the last turn is a hidden character's: the turn, the last turn and the round that players last saw.
    in_view: tuple[str | None, str | None, int] | None = None

    @property
    def sequence(self) -> tuple[str, ...]:
        return self.order or self.names_of_characters()

    def last_turn_among(self, names: Collection[str]) -> str | None:
        """From whom `next` goes on once only these are left: whoever had the last turn, or the nearest before them."""
        sequence = self.sequence
        before = sequence[: sequence.index(self.last_turn)] if self.last_turn in sequence else ()
        return next((name for name in (self.last_turn, *reversed(before)) if name in names), None)

    def next_to_move(self) -> str | None:
        """The first who lives after the last turn, going round to the top."""
        order, after = self.sequence, self._place_after_last_turn()
        return next((name for name in order[after:] + order[:after] if not self[name].dead), None)

    def opens_a_round(self, name: str) -> bool:
        """Whether their place in this round has gone by."""
        return name in self.sequence[: self._place_after_last_turn()]

    @property
    def rolling_initiative(self) -> bool:
        """Whether, before the first turn, some of the living have a total and others have none."""
        rolled = {c.initiative is not None for c in self.characters if not c.dead}
        return not self.round and len(rolled) > 1

    def round_facts(self) -> tuple[Fact, ...]:
        return (Fact("round", ROUND.format(round=self.round)),) if self.round else ()

    def _place_after_last_turn(self) -> int:
        return self.sequence.index(self.last_turn) + 1 if self.last_turn in self.sequence else 0

    def adding(self, character: C) -> Self:
        state = super().adding(character)
        return replace(state, order=(*self.order, character.name)) if self.order else state

    def following(self, before: Self, entry: int) -> Self:
        state = super().following(before, entry)
        if self.last_turn not in self.secrets():
            return replace(state, in_view=None)
        turn, last_turn, round = self.in_view or before.in_view or (before.turn, before.last_turn, before.round)
        return replace(state, in_view=(turn if self.turn else None, last_turn, round))

    def for_players(self) -> Self:
        """A hidden character's turn looks like the rest of the turn before it, since a gap would show their place."""
        state = super().for_players()
        if self.in_view is None:
            return state
        turn, last_turn = (name if name in state else None for name in self.in_view[:2])
        round = min(self.in_view[2], self.round)
        clock = max(self.clock - self.round_seconds * (self.round - max(round, 1)), 0) if self.round else self.clock
        return replace(state, turn=turn, last_turn=last_turn, round=round, clock=clock, in_view=None)

    def without(self, names: Iterable[str]) -> Self:
        gone = set(names)
        return replace(
            super().without(gone),
            turn=None if self.turn in gone else self.turn,
            last_turn=self.last_turn_among(set(self.names()) - gone),
            order=tuple(name for name in self.order if name not in gone),
        )


def starts_turn(notes: Iterable[Note], name: str | None) -> bool:
    return any(note.who == name and note.tells(TURN_STARTS) for note in notes)


S = TypeVar("S", bound=OrderedParty[Any])


def start_turn(dice: Dice, state: S, name: str, begin: Callable[[S], S]) -> S:
    """The turn before it must have been ended. `begin` does what the game does as a turn starts."""
    state = replace(state, last_turn=name, round=max(state.round, 1))
    if state[name].dead:
        dice.tell(TURN_LAPSES, name)
        return state
    dice.tell(TURN_STARTS, name)
    return replace(begin(state), turn=name)


def next_verb(about: Text, examples: Text) -> Verb:
    return Verb("next", "дальше далее следующий", "fight", about, examples)


class NextTurn(Action, Generic[R, S], frozen=True, kw_only=True):
    """The base of each game's `next`."""

    # A replay sets them: whose turn it started, and whether that began a round. With None, the order decides.
    # The game declares them, since a struct can inherit fields from only one of its bases.
    if TYPE_CHECKING:
        to: str | None = None
        new_round: bool | None = None

    def end_turn(self, dice: Dice, rules: R, state: S) -> S:
        raise NotImplementedError

    def open_round(self, dice: Dice, rules: R, state: S) -> S:
        """Let a round's time pass, and `announce` the next."""
        raise NotImplementedError

    def start_turn(self, dice: Dice, rules: R, state: S, name: str) -> S:
        raise NotImplementedError

    def play(self, dice: Dice, rules: R, state: S) -> S:
        state = self.end_turn(dice, rules, state)
        name = self._mover(state)
        if name is None and state.last_turn is None:
            raise Refusal(NOBODY_TO_MOVE)
        if name is not None and (state.opens_a_round(name) if self.new_round is None else self.new_round):
            state = self.open_round(dice, rules, state)
            name = self._mover(state)  # the first in the order may have died as the time passed
        if name is None or name not in state:
            dice.tell(TURN_ENDS if self.to else NOBODY_LEFT)
            return state
        return self.start_turn(dice, rules, state, name)

    def announce(self, dice: Dice, state: S) -> None:
        """If the first to move is hidden, players hear nothing of the round until someone in view moves."""
        dice.tell(NEW_ROUND, round=state.round, concerns=self._mover(state))

    def again(self, replay: Replay) -> Self:
        before, after, now = replay.before, replay.after, replay.now
        # If the turn before it is now another's, only the order can say whether a round begins.
        new_round = after.clock > before.clock if before.last_turn == now.last_turn else None
        return replace(self, to=self.to or after.turn, new_round=new_round)

    def _mover(self, state: S) -> str | None:
        return self.to or state.next_to_move()
