"""Trying an amendment without storing it: what it would change, and which rolls would be new."""

from collections.abc import Sequence
from contextlib import nullcontext

from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.field_types import RulesAndState
from feldsher.core.options import ASK, Options
from feldsher.core.parsing.line import Request
from feldsher.core.world import World
from feldsher.dice import Dice, Why, pools
from feldsher.dice.chances.budget import TooHard
from feldsher.dice.record import Note, RecordedDice
from feldsher.dice.rolls import Roll, Want
from feldsher.dice.sources import Digital, Source
from feldsher.play.campaign import Campaign
from feldsher.play.lines.commands import Amend, Undo
from feldsher.play.log import history
from feldsher.play.log.replaying import Logged, logged_from
from feldsher.play.log.steps import applied
from feldsher.play.permissions import GM, Viewer
from feldsher.text import Refusal, Text

MOST_LISTED = 8

NO_NEW_ROLLS = Text("No die is rolled again.", "Перебрасывать ничего не придётся.")
NEW_ROLL = Text("Entry {number} takes a new roll — {want}.", "В записи {number} нужен новый бросок — {want}.")
MAYBE_NEW = Text(
    "Entry {number} may then take another — {want}.", "Затем может понадобиться ещё один, в записи {number}, — {want}."
)
WOULD_READ = Text("The entry would read:", "Запись станет такой:")
WOULD_BEGIN = Text("The entry would begin:", "Начало записи станет таким:")
DICE_DECIDE = Text("What changes in the end depends on the new dice.", "Итог зависит от новых бросков.")
MAY_BE_REFUSED = Text(
    "The new dice could lead to a refusal: {refusal}", "При некоторых новых бросках исправление не пройдёт: {refusal}"
)


class Correction(Action, frozen=True, kw_only=True):
    """An amendment or a strike as one action on the present world, so that its odds are taken like any other's.

    The dice that it is given make only the rolls that no stored face fits. It is never stored.
    """

    verb = Amend.verb
    typed = False

    # The world before the corrected entry, which is the first of `logged`.
    start: World
    logged: tuple[Logged, ...]
    # None strikes the entry out.
    action: Action | None
    forced: bool

    def line(self, world: RulesAndState | None = None) -> Text:
        first = self.logged[0]
        return history.correction_line(
            first.number, first.step.line, self.action.line(self.start) if self.action else None
        )

    def apply(self, dice: Dice, world: World) -> World:
        attempt = _Attempt(self, _RolledBy(dice))
        try:
            return attempt.play()
        except Refusal as refusal:
            if isinstance(refusal, TooHard) or not attempt.new:
                raise
            raise Refusal(MAY_BE_REFUSED, refusal=refusal) from refusal

    def foresee(self, world: World, options: Options | None = None) -> tuple[Note, ...]:
        """What is sure to happen to `world`, the present one; the new rolls; and last, the corrected entry's notes.

        Raises a refusal that is sure.
        """
        if options and options.dice not in (None, ASK):

            def with_those_faces(reroll: bool) -> tuple[Note, ...]:
                attempt = _Attempt(self, options.source(), reroll)
                return *attempt.in_the_end(world), *_headed(WOULD_READ, attempt.notes)

            return history.with_typed_faces(with_those_faces)
        attempt, ending = _Attempt(self, Digital(0)), DICE_DECIDE
        try:
            changed = attempt.in_the_end(world)
        except Refusal as refusal:
            if not attempt.new:
                raise
            ending = MAY_BE_REFUSED.format(refusal=refusal)
        if not attempt.new:
            return *changed, Note(None, NO_NEW_ROLLS), *_headed(WOULD_READ, attempt.notes)
        listed = (
            Note(None, (MAYBE_NEW if place else NEW_ROLL).format(number=number, want=want), tone="due")
            for place, (number, want) in enumerate(attempt.new[:MOST_LISTED])
        )
        return Note(None, ending), *listed, *_headed(WOULD_BEGIN, attempt.notes[: attempt.sure])


def _headed(heading: Text, notes: Sequence[Note]) -> tuple[Note, ...]:
    return (Note(None, heading, tone="due"), *notes) if notes else ()


def to_try(campaign: Campaign, request: Request, viewer: Viewer = GM) -> Request:
    """The request whose odds or preview to take: a `Correction` for `amend` and `undo ENTRY`; any other as it is."""
    command = request.command
    if not isinstance(command, Amend | Undo) or command.entry is None:
        return request
    viewer.check_gm()
    with campaign.reading() as repository:
        snapshot, logged = logged_from(repository, command.entry)
        start = repository.world(snapshot)
    action = command.action if isinstance(command, Amend) else None
    correction = Correction(start=start, logged=tuple(logged), action=action, forced=request.options.force)
    return Request(correction, request.options)


class _Attempt(Source):
    """One playing of a correction. As a source, it passes on the rolls that are new and lists them."""

    def __init__(self, correction: Correction, fresh: Source, reroll: bool = False) -> None:
        self._correction, self._fresh, self._reroll = correction, fresh, reroll
        self._number = 0
        # Each with its entry's number.
        self.new: list[tuple[int, Want]] = []
        # The corrected entry's notes, and how many of them come before any new roll.
        self.notes: list[Note] = []
        self.sure = 0

    def roll(self, want: Want) -> Roll:
        self._list(want)
        return self._fresh.roll(want)

    def add_to_pool(self, want: Want, count: int) -> list[Roll]:
        self._list(replace(want, count=count))
        return self._fresh.add_to_pool(want, count)

    def _list(self, want: Want) -> None:
        if not self.new:
            self.sure = len(self.notes)
        self.new.append((self._number, want))

    def play(self) -> World:
        correction = self._correction
        world, first = correction.start, correction.logged[0]
        for entry in correction.logged:
            self._number, replaying = entry.number, entry is not first
            kept = entry.kept(self, world, not replaying, self._reroll and not replaying)
            dice = RecordedDice(kept, entry.step.forced if replaying else correction.forced)
            if not replaying:
                self.notes = dice.notes
            with entry.named_in_refusals() if replaying else nullcontext():
                if action := entry.again(world) if replaying else correction.action:
                    world = applied(action, dice, world, entry.number, replaying)
        self._fresh.finish()
        return world

    def in_the_end(self, world: World) -> tuple[Note, ...]:
        changed = history.what_changes(world, self.play()) or [Note(None, history.NO_DIFFERENCE)]
        return _headed(history.IN_ALL, changed)


class _RolledBy(Source):
    """Other dice as a source. They give results and no faces, as a player does who calls a roll out."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def roll(self, want: Want) -> Roll:
        if want.pool:
            successes = self._dice.pool(want.who, want.why, want.pool)
            return want.came_to(successes.count, successes.botch)
        if want.edge:
            return want.came_to(self._dice.d20(want.who, want.why, want.edge))
        return want.came_to(self._dice.total(want.who, want.why, want.count, want.sides))

    def add_to_pool(self, want: Want, count: int) -> list[Roll]:
        faces: tuple[int, ...] = ()
        faces = self._dice.fold(_with_one_more, want.pool, faces, (want.why,) * count, want.who)
        return [want.one_die.came_to(face) for face in faces]


def _with_one_more(dice: Dice, pool: pools.Pool, faces: tuple[int, ...], why: Why, who: str | None) -> tuple[int, ...]:
    """Faces that score alike are made equal, and sorted, so that exact dice have few cases to follow."""
    return tuple(sorted((*faces, pool.lowest_alike(dice.total(who, why, 1, pools.SIDES)))))
