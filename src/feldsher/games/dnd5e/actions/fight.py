"""Hits, turns and pain."""

from typing import Annotated

from msgspec.structs import replace

from feldsher.core.access import Access
from feldsher.core.actions import turn_order
from feldsher.core.automation.scope import Step
from feldsher.core.commands import ANYONE, Action, Saying, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.effects.fields import Using
from feldsher.core.field_types import AMOUNT, NAME, NAMES, SWITCH, Amount, Number, Pair
from feldsher.core.rolling import Advantage, Disadvantage, Label, roll_formula
from feldsher.dice import Dice
from feldsher.games.dnd5e.actions.attack_fields import SAVE_AND_DC, HitFields, PastDefences
from feldsher.games.dnd5e.actions.fields import (
    TYPE,
    Bonus,
    DamageType,
    HowMuch,
    Personal,
    Situated,
    SituatedForSome,
    Whose,
    hero,
    roll_amount,
)
from feldsher.games.dnd5e.combat import turns
from feldsher.games.dnd5e.combat.blows import Blow, land_on_all
from feldsher.games.dnd5e.combat.steps import Share, merged, save_against
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.health import pain
from feldsher.games.dnd5e.health.healing import gain_temp_hp
from feldsher.games.dnd5e.health.tokens import gain_tokens
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.attacks import counting_as
from feldsher.games.dnd5e.model.character import State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import magic_tags
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Malformed, Text

NOTHING_TO_COUNT = Text(
    "The circumstance changed nothing: effects count in attacks, hits, saves, checks and healing, "
    "and this roll is not one.",
    "Указанное обстоятельство ничего не изменило: эффекты действуют на атаки, урон, спасброски, "
    "проверки и лечение, а этот бросок — другой.",
)


class Hit(HitFields, frozen=True, kw_only=True):
    verb = Verb(
        "hit damage",
        "урон удар",
        "fight",
        Text("Deal damage to one character or several", "Нанести урон одному персонажу или нескольким"),
        Text(
            "hit Bor 14 fire --crit\nhit Bor 2d6+3 slashing 1d6 cold\nhit Bor 8d6 fire --also Goblin --half Mia\n"
            "hit Bor 8d6 fire --also Mia --save dex --dc 15",
            "урон Бор 14 огонь крит\nурон Бор 2к6+3 рубящий 1к6 холод\nурон Бор 8к6 огонь также Гоблин половина Мия\n"
            "урон Бор 8к6 огонь также Мия спасбросок ловкость сл 15",
        ),
    )
    sayings = (Saying("damage {damage}", "урон {damage}"),)
    aimed_at = ("name", "also", "half")
    gm_fields = ("also", "half", "past_defences")
    name: Who
    damage: Annotated[
        tuple[tuple[str, str], ...],
        arg(Pair(AMOUNT, TYPE), "урон", "the amount and its type", "сколько урона и какого типа"),
    ]
    crit: Annotated[
        bool,
        flag(
            SWITCH,
            "крит критический",
            "a critical hit; doubles nothing",
            "критический удар; урон не удваивается",
            "critical",
        ),
    ] = False
    also: Annotated[tuple[str, ...], flag(NAMES, "также и ещё", "another target", "ещё одна цель", "and")] = ()
    half: Annotated[
        tuple[str, ...], flag(NAMES, "половина пол", "a target who saved", "цель, прошедшая спасбросок")
    ] = ()
    past_defences: PastDefences = False
    advantage: Advantage = False
    disadvantage: Disadvantage = False
    bonus: Bonus = None
    using: Using = ()
    for_: Whose = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.none and not (self.save or self.half):
            raise Malformed(SAVE_AND_DC)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if not dice.replaying:
            state.living(self.name)
        targets = {state[name].name for name in (self.name, *self.also, *self.half)}
        nothing: tuple[Share, ...] = ()
        shares = dice.fold(_roll_damage, rules, nothing, self.damage)
        steps: tuple[Step, ...] = shares
        if self.save or self.half:
            magic = magic_tags(self.magical, self.spell_)
            steps = (save_against(self.save or "", self.dc or 0, not self.none, shares, magic),)
        blow = Blow(steps, self.crit, counting_as(self.qualities), self.past_defences)
        situation = Situation(self.advantage, self.disadvantage, self.bonus, self.for_, self.using)
        return land_on_all(dice, rules, state, blow, targets, situation, self.half)

    def actor(self, state: State) -> str | None:
        return self.name if {*self.also, *self.half} <= {self.name} and not self.past_defences else None


def _roll_damage(dice: Dice, rules: Rules, shares: tuple[Share, ...], part: tuple[str, str]) -> tuple[Share, ...]:
    """Add one part of a hit to its shares."""
    amount, kind = part
    damage = max(dice.formula(None, say.DAMAGE, amount), 0)
    if not amount.isdecimal():
        dice.tell(say.DAMAGE_ROLLED, type=DAMAGE_TYPES[kind], damage=damage)
    return merged((*shares, Share(kind, damage)))


class Temp(Personal, frozen=True, kw_only=True):
    verb = Verb(
        "temp",
        "временные врем",
        "fight",
        Text("Give temporary HP", "Дать временные хиты"),
        Text("temp Mia 7", "временные Мия 7"),
    )
    sayings = (Saying("temporary HP: {amount}", "временные хиты: {amount}"),)
    amount: HowMuch
    using: Using = ()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        target = state.living(self.name)
        amount = roll_amount(dice, self.name, say.TEMPORARY_HP, self.amount)
        return state.put(gain_temp_hp(dice, rules, target, amount, self.using))


