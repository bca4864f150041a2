"""One campaign: reading it, and making an entry (check who may, run the rule, store the result)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice, starmap
from typing import Any

from msgspec.structs import asdict, replace

from feldsher.core.commands import Action, Command
from feldsher.core.options import Options
from feldsher.core.parsing.line import Request, with_choices
from feldsher.core.party import NOBODY
from feldsher.core.world import Game, World
from feldsher.dice.asking import DiceWanted
from feldsher.dice.sources import Source
from feldsher.games import load_game
from feldsher.play import seating, undoing
from feldsher.play.lines.commands import COMMANDS, Amend, Redo, Undo
from feldsher.play.lines.reading import read_earlier_line, read_line
from feldsher.play.log import history
from feldsher.play.log.history import NewEntry
from feldsher.play.log.replaying import timeline
from feldsher.play.log.steps import play
from feldsher.play.permissions import GM, Forbidden, Viewer, check_right
from feldsher.play.records import Reader, Record
from feldsher.play.visibility import notes_for, refusal_for, seen_by
from feldsher.storage.campaigns import StoredCampaign
from feldsher.storage.entries import Entry
from feldsher.storage.repository import NO_ENTRY, Repository
from feldsher.text import Lang, Refusal, Text

# How far back one page of a player's log looks for entries that they may see.
MOST_SCANNED = 5000

NOT_AN_ACTION = Text(
    "“{verb}” changes nothing, so it cannot be used here.", "Команда «{verb}» ничего не меняет и сюда не подходит."
)
MOVED_ON = Text(
    "The game has moved on since then, so nothing was done.", "С тех пор игра ушла вперёд, поэтому ничего не сделано."
)
ODDS_ONLY = Text("Odds change nothing, so they cannot be played.", "Шансы ничего не меняют, разыграть их нельзя.")


class Stale(Refusal):
    """The request was made for a state that has since changed."""


class Campaign(StoredCampaign):
    @property
    def game(self) -> Game[Any, Any]:
        return load_game(self.system)

    @property
    def commands(self) -> tuple[type[Command], ...]:
        """All that can be typed."""
        return (*(action for action in self.game.actions if action.typed), *self.game.lookups, *COMMANDS)

    @contextmanager
    def reading(self) -> Iterator[Repository]:
        with self.store.reading() as db:
            yield Repository(db, self.id)

    def world(self, viewer: Viewer = GM) -> World:
        with self.reading() as repository:
            return seen_by(repository.world(), viewer)

    def world_before(self, number: int) -> World:
        """For the GM, who is amending that entry."""
        with self.reading() as repository:
            return repository.world(timeline(repository, number)[0])

    def describe(self, lang: Lang, viewer: Viewer = GM, name: str | None = None) -> dict[str, Any]:
        """The JSON of `show`."""
        described = self.world(viewer).describe(lang)
        if name is None:
            return {"campaign": self.name, "system": self.system, **described}
        named = (
            each for value in described.values() if isinstance(value, list) for each in value if isinstance(each, dict)
        )
        if found := next((each for each in named if each["name"] == name), None):
            return found
        raise Refusal(NOBODY, name=name)

    def log(
        self, viewer: Viewer = GM, count: int = 20, before: int | None = None, after: int = 0, of: str | None = None
    ) -> list[Record]:
        """The latest entries between these two that the viewer may see, oldest first.

        With `of`, only those about that character or thing: under any earlier name, and never about a namesake.
        """
        with self.reading() as repository:
            reader, rows = Reader(repository, viewer), islice(repository.rows(before, after), MOST_SCANNED)
            seen = starmap(reader.read, rows) if of is None else (record for record, _ in reader.about(of, rows))
            return list(islice(filter(None, seen), count))[::-1]

    def entry(self, number: int, viewer: Viewer = GM) -> Record:
        if record := self.seen(number, viewer):
            return record
        raise Refusal(NO_ENTRY, number=number)

    def seen(self, number: int, viewer: Viewer) -> Record | None:
        """As much of an entry as this viewer sees."""
        return next(iter(self.log(viewer, 1, before=number + 1, after=number - 1)), None)

    def read(self, words: Sequence[str], viewer: Viewer = GM, others: Sequence[type[Command]] = ()) -> Request:
        """Understand a line. `others` are a front end's own commands, for suggestions only."""
        request = read_line(words, self.world(viewer), self.commands, others)
        if not isinstance(amend := request.command, Amend):
            return request
        viewer.check_gm()
        inner = read_earlier_line(amend.words, self.world_before(amend.entry), self.world(), self.commands)
        if not isinstance(inner.command, Action):
            raise Refusal(NOT_AN_ACTION, verb=inner.command.verb.name)
        given = {
            key: value for key, value in asdict(inner.options).items() if value not in (None, ()) and value is not False
        }
        options = Options(**asdict(request.options) | given)
        return Request(replace(amend, action=with_choices(inner.command, options)), options, inner.remarks)

    def check(self, request: Request, viewer: Viewer = GM) -> None:
        """Refuse an action that this viewer has no right to, without playing it."""
        if isinstance(request.command, Action):
            check_right(viewer, request.command, request.options, self.world(viewer))

    def moved_on(self, since: int, viewer: Viewer) -> bool:
        """Whether there is a later entry than this one that the viewer can see."""
        return since > self.last() or bool(self.log(viewer, 1, after=since))

    def undoable(self, player: Viewer) -> int | None:
        """The entry that this player could take back now."""
        with self.reading() as repository, suppress(Refusal):
            return undoing.to_undo(repository, player).number
        return None

    def perform(
        self,
        request: Request,
        viewer: Viewer = GM,
        source: Source | None = None,
        *,
        key: str | None = None,
    ) -> Record:
        """Play an action, an undo, a redo or an amendment, as one transaction.

        Front ends come here through `flow`, which decides whose dice make which roll.
        `source` overrides the dice that the options name. A request whose `key` has been seen before is answered from
        the log and not played again.
        """
        with self.store.writing() as db:
            repository = Repository(db, self.id)
            if key and (entry := repository.requested(key)):
                if not viewer.gm and not undoing.is_own(repository, entry, viewer):
                    raise Stale(MOVED_ON)
                return replace(Reader(repository, viewer).played(entry), repeated=True)
            if request.options.odds:
                raise Refusal(ODDS_ONLY)
            try:
                outcome = _outcome(repository, request, viewer, source)
            except DiceWanted as wanted:
                wanted.notes = notes_for(repository.world(), viewer, wanted.notes)
                raise
            except Refusal as refusal:
                raise refusal_for(repository.world(), viewer, refusal, request.command) from None
            remarks = (*request.remarks, *(source.remarks if source else ()))
            outcome = replace(outcome, step=replace(outcome.step, remarks=remarks))
            entry = _entry(repository.last + 1, outcome, viewer)
            before = repository.snapshot
            repository.append(entry, outcome.snapshot, key)
            seating.follow(repository, before, entry)
            return Reader(repository, viewer).played(entry)


