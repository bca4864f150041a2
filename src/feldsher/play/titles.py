"""The sentence that heads an entry. It is made on reading, from as much of the action as the viewer may know."""

from collections.abc import Sequence

from msgspec import ValidationError
from msgspec.structs import asdict

from feldsher.core.commands import Action, Command
from feldsher.core.telling import Scene
from feldsher.core.world import World
from feldsher.dice.record import Note
from feldsher.migrations.entries import keyed
from feldsher.play.lines.commands import Amend, Redo, Undo
from feldsher.play.log.steps import action_of
from feldsher.storage.entries import EntryKind, Step
from feldsher.text import Refusal, Text

LONGEST = 100

SOMETHING = Text("Something happens", "Что-то происходит")
RULES_CHANGED = Text("The house rules are changed", "Правила изменены")
_CORRECTIONS = {
    "undo": Text("Undone — {title}", "Отменено — {title}"),
    "redo": Text("Redone — {title}", "Возвращено — {title}"),
    "amend": Text("Amended — {title}", "Исправлено — {title}"),
    "strike": Text("Struck out — {title}", "Вычеркнуто — {title}"),
}
_REVERSED_CORRECTIONS = {
    "undo": Text("A correction is undone — {title}", "Отменена правка — {title}"),
    "redo": Text("A correction is redone — {title}", "Возвращена правка — {title}"),
}
AMENDING = Text("Amending entry {entry}", "Исправление записи {entry}")
STRIKING = Text("Striking out entry {entry}", "Отмена записи {entry}")
UNDOING = Text("Undoing the last action", "Отмена последнего действия")
REDOING = Text("Redoing what was undone", "Возврат отменённого")


def title_of(world: World, command: Command, notes: Sequence[Note] | None = None) -> Text:
    """`world` is the viewer's. With no notes, it is of a command that is not yet played."""
    match command:
        case Amend(entry=entry):
            return AMENDING.format(entry=entry)
        case Undo(entry=entry):
            return STRIKING.format(entry=entry) if entry else UNDOING
        case Redo():
            return REDOING
        case Action() if title := world.game.telling.titles.get(type(command)):
            if isinstance(title, Text):
                return title.format(**asdict(command))
            return title(command, Scene(world.rules, world.state, notes))
        case Action() if not isinstance(command, world.game.actions):
            return RULES_CHANGED  # no other action is outside the games
    return command.line(world)


def of_step(world: World, step: Step) -> Text:
    if step.verb is None:
        return SOMETHING
    try:
        action = action_of(world.game, step)
    except (Refusal, ValidationError):
        return step.line  # it is still read, though it could not be played again
    return title_of(world, action, [keyed(note) for note in step.notes])


def of_correction(kind: EntryKind, title: Text) -> Text:
    return _CORRECTIONS[kind].format(title=title)


def of_reversed_correction(kind: EntryKind, title: Text) -> Text:
    return _REVERSED_CORRECTIONS[kind].format(title=title)


def bounded(title: str) -> str:
    """For a heading, which must leave room for what is under it."""
    if len(title) <= LONGEST:
        return title
    cut = title[:LONGEST]
    return cut[: cut.rindex(" ") if " " in cut[LONGEST // 2 :] else -1].rstrip(" ,:—") + "…"