class Next(turn_order.NextTurn[Rules, State], SituatedForSome, frozen=True, kw_only=True):
    verb = turn_order.next_verb(
        Text(
            "End the turn and start the next, with every roll that is due",
            "Закончить ход и начать следующий со всеми положенными бросками",
        ),
        Text("next\nnext --dice ask", "дальше\nдальше кости спросить"),
    )
    to: str | None = None
    new_round: bool | None = None

    def end_turn(self, dice: Dice, rules: Rules, state: State) -> State:
        return turns.end_turn(dice, rules, state, self.situation)

    def open_round(self, dice: Dice, rules: Rules, state: State) -> State:
        state = replace(state, round=state.round + 1, clock=state.clock + state.round_seconds)
        self.announce(dice, state)
        return turns.as_round_opens(dice, rules, state, self.situation)

    def start_turn(self, dice: Dice, rules: Rules, state: State, name: str) -> State:
        return turns.start_turn(dice, rules, state, name, self.situation)


class Turn(SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "turn",
        "ход",
        "fight",
        Text("End the turn and start this character's", "Закончить ход и передать его этому персонажу"),
        Text("turn Mia\nturn Mia --bonus 1d4", "ход Мия\nход Мия бонус 1к4"),
    )
    name: Who

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if not dice.replaying:
            state.living(self.name)
        state = turns.end_turn(dice, rules, state, self.situation)
        return turns.start_turn(dice, rules, state, self.name, self.situation)


class EndTurn(SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "end-turn",
        "конец-хода",
        "fight",
        Text("End the turn: risks are confirmed", "Закончить ход и подтвердить раны"),
        Text("end-turn\nend-turn --advantage --for Bor", "конец хода\nконец хода преимущество для Бор"),
    )

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state = turns.end_turn(dice, rules, state, self.situation)
        dice.tell(turn_order.TURN_ENDS)
        return state


class EndCombat(SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "end-combat",
        "конец-боя",
        "fight",
        Text("End the combat: tokens become injuries", "Закончить бой: жетоны превращаются в травмы"),
        Text("end-combat\nend-combat --dice 3,3,3,3,4,9", "конец боя\nконец боя кости 3,3,3,3,4,9"),
    )
    no_excess: Annotated[
        bool,
        flag(
            SWITCH,
            "без-избыточных-травм без-избыточных",
            "skip the rolls for sudden death from excess tokens",
            "не бросать на внезапную смерть за лишние жетоны",
        ),
    ] = False

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return turns.end_combat(dice, rules, state, not self.no_excess, self.situation)


class Token(Action, frozen=True, kw_only=True):
    verb = Verb(
        "token",
        "жетон жетоны",
        "fight",
        Text("Hand out injury tokens", "Выдать жетоны травмы"),
        Text("token Bor fire\ntoken Bor cold --count 2", "жетон Бор огонь\nжетон Бор холод штук 2"),
    )
    sayings = (Saying("an injury token: {type}", "жетон травмы: {type}"),)
    name: Who
    type: DamageType
    count: Annotated[int, flag(Number(1, 100), "штук количество", "how many", "сколько")] = 1

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(gain_tokens(dice, hero(state, self.name), self.type, say.TOKENS_FROM_GM, self.count))

    def access(self, rules: Rules) -> Access:
        return Access(changes=frozenset({"tokens"}))


class Act(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "act",
        "действовать действие боль",
        "fight",
        Text("Save against pain in order to act", "Бросить спасбросок от боли, чтобы действовать"),
        Text("act Bor\nact Bor --advantage", "действовать Бор\nдействовать Бор преимущество"),
    )
    played_by = "name"
    name: Who

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(pain.act(dice, rules, state.living(self.name), self.situation))


class Push(Personal, frozen=True, kw_only=True):
    verb = Verb(
        "push",
        "преодолеть терпеть",
        "fight",
        Text(
            "Act despite a failed save against pain, and take internal damage",
            "Действовать, провалив спасбросок от боли, ценой внутреннего урона",
        ),
        Text("push Bor", "преодолеть Бор"),
    )
    using: Using = ()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(pain.push(dice, rules, state.living(self.name)))

    def caveats(self) -> tuple[Text, ...]:
        return (NOTHING_TO_COUNT,) if self.using else ()


class RollFormula(Action, frozen=True, kw_only=True):
    verb = Verb(
        "roll",
        "бросок бросить",
        "fight",
        Text("Roll any dice", "Бросить любые кости"),
        Text(
            "roll 2d6+3\nroll d20+5 stealth --advantage\nroll 4d6dl1",
            "бросок 2к6+3\nбросок к20+5 скрытность преимущество\nбросок 4к6безхуд1",
        ),
    )
    formula: Annotated[str, arg(Amount(signed=True), "формула", "the dice", "какие кости")]
    label: Label = None
    advantage: Advantage = False
    disadvantage: Disadvantage = False
    by: Annotated[str | None, flag(NAME, "кто за", "who rolls", "кто бросает")] = None
    using: Using = ()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        who = self.by and state.living(self.by).name
        roll_formula(dice, who, self.formula, self.label, self.advantage, self.disadvantage)
        return state

    def actor(self, state: State) -> str | None:
        return self.by or ANYONE

    def caveats(self) -> tuple[Text, ...]:
        return (NOTHING_TO_COUNT,) if self.using else ()
