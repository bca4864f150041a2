"""A player's undo and redo. They go by the entries that players see, so a hidden one makes no difference to them."""

from collections.abc import Iterable, Iterator

from feldsher.dice.sources import Digital
from feldsher.play.log import history
from feldsher.play.log.history import NewEntry
from feldsher.play.log.steps import action_of
from feldsher.play.permissions import Forbidden, Viewer
from feldsher.play.visibility import UNSEEN, WITHHELD, PlayersLog, meets_a_secret
from feldsher.storage.entries import Entry
from feldsher.storage.repository import Repository, Row
from feldsher.text import Refusal, Text

NOT_YOUR_LAST = Text(
    "You can take back only your own action, and only while it is the last.",
    "Отменить можно только своё действие и только пока оно последнее.",
)
TAUGHT = Text(
    "You have already seen what came of that, so only the GM can take it back.",
    "Вы уже видели, что из этого вышло, поэтому отменить это может только мастер.",
)


def is_own(repository: Repository, entry: Entry, player: Viewer) -> bool:
    """Whether the player of this very character made it, and not the player of a namesake."""
    if identity := entry.step.identities.get(entry.seat or ""):
        return bool(identity == repository.world().state.identities().get(player.character))
    return entry.by_player and entry.seat == player.character


def to_undo(repository: Repository, player: Viewer, number: int | None = None) -> Entry:
    """The last entry that players see in force, if it is this one and the player may take it back."""
    in_force = (entry for entry in _seen(repository, repository.in_force()) if _is_a_move(entry))
    if (entry := next(in_force, None)) is None:
        raise Refusal(history.NOTHING_TO_UNDO)
    if number not in (None, entry.number) or not is_own(repository, entry, player):
        raise Forbidden(NOT_YOUR_LAST)
    # Nobody takes back what taught them something: how the dice fell, how a monster took it, or a diagnosis.
    world, action = repository.world(), action_of(repository.game, entry.step)
    shown = PlayersLog(repository).entry(entry) or UNSEEN
    if shown.rolls or action.informs() or meets_a_secret(world, action):
        raise Forbidden(TAUGHT)
    return entry


def undo(repository: Repository, player: Viewer, number: int | None) -> NewEntry:
    entry = to_undo(repository, player, number)
    if entry.number == history.stacks(repository, repository.last)[0]:
        return history.undo(repository)
    try:
        return history.amend(repository, entry.number, None, Digital(), forced=False, secret=False, reroll=False)
    except Refusal:
        raise Refusal(WITHHELD) from None


def redo(repository: Repository, player: Viewer) -> NewEntry:
    undone = _to_redo(repository)
    if not is_own(repository, undone, player):
        raise Forbidden(NOT_YOUR_LAST)
    if undone.number == history.stacks(repository, repository.last)[1]:
        return history.redo(repository)
    try:
        return history.reinstate(repository, undone.target or 0, Digital())
    except Refusal:
        raise Refusal(WITHHELD) from None


def _to_redo(repository: Repository) -> Entry:
    redone = 0
    for entry in _seen(repository, repository.rows()):
        if _is_a_move(entry):
            break
        redone += 1 if history.apparent_kind(entry) == "redo" else -1
        if redone < 0:
            return entry
    raise Refusal(history.NOTHING_TO_REDO)


def _is_a_move(entry: Entry) -> bool:
    return history.apparent_kind(entry) not in ("undo", "redo")


def _seen(repository: Repository, rows: Iterable[Row]) -> Iterator[Entry]:
    log = PlayersLog(repository)
    for entry, version in rows:
        amended = entry.kind == "action" and version not in (None, entry.number)
        if log.action(entry, repository.step_in_force(entry, version or 0)) if amended else log.entry(entry):
            yield entry
