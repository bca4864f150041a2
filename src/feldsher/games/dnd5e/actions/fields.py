"""Fields that several actions share."""

from typing import Annotated

from msgspec.structs import replace

from feldsher.core.commands import Action, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.effects.fields import Using
from feldsher.core.field_types import AMOUNT, NAME, NAMES, Amount, Number, OneOf
from feldsher.core.rolling import Advantage, Disadvantage
from feldsher.dice import Dice, Why
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.health import editing
from feldsher.games.dnd5e.health.medicine import Medic, usual_medic
from feldsher.games.dnd5e.health.pain import check_able
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES, HIT_DICE
from feldsher.text import Refusal, Text


class _Save(OneOf):
    needs_flag = True  # «сила» is a damage type too


TYPE = OneOf(Text("TYPE", "ТИП"), DAMAGE_TYPES)
ABILITY = OneOf(Text("ABILITY", "ХАРАКТЕРИСТИКА"), ABILITIES)
SAVE = _Save(ABILITY.hint, ABILITIES)
HIT_DIE = OneOf(Text("DIE", "КОСТЬ"), HIT_DICE)
DC = Number(0, 50)
SPELL_LEVEL = Number(0, 9)

FOR_NOTHING = Text(
    "Naming them only says whose saves get a bonus or advantage, and none was given, so it changed nothing.",
    "Имена указывают лишь, чьих спасбросков касаются бонус и преимущество. Их нет, так что ничего не изменилось.",
)

DamageType = Annotated[str, arg(TYPE, "тип", "the damage type", "тип урона")]
HowMuch = Annotated[str, arg(AMOUNT, "сколько", "how much: a number or dice", "сколько: число или кости")]
WhoTreats = Annotated[
    str | None,
    flag(NAME, "медик лекарь", "who treats (default: whoever last did)", "кто лечит (по умолчанию прошлый медик)"),
]
Medicine = Annotated[
    int | None, flag(Number(-10, 30), "медицина", "the medic's Medicine bonus", "бонус Медицины у того, кто лечит")
]


Bonus = Annotated[
    str | None, flag(Amount(signed=True), "бонус", "added to the roll, such as 1d4", "прибавка к броску, например 1к4")
]
Whose = Annotated[
    tuple[str, ...],
    flag(
        NAMES,
        "для",
        "whose saves the bonus or advantage is for (default: all)",
        "чьих спасбросков касаются бонус и преимущество (по умолчанию всех)",
    ),
]


class Personal(Action, frozen=True, kw_only=True):
    """An action on one character, which their own player may take."""

    played_by = "name"
    name: Who


class Situated(Action, frozen=True, kw_only=True):
    """An action that rolls a d20 which the situation can help or hinder."""

    advantage: Advantage = False
    disadvantage: Disadvantage = False
    bonus: Bonus = None
    using: Using = ()

    @property
    def situation(self) -> Situation:
        return Situation(self.advantage, self.disadvantage, self.bonus, using=self.using)


class SituatedForSome(Situated, frozen=True, kw_only=True):
    """An action in which several characters may have to save."""

    for_: Whose = ()

    @property
    def situation(self) -> Situation:
        return Situation(self.advantage, self.disadvantage, self.bonus, self.for_, self.using)

    def caveats(self) -> tuple[Text, ...]:
        idle = self.for_ and not (self.advantage or self.disadvantage or self.bonus or self.using)
        return (FOR_NOTHING,) if idle else ()


def hero(state: State, name: str) -> Character:
    """A living character who is not a monster."""
    character = state.living(name)
    if character.monster:
        raise Refusal(say.IS_A_MONSTER, name=name)
    return character


def with_medic(dice: Dice, rules: Rules, state: State, name: str | None, bonus: int | None) -> tuple[State, Medic]:
    """A named medic is remembered, and so is a bonus typed with their name. A bonus alone is a stranger's."""
    if name is None:
        usual = usual_medic(rules, state) if bonus is None else None
        return state, Medic(usual.check_modifier("medicine"), usual) if usual else Medic(bonus or 0)
    medic = state.living(name)
    check_able(dice, rules, medic)
    if bonus not in (None, medic.check_modifier("medicine")):
        medic = editing.edit(rules, medic, {"skill_bonus": [(bonus, "medicine")]})
    return replace(state.put(medic), medic=name), Medic(medic.check_modifier("medicine"), medic)


def roll_amount(dice: Dice, who: str, why: Why, written: str) -> int:
    amount = max(dice.formula(who, why, written), 0)
    if not written.isdecimal():
        dice.tell(say.AMOUNT_ROLLED, who, why=why, amount=amount)
    return amount
