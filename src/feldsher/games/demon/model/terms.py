"""The game's own words, as they are shown and as they may be typed."""

from feldsher.text import Noun, Term, Text, Vocabulary, as_text, fold


def _damage(key: str, ru: str, genitive: str, also: str) -> Noun:
    return Noun(key, ru, key, also, (("genitive", Text(key, genitive)),))


DAMAGE = Vocabulary(
    _damage("bashing", "башинг", "башинга", "bash b баш бэшинг ударный ударные тупой поверхностный лёгкий"),
    _damage("lethal", "леталки", "леталок", "l летал леталка леталок летальный смертельный тяжёлый"),
    _damage(
        "aggravated",
        "агграва",
        "аггравы",
        "agg aggr a аггр агг агр агграв аграва аггравированный аггравиированный усиленный губительный",
    ),
)
SIGNS = {"bashing": "/", "lethal": "X", "aggravated": "*"}

KINDS = Vocabulary(
    Term("mortal", "смертный", "mortal", "human человек"),
    Term("thrall", "тралл", "thrall", "трэлл тролл раб невольник"),
    Term("demon", "демон", "demon", "angel fallen ангел падший"),
)


def _form(en: str, ru: str, accusative: str, key: str, also: str) -> Noun:
    return Noun(en, ru, key, also, (("accusative", Text(en, accusative)),))


FORMS = Vocabulary(
    _form("host form", "облик носителя", "облик носителя", "host", "носитель человек человеческая смертная"),
    _form(
        "apocalyptic form",
        "апокалиптика",
        "апокалиптическую форму",
        "apocalyptic",
        "апокалиптическая апокалиптическая-форма апок",
    ),
)

# Each of these is a field of the sheet.
TRAITS = Vocabulary(
    Term("Strength", "Сила", "strength", "str сил"),
    Term("Dexterity", "Ловкость", "dexterity", "dex лов"),
    Term("Stamina", "Выносливость", "stamina", "sta stam вын"),
    Term("Charisma", "Обаяние", "charisma", "cha харизма"),
    Term("Manipulation", "Манипулирование", "manipulation", "манипуляция"),
    Term("Appearance", "Внешность", "appearance", "app привлекательность"),
    Term("Perception", "Восприятие", "perception", "per вос воспр"),
    Term("Intelligence", "Интеллект", "intelligence", "int инт"),
    Term("Wits", "Сообразительность", "wits", "смекалка"),
    Term("Medicine", "Медицина", "medicine", "med мед"),
    Term("Firearms", "Стрельба", "firearms", "огнестрел огнестрельное-оружие"),
    Term("Brawl", "Драка", "brawl", "рукопашная рукопашный-бой"),
    Term("Melee", "Фехтование", "melee", "холодное-оружие"),
    Term("Dodge", "Уклонение", "dodge", "уворот"),
    Term("Crafts", "Ремесло", "crafts", "craft ремёсла"),
    Term("Forge", "Кузня", "forge", "lore-of-the-forge lore-of-forge знание-кузни кузнечное-дело кузница"),
    Term("Torment", "Мука", "torment"),
)
ATTRIBUTES = (
    ("strength", "dexterity", "stamina"),
    ("charisma", "manipulation", "appearance"),
    ("perception", "intelligence", "wits"),
)
# The book's other abilities. A sheet lists those that it has, with any of the table's own.
ABILITIES = Vocabulary(
    Term("Alertness", "Бдительность", "alertness", "внимательность"),
    Term("Athletics", "Атлетика", "athletics"),
    Term("Awareness", "Шестое чувство", "awareness", "осведомлённость"),
    Term("Empathy", "Эмпатия", "empathy"),
    Term("Expression", "Красноречие", "expression", "экспрессия"),
    Term("Intimidation", "Запугивание", "intimidation"),
    Term("Intuition", "Интуиция", "intuition"),
    Term("Leadership", "Лидерство", "leadership"),
    Term("Streetwise", "Знание улиц", "streetwise", "уличное-чутьё"),
    Term("Subterfuge", "Хитрость", "subterfuge"),
    Term("Animal Ken", "Знание животных", "animal-ken", "animalken обращение-с-животными"),
    Term("Demolitions", "Взрывотехника", "demolitions", "подрывное-дело"),
    Term("Drive", "Вождение", "drive"),
    Term("Etiquette", "Этикет", "etiquette"),
    Term("Performance", "Исполнение", "performance"),
    Term("Security", "Безопасность", "security", "взлом"),
    Term("Stealth", "Скрытность", "stealth"),
    Term("Survival", "Выживание", "survival"),
    Term("Technology", "Техника", "technology", "технологии"),
    Term("Academics", "Гуманитарные науки", "academics", "академические-знания"),
    Term("Computer", "Компьютеры", "computer", "информатика"),
    Term("Finance", "Финансы", "finance"),
    Term("Investigation", "Расследование", "investigation"),
    Term("Law", "Право", "law", "закон юриспруденция"),
    Term("Linguistics", "Лингвистика", "linguistics"),
    Term("Occult", "Оккультизм", "occult"),
    Term("Politics", "Политика", "politics"),
    Term("Religion", "Религия", "religion"),
    Term("Research", "Исследования", "research"),
    Term("Science", "Естественные науки", "science", "наука"),
)
ALL_TRAITS = Vocabulary(*TRAITS, *ABILITIES)
# Each has a rating, which a pool may name, and points. Torment's rating is among the traits.
RATINGS = Vocabulary(
    Term("Willpower", "Сила Воли", "willpower", "will wp will-power strength-of-will willpower-rating воля св"),
    Term("Faith", "Вера", "faith", "faith-rating сила-веры"),
)
ROLLED_TRAITS = Vocabulary(*ALL_TRAITS, *RATINGS)
# As a list to pick from shows them, with the likeliest first.
LISTED_TRAITS = {
    Text("Traits", "Черты"): sorted((*TRAITS, *RATINGS), key=lambda term: term.key != "stamina"),
    Text("Other abilities", "Прочие Способности"): list(ABILITIES),
}
SPIRITUAL = frozenset({"willpower", "faith", "torment"})
TORMENT_IN_A_DOT = 10
# The abilities that are harder to roll with no dots.
SKILLS = frozenset(
    {"medicine", "firearms", "melee", "crafts", "animal-ken", "demolitions", "drive", "etiquette", "performance"}
    | {"security", "stealth", "survival", "technology"}
)

