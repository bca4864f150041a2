"""The titles and the short forms of what every game shares."""

from typing import Any

from msgspec.structs import replace

from feldsher.core import common_fields, party, rolling
from feldsher.core.actions import asking_again, importing, initiative, notes, removing, renaming, revealing, turn_order
from feldsher.core.automation import running, steps
from feldsher.core.commands import Action
from feldsher.core.effects import holding
from feldsher.core.effects.definitions import name_of
from feldsher.core.telling import (
    FOR_THE_TITLE,
    IN_THE_TITLE,
    UNSAID,
    Scene,
    Title,
    Values,
    brief,
    by_identity,
    filled,
    latest,
    listed,
    with_aside,
    with_list,
)
from feldsher.dice.record import Brief
from feldsher.text import Text
from feldsher.text.durations import Span

TURN_OF = Text("{name}'s turn", "Ходит {name}")
NEXT_TURN = Text("The next turn", "Следующий ход")
TURN_OVER = Text("The turn ends", "Ход окончен")
INITIATIVE = Text("Rolling initiative", "Бросок инициативы")
ORDER = Text("The order of turns is set", "Задан порядок ходов")
TIME_PASSES = Text("Time passes: {span:nominative}", "Проходит {span:nominative}")
JOINS = Text("{name} joins the game", "В игру вступает {name}")
SEVERAL_JOIN = Text("Joining the game: {name} ×{count}", "В игру вступают: {name} ×{count}")
SHEET_CHANGED = Text("A sheet is changed: {name}", "Правка листа: {name}")
SHEETS_LOADED = Text("Sheets are loaded from a file", "Загружены листы из файла")
REVIVED = Text("{name} is brought back to life", "{name} возвращается к жизни")
EFFECT = Text("The effect “{effect}”", "Эффект «{effect}»")
APPLIES = Text("{name} uses “{what}”", "{name} применяет «{what}»")
ROLL = Text("A roll of {dice}", "Бросок: {dice}")
ROLLS = Text("{name} rolls {dice}", "{name} бросает: {dice}")
REMOVED = Text("Taken out of the game: {names}", "Убрано из игры: {names}")
REVEALED = Text("Now in view: {names}", "Теперь на виду: {names}")

_GAINED = brief("“{effect}”", "эффект «{effect}»")
ENDED = brief("“{effect}” ends", "конец эффекта «{effect}»")
_TOTAL = brief("total {total}", "выпало {total}")


def next_turn(action: Action, scene: Scene) -> Text:
    mover = next((note.who for note in reversed(scene.notes or ()) if note.tells(turn_order.TURN_STARTS)), None)
    return TURN_OF.format(name=mover) if mover else NEXT_TURN


def order(action: Any, scene: Scene) -> Text:
    if not action.roll:
        return ORDER
    return with_list(INITIATIVE, [each[0] if isinstance(each, tuple) else each for each in action.names])


def wait(action: Any, scene: Scene) -> Text:
    return TIME_PASSES.format(span=Span(action.duration))


def arrival(name: Text | str, count: int | None) -> Text:
    return (SEVERAL_JOIN if count and count > 1 else JOINS).format(name=name, count=count)


def roll(name: str | None, rolled: Text, label: str | None) -> Text:
    return with_aside((ROLLS if name else ROLL).format(name=name, dice=rolled), label and label.strip("[]"))


def effect(action: Any, scene: Scene) -> Text:
    return with_list(EFFECT.format(effect=name_of(scene.rules.effects, action.key)), (action.name, *action.also))


def applied(action: Any, scene: Scene) -> Text:
    rules = scene.rules
    section = next((each for each in (rules.own, rules.tables) if action.key in each), rules.effects)
    return with_list(APPLIES.format(name=action.name, what=name_of(section, action.key)), action.at)


def _chosen(values: Values) -> list[Brief]:
    return [filled(brief("“{rule}”", "«{rule}»", topic=values["rule"].en), values)]


def gained(values: Values) -> list[Brief]:
    """The choice of Shield and the effect of Shield are one piece of news."""
    return [filled(replace(_GAINED, replaces=values["effect"].en), values)]


TITLES: dict[type[Action], Title] = {
    renaming.Rename: Text("{name} is now called {to}", "{name} теперь зовётся {to}"),
    notes.MakeNote: Text("Note: {text}", "Заметка: {text}"),
    removing.Remove: lambda action, scene: REMOVED.format(names=listed(action.names)),
    revealing.Reveal: lambda action, scene: REVEALED.format(names=listed(action.names)),
    asking_again.AskAgain: Text("{name} will be asked about each choice again", "{name} снова выбирает каждый раз"),
}

SHORT_FORMS = by_identity(
    {
        common_fields.TIME_PASSES: Brief(TIME_PASSES, topic=FOR_THE_TITLE),
        common_fields.SET: UNSAID,
        party.JOINS: IN_THE_TITLE,
        removing.REMOVED: IN_THE_TITLE,
        renaming.RENAMED: IN_THE_TITLE,
        revealing.REVEALED: IN_THE_TITLE,
        asking_again.ASKED_AGAIN: IN_THE_TITLE,
        importing.READ: brief("the sheet is read", "лист загружен"),
        turn_order.TURN_STARTS: IN_THE_TITLE,
        turn_order.TURN_ENDS: IN_THE_TITLE,
        initiative.ORDER_SET: UNSAID,
        rolling.ROLLED: _TOTAL,
        rolling.LABELLED: _TOTAL,
        rolling.LABEL: UNSAID,
        holding.ENDED: ENDED,
        running.CHOOSES: _chosen,
        steps.MADE: brief("{why}: success", "{why}: успех"),
        steps.MISSED: brief("{why}: failure", "{why}: провал"),
        steps.ON_TABLE: brief("“{table}”: {row}", "«{table}»: {row}"),
        steps.ROLLED: UNSAID,
        steps.DAMAGE_CHANGED: UNSAID,
        steps.TOTAL_CHANGED: latest("total", "total {after}", "итог {after}"),
        steps.AC_CHANGED: UNSAID,
    }
)
