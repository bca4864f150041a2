"""R. What a table's own rules can read and roll in this game."""

from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.language import Language, RollResult
from feldsher.core.automation.reading import why_of
from feldsher.core.settings import wording
from feldsher.dice import Dice
from feldsher.games.dnd5e.d20 import PLAIN, Situation, roll_d20
from feldsher.games.dnd5e.effects.in_force import in_force, max_hp
from feldsher.games.dnd5e.game import GAME
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model import roll_kinds
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import RollKind, read_selector
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES, SKILLS, STATUSES, genitive
from feldsher.games.dnd5e.stat_lines import check_bonus
from feldsher.text import Refusal, Text
from feldsher.text.spelling import excerpt

NOT_A_TEST = Text(
    "“{typed}” is no save, check or dice. Write it like “con save”, “str check”, “medicine” or “1d6”.",
    "«{typed}» — не спасбросок, не проверка и не кости. Пишите так: «спасбросок Телосложения», «проверка Силы», "
    "«Медицина», «1к6».",
)
_CHECK = Text("{tested} check", "проверка {tested}")

# Everyday conditions and commands as a person would say them. The rule builder lists them.
CONDITIONS = {
    "wounds > 0": Text("has wounds", "есть раны"),
    "wounds == 0": Text("has no wounds", "ран нет"),
    "bleeding_wounds > 0": Text("is bleeding", "идёт кровь"),
    "injuries > 0": Text("has injuries", "есть травмы"),
    "hp * 2 <= max_hp": Text("has half their HP or less", "хитов не больше половины"),
    "status == 'dying'": Text("is dying", "персонаж при смерти"),
    "status == 'stable'": Text("is stable", "состояние стабильно"),
    "hp > 0": Text("has HP left", "хиты ещё есть"),
    "status == 'conscious'": Text("is conscious", "персонаж в сознании"),
    "status != 'conscious'": Text("is not conscious", "персонаж без сознания"),
}
COMMANDS = {
    "set --wounds {wounds + 1}": Text("one more wound", "ещё одна рана"),
    "set --wounds {wounds - 1}": Text("one wound closes", "одна рана закрывается"),
    "set --bleeding": Text("wounds start bleeding", "раны начинают кровоточить"),
    "set --no-bleeding": Text("the bleeding stops", "кровь останавливается"),
    "set --no-reaction": Text("the reaction is lost", "реакция потеряна"),
    "set --stable": Text("becomes stable", "состояние стабилизируется"),
    "set --dead": Text("death", "смерть"),
}

_RUSSIAN = {
    "name": "имя",
    "monster": "монстр",
    "hidden": "скрыт",
    "level": "уровень ур",
    "con_save": "владеет_спасброском",
    "save_bonus": "бонус_спасброска",
    "hit_die": "кость_хитов",
    "hit_dice": "костей_хитов кости_хитов",
    "hp": "хиты хп",
    "max_hp": "максимум_хитов макс_хиты макс_хп максимум",
    "speed": "скорость",
    "ac": "КД",
    **{term.key: f"{term.ru} {term.also}" for term in ABILITIES},
    "saves": "спасброски",
    **{f"saves.{term.key}": f"спасбросок.{genitive(term).ru} спасброски.{term.ru}" for term in ABILITIES},
    "skills": "навыки",
    **{f"skills.{term.key}": f"навыки.{term.ru.replace(' ', '_')}" for term in SKILLS},
    "hit_dice_left": "оставшиеся_кости",
    "defences": "защиты",
    "attacks": "атаки",
    "multiattacks": "мультиатаки",
    "initiative": "инициатива",
    "temp_hp": "временные_хиты временные",
    "resist": "сопротивления сопротивление",
    "immune": "иммунитеты иммунитет",
    "vulnerable": "уязвимости уязвимость",
    "status": "состояние статус",
    "death_saves": "спасброски_от_смерти",
    "death_saves.successes": "успехи_от_смерти",
    "death_saves.failures": "провалы_от_смерти провалы",
    "stable_for": "стабилен_ещё",
    "felled_for": "обморок",
    "risks": "риски",
    "wounds": "раны ран",
    "bleeding_wounds": "кровоточащие_раны кровотечение",
    "tokens": "жетоны",
    **{f"tokens.{term.key}": f"жетоны.{term.ru.replace(' ', '_')}" for term in DAMAGE_TYPES},
    "injuries": "травмы",
    "effects": "эффекты",
    "dies_in": "отсчёт",
    "reaction": "реакция",
    "may_push": "может_преодолеть",
    "rested": "отдохнул",
    "kit_used": "набор_потрачен",
}


