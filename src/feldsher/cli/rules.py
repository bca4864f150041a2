"""The house rules, drawn in a terminal."""

from itertools import groupby
from typing import Any

from rich.table import Table

from feldsher.cli.terminal import Terminal
from feldsher.core.effects.definitions import is_circumstance, is_trait, is_unlisted, lasting_of, name_of
from feldsher.core.world import World
from feldsher.house_rules import rulebook
from feldsher.house_rules.differences import value_in_words
from feldsher.house_rules.editing import LabelledSetting, departures, own_effects, settings
from feldsher.text import Refusal, Text, as_text, joined
from feldsher.text.spelling import excerpt

AS_USUAL = Text("Nothing here differs from the defaults.", "Отличий от правил по умолчанию здесь нет.")
DIFFERENT = Text("What differs from the defaults:", "Отличия от правил по умолчанию:")
HOW_TO_CHANGE = Text(
    "“rules set KEY VALUE” changes one, and “rules write FILE” gives them all to edit.",
    "Одну настройку меняет «правила задать КЛЮЧ ЗНАЧЕНИЕ», а все сразу выгружает «правила записать ФАЙЛ».",
)
USUALLY = Text(" (by default {value})", " (по умолчанию {value})")
NOT_SET = Text("There is no “{key}” in these rules.", "В этих правилах нет «{key}».")
TABLES = Text("“rules {key}” shows: {keys}", "«правила {key}» покажет: {keys}")
EFFECT = Text("{name} ({lasts}): {words}", "{name} ({lasts}): {words}")
CIRCUMSTANCES = Text(
    "Circumstances, named on a roll with --using: {names}", "Обстоятельства для броска, после слова «учитывая»: {names}"
)
OWN = Text("Our own rules", "Свои правила")
HOW_TO_CHOOSE = Text(
    "“rules set own.KEY.enabled on” turns one on, and “rules share FILE KEY” writes it for another table.",
    "Включить правило: «правила задать own.КЛЮЧ.enabled да». Отдать другому столу: «правила поделиться ФАЙЛ КЛЮЧ».",
)
TRAITS = Text(
    "Monsters' traits, each shown by “rules effects.KEY”: {keys}",
    "Особенности монстров (подробнее — «правила effects.КЛЮЧ»): {keys}",
)
MOST_KEYS = 13


def show_rules(terminal: Terminal, world: World, under: rulebook.Keys, only_differences: bool) -> None:
    differences = [each for each in departures(world) if each[0][: len(under)] == under]
    value = rulebook.by_key(world.rules)
    for step in under:
        if not isinstance(value, dict) or step not in value:
            raise Refusal(NOT_SET, key=excerpt(".".join(under)))
        value = rulebook.by_key(value[step])
    value = rulebook.settings_of(value)
    if terminal.json:
        listed = [{"key": ".".join(path), "default": usual, "value": now} for path, usual, now in differences]
        described = {"system": world.game.key, "differences": listed}
        terminal.emit(described if only_differences else described | {"rules": value})
        return
    if not only_differences:
        explained = [each for each in settings(world) if tuple(each.key.split("."))[: len(under)] == under]
        _explain(terminal, explained)
        shown = {each.key.partition(".")[0] for each in explained}
        if under[:1] == ("effects",) and len(under) <= 2:
            _effects(terminal, world, under)
        if not under or (under[0] in ("own", "tables") and len(under) <= 2):
            _own(terminal, world, under)
        if not (explained and under) and under not in (("effects",), ("own",), ("tables",)):
            for line in _table_lines(under, value, shown):
                terminal.say(line)
        terminal.say(as_text(""))
    terminal.say(DIFFERENT if differences else AS_USUAL, "bold")
    for path, usual, now in differences:
        was, shown_now = value_in_words(usual), value_in_words(now, usual)
        terminal.say(joined(["  ", f"{'.'.join(path)}: ", was, " → ", shown_now], ""), "yellow")
    terminal.say(HOW_TO_CHANGE, "dim")


