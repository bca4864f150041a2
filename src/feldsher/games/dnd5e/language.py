"""What rules can read and roll in this game."""

from collections.abc import Callable

from msgspec.structs import replace

from feldsher.core.automation.language import Language, RollRequest, SheetKey
from feldsher.core.automation.steps import why_of
from feldsher.core.settings import wording
from feldsher.games.dnd5e import stat_lines
from feldsher.games.dnd5e.combat.steps import DC
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.games.dnd5e.game import GAME
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model import roll_kinds
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import RollKind, read_selector
from feldsher.games.dnd5e.model.terms import ABILITIES, CREATURES, DAMAGE_TYPES, SKILLS, STATUSES, genitive
from feldsher.games.dnd5e.powers.compiling import faults_in
from feldsher.games.dnd5e.powers.resources import PURSE
from feldsher.games.dnd5e.resisting import SPELLCASTING, D20Roll
from feldsher.games.dnd5e.stat_lines import check_bonus
from feldsher.text import Refusal, Text, Vocabulary, fold, joined
from feldsher.text.spelling import excerpt

NOT_A_TEST = Text(
    "“{typed}” is no save, check or dice. Write it like “con save”, “str check”, “medicine” or “1d6”.",
    "«{typed}» — не спасбросок, не проверка и не кости. Пишите так: «спасбросок Телосложения», «проверка Силы», "
    "«Медицина», «1к6».",
)

_IDIOMS = {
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
    "'{word}' in resist": Text("resists {word}", "есть сопротивление: {word}"),
    "'{word}' not in resist": Text("does not resist {word}", "нет сопротивления: {word}"),
    "critical": Text("the hit is a critical", "удар критический"),
    "not critical": Text("the hit is no critical", "удар не критический"),
    "save_for_half == '{word}'": Text("a save for half was on {word}", "был спасбросок на половину: {word}"),
    "'weapon' in roll": Text("it is a weapon attack", "это атака оружием"),
    "'{word}' in roll": Text("the roll is marked {word}", "у броска есть признак {word}"),
    "'{word}' not in roll": Text("the roll is not marked {word}", "у броска нет признака {word}"),
    "creature == '{word}'": Text("the creature is {word}", "тип существа — {word}"),
    "creature != '{word}'": Text("the creature is not {word}", "тип существа — не {word}"),
    "saved": Text("the save was made", "спасбросок успешен"),
    "not saved": Text("no save was made", "спастись не удалось"),
}


_CLASSES = {
    **{"barbarian": "варвар", "bard": "бард", "cleric": "жрец", "druid": "друид", "fighter": "воин", "monk": "монах"},
    **{"paladin": "паладин", "ranger": "следопыт", "rogue": "плут", "sorcerer": "чародей", "warlock": "колдун"},
    "wizard": "волшебник",
}
_WITH_ADVANTAGE = Text("with advantage", "с преимуществом")
_SPELLCASTING = Text("spellcasting check", "проверка базовой характеристики")


def _score(ability: str) -> Callable[[Rules, Character], object]:
    return lambda rules, character: character.score(ability)


def _challenge(rules: Rules, character: Character) -> int:
    """Rounded down, and −1 if it is not known."""
    return 0 if "/" in character.challenge else int(character.challenge or -1)


