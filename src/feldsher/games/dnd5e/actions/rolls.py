"""The d20 rolls that the GM calls for: initiative, saves and checks."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from feldsher.core.actions.initiative import Entrants, Ranks, Rolls, SetOrder, Whole
from feldsher.core.commands import Saying, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.field_types import NAMES, SWITCH, OneOf
from feldsher.dice import Dice, Why
from feldsher.games.dnd5e.actions.fields import ABILITY, DC, SituatedForSome
from feldsher.games.dnd5e.combat import initiative
from feldsher.games.dnd5e.d20 import Situation, against_dc, roll_d20
from feldsher.games.dnd5e.model import roll_kinds
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import RollKind
from feldsher.games.dnd5e.model.terms import ABILITIES, SKILLS, genitive
from feldsher.games.dnd5e.model.words import CHECK_OF, FAILS_OUTRIGHT
from feldsher.games.dnd5e.resisting import second_chance
from feldsher.text import Phrase, Text, Vocabulary

TESTED = Vocabulary(*ABILITIES, *SKILLS)

ROLLED = Phrase("{why}{how}: {faces}{sum}", "{why}{how}: {faces}{sum}", "A1")


class TurnOrder(SetOrder[Rules, State], SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "order initiative",
        "порядок инициатива",
        "fight",
        Text("Roll initiative, or set the order of turns", "Бросить инициативу или задать порядок ходов"),
        Text(
            "order Mia Goblin Bor\norder --roll\norder --roll Mia=12\norder Bor=15",
            "порядок Мия Гоблин Бор\nинициатива бросить\nинициатива бросить Мия=12\nинициатива Бор=15",
        ),
    )
    names: Entrants = ()
    roll: Rolls = False
    whole: Whole = False

    def with_totals(
        self, dice: Dice, rules: Rules, state: State, rolling: Sequence[str], typed: Mapping[str, int]
    ) -> State:
        return initiative.with_totals(dice, rules, state, rolling, typed, self.situation)

    def ranks(self, state: State) -> Ranks:
        return initiative.ranks_in(state)

    def placed(self, state: State, names: Sequence[str]) -> tuple[str, ...]:
        return initiative.placed(state, names)

    def actor(self, state: State) -> str | None:
        """A player has one try in a combat."""
        bare, typed = self.entrants(state)
        names = {*bare, *typed}
        if self.whole or len(names) != 1 or not (bare if self.roll else typed):
            return None
        return name if state[name := names.pop()].initiative is None else None


class CalledRoll(SituatedForSome, frozen=True, kw_only=True):
    """What comes of it is the GM's to say."""

    aimed_at = ("name", "also")
    gm_fields = ("also",)
    name: Who
    dc: Annotated[int | None, flag(DC, "сл", "the DC", "сложность")] = None
    also: Annotated[
        tuple[str, ...], flag(NAMES, "также и ещё", "someone else who rolls", "кто ещё бросает", "and")
    ] = ()

    def rolled_by(self, roller: Character) -> tuple[RollKind, int]:
        """The kind of roll, and its modifier."""
        raise NotImplementedError

    def rollers(self, state: State) -> list[Character]:
        named = {state[name].name for name in (self.name, *self.also)}
        return [c for c in state.characters if c.name in named and not c.dead]

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if not dice.replaying:
            state.living(self.name)
        for roller in self.rollers(state):
            if dice.follows(roller.name):
                state = state.put(self.rolled(dice, rules, roller)[0])
        return state

    def roll(self, dice: Dice, rules: Rules, roller: Character) -> int:
        """Whether it is made or, with no DC, its total."""
        return self.rolled(dice, rules, roller)[1]

    def rolled(self, dice: Dice, rules: Rules, roller: Character) -> tuple[Character, int]:
        """The same, after the roller, who may have spent something on it."""
        kind, modifier = self.rolled_by(roller)
        if self.dc is None:
            return roller, _total(dice, rules, roller, kind, modifier, self.situation)
        return dice.step(_made, rules, roller, kind, modifier, self.dc, self.situation)

    def actor(self, state: State) -> str | None:
        return self.name if set(self.also) <= {self.name} else None


class Save(CalledRoll, frozen=True, kw_only=True):
    verb = Verb(
        "save",
        "спасбросок спас",
        "fight",
        Text("Make a saving throw", "Сделать спасбросок"),
        Text("save Bor dex --dc 15\nsave Bor wis --dc 13 --also Mia", "спасбросок Бор ловкость сл 15"),
    )
    sayings = (Saying("a save: {ability}, DC {dc}", "спасбросок: {ability}, Сл {dc}"),)
    ability: Annotated[str, arg(ABILITY, "характеристика", "the ability", "характеристика")]
    magical: Annotated[bool, flag(SWITCH, "от-магии магия", "against magic", "спасбросок от магии")] = False
    spell_: Annotated[
        bool, flag(SWITCH, "от-заклинания", "against a spell, and so against magic", "спасбросок от заклинания")
    ] = False

    def rolled_by(self, roller: Character) -> tuple[RollKind, int]:
        against = roll_kinds.magic_tags(self.magical, self.spell_)
        return roll_kinds.called_save(self.ability, *against), roller.save_modifier(self.ability)


class Check(CalledRoll, frozen=True, kw_only=True):
    verb = Verb(
        "check",
        "проверка",
        "fight",
        Text("Make a check of an ability or a skill", "Сделать проверку характеристики или навыка"),
        Text("check Mia stealth\ncheck Bor str --dc 15", "проверка Мия скрытность\nпроверка Бор сила сл 15"),
    )
    sayings = (Saying("a check: {tested}, DC {dc}", "проверка: {tested}, Сл {dc}"),)
    tested: Annotated[
        str,
        arg(OneOf(Text("ABILITY|SKILL", "ЧТО"), TESTED), "что", "an ability or a skill", "характеристика или навык"),
    ]

    def rolled_by(self, roller: Character) -> tuple[RollKind, int]:
        """All share a purpose, so that an amendment of the skill keeps the die."""
        term = TESTED[self.tested]
        named = CHECK_OF.format(tested=genitive(term))
        kind = roll_kinds.check(Why(named.en, named.ru, "check"), self.tested, "called")
        return kind, roller.check_modifier(self.tested)


def _made(
    dice: Dice, rules: Rules, roller: Character, kind: RollKind, modifier: int, dc: int, told: Situation
) -> tuple[Character, bool]:
    """As a step, this gives exact dice two results to follow and not twenty."""
    roll = against_dc(dice, rules, roller, kind, modifier, dc, told, "A1")
    roller, margin = second_chance(dice, rules, roller, kind, roll, dc, told)
    return roller, margin >= 0


def _total(dice: Dice, rules: Rules, roller: Character, kind: RollKind, modifier: int, situation: Situation) -> int:
    roll = roll_d20(dice, rules, roller, kind, modifier, situation)
    dice.tell(ROLLED if roll.face else FAILS_OUTRIGHT, roller.name, why=kind.why, how=roll.how, sum=roll)
    return roll.total
