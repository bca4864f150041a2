"""The game's own words, as they are shown and as they may be typed."""

from collections.abc import Iterable

from feldsher.text import Noun, Term, Text, Vocabulary, joined
from feldsher.text.phrases import enumerated


def _damage_type(key: str, ru: str, described: str, also: str) -> Noun:
    """`described` goes with «урон»: an adjective before it, which declines, or a noun after it, which does not."""
    stem = described.removesuffix("ий")
    endings = ("ий", "ого", "ому") if stem.endswith("к") else ("ий", "его", "ему")
    cases = zip(("nominative", "genitive", "dative"), ("урон", "урона", "урону"), endings, strict=True)
    forms = (
        (case, Text(f"{key} damage", f"{noun} {described}" if stem == described else f"{stem}{ending} {noun}"))
        for case, noun, ending in cases
    )
    return Noun(key, ru, key, also, tuple(forms))


DAMAGE_TYPES = Vocabulary(
    _damage_type("acid", "кислота", "кислотой", "кислотный кислотой"),
    _damage_type("bludgeoning", "дробящий", "дробящий", "bludgeon blunt дроб дробь дробление ударный"),
    _damage_type("cold", "холод", "холодом", "frost холодный мороз лёд льдом ледяной"),
    _damage_type("fire", "огонь", "огнём", "огнём огненный пламя пламенем"),
    _damage_type("force", "силовое поле", "силовым полем", "сила силовой силовым-полем"),
    _damage_type("lightning", "электричество", "электричеством", "молния молнией электрический электро ток"),
    _damage_type("necrotic", "некротический", "некротический", "necro некротика некро некроз некротическая-энергия"),
    _damage_type("piercing", "колющий", "колющий", "pierce кол колотый проникающий"),
    _damage_type("poison", "яд", "ядом", "ядовитый отрава"),
    _damage_type("psychic", "психический", "психический", "психика псих пси психическая-энергия ментальный"),
    _damage_type("radiant", "излучение", "излучением", "излучением лучистый свет сияние сияющий"),
    _damage_type("slashing", "рубящий", "рубящий", "slash режущий руб рубленый резаный"),
    _damage_type("thunder", "звук", "звуком", "звуковой гром громовой"),
)

ANY_DAMAGE = Noun(
    "all damage",
    "весь урон",
    "all",
    "все всё весь любой",
    (("genitive", Text("all damage", "любого урона")), ("dative", Text("all damage", "любому урону"))),
)


def to_damage(datives: Iterable[Text]) -> Text:
    """Several types, with «урону» said once for each run: «дробящему и колющему урону, а также урону огнём и ядом»."""
    datives, noun = list(datives), "урону"
    before = [each.ru.removesuffix(f" {noun}") for each in datives if not each.ru.startswith(noun)]
    after = [each.ru.removeprefix(f"{noun} ") for each in datives if each.ru.startswith(noun)]
    runs = [f"{enumerated(before).ru} {noun}"] if before else []
    runs += [f"{noun} {enumerated(after).ru}"] if after else []
    return Text(joined(datives).en, (" и " if len(datives) == 2 else ", а также ").join(runs))


SEVERITIES = Vocabulary(
    Term("escalation", "эскалация", "escalation"),
    Term("light", "лёгкая", "light"),
    Term("moderate", "средняя", "moderate"),
    Term("severe", "тяжёлая", "severe"),
    Term("extreme", "экстремальная", "extreme"),
    Term("death", "смерть", "death"),
)

TESTS = Vocabulary(
    Term("Constitution save", "спасбросок Телосложения", "save", "спасбросок"),
    Term("Constitution check", "проверка Телосложения", "check", "проверка"),
    Term("bare d20", "чистый к20", "bare", "чистый"),
)

EDGES = Vocabulary(
    Term("with advantage", "с преимуществом", "advantage", "преимущество"),
    Term("with disadvantage", "с помехой", "disadvantage", "помеха"),
)

STATUSES = Vocabulary(
    Term("conscious", "в сознании", "conscious"),
    Term("dying", "при смерти", "dying"),
    Term("stable", "без сознания, не при смерти", "stable"),
    Term("unconscious", "без сознания", "unconscious"),
    Term("dead", "смерть", "dead"),
)