_KEYS = {
    "wounds": SheetKey("раны ран", Text("the number of wounds", "число ран"), read=lambda rules, c: len(c.wounds)),
    "bleeding_wounds": SheetKey(
        "кровоточащие_раны кровотечение", Text("the number of bleeding wounds", "число кровоточащих ран")
    ),
    "risks": SheetKey("риски", Text("the number of risks", "число рисков"), read=lambda rules, c: len(c.risks)),
    "tokens": SheetKey(
        "жетоны",
        Text("the number of tokens", "число жетонов"),
        words=DAMAGE_TYPES,
        read=lambda rules, c: {held.type: held.count for held in c.tokens},
    ),
    **{f"tokens.{term.key}": SheetKey(f"жетоны.{term.ru.replace(' ', '_')}") for term in DAMAGE_TYPES},
    "injuries": SheetKey(
        "травмы",
        Text("the number of injuries", "число травм"),
        read=lambda rules, c: [{"type": i.type, "en": i.name.en, "ru": i.name.ru} for i in c.injuries],
    ),
    "hp": SheetKey("хиты хп", Text("HP", "число хитов"), read=lambda rules, c: c.hp),
    "max_hp": SheetKey(
        "максимум_хитов макс_хиты макс_хп максимум", Text("maximum HP", "максимум хитов"), "with-effects", read=max_hp
    ),
    "temp_hp": SheetKey(
        "временные_хиты временные", Text("temporary HP", "число временных хитов"), read=lambda rules, c: c.temp_hp
    ),
    "hit_dice": SheetKey(
        "костей_хитов кости_хитов", Text("hit dice left", "число костей хитов"), read=lambda rules, c: c.hit_dice
    ),
    "death_saves": SheetKey("спасброски_от_смерти"),
    "death_saves.successes": SheetKey("успехи_от_смерти"),
    "death_saves.failures": SheetKey(
        "провалы_от_смерти провалы", Text("failed death saves", "число провалов при смерти")
    ),
    "level": SheetKey("уровень ур", Text("level", "уровень"), "never", read=lambda rules, c: c.level),
    "ac": SheetKey("КД", Text("AC", "КД")),
    "speed": SheetKey("скорость", Text("speed", "скорость")),
    **{term.key: SheetKey(f"{term.ru} {term.also}", term, "with-effects", read=_score(term.key)) for term in ABILITIES},
    "name": SheetKey("имя", varies="never"),
    "monster": SheetKey("монстр", varies="never", read=lambda rules, c: c.monster),
    "hidden": SheetKey("скрыт", varies="never"),
    "con_save": SheetKey("владеет_спасброском", varies="never"),
    "hit_die": SheetKey("кость_хитов", varies="never"),
    "status": SheetKey("состояние статус", varies="with-effects", words=STATUSES, read=lambda rules, c: c.status),
    "effects": SheetKey("эффекты", varies="with-effects"),
    "reaction": SheetKey("реакция", varies="with-effects"),
    "save_bonus": SheetKey("бонус_спасброска"),
    "saves": SheetKey("спасброски"),
    **{f"saves.{term.key}": SheetKey(f"спасбросок.{genitive(term).ru} спасброски.{term.ru}") for term in ABILITIES},
    "skills": SheetKey("навыки", read=lambda rules, c: {term.key: check_bonus(rules, c, term.key) for term in SKILLS}),
    **{f"skills.{term.key}": SheetKey(f"навыки.{term.ru.replace(' ', '_')}") for term in SKILLS},
    "resist": SheetKey("сопротивления сопротивление", words=DAMAGE_TYPES),
    "immune": SheetKey("иммунитеты иммунитет", words=DAMAGE_TYPES),
    "vulnerable": SheetKey("уязвимости уязвимость", words=DAMAGE_TYPES),
    "proficiency": SheetKey(
        "мастерство", Text("the proficiency bonus", "бонус мастерства"), "never", read=lambda rules, c: c.proficiency
    ),
    "modifiers": SheetKey("модификаторы", varies="with-effects", read=lambda rules, c: stat_lines.modifiers(c)),
    **{
        f"modifiers.{t.key}": SheetKey(
            f"модификатор.{genitive(t).ru}", Text(f"the {t.en} modifier", f"модификатор {genitive(t).ru}")
        )
        for t in ABILITIES
    },
    "classes": SheetKey("классы", varies="never", read=lambda rules, c: dict(c.classes)),
    **{
        f"classes.{key}": SheetKey(f"классы.{ru}", Text(f"{key} level", f"уровень класса «{ru}»"))
        for key, ru in _CLASSES.items()
    },
    "creature": SheetKey("существо", varies="never", words=CREATURES, read=lambda rules, c: c.kind),
    "challenge": SheetKey("опасность", Text("the challenge rating", "опасность"), "never", read=_challenge),
    "spell_dc": SheetKey(
        "Сл_заклинаний", Text("the spell DC", "Сл заклинаний"), "with-effects", read=lambda rules, c: c.spell_dc
    ),
    "spells": SheetKey("заклинания", varies="with-effects"),
    "features": SheetKey("умения", varies="with-effects"),
    "slots": SheetKey("ячейки", varies="with-effects"),
    "uses": SheetKey("применения", varies="with-effects"),
    "standing": SheetKey("постоянные_ответы", varies="never"),
    "dies_in": SheetKey("отсчёт", read=lambda rules, c: c.dies_in),
    "hit_dice_left": SheetKey("оставшиеся_кости"),
    "defences": SheetKey("защиты"),
    "attacks": SheetKey("атаки"),
    "multiattacks": SheetKey("мультиатаки"),
    "initiative": SheetKey("инициатива"),
    "stable_for": SheetKey("стабилен_ещё"),
    "felled_for": SheetKey("обморок"),
    "may_push": SheetKey("может_преодолеть"),
    "rested": SheetKey("отдохнул"),
    "kit_used": SheetKey("набор_потрачен"),
}


