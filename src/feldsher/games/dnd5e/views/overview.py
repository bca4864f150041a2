"""The table at a glance, and what is due at it."""

from collections.abc import Iterator
from functools import lru_cache

from feldsher.core.actions.asking_again import with_ask_again
from feldsher.core.automation.calling import with_buttons
from feldsher.core.cards import Aloud, Card, Choice, Fact, Overview, Prompt
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.actions.care import Recover, Reprieve, Stabilise, Staunch
from feldsher.games.dnd5e.actions.casting import Apply
from feldsher.games.dnd5e.actions.fight import Act, EndCombat, EndTurn, Push
from feldsher.games.dnd5e.actions.rolls import TurnOrder
from feldsher.games.dnd5e.combat import initiative
from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.games.dnd5e.health import pain, wounds
from feldsher.games.dnd5e.health.medicine import usual_medic
from feldsher.games.dnd5e.model import hit_dice
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.views import shortcuts
from feldsher.games.dnd5e.views.sheet import card
from feldsher.text import Text

CONFIRM = Text("a confirmation save at DC {dc} when the turn ends", "в конце хода — подтверждение раны, Сл {dc}")
END_TURN = Text("End the turn", "Закончить ход")
IN_PAIN = Text("a DC {dc} save against pain, to act", "чтобы действовать — спасбросок от боли, Сл {dc}")
SAVE = Text("Make the save", "Бросить спасбросок")
MAY_PUSH = Text(
    "may push through the pain for {dice}{added:+} damage", "может преодолеть боль ценой {dice}{added:+} урона"
)
PUSH = Text("Push through", "Преодолеть боль")
DYING = Text("dying: a death save at the start of each turn", "при смерти, в начале каждого хода — спасбросок")
WITH_KIT = Text("Stabilise with a kit", "Стабилизировать набором")
BARE_CHECK = Text("Medicine check with no bonus", "Проверка Медицины без бонуса")
OWN_CHECK = Text("Medicine check with your bonus", "Проверка Медицины со своим бонусом")
BY_MEDIC = Text("Medicine check: {name} {bonus:+}", "Проверка Медицины: {name} {bonus:+}")
NO_INITIATIVE = Text("has not rolled initiative", "инициатива ещё не брошена")
ROLL = Text("Roll it", "Бросить")
BLEEDING = Text("bleeding, until a DC {dc} Medicine check", "кровь остановит проверка Медицины Сл {dc}")
DOOMED = Text(
    "dies in {rounds:round|rounds} unless the GM relents",
    "умрёт через {rounds:раунд|раунда|раундов}, если мастер не смилуется",
)
REPRIEVE = Text("Reprieve", "Помиловать")
UNSETTLED = Text("holds tokens, to be rolled when the combat ends", "есть жетоны, по ним бросают в конце боя")
END_COMBAT = Text("End the combat", "Закончить бой")
RESTED = Text("may spend hit dice ({left} left)", "может потратить кости хитов (осталось {left})")
ON_HP = Text("Regain HP", "Вернуть хиты")
WITH_SMALLER = Text("Regain HP with a d{sides}", "Вернуть хиты костью к{sides}")
ON_WOUND = Text("Close a wound", "Закрыть рану")
SPENT = {
    "action": Text("the action is spent", "действие потрачено"),
    "bonus": Text("the bonus action is spent", "бонусное действие потрачено"),
}
ARMOUR = Text("AC", "КД")
ALOUD = Aloud(
    cards=(say.INJURED, say.DOOMED),
    rolls=(say.SEVERITY_ROLLED, say.ESCALATES, say.EXCESS_DEADLY, say.EXCESS_HARMLESS, say.INJURY_ROLLED),
)