# What an effect can name besides a trait.
ROLL_KINDS = Vocabulary(
    Term("any action", "любое действие", "action", "actions действие"),
    Term("shots", "выстрел", "shoot", "shot"),
    Term("close combat", "ближний бой", "attack", "атака"),
    Term("damage", "урон", "damage"),
    Term("soak", "поглощение", "soak"),
    Term("first aid", "первая помощь", "first-aid"),
    Term("treating a patient", "лечение больного", "hospital", "госпиталь"),
    Term("Enhance Object", "улучшение предмета", "enhance"),
    Term("initiative", "инициатива", "initiative"),
)

DEFENCES = Vocabulary(
    Term("dodges", "уклоняется", "dodge", "уклонение"),
    Term("blocks", "блокирует", "block", "блок"),
    Term("parries", "парирует", "parry", "парирование"),
)

STATUSES = Vocabulary(
    Term("conscious", "в сознании", "conscious"),
    Term("unconscious", "без сознания", "unconscious"),
    Term("dead", "смерть", "dead"),
)

PURCHASES = Vocabulary(
    Term("stop the bleeding", "остановить кровь", "stabilise", "stabilize стабилизировать стабилизация кровь"),
    Term("wake", "разбудить", "wake", "сознание привести-в-сознание"),
    Term("healing step", "лечить", "heal", "лечение вылечить шаг"),
    Term("diagnosis", "диагноз", "diagnose", "диагностика"),
    Term("nothing", "ничего", "none"),
)

MISHAPS = Vocabulary(
    Term("passes out", "обморок", "unconscious", "без-сознания потеря-сознания"),
    Term("bleeding", "кровотечение", "bleeding", "кровь"),
    Term("infection", "заражение", "infection", "инфекция"),
)


def trait_name(trait: str) -> Text:
    key = trait if trait in ROLLED_TRAITS else ROLLED_TRAITS.find(trait)
    return ROLLED_TRAITS[key] if key else as_text(trait)


def same_trait(one: str, other: str) -> bool:
    return fold(one).replace(" ", "-") == fold(other).replace(" ", "-")