def _read_roll(request: RollRequest) -> D20Roll:
    name = request.rule_name
    for ending in (_WITH_ADVANTAGE.en, _WITH_ADVANTAGE.ru):
        if request.written.endswith(f" {ending}"):
            plain = _read_roll(replace(request, written=request.written.removesuffix(f" {ending}")))
            words = joined([plain.words, _WITH_ADVANTAGE], " ")
            return replace(plain, written=f"{plain.written} {_WITH_ADVANTAGE.en}", words=words, advantage=True)
    if fold(request.written) in (_SPELLCASTING.en, _SPELLCASTING.ru):
        kind = RollKind(why_of(name, _SPELLCASTING), frozenset({"check"}))
        return D20Roll(_SPELLCASTING.en, _SPELLCASTING, kind=kind, tested=SPELLCASTING, clause=request.clause)
    tags = read_selector(request.written)
    skill, ability = (next((term for term in known if term.key in tags), None) for known in (SKILLS, ABILITIES))

    def roll(written: str, words: Text, kind: RollKind, tested: str) -> D20Roll:
        using = tuple(roll_kinds.SAVED_AGAINST[tag] for tag in sorted(tags) if tag in roll_kinds.SAVED_AGAINST)
        return D20Roll(written, words, kind=kind, tested=tested, clause=request.clause, using=using, routine=False)

    if tags <= roll_kinds.CONCENTRATION.tags and "concentration" in tags:
        return roll("concentration save", say.CONCENTRATION_SAVE, roll_kinds.CONCENTRATION, "con")
    if tags == roll_kinds.DEATH_SAVE.tags:
        return roll("death save", say.DEATH_SAVE, RollKind(why_of(name, say.DEATH_SAVE), tags), "")
    if ability and "save" in tags and not skill:
        words, others = say.SAVE_OF.format(ability=genitive(ability)), sorted(tags - {ability.key, "save"})
        kind = roll_kinds.save(why_of(name, words), ability.key, "called", *tags)
        return roll(" ".join([ability.key, *others, "save"]), words, kind, ability.key)
    if (tested := skill or ability) and tags.isdisjoint({"save", "attack", "damage"}):
        words, others = say.CHECK_OF.format(tested=genitive(tested)), sorted(tags - {tested.key, "check"})
        kind = roll_kinds.check(why_of(name, words), tested.key, "called", *tags)
        return roll(" ".join([tested.key, *others, "check"]), words, kind, tested.key)
    raise Refusal(NOT_A_TEST, typed=excerpt(request.written))


LANGUAGE = Language(
    game=GAME,
    blank=Character(name="", max_hp=1, hp=1),
    keys=_KEYS,
    damage_types=DAMAGE_TYPES,
    abilities=ABILITIES,
    barred=("turn", "order", "remove", "rename", "cast"),
    resources=PURSE,
    faults=faults_in,
    roll_tags=Vocabulary(
        *CREATURES, *DAMAGE_TYPES, *roll_kinds.CIRCUMSTANCES, *roll_kinds.DETAILS, *ABILITIES, *roll_kinds.KINDS
    ),
    idioms=_IDIOMS,
    held=lifecycle.held_at,
    liftable=lambda rules: (wording(row.name) for rows in rules.injuries.values() for row in rows),
    read_roll=_read_roll,
    dc_name=DC,
    situation=lambda using: Situation(using=using),
    settle=lifecycle.settle,
)
