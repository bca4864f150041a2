"""The entries that an amendment plays again, each with what it meant and the dice that it has had."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.actions.renaming import new_names, renamed, with_names
from feldsher.core.commands import Action, Replay
from feldsher.core.party import Party
from feldsher.core.world import World
from feldsher.dice.asking import DiceWanted
from feldsher.dice.chances.budget import TooHard
from feldsher.dice.rolls import Roll
from feldsher.dice.sources import Replayed, Source, WrongDice
from feldsher.migrations.entries import labelled, relabelled
from feldsher.play.log.steps import action_of
from feldsher.storage import changes
from feldsher.storage.entries import Revision, Step
from feldsher.storage.repository import Repository, Snapshot
from feldsher.text import Refusal, Text

MOST_REPLAYED = 1000

ALREADY_STRUCK = Text("Entry {number} is already struck out.", "Запись {number} уже вычеркнута.")
NOT_AN_ACTION = Text(
    "Entry {number} only changed entry {target}. Amend that one, or use a plain “undo” or “redo”.",
    "Запись {number} лишь изменила запись {target}. Исправьте ту или просто используйте «отменить» и «вернуть».",
)
TOO_FAR_BACK = Text(
    "Entry {number} has more than {most} actions after it. Put things right on the sheet instead⟨, with “set”⟩.",
    "После записи {number} было больше {most} действий. Поправьте итог в листе⟨ командой «задать»⟩.",
)
NOW_IMPOSSIBLE = Text(
    "Entry {number} ({line}) would no longer be possible, so nothing was changed. Amend or undo it first. {refusal}",
    "Запись {number} ({line}) стала бы невозможной, поэтому ничего не изменено. "
    "Сначала исправьте или отмените её. {refusal}",
)
IN_ENTRY = Text("Entry {number} ({line}): {refusal}", "Запись {number} ({line}): {refusal}")


class Logged(Struct, frozen=True):
    """An action as it stands in the log."""

    number: int
    # The entry that holds this version of it.
    version: int
    step: Step
    # The states around it.
    before: Party[Any]
    after: Party[Any]
    # Its rolls, and then those of its earlier versions, so that amending something back rolls nothing anew.
    rolls: tuple[tuple[Roll, ...], ...]

    def again(self, world: World) -> Action:
        """The action that means the same in this world."""
        action, before, after = action_of(world.game, self.step), self.before, self.after
        if names := new_names(before, world.state):
            action, before, after = with_names(action, names, before), renamed(before, names), renamed(after, names)
        return action.again(Replay(before, after, world.state))

    def kept(self, fresh: Source, world: World, corrected: bool = False, reroll: bool = False) -> Replayed:
        """Its rolls and answers, each for the same character as before, whatever they are called in this world."""
        names: dict[Any, str] = new_names(self.before, world.state)
        answers = [replace(answer, who=names.get(answer.who, answer.who)) for answer in self.step.answers]
        if reroll:
            return Replayed((), fresh, (), answers, corrected)
        rolls, *earlier = (
            tuple(replace(r, who=names.get(r.who, r.who), owner=names.get(r.owner, r.owner)) for r in version)
            for version in self.rolls
        )
        return Replayed(rolls, fresh, tuple(earlier), answers, corrected)

    @contextmanager
    def named_in_refusals(self) -> Iterator[None]:
        try:
            yield
        except (DiceWanted, TooHard):
            raise
        except Refusal as refusal:
            told = IN_ENTRY if isinstance(refusal, WrongDice) else NOW_IMPOSSIBLE
            raise Refusal(told, number=self.number, line=self.step.line, refusal=refusal) from refusal


def timeline(repository: Repository, number: int, struck: bool = False) -> tuple[Snapshot, list[tuple[int, int, Step]]]:
    """The state before this entry, and the actions in force from it on: each one's number, version and step.

    The entry must be in force itself, unless it may be `struck`.
    """
    first, version = repository.row(number)
    if first.kind != "action":
        raise Refusal(NOT_AN_ACTION, number=number, target=first.target)
    if version is None and not struck:
        raise Refusal(ALREADY_STRUCK, number=number)
    steps = list(islice(repository.actions(after=number - 1), MOST_REPLAYED + 2))
    if len(steps) > MOST_REPLAYED + 1:
        raise Refusal(TOO_FAR_BACK, number=number, most=MOST_REPLAYED)
    snapshot = repository.snapshot
    for _, _, step in steps:
        snapshot = changes.backwards(snapshot, step.changes)
    return snapshot, steps[::-1]


def logged_from(repository: Repository, number: int, struck: bool = False) -> tuple[Snapshot, list[Logged]]:
    """`timeline`, with all that a replay needs."""

    @cache
    def revisions(amendment: int) -> dict[int, Revision]:
        return {revision.number: revision for revision in repository.entry(amendment).revisions}

    def earlier(entry: int, version: int) -> Iterator[tuple[Roll, ...]]:
        while version != entry:
            version = revisions(version)[entry].was or entry
            if step := repository.entry(entry).step if version == entry else revisions(version)[entry].step:
                # An unlabelled roll would otherwise fit any patient and any day.
                yield tuple(replace(roll, day=roll.day or 0) for roll in step.rolls)

    start, steps = timeline(repository, number, struck)
    snapshot, world, logged = start, repository.world(start), []
    for entry, version, step in steps:
        snapshot = changes.forwards(snapshot, step.changes)
        before, world = world, repository.world(snapshot)
        if any(roll.day is None for roll in step.rolls):
            step = replace(step, rolls=labelled(step.rolls, action_of(world.game, step), before, step.forced))
        rolls = tuple(relabelled(each, before) for each in (step.rolls, *earlier(entry, version)))
        logged.append(Logged(entry, version, step, before.state, world.state, rolls))
    return start, logged