def _outcome(repository: Repository, request: Request, viewer: Viewer, source: Source | None) -> NewEntry:
    command, options = request.command, request.options
    if isinstance(command, Action):
        check_right(viewer, command, options, seen_by(repository.world(), viewer))
        command, source = command if viewer.gm else command.by_a_player(), source or options.source()
        step, snapshot = play(repository, repository.snapshot, command, source, options.force, options.secret)
        source.finish()
        return NewEntry("action", step, snapshot)
    if not isinstance(command, Undo | Redo | Amend):
        raise Refusal(NOT_AN_ACTION, verb=command.verb.name)
    if not viewer.gm:
        if isinstance(command, Amend) or viewer.character is None:
            raise Forbidden(undoing.NOT_YOUR_LAST)
        (source or options.source()).finish()
        if isinstance(command, Redo):
            return undoing.redo(repository, viewer)
        return undoing.undo(repository, viewer, command.entry)
    if isinstance(command, Redo) or (
        isinstance(command, Undo) and command.entry in (None, history.stacks(repository, repository.last)[0])
    ):
        (source or options.source()).finish()
        if isinstance(command, Undo) or (repository.last and repository.entry(repository.last).kind == "strike"):
            # Whoever has just struck an entry out and says "redo" wants it back.
            return history.undo(repository)
        return history.redo(repository)
    number, action = command.entry or 0, command.action if isinstance(command, Amend) else None

    def amended(reroll: bool) -> NewEntry:
        dice = source or options.source()
        return history.amend(repository, number, action, dice, options.force, options.secret, reroll)

    return history.with_typed_faces(amended) if action and options.dice and source is None else amended(reroll=False)


def _entry(number: int, outcome: NewEntry, viewer: Viewer) -> Entry:
    undoable, redoable = outcome.stacks or (number, None)
    return Entry(
        number=number,
        kind=outcome.kind,
        at=datetime.now(UTC).isoformat(timespec="seconds"),
        author=viewer.author,
        seat=None if viewer.gm else viewer.character,
        by_player=not viewer.gm,
        step=outcome.step,
        target=outcome.target,
        revisions=outcome.revisions,
        undoable=undoable,
        redoable=redoable,
    )