def overview(rules: Rules, state: State) -> Overview:
    prompts = [prompt for c in state.characters if not c.dead for prompt in _prompts(rules, state, c)]
    return Overview(
        cards=tuple(_card(rules, c) for c in state.characters),
        prompts=tuple(sorted(prompts, key=lambda prompt: _place(rules, prompt, state[prompt.who]))),
        facts=(*state.round_facts(), *(Fact("spent", SPENT[each], "routine", which=each) for each in state.spent)),
        order=state.sequence if state.order or state.round else (),
        turn=state.turn,
        armour=ARMOUR,
        shortcuts=shortcuts.for_table(rules, state),
        ward=shortcuts.WARD,
        aloud=ALOUD,
    )


# An action changes few characters, and every screen then asks for them all.
@lru_cache(maxsize=256)
def _card(rules: Rules, c: Character) -> Card:
    return with_ask_again(with_buttons(rules, shortcuts.on_card(rules, card(rules, c), c), c, Apply), c)


def _place(rules: Rules, prompt: Prompt, c: Character) -> tuple[int, ...]:
    """Whoever is nearest to death comes first. The rest stay in the order of adding."""
    return (0, c.dies_in or rules.dying.saves - c.failures) if prompt.urgent else (1,)


def _prompts(rules: Rules, state: State, c: Character) -> Iterator[Prompt]:
    name, medic = c.name, usual_medic(rules, state)
    with_check = BY_MEDIC.format(name=medic.name, bonus=medic.check_modifier("medicine")) if medic else BARE_CHECK
    if c.initiative is None and (late := initiative.late_with(state, c)):
        yield Prompt("initiative", name, NO_INITIATIVE, (Choice(ROLL, TurnOrder(names=late, roll=True)),))
    if c.dies_in:
        text = DOOMED.format(rounds=c.dies_in)
        yield Prompt("doomed", name, text, (Choice(REPRIEVE, Reprieve(name=name)),), urgent=True)
    if c.status == "dying":
        help_them = Choice(WITH_KIT, Stabilise(name=name, kit=True)), Choice(with_check, Stabilise(name=name))
        helps = help_them[0], Choice(OWN_CHECK, Stabilise(name=name))
        yield Prompt("dying", name, DYING, help_them, urgent=True, helps=helps)
    if c.pang and c.conscious and rules.pain.push_through:
        text = MAY_PUSH.format(dice=read_formula(pain.push_dice(rules, c.pang)), added=c.proficiency)
        yield Prompt("push", name, text, (Choice(PUSH, Push(name=name)),))
    if state.turn == name and c.conscious and not c.acted and (pang := pain.worst_pain(c)):
        yield Prompt("pain", name, IN_PAIN.format(dc=pang.dc), (Choice(SAVE, Act(name=name)),))
    if c.risks and rules.wounds.enabled:
        text = CONFIRM.format(dc=wounds.confirmation_dc(rules, c))
        yield Prompt("confirm", name, text, (Choice(END_TURN, EndTurn()),))
    if c.bleeding and c.hp and rules.wounds.enabled:
        text = BLEEDING.format(dc=rules.wounds.staunch_dc)
        yield Prompt(
            "bleeding",
            name,
            text,
            (Choice(with_check, Staunch(name=name)),),
            helps=(Choice(OWN_CHECK, Staunch(name=name)),),
        )
    if c.tokens and (c.rested or not state.round):
        yield Prompt("tokens", name, UNSETTLED, (Choice(END_COMBAT, EndCombat()),))
    hurt = c.hp < max_hp(rules, c)
    if c.rested and c.hit_dice and not c.monster and (c.wounds or hurt):
        choices = [Choice(ON_HP, Recover(name=name))] if hurt else []
        for sides in list(dict.fromkeys(hit_dice.left(c)))[1:] if hurt else ():
            choices.append(Choice(WITH_SMALLER.format(sides=sides), Recover(name=name, die=f"d{sides}")))
        if c.wounds:
            choices.append(Choice(ON_WOUND, Recover(name=name, wound=True)))
        yield Prompt("hit-dice", name, RESTED.format(left=c.hit_dice), tuple(choices))
