"""Foundry VTT's roll tables, in and out."""

import re
from html import escape
from typing import Any

from feldsher.core.settings import results_of, wording
from feldsher.dice.notation import is_formula, read_formula
from feldsher.dice.ranges import ENDLESS, read_ranges
from feldsher.formats import markup
from feldsher.formats.documents import Node
from feldsher.games.dnd5e.effects.wording import of_injury
from feldsher.games.dnd5e.files import rows
from feldsher.games.dnd5e.files.drafts import NO_RANGE, NO_RANGES, TITLED, DraftLine, TableDraft
from feldsher.games.dnd5e.files.tables import severity_table, term_of
from feldsher.games.dnd5e.health import recovery
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Injury
from feldsher.games.dnd5e.model.house_rules import InjuryRow, Rules, SeverityRow
from feldsher.text import Lang, Refusal, Text, joined
from feldsher.text.spelling import excerpt

# Foundry has no open range. No injury roll comes near this.
HIGHEST = 99

INJURIES = Text("Injuries: {name}", "Травмы: {name}")
HOW_TO_ROLL = Text(
    "Add the modifier that the severity table calls for. Low is bad.",
    "Прибавьте модификатор, которого требует таблица тяжести. Чем меньше результат, тем хуже.",
)
ODD_FORMULA = Text("The table's formula, “{formula}”, was not read", "Формула таблицы, «{formula}», не прочитана")

_BOLD_START = re.compile(r"\s*(?:<p>\s*)?<(strong|b|h[1-6])>(.{1,300}?)</\1>(.*)", re.DOTALL)


def draft_of(document: Node) -> TableDraft:
    lines = [_line(number, each) for number, each in enumerate(document["results"], 1)]
    draft = TableDraft([document["name"].text], lines, may_be_cut=False)
    if not any(line.cells["roll"] for line in draft.lines):
        raise Refusal(NO_RANGES, title=TITLED.format(title=excerpt(draft.titles[0])))
    for line in draft.lines:
        if not line.cells["roll"]:
            raise Refusal(NO_RANGE, row=line.number, words=excerpt(line.cells["name"]))
    if is_formula(formula := document["formula"].text):
        draft.dice = read_formula(formula).say("en")
    elif formula:
        draft.remarks.append(ODD_FORMULA.format(formula=excerpt(formula)))
    return draft


def _line(number: int, result: Node) -> DraftLine:
    ends = [end.number() for end in result["range"]]
    roll = f"{max(ends[0], 0)}-{ends[1]}" if len(ends) == 2 and ends[0] is not None and ends[1] is not None else ""
    name, body = markup.from_html(result["name"].raw), result["description"].raw or result["text"].raw
    ours = {key: cell.text for key, cell in result["flags.feldsher"].items()}
    if ours.pop("open", ""):
        roll = f"{roll.partition('-')[0]}+"
    if ours.pop("shown", None) == markup.from_html(body) and name in ("", ours.get("name")):
        return DraftLine(number, ours | {"roll": roll})
    # Edited in Foundry, or never ours: the words are read as they stand.
    if bold := _BOLD_START.match(body[: markup.LONGEST]):
        title = markup.from_html(bold[2]).rstrip(".:")
        if name in ("", title):
            name, body = title, bold[3]
    text = markup.from_html(body).lstrip(".:–— ")
    cells = {key: cell for key, cell in ours.items() if key in (*rows.NUMBERS, "pain", "short_rest", "maiming")}
    if ours.get("effect") and ours["effect"] in text:  # the mechanics hold for as long as their words do
        cells["applies"] = ours.get("applies", "")
    words = {"name": name, "text": text} if name and text else {"name": name or text}
    return DraftLine(number, cells | {"roll": roll} | words)


def roll_table(rules: Rules, key: str, lang: Lang) -> dict[str, Any]:
    """With the text where version 12 looks for it, and where 13 does. The flags bring a row back as it was."""
    table, name = severity_table(rules, key), term_of(key)
    columns = rows.SEVERITY_COLUMNS if table else rows.INJURY_COLUMNS
    results = []
    for row in table.rows if table else rules.injuries[key]:
        every = zip(columns, rows.cells_of(rules.effects, row, lang), strict=True)
        cells = {column: cell for column, cell in every if column != "roll" and cell is not None}
        title, *passages = (escape(each.say(lang), quote=False) for each in passages_of(rules, row) if each.say(lang))
        html = f"<p><strong>{title}</strong></p>" + "".join(f"<p>{each}</p>" for each in passages)
        possible = results_of(table.dice) if table else range(1, HIGHEST + 1)
        for place, each in enumerate(read_ranges(row.roll)):
            low = each.start if each.start > -ENDLESS else min(possible.start, each.stop - 1)
            high = each.stop - 1 if each.stop < ENDLESS else max(possible.stop - 1, low)
            flags = cells | {"shown": markup.from_html(html)}
            flags |= {flag: "yes" for flag, so in (("open", each.stop >= ENDLESS), ("continues", place)) if so}
            results.append(
                {
                    "text": html,
                    "description": html,
                    "range": [low, high],
                    "weight": high - low + 1 if each.stop < ENDLESS or table else max(21 - low, 1),
                    "drawn": False,
                    "flags": {"feldsher": flags},
                }
            )
    return {
        "name": name.say(lang).capitalize() if table else INJURIES.format(name=name).say(lang),
        "description": "" if table else HOW_TO_ROLL.say(lang),
        "formula": read_formula(table.dice).say("en") if table else "1d20",
        "replacement": True,
        "displayRoll": True,
        "results": results,
    }


def passages_of(rules: Rules, row: InjuryRow | SeverityRow) -> list[Text]:
    """A row as it is read out: its name, and then the rest. Some may be empty."""
    if isinstance(row, SeverityRow):
        en, ru = (rows.cells_of(rules.effects, row, lang) for lang in ("en", "ru"))
        name, *roll = (Text(str(one), str(other)) for one, other in zip(en[1:], ru[1:], strict=True) if one)
        return [name, joined(roll, " ")]
    pain = [say.PAIN_DC.format(dc=row.pain)] if row.pain else []
    injury = Injury(type="", name=wording(row.name), effect=wording(row.effect), mend=row.mend, mechanics=row)
    return [injury.name, wording(row.text), of_injury(rules, injury), *pain, recovery.ways_to_mend(rules, injury)]
