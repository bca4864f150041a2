"""The lists from which a GM builds this game's rules."""

from feldsher.core.automation.language import RollRequest
from feldsher.core.sentences.grammar import EditableSection, Grammar
from feldsher.core.sentences.slots import NO_WORDS, Pattern, grouped
from feldsher.games.dnd5e.model.terms import ABILITIES, SKILLS
from feldsher.games.dnd5e.sections import sections
from feldsher.text import Term, Text


class Sentences(Grammar):
    usual_dc = 12
    endings = (
        Term("until the combat ends", "до конца боя", "combat"),
        Term("until their next turn", "до своего следующего хода", "next turn"),
        Term("until a short rest", "до короткого отдыха", "short rest"),
        Term("until a long rest", "до продолжительного отдыха", "long rest"),
    )

    def own_rolls(self) -> list[Pattern]:
        def offered(title: Text, written: list[str]) -> list[Pattern]:
            rolls = (self.language.read_roll(RollRequest(each, NO_WORDS, "")) for each in written)
            return grouped(title, (Pattern(roll.words.en, roll.words.ru, roll.written) for roll in rolls))

        saved = [*sorted((term.key for term in ABILITIES), key=lambda key: key != "con"), "death", "concentration"]
        return [
            *offered(Text("Saves", "Спасброски"), [f"{key} save" for key in saved]),
            *offered(Text("Checks", "Проверки"), [f"{term.key} check" for term in (*ABILITIES, *SKILLS)]),
        ]

    def own_sections(self) -> list[EditableSection]:
        return sections(self)
