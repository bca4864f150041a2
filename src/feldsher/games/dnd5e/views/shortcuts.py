"""The actions that a screen should keep within one tap."""

from msgspec.structs import replace

from feldsher.core.cards import Card, Shortcut
from feldsher.games.dnd5e import resting
from feldsher.games.dnd5e.actions.care import Downtime, Heal, Rest, Treat, Wait
from feldsher.games.dnd5e.actions.effects import Effect, Lift
from feldsher.games.dnd5e.actions.escaping import Escape
from feldsher.games.dnd5e.actions.fight import EndCombat, Hit, Next, RollFormula
from feldsher.games.dnd5e.actions.monsters import Summon
from feldsher.games.dnd5e.actions.party import Add, Revive, Set
from feldsher.games.dnd5e.actions.rolls import Check, Save, TurnOrder
from feldsher.games.dnd5e.health import recovery
from feldsher.games.dnd5e.model.character import ROUND, Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.views import arsenal
from feldsher.text import Text

HIT = Text("Hit", "Урон")
SAVE = Text("Save", "Спасбросок")
CHECK = Text("Check", "Проверка")
INITIATIVE = Text("Initiative", "Инициатива")
HEAL = Text("Heal", "Лечить")
CLOSE_WOUNDS = Text("Close wounds", "Закрыть раны")
REVIVE = Text("Revive", "Воскресить")
TREAT = Text("Treat", "Лечить")
EFFECT = Text("Effect", "Эффект")
ESCAPE = Text("Escape", "Вырваться")
SHEET = Text("Sheet", "Лист")
STOP = Text("Stop it", "Остановить")
LIFT = Text("Lift", "Снять")

ADD = Shortcut(Text("Add a character", "Добавить персонажа"), Add)
ROLL = Shortcut(Text("Roll", "Бросок"), RollFormula)
START = Shortcut(
    Text("Start a combat", "Начать бой"), TurnOrder, {"roll": "yes"}, gm_only=True, before=Summon, after=Next
)
NEXT_TURN = Shortcut(Text("Next turn", "Следующий ход"), Next, at_once=True, repeats=True)
NEXT_ROUND = Shortcut(
    Text("Next round", "Следующий раунд"), Wait, {"duration": f"{ROUND}s"}, at_once=True, repeats=True
)
IN_COMBAT = (
    NEXT_TURN,
    Shortcut(Text("End the combat", "Закончить бой"), EndCombat),
    Shortcut(Text("Turn order", "Порядок ходов"), TurnOrder, gm_only=True),
    Shortcut(Text("Summon", "Призвать"), Summon),
    ROLL,
)
AT_PEACE = (
    START,
    Shortcut(Text("Rest", "Отдых"), Rest),
    Shortcut(Text("Wait", "Ждать"), Wait),
    Shortcut(Text("Downtime", "Простой"), Downtime),
    ROLL,
)
WARD = (
    Shortcut(Text("Short rest", "Короткий отдых"), Rest, {"length": "short"}, at_once=True),
    Shortcut(Text("Long rest", "Продолжительный отдых"), Rest, {"length": "long"}, at_once=True),
    Shortcut(Text("A week of downtime", "Неделя простоя"), Downtime, {"duration": "1w"}, at_once=True),
    Shortcut(Text("Wait", "Ждать"), Wait),
)


def for_table(rules: Rules, state: State) -> tuple[Shortcut, ...]:
    if not state.characters:
        return (ADD,)
    if state.round or state.order:
        return (START, *IN_COMBAT) if state.rolling_initiative else IN_COMBAT
    if resting.in_danger(rules, state):
        return (NEXT_ROUND, *AT_PEACE, ADD)
    # A count to death that runs only in a combat goes on with the turns.
    doomed = any(c.dies_in and not c.dead for c in state.characters)
    return (NEXT_TURN, *AT_PEACE, ADD) if doomed else (*AT_PEACE, ADD)


def on_card(rules: Rules, card: Card, c: Character) -> Card:
    name = {"name": c.name}
    card = replace(card, edit=Shortcut(SHEET, Set, name, ("name",)))
    if c.dead:
        return card if c.monster else replace(card, shortcuts=(Shortcut(REVIVE, Revive, name),))
    shortcuts = [Shortcut(HIT, Hit, name), Shortcut(HEAL, Heal, name), Shortcut(EFFECT, Effect, name)]
    if c.bleeding:
        shortcuts.append(Shortcut(STOP, Set, name | {"bleeding": "no"}, at_once=True, beside="bleeding", ends=True))
    if c.wounds and not c.bleeding and not c.kit_used:
        shortcuts.append(Shortcut(CLOSE_WOUNDS, Treat, name))
    if c.conscious and not c.masked:
        card = replace(card, attacks=tuple(arsenal.attacks(rules, c)), powers=tuple(arsenal.powers(rules, c)))
    if c.conscious and any(held.escape for held in c.effects):
        shortcuts.append(Shortcut(ESCAPE, Escape, name, at_once=True))
    rolls = [Shortcut(SAVE, Save, name), Shortcut(CHECK, Check, name)]
    if c.initiative is None:
        rolls.append(Shortcut(INITIATIVE, TurnOrder, {"names": c.name, "roll": "yes"}, at_once=True))
    details = []
    for detail in card.details:
        if (place := detail.number) is None:
            off = Shortcut(LIFT, Lift, name | {"injury": detail.which}, at_once=True, ends=True)
            details.append(replace(detail, shortcuts=(off,)))
            continue
        which = name | {"injury": str(place)}
        treat = [Shortcut(TREAT, Treat, which)] if recovery.treatable(c.injuries[place - 1]) else []
        details.append(replace(detail, shortcuts=(*treat, Shortcut(LIFT, Lift, which, gm_only=True))))
    return replace(card, shortcuts=tuple(shortcuts), details=tuple(details), rolls=tuple(rolls))