class _D20(Struct, frozen=True):
    kind: RollKind
    # An ability, a skill, or nothing for a death save.
    tested: str
    words: Text
    clause: str
    usual_dc: None = None

    def roll(self, dice: Dice, rules: Rules, character: Character, dc: int, situation: Situation | None) -> RollResult:
        """A natural 1 that fails is a botch."""
        saves, name, why = "save" in self.kind.tags, character.name, self.kind.why
        modifier = (character.save_modifier if saves else character.check_modifier)(self.tested) if self.tested else 0
        roll = roll_d20(dice, rules, character, self.kind, modifier, situation or PLAIN)
        if not roll.face:
            dice.tell(say.FAILS_OUTRIGHT, name, why=why, how=roll.how)
            return RollResult("failure", -1)
        made = roll.total >= dc
        # Not routine: this line alone names the rule, so a long account would show its results with no cause.
        told = replace(say.against_dc(self.clause, made), tone="plain")
        dice.tell(told, name, why=why, how=roll.how, sum=roll, dc=dc)
        return RollResult("success" if made else "botch" if roll.face == 1 else "failure", roll.total - dc)


def _read_roll(rules: Rules, written: str, name: Text, clause: str) -> _D20:
    tags = read_selector(written)
    skill, ability = (next((term for term in known if term.key in tags), None) for known in (SKILLS, ABILITIES))
    tested = skill or ability
    if tags <= roll_kinds.CONCENTRATION.tags and "concentration" in tags:
        return _D20(roll_kinds.CONCENTRATION, "con", say.CONCENTRATION_SAVE, clause)
    if tags == roll_kinds.DEATH_SAVE.tags:
        return _D20(RollKind(why_of(name, say.DEATH_SAVE), tags), "", say.DEATH_SAVE, clause)
    if ability and "save" in tags and not skill:
        words = say.SAVE_OF.format(ability=genitive(ability))
        return _D20(roll_kinds.save(why_of(name, words), ability.key, "called", *tags), ability.key, words, clause)
    if tested and tags.isdisjoint({"save", "attack", "damage"}):
        words = _CHECK.format(tested=genitive(tested))
        return _D20(roll_kinds.check(why_of(name, words), tested.key, "called", *tags), tested.key, words, clause)
    raise Refusal(NOT_A_TEST, typed=excerpt(written))


def _as_kept(field: str) -> Any:
    read = attrgetter(field)
    return lambda rules, character: read(character)


LANGUAGE = Language(
    game=GAME,
    situation=lambda using: Situation(using=using),
    blank=Character(name="", max_hp=1, hp=1),
    barred=("turn", "order", "remove", "rename"),
    russian=_RUSSIAN,
    phrases=CONDITIONS | COMMANDS,
    words={"status": STATUSES} | dict.fromkeys(("type", "resist", "immune", "vulnerable", "tokens"), DAMAGE_TYPES),
    quick={
        **{key: _as_kept(key) for key in ("hp", "temp_hp", "status", "dies_in", "level", "con", "hit_dice", "monster")},
        "max_hp": max_hp,
        "skills": lambda rules, c: {term.key: check_bonus(rules, c, term.key) for term in SKILLS},
        "wounds": lambda rules, c: len(c.wounds),
        "risks": lambda rules, c: len(c.risks),
        "tokens": lambda rules, c: {held.type: held.count for held in c.tokens},
        "injuries": lambda rules, c: [{"type": i.type, "en": i.name.en, "ru": i.name.ru} for i in c.injuries],
    },
    held=lambda rules, character: in_force(rules, character).keys,
    liftable=lambda rules: (wording(row.name) for rows in rules.injuries.values() for row in rows),
    read_roll=_read_roll,
    dc_name=Text("DC", "Сл"),
    settle=lifecycle.settle,
)