RESTS = Vocabulary(Term("short", "короткий", "short"), Term("long", "продолжительный", "long", "длинный долгий"))

HIT_DICE = Vocabulary(*(Term(f"d{n}", f"к{n}", f"d{n}", f"{n} д{n} 1d{n} 1к{n} 1д{n}") for n in (4, 6, 8, 10, 12, 20)))

# The first of the other spellings is the Russian genitive.
ABILITIES = Vocabulary(
    Term("Strength", "Сила", "str", "Силы сил"),
    Term("Dexterity", "Ловкость", "dex", "Ловкости лов лвк"),
    Term("Constitution", "Телосложение", "con", "Телосложения тел выносливость вын"),
    Term("Intelligence", "Интеллект", "int", "Интеллекта инт"),
    Term("Wisdom", "Мудрость", "wis", "Мудрости мдр муд"),
    Term("Charisma", "Харизма", "cha", "Харизмы хар"),
)
_SKILLS = (
    ("dex", Term("Acrobatics", "Акробатика", "acrobatics", "Акробатики")),
    ("wis", Term("Animal Handling", "Уход за животными", "animal-handling", "Ухода_за_животными")),
    ("int", Term("Arcana", "Магия", "arcana", "Магии")),
    ("str", Term("Athletics", "Атлетика", "athletics", "Атлетики")),
    ("cha", Term("Deception", "Обман", "deception", "Обмана")),
    ("int", Term("History", "История", "history", "Истории")),
    ("wis", Term("Insight", "Проницательность", "insight", "Проницательности")),
    ("cha", Term("Intimidation", "Запугивание", "intimidation", "Запугивания")),
    ("int", Term("Investigation", "Анализ", "investigation", "Анализа расследование")),
    ("wis", Term("Medicine", "Медицина", "medicine", "Медицины")),
    ("int", Term("Nature", "Природа", "nature", "Природы")),
    ("wis", Term("Perception", "Внимательность", "perception", "Внимательности восприятие")),
    ("cha", Term("Performance", "Выступление", "performance", "Выступления")),
    ("cha", Term("Persuasion", "Убеждение", "persuasion", "Убеждения")),
    ("int", Term("Religion", "Религия", "religion", "Религии")),
    ("dex", Term("Sleight of Hand", "Ловкость рук", "sleight-of-hand", "Ловкости_рук")),
    ("dex", Term("Stealth", "Скрытность", "stealth", "Скрытности")),
    ("wis", Term("Survival", "Выживание", "survival", "Выживания")),
)
SKILLS = Vocabulary(*(skill for _, skill in _SKILLS))
ABILITY_OF = {skill.key: ability for ability, skill in _SKILLS}


def genitive(term: Term) -> Text:
    """An ability or a skill as it follows «спасбросок» or «проверка»."""
    return Text(term.en, term.also.split()[0].replace("_", " "))


PHYSICAL = ("bludgeoning", "piercing", "slashing")
# The fields of a sheet for the abilities that it may leave out, by their keys.
SCORES = {"str": "str_", "dex": "dex", "int": "int_", "wis": "wis", "cha": "cha"}

CREATURES = Vocabulary(
    Term("aberration", "аберрация", "aberration"),
    Term("beast", "зверь", "beast", "животное"),
    Term("celestial", "небожитель", "celestial"),
    Term("construct", "конструкт", "construct"),
    Term("dragon", "дракон", "dragon"),
    Term("elemental", "элементаль", "elemental"),
    Term("fey", "фея", "fey"),
    Term("fiend", "исчадие", "fiend"),
    Term("giant", "великан", "giant"),
    Term("humanoid", "гуманоид", "humanoid"),
    Term("monstrosity", "монстр", "monstrosity", "чудовище"),
    Term("ooze", "слизь", "ooze"),
    Term("plant", "растение", "plant"),
    Term("undead", "нежить", "undead"),
)


ABILITIES_IN_SHORT = {
    "str": Text("STR", "СИЛ"),
    "dex": Text("DEX", "ЛОВ"),
    "con": Text("CON", "ТЕЛ"),
    "int": Text("INT", "ИНТ"),
    "wis": Text("WIS", "МДР"),
    "cha": Text("CHA", "ХАР"),
}
