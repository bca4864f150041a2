"""A Demon party's spreadsheet. Abilities have a column for each of the book's, or one column that lists them."""

import re
from collections.abc import Mapping, Sequence

from feldsher.formats.cells import UNREAD_WORD, is_blank, number_in
from feldsher.formats.game_files import IN_VALUE, Cells, Conventions, FoundSheet
from feldsher.formats.workbooks import Cell
from feldsher.games.demon.actions.traits import ABILITY, DOTS
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.terms import ABILITIES, trait_name
from feldsher.text import Lang, Refusal, Term, Text
from feldsher.text.spelling import excerpt

LISTED = Term("Abilities", "Способности", "abilities", "ability other-abilities skills навыки прочие-способности")
_DOTS = re.compile("[●•⬤○◯◦]{1,20}$")


class _Conventions(Conventions):
    def tidy(self, name: str, cells: Cells, party: Sequence[Cells]) -> list[Text]:
        # Here an empty cell is not “no”, which would hand a numbered group to the players.
        if cells.get("npc") == "":
            del cells["npc"]
        return []

    def read_details(self, found: FoundSheet, cells: Cells, known: object) -> None:
        abilities = []
        for each in re.split("[,;\n]", cells.pop(LISTED.key, "")):
            try:
                abilities += [] if is_blank(each) else [ABILITY.read(_DOTS.sub(_counted, each.strip()), None)]
            except Refusal:  # such a column often holds free notes too
                found.remarks.append(UNREAD_WORD.format(what=LISTED, word=excerpt(each.strip())))
        for column in ABILITIES:
            try:
                if not is_blank(cell := cells.pop(column.key, "")):
                    abilities.append(f"{column.key}={DOTS.read(str(number_in(cell)), None)}")
            except Refusal as refusal:
                raise Refusal(IN_VALUE, who=excerpt(found.name, 60), what=column, refusal=refusal) from None
        if abilities:
            found.details["abilities"] = abilities

    def written(self, rules: object, character: Character, cells: Mapping[str, Cell], lang: Lang) -> Mapping[str, Cell]:
        listed = ", ".join(f"{trait_name(name).say(lang)} {dots}" for name, dots in character.abilities)
        return {**cells, LISTED.key: listed or None}


def _counted(dots: re.Match[str]) -> str:
    return f" {number_in(dots[0])}"


CONVENTIONS = _Conventions(columns=tuple(ABILITIES), exported=(LISTED,))
