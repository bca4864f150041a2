"""The severity and injury tables for the handout, with the chance of each row."""

from collections.abc import Iterator
from fractions import Fraction

from feldsher.core.odds_results import percent
from feldsher.dice import Dice
from feldsher.dice.chances.counting import row_chances
from feldsher.dice.chances.exact import ExactDice
from feldsher.dice.notation import read_formula
from feldsher.dice.ranges import covers
from feldsher.formats.game_files import Chart, ChartCell
from feldsher.games.dnd5e.d20 import Situation
from feldsher.games.dnd5e.files import rows
from feldsher.games.dnd5e.files.drafts import COLUMNS
from feldsher.games.dnd5e.files.roll_tables import INJURIES, passages_of
from feldsher.games.dnd5e.health import severity
from feldsher.games.dnd5e.model.character import Character, Tokens
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Text, joined

# Whom the injury tables' chances are for.
SOMEONE = Character(name="", hp=1, max_hp=1, level=5, con=14)

SEVERITY = Text("Severity {number}: {dice}", "Тяжесть {number}: {dice}")
FOR_TOKENS = Text("For {count:token|tokens} of one type.", "За {count:жетон|жетона|жетонов} одного типа.")
ONLY_THE_ROLL = Text(
    "A severity only chooses the injury roll, and that roll chooses the injury.",
    "От тяжести зависит только бросок травмы, а сама травма — от того, что на нём выпадет.",
)
FOR_MORE_TOKENS = Text("For {count} or more tokens of one type.", "Если жетонов одного типа {count} или больше.")
CHANCE = Text("Chance", "Шанс")
TOKENS = Text("{count:token|tokens}", "{count:жетон|жетона|жетонов}")
FOR_SOMEONE = Text(
    "The chance of each row by the tokens held, for Constitution {con} and a save of {save:+}. "
    "What is short of 100% is the severity table's death.",
    "Шанс каждой строки в зависимости от числа жетонов, при Телосложении {con} и спасброске {save:+}. "
    "Чего не хватает до 100%, то приходится на смерть по таблице тяжести.",
)


def charts(rules: Rules) -> Iterator[Chart]:
    counts = range(1, len(rules.severity) + 1)
    for count in counts:
        table = rules.severity[str(count)]
        chances = row_chances(table.dice, [row.roll for row in table.rows])
        about = (FOR_MORE_TOKENS if count == counts[-1] else FOR_TOKENS).format(count=count)
        yield Chart(
            SEVERITY.format(number=count, dice=read_formula(table.dice)),
            joined([about, ONLY_THE_ROLL], " ") if count == 1 else about,
            [COLUMNS["roll"], "", CHANCE],
            [
                [rows.roll_of(row), passages_of(rules, row), percent(each)]
                for row, each in zip(table.rows, chances, strict=True)
            ],
        )
    dice = ExactDice()
    totals = [dice.distribution(_injury_roll, rules, count) for count in counts]
    for kind in DAMAGE_TYPES:
        lines: list[list[ChartCell]] = []
        for row in rules.injuries[kind.key]:
            ways = (sum(n for total, n in each.weights.items() if total and covers(row.roll, total)) for each in totals)
            shown = [percent(Fraction(n, each.total)) for n, each in zip(ways, totals, strict=True)]
            lines.append([rows.roll_of(row), passages_of(rules, row), *shown])
        yield Chart(
            INJURIES.format(name=kind),
            FOR_SOMEONE.format(con=SOMEONE.con, save=SOMEONE.save_bonus),
            [COLUMNS["roll"], "", *(TOKENS.format(count=count) for count in counts)],
            lines,
            long=True,
        )


def _injury_roll(dice: Dice, rules: Rules, tokens: int) -> int | None:
    """It is the same for every damage type."""
    return severity.judge(dice, rules, SOMEONE, Tokens("fire", tokens), False, Situation()).total