def _own(terminal: Terminal, world: World, under: rulebook.Keys) -> None:
    """At the top, only those in play. A rule is shown with the tables, since it may roll on one."""
    from feldsher.house_rules.own import in_play, own_in_words

    listed = own_in_words(world) if under else in_play(world, rulebook.default_world(world.game.key).rules)
    table = _by_key()
    for each in listed:
        if under == ("own",) or (each.section, each.key)[: len(under)] == under:
            words = joined([each.line(), each.about], " ").say(terminal.lang)
            table.add_row(each.key, words, style="" if each.enabled else "dim")
    if table.row_count:
        terminal.say(OWN, "bold")
        terminal.console.print(table)
    if under == ("own",):
        terminal.say(HOW_TO_CHOOSE, "dim")


def _effects(terminal: Terminal, world: World, under: rulebook.Keys) -> None:
    effects, own = world.rules.effects, own_effects(world)
    # A shipped trait is explained on its monster's sheet.
    listed = [key for key in effects if under[1:] in ((), (key,)) and (key in own or not is_unlisted(effects, key))]
    table, circumstances = _by_key(), []
    for key in listed:
        name, does = name_of(effects, key), world.game.explain_effect(world.rules, key)
        if is_circumstance(effects, key):
            circumstances.append(Text(key, name.ru))
        else:
            words = EFFECT.format(name=name, lasts=lasting_of(effects, key), words=does).say(terminal.lang)
            table.add_row(key, words.removesuffix(": "), style="yellow" if key in own else "")
    terminal.console.print(table)
    if (traits := [key for key in listed if is_trait(effects, key)]) and len(listed) > 1:
        terminal.console.print(TRAITS.format(keys=traits).say(terminal.lang))
    if circumstances:
        terminal.console.print(CIRCUMSTANCES.format(names=joined(circumstances, " · ")).say(terminal.lang))


def _by_key() -> Table:
    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    table.add_column(max_width=22, style="cyan", overflow="fold")
    return table


def _explain(terminal: Terminal, listed: list[LabelledSetting]) -> None:
    for section, alike in groupby(listed, lambda each: each.section):
        terminal.say(section, "bold")
        table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        table.add_column(width=max(len(each.key) for each in listed) + 2, style="cyan", no_wrap=True)
        table.add_column(min_width=6, max_width=14, style="bold")
        for each in alike:
            usually = USUALLY.format(value=value_in_words(each.default)) if each.changed else ""
            cells = (as_text(each.key), each.shown, joined([each.about, usually], ""))
            table.add_row(*(cell.say(terminal.lang) for cell in cells), style="yellow" if each.changed else "")
        terminal.console.print(table)


def _table_lines(path: rulebook.Keys, value: Any, shown: set[str]) -> list[Text]:
    """At the top, only which tables there are. Under a key, their rows."""
    key = ".".join(path)
    if not path:
        return [
            TABLES.format(key=name, keys=[*list(each)[:MOST_KEYS], *(["…"] if len(each) > MOST_KEYS else [])])
            for name, each in value.items()
            if each and name not in shown
        ]
    if path[0] == "effects" and isinstance(value, dict):
        value = {name: each for name, each in value.items() if each and name not in ("name", "text", "also")}
        return [joined([f"{key}.{name}", _in_a_line(each)], ": ") for name, each in value.items()]
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [as_text(key), *(joined(["  ", _in_a_line(row)], "") for row in value)]
    if isinstance(value, dict) and any(isinstance(each, list) or len(path) == 1 for each in value.values()):
        return [line for name, each in value.items() for line in _table_lines((*path, name), each, shown)]
    return [joined([key, _in_a_line(value)], ": ")]


def _in_a_line(value: Any) -> Text:
    if not isinstance(value, dict) or value.keys() == {"en", "ru"}:
        return value_in_words(value)
    brief = {key: each for key, each in value.items() if key not in ("text", "effect", "also")}
    return joined(
        joined([key, _in_a_line(each)], " ")
        for key, each in brief.items()
        if each not in (None, "", [], {}) and each is not False
    )
