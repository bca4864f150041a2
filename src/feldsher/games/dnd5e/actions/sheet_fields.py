"""The optional figures of a sheet, as `add` and `set` take them."""

from collections.abc import Sequence
from typing import Annotated, Any

from feldsher.core.commands import Action, flag
from feldsher.core.field_types import Amount, Number, OneOf, Pair, RulesAndState
from feldsher.dice.formulas import Handful
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.actions.fields import ABILITY
from feldsher.games.dnd5e.model.attacks import QUALITIES
from feldsher.games.dnd5e.model.terms import ABILITIES, HIT_DICE, SKILLS
from feldsher.games.dnd5e.stat_lines import CHECKED
from feldsher.text import Refusal, Text
from feldsher.text.spelling import excerpt

NOT_HIT_DICE = Text(
    "“{typed}” are not hit dice. Write one for each level, up to 20, like 3d10+2d6.",
    "«{typed}» — не кости хитов. Нужно по одной на уровень, не больше 20, например 3к10+2к6.",
)


class _Several(OneOf):
    """One flag takes as many as follow it: `--save str dex`."""

    groups = True

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        ends = [end for end in range(min(len(words), 30), 0, -1) if self._keys(" ".join(words[:end]), world)]
        return ends or [1]

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        return tuple(self._keys(typed, world)) or super().read(typed, world)

    def _keys(self, typed: str, world: RulesAndState | None) -> list[str]:
        """None at all unless every word is part of one."""
        known, words, keys = self.vocabulary(world), typed.replace(",", " ").split(), []
        while words:
            found = ((count, known.find(" ".join(words[:count]))) for count in (3, 2, 1))
            count, key = next(((count, key) for count, key in found if key), (0, None))
            if key is None:
                return []
            keys.append(key)
            del words[:count]
        return keys


class _HitDice(Amount):
    def read(self, typed: str, world: RulesAndState | None) -> str:
        formula = read_formula(typed)
        dice = [part for part in formula.parts() if isinstance(part, Handful) and f"d{part.sides}" in HIT_DICE]
        written = "+".join(f"{each.count}d{each.sides}" for each in dice)
        if written != formula.say("en") or sum(each.count for each in dice) > 20:
            raise Refusal(NOT_HIT_DICE, typed=excerpt(typed))
        return written


SCORE = Number(1, 30)
BONUS = Number(-20, 50)
SOME_ABILITIES = _Several(ABILITY.hint, ABILITIES)
SOME_SKILLS = _Several(Text("SKILL", "НАВЫК"), SKILLS)


class FigureFields(Action, frozen=True, kw_only=True):
    ac: Annotated[int | None, flag(Number(0, 50), "кд", "the armour class", "класс доспеха")] = None
    str_: Annotated[int | None, flag(SCORE, "сила сил", "the Strength score", "значение Силы", "strength")] = None
    dex: Annotated[
        int | None, flag(SCORE, "ловкость лов лвк", "the Dexterity score", "значение Ловкости", "dexterity")
    ] = None
    int_: Annotated[
        int | None, flag(SCORE, "интеллект инт", "the Intelligence score", "значение Интеллекта", "intelligence")
    ] = None
    wis: Annotated[int | None, flag(SCORE, "мудрость мдр муд", "the Wisdom score", "значение Мудрости", "wisdom")] = (
        None
    )
    cha: Annotated[int | None, flag(SCORE, "харизма хар", "the Charisma score", "значение Харизмы", "charisma")] = None
    save: Annotated[
        tuple[str, ...],
        flag(SOME_ABILITIES, "спасброски", "saves with proficiency", "спасброски, которыми владеет", "saves"),
    ] = ()
    skill: Annotated[
        tuple[str, ...],
        flag(SOME_SKILLS, "навык навыки", "skills with proficiency", "навыки, которыми владеет", "skills"),
    ] = ()
    expertise: Annotated[
        tuple[str, ...],
        flag(SOME_SKILLS, "компетентность", "skills with double proficiency", "навыки с удвоенным мастерством"),
    ] = ()
    save_bonus: Annotated[
        tuple[tuple[int, str], ...],
        flag(Pair(BONUS, ABILITY), "итог-спасброска", "a save's whole bonus", "готовый бонус спасброска"),
    ] = ()
    skill_bonus: Annotated[
        tuple[tuple[int, str], ...],
        flag(
            Pair(BONUS, OneOf(SOME_SKILLS.hint, CHECKED)),
            "итог-навыка",
            "the whole bonus of a skill or of initiative",
            "готовый бонус навыка или инициативы",
        ),
    ] = ()
    mixed_dice: Annotated[
        str | None,
        flag(_HitDice(), "разные-кости", "hit dice of several sizes: 3d10+2d6", "кости хитов разных видов: 3к10+2к6"),
    ] = None
    unless: Annotated[
        tuple[str, ...],
        flag(
            _Several(Text("KIND", "ЧТО"), QUALITIES),
            "кроме",
            "hits that get past the defences in this line: magical, silvered",
            "что пробивает защиту из этой строки: магия, серебро",
        ),
    ] = ()
