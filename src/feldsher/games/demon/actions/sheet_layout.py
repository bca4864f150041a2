"""The fields of `add` and `set`, grouped as on a character sheet."""

from feldsher.core.choices import STANDING_ANSWERS, standing_values
from feldsher.core.sheet_layout import Block, Cell, Listed, SheetLayout, Values, boxes, cell, lines, section
from feldsher.games.demon.model.character import USUAL_WILLPOWER, Character
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import ATTRIBUTES, DAMAGE, TRAITS, trait_name
from feldsher.text import Text


def _column(en: str, ru: str, *traits: str) -> Block:
    return Block("dots", tuple(Cell(key, TRAITS[key]) for key in traits), Text(en, ru), dots=5)


def _rated(en: str, ru: str, rating: str, points: str) -> Block:
    cells = cell(rating, "Rating", "Постоянная"), cell(points, "Points", "Пункты")
    return Block("dots", cells, Text(en, ru), dots=10)


_PHYSICAL, _SOCIAL, _MENTAL = ATTRIBUTES
_SECTIONS = (
    section(
        "who",
        "Who",
        "Кто это",
        lines(cell("name", "Name", "Имя")),
        boxes(
            cell("kind", "Kind", "Вид"),
            cell("form", "Form", "Облик"),
            cell("count", "How many to add", "Сколько таких добавить"),
        ),
        lines(
            cell("npc", "The GM's character", "Персонаж мастера"),
            cell("hidden", "Hidden from the players", "Скрыть от игроков"),
        ),
    ),
    section(
        "attributes",
        "Attributes",
        "Атрибуты",
        _column("Physical", "Физические", *_PHYSICAL),
        _column("Social", "Социальные", *_SOCIAL),
        _column("Mental", "Ментальные", *_MENTAL),
    ),
    section(
        "abilities",
        "Abilities",
        "Способности",
        _column("Talents", "Таланты", "brawl", "dodge"),
        _column("Skills", "Навыки", "crafts", "firearms", "melee"),
        _column("Knowledges", "Знания", "medicine", "forge"),
        lines(cell("ability", "Other abilities", "Прочие Способности", written="{word}={number}", own_words=True)),
    ),
    section(
        "spirit",
        "Willpower, Faith, Torment",
        "Воля, Вера, Мука",
        _rated("Willpower", "Сила Воли", "willpower_rating", "willpower_points"),
        _rated("Faith", "Вера", "faith_rating", "faith_points"),
        _rated("Torment", "Мука", "torment", "torment_points"),
    ),
    section(
        "armour",
        "Armour",
        "Броня",
        boxes(cell("armour", "Armour class", "Класс брони"), cell("extra_boxes", "Extra boxes", "Доп. ячейки")),
        lines(cell("soaks_lethal", "A thrall who soaks lethal", "Тралл, поглощает леталки")),
    ),
    section(
        "health",
        "Health",
        "Здоровье",
        boxes(*(Cell(term.key, term) for term in DAMAGE)),
        lines(
            cell("bleeding", "Bleeding", "Идёт кровь"),
            cell("unconscious", "Unconscious", "Без сознания"),
            cell("woken", "Woken by first aid", "В сознании после первой помощи"),
            cell("dead", "Dead", "Персонаж мёртв"),
        ),
    ),
    section(
        "care",
        "Treatment",
        "Лечение",
        boxes(
            cell("to_spend", "First aid", "Первая помощь"),
            cell("bank", "Hospital", "Госпиталь"),
            title=Text("Successes in hand", "Успехи в запасе"),
        ),
        lines(
            cell("complication", "A new complication", "Новое осложнение"),
            cell("wounded", "How long ago all the wounds were taken", "Как давно получены все раны"),
        ),
        STANDING_ANSWERS,
    ),
)

# The fields that are the sheet's own of the same name.
_AS_THEY_ARE = (
    *(term.key for term in (*TRAITS, *DAMAGE)),
    *("kind", "form", "hidden", "armour", "extra_boxes", "soaks_lethal", "unconscious", "woken", "dead"),
    *("willpower_rating", "willpower_points", "faith_rating", "faith_points", "torment_points"),
)


def _values_of(rules: Rules, c: Character) -> Values:
    return {
        **{key: getattr(c, key) for key in _AS_THEY_ARE},
        **standing_values(rules, c),
        "ability": [Listed(key, trait_name(key), dots) for key, dots in c.abilities],
        "npc": not c.playable,
        "bleeding": c.bleeds_in is not None,
        "to_spend": c.aid.successes if c.aid else None,
        "bank": c.stay.bank if c.stay else None,
    }


_NEWCOMER = Character(name="")
_USUAL = {term.key: _NEWCOMER.dots(term.key) for term in TRAITS} | {"willpower_rating": USUAL_WILLPOWER}
LAYOUT = SheetLayout(_SECTIONS, _values_of, _USUAL)
