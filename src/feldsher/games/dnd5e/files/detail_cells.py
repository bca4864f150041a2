"""The columns of a party's spreadsheet beyond HP and Constitution, in and out."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from feldsher.formats.cells import UNREAD_WORD, is_blank
from feldsher.formats.game_files import Cells, FoundSheet
from feldsher.formats.workbooks import Cell
from feldsher.games.dnd5e.actions.sheet_details import LIMITS, Condition, stored
from feldsher.games.dnd5e.files import attack_cells, power_cells, sheet_building
from feldsher.games.dnd5e.files.sheet_building import CONDITIONS
from feldsher.games.dnd5e.model.attacks import DEFENCE_KINDS
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.terms import ABILITIES, SCORES, SKILLS
from feldsher.text import Lang, Term, Text, Vocabulary, fold
from feldsher.text.cells import whole
from feldsher.text.spelling import excerpt

EXPORTED = Vocabulary(
    *(
        Term(each.en, each.ru, field, f"{each.also} {key} {key}-score {each.en}-score")
        for key, field in SCORES.items()
        for each in [ABILITIES[key]]
    ),
    Term("AC", "КД", "ac", "armor-class armour-class класс-доспеха класс-защиты кз кб"),
    Term("Speed", "Скорость", "speed", "walk walking-speed"),
    Term("Saves", "Спасброски", "saves", "saving-throws"),
    Term("Skills", "Навыки", "skills", "skill-proficiencies"),
    Term("Attacks", "Атаки", "attacks", "attack атака"),
    Term("Hit dice left", "Осталось костей хитов", "hit_dice_left", "hd-left current-hit-dice костей-хитов"),
    Term("Conditions", "Состояния", "conditions", "condition состояние"),
)
ONLY_READ = Vocabulary(
    Term("Exhaustion", "Истощение", "exhaustion"), Term("Medicine", "Медицина", "medicine", "medicine-bonus")
)
_COLUMNS = Vocabulary(*EXPORTED, *ONLY_READ)
_CHECKS = Vocabulary(*SKILLS, *ABILITIES, Term("initiative", "инициатива", "initiative"))

# 14 (+2), 16 (chain mail), 30 ft., fly 60 ft.
_NUMBER = re.compile(r"([0-9]{1,4})(?:[.,]0+)?(?: ?(?:ft|feet|фт|фут\w*|')\.?(?:,.*)?)?(?: ?\(.*\))?")
_TRAINED = re.compile(r"(.*?)(?: ?([-+−–][0-9]{1,2})| ?([×*] ?2| [xх]2|\*|\((?:expertise|компетентность)\)))?")


class _Reader:
    def __init__(self, found: FoundSheet, cells: Cells) -> None:
        self.found, self.cells = found, cells

    def unread(self, key: str, words: str) -> None:
        self.found.remarks.append(UNREAD_WORD.format(what=_COLUMNS[key], word=excerpt(words)))

    def number(self, key: str) -> int | None:
        cell = self.cells.get(key, "")
        if not (found := _NUMBER.fullmatch(fold(cell))) and not is_blank(cell):
            self.unread(key, cell)
        return int(found[1]) if found else None

    def listed(self, key: str) -> list[str]:
        parts = re.split("[,;]| и | and ", fold(self.cells.get(key, "")))
        return [part.strip(" .") for part in parts if not is_blank(part.strip())]

    def trained(self, key: str, known: Vocabulary) -> tuple[list[str], list[str], dict[str, int]]:
        """Those named, those of them that count twice, and those given with a total."""
        named, doubled, totals = [], [], {}
        for part in self.listed(key):
            found = _TRAINED.fullmatch(part[:100])
            if not (found and (tested := known.find(found[1].strip()))):
                self.unread(key, part)
            elif found[2]:
                totals[tested] = sheet_building.bounded(whole(found[2]) or 0)
            elif known is ABILITIES or tested in SKILLS:
                named.append(tested)
                if found[3]:
                    doubled.append(tested)
            else:
                self.unread(key, part)
        return list(dict.fromkeys(named)), list(dict.fromkeys(doubled)), totals


def read(found: FoundSheet, cells: Cells, known: Character | None, dice: list[tuple[int, int]] | None) -> None:
    """`dice` are the sides and count of each kind of hit die, if the row says."""
    reader = _Reader(found, cells)
    numbers = {key: reader.number(key) for key in LIMITS}
    fields = sheet_building.within_limits(numbers, found.remarks)
    if "saves" in cells:
        named, _, totals = reader.trained("saves", ABILITIES)
        fields |= {"saves": tuple(key for key in named if key != "con"), "save_bonuses": tuple(totals.items())}
        if not cells.get("con_save"):
            cells["con_save"] = "yes" if "con" in named else "no"
    if "skills" in cells:
        named, doubled, totals = reader.trained("skills", _CHECKS)
        fields |= {"skills": tuple(named), "expertise": tuple(doubled), "check_bonuses": tuple(totals.items())}
    if (medicine := whole(cells.get("medicine", ""))) is not None:
        totals = dict(fields.get("check_bonuses", known.check_bonuses if known else ()))
        fields["check_bonuses"] = tuple((totals | {"medicine": sheet_building.bounded(medicine)}).items())
    elif not is_blank(cells.get("medicine", "")):
        reader.unread("medicine", cells["medicine"])
    if "attacks" in cells:
        read = attack_cells.read("" if is_blank(cells["attacks"]) else cells["attacks"], known, found.remarks)
        # A cell of which nothing could be read must not disarm anyone.
        fields |= read if read["attacks"] or is_blank(cells["attacks"]) else {}
    if kinds := [kind for kind in DEFENCE_KINDS if kind in cells]:
        defences = [each for each in (known.defences if known else ()) if each.kind not in kinds]
        for kind in kinds:
            cells[kind], limited = attack_cells.read_defences(cells[kind], kind)
            defences += limited
        fields["defences"] = tuple(defences)
    smaller = None if dice is None else sheet_building.smaller_dice(dice)
    fields["powers"] = power_cells.read(found, cells)
    found.details = stored(**fields, smaller_dice=smaller, condition=_condition(reader))


def _condition(reader: _Reader) -> Condition:
    exhaustion, named = reader.number("exhaustion") or 0, []
    for part in reader.listed("conditions"):
        if part[-1:] in tuple("123456") and CONDITIONS.find(part[:-1].strip()) == "exhaustion":
            exhaustion = int(part[-1])
        else:
            named.append(part)
    condition, unknown = sheet_building.conditions(named, exhaustion)
    for word in unknown:
        reader.unread("conditions", word)
    left = reader.number("hit_dice_left")
    return replace(condition, hit_dice_left=left and min(left, 20))


def written(c: Character, cells: Mapping[str, Cell], lang: Lang) -> dict[str, Cell]:
    def trained(known: Vocabulary, keys: tuple[str, ...], totals: Mapping[str, int]) -> str:
        plain = (key for key in dict.fromkeys(keys) if key not in totals)
        named = [known[key].say(lang) + (" ×2" if key in c.expertise else "") for key in plain]
        return ", ".join(named + [f"{known[key].say(lang)} {total:+}" for key, total in totals.items()])

    held = [(CONDITIONS[each.key].say(lang), each.level or "") for each in c.effects if each.key in CONDITIONS]
    more: dict[str, Any] = {key: getattr(c, key) for key in LIMITS} | {
        "saves": trained(ABILITIES, c.saves, dict(c.save_bonuses)),
        "skills": trained(_CHECKS, c.skills + c.expertise, dict(c.check_bonuses)),
        "attacks": "; ".join(attack_cells.listed(c, lang)),
        "hit_dice_left": None if c.monster else c.hit_dice,
        "conditions": CONDITIONS["dead"].say(lang) if c.dead else ", ".join(f"{a} {b}".strip() for a, b in held),
    }
    for kind in DEFENCE_KINDS:
        more[kind] = "; ".join(filter(None, [str(cells[kind]), *attack_cells.written_defences(c.defences, kind, lang)]))
    if c.smaller_dice and not c.monster:
        pools = ((c.hit_die, c.level - sum(count for _, count in c.smaller_dice)), *c.smaller_dice)
        more["hit_die"] = " + ".join(f"{count}{Text('d', 'к').say(lang)}{sides}" for sides, count in pools)
    return {**cells, **more}
