"""A sheet's lines under the headings that players know."""

from collections.abc import Iterator

from feldsher.core.cards import Score, SheetPart
from feldsher.games.dnd5e import stat_lines
from feldsher.games.dnd5e.health import wounds
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import ABILITIES, ABILITIES_IN_SHORT
from feldsher.text import Text

CONSTITUTION = Text(
    "Constitution {con}, save {save:+}, hit dice {left}/{level} (d{die})",
    "Телосложение {con}, спасбросок {save:+}, кости хитов {left}/{level} (к{die})",
)
THRESHOLDS = Text("wound threshold {least}, wound limit {most}", "порог ран {least}, предел ран {most}")


def parts(rules: Rules, c: Character) -> tuple[SheetPart, ...]:
    scores = tuple(Score(ABILITIES_IN_SHORT[each.key], c.score(each.key), c.modifier(each.key)) for each in ABILITIES)
    every = (
        SheetPart("health", Text("Health", "Здоровье"), () if c.monster else tuple(_health(rules, c))),
        SheetPart("abilities", Text("Abilities", "Характеристики"), tuple(stat_lines.abilities(rules, c)), scores),
        SheetPart("skills", Text("Proficiencies", "Владения"), tuple(stat_lines.proficiencies(rules, c))),
        SheetPart("defences", Text("Defences", "Защита"), tuple(stat_lines.defences(rules, c))),
        SheetPart("", Text("Actions", "Действия"), tuple(stat_lines.actions(rules, c))),
        SheetPart("powers", Text("Spells and features", "Магия и умения"), tuple(stat_lines.traits(rules, c))),
    )
    return tuple(part for part in every if part.lines or part.scores)


def _health(rules: Rules, c: Character) -> Iterator[Text]:
    save = stat_lines.save_bonus(rules, c)
    yield CONSTITUTION.format(con=c.con, save=save, left=c.hit_dice, level=c.level, die=c.hit_die)
    yield from stat_lines.mixed_hit_dice(c)
    if rules.wounds.enabled:
        yield THRESHOLDS.format(least=wounds.threshold(rules, c), most=wounds.limit(rules, c))
