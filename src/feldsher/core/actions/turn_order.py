"""The order of turns, as far as all games share it: who is next, what players see of it, and replaying it."""

from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from feldsher.core.cards import Fact
from feldsher.core.commands import Replay
from feldsher.core.party import C, Party
from feldsher.dice.record import Note
from feldsher.text import Phrase, Predicate, Text

TURN_STARTS = Predicate("starts a turn", "начинает ход")
TURN_ENDS = Phrase("The turn ends", "Ход окончен")
NEW_ROUND = Phrase("Round {round}", "Раунд {round}")
ORDER_SET = Phrase("The order of turns: {names}", "Порядок ходов: {names}")
NOBODY_TO_MOVE = Text(
    "Nobody is alive to take a turn. Use “add” first.",
    "Ходить некому. Сначала добавьте персонажей командой «добавить».",
)
TURN_LAPSES = Phrase("the turn lapses with their death", "ход пропущен, персонажа уже нет в живых")
NOBODY_LEFT = Phrase("Nobody is left to take a turn", "Ходить больше некому")
WOULD_BE_LEFT_OUT = Text(
    "Left out of the order, and so with no turns: {names}.", "Вне порядка и без своих ходов останутся: {names}."
)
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

    def names_of_characters(self) -> tuple[str, ...]:
        return tuple(character.name for character in self.characters)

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
        rolled = {getattr(c, "initiative", None) is not None for c in self.characters if not c.dead}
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


def same_turn(replay: Replay, to: str | None) -> dict[str, Any]:
    """The fields `to` and `new_round` with which a replayed `next` starts the same character's turn."""
    before, after, now = replay.before, replay.after, replay.now
    # If the turn before it is now another's, only the order can say whether a round begins.
    new_round = after.clock > before.clock if before.last_turn == now.last_turn else None
    return {"to": to or after.turn, "new_round": new_round}
