"""Showing, changing and checking the house rules."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

from feldsher.campaign import rulebook
from feldsher.cli.terminal import Terminal, no_campaign
from feldsher.cli.tools import Tool
from feldsher.cli.tools.files import check_plain, path_of, write
from feldsher.game.commands import Verb, arg, flag
from feldsher.game.kinds import FILE, REST, VERBATIM, OneOf
from feldsher.game.line import Request
from feldsher.game.options import Options
from feldsher.game.world import World
from feldsher.games import GAMES, load_game
from feldsher.text import Refusal, Text, as_text, joined
from feldsher.text.spelling import excerpt, printable

if TYPE_CHECKING:
    from feldsher.files import Setting

System = Annotated[
    str | None,
    flag(
        OneOf(Text("GAME", "ИГРА"), GAMES),
        "система игра",
        "dnd5e or demon, with no campaign",
        "днд или демон, если без кампании",
    ),
]
RulesFile = Annotated[str, arg(FILE, "файл", "a TOML file", "файл TOML")]

AS_USUAL = Text("Nothing here differs from the defaults.", "Отличий от правил по умолчанию здесь нет.")
DIFFERENT = Text("What differs from the defaults:", "Отличия от правил по умолчанию:")
HOW_TO_CHANGE = Text(
    "“rules set KEY VALUE” changes one, and “rules write FILE” gives them all to edit.",
    "Одну настройку меняет «правила задать КЛЮЧ ЗНАЧЕНИЕ», а все сразу выгружает «правила записать ФАЙЛ».",
)
USUALLY = Text(" (by default {value})", " (по умолчанию {value})")
WRITTEN = Text(
    "The rules are in {path}. Edit it, and then: feldsher rules apply {path}",
    "Правила записаны в {path}. Поправьте файл, а затем: feldsher правила применить {path}",
)
SOUND = Text(
    "No gaps, overlaps, unreachable rows, loops or unknown keys.",
    "Ни пропусков, ни наложений, ни недостижимых строк, ни зацикливания, ни неизвестных ключей.",
)
FAULTS = Text("{faults}", "{faults}")


def _perform(terminal: Terminal, action: rulebook.ChangeRules, options: Options) -> None:
    from feldsher.cli.running import report

    check_plain(options)
    campaign = terminal.campaign()
    report(terminal, campaign, campaign.perform(Request(action, options)))


def _default_world(system: str) -> World:
    game = load_game(system)
    return World(game, rulebook.house_rules(game), game.state())


def _show(terminal: Terminal, world: World, under: rulebook.Keys, only_differences: bool) -> None:
    from feldsher.files.house_rules import departures, settings

    differences = [each for each in departures(world) if each[0][: len(under)] == under]
    value = rulebook.settings_of(world.rules)
    for step in under:
        if not isinstance(value, dict) or step not in value:
            raise Refusal(NOT_SET, key=excerpt(".".join(under)))
        value = value[step]
    if terminal.json:
        listed = [{"key": ".".join(path), "default": usual, "value": now} for path, usual, now in differences]
        terminal.emit(
            {"system": world.game.key, "differences": listed} | ({} if only_differences else {"rules": value})
        )
        return
    if not only_differences:
        explained = [each for each in settings(world) if tuple(each.key.split("."))[: len(under)] == under]
        _explain(terminal, explained)
        shown = {each.key.partition(".")[0] for each in explained}
        for line in () if explained and under else _table_lines(under, value, shown):
            terminal.say(line)
        terminal.say(as_text(""))
    terminal.say(DIFFERENT if differences else AS_USUAL, "bold")
    for path, usual, now in differences:
        was, shown_now = rulebook.value_in_words(usual), rulebook.value_in_words(now, usual)
        terminal.say(joined(["  ", rulebook.CHANGED.format(key=".".join(path), was=was, now=shown_now)], ""), "yellow")
    terminal.say(HOW_TO_CHANGE, "dim")


def _explain(terminal: Terminal, listed: list["Setting"]) -> None:
    from rich.table import Table

    for section, settings in groupby(listed, lambda each: each.section):
        terminal.say(section, "bold")
        table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        table.add_column(width=max(len(each.key) for each in listed) + 2, style="cyan", no_wrap=True)
        table.add_column(min_width=6, max_width=14, style="bold")
        for each in settings:
            usually = USUALLY.format(value=rulebook.value_in_words(each.default)) if each.changed else ""
            cells = (as_text(each.key), each.shown, joined([each.about, usually], ""))
            table.add_row(*(cell.say(terminal.lang) for cell in cells), style="yellow" if each.changed else "")
        terminal.console.print(table)


def _table_lines(path: rulebook.Keys, value: Any, shown: set[str]) -> list[Text]:
    """At the top, only which tables there are. Under a key, their rows."""
    key = ".".join(path)
    if not path:
        return [TABLES.format(key=name, keys=list(each)[:30]) for name, each in value.items() if name not in shown]
    if isinstance(value, list) and isinstance(value[0], dict):
        return [as_text(key), *(joined(["  ", _in_a_line(row)], "") for row in value)]
    if isinstance(value, dict) and any(isinstance(each, list) or len(path) == 1 for each in value.values()):
        return [line for name, each in value.items() for line in _table_lines((*path, name), each, shown)]
    return [joined([key, _in_a_line(value)], ": ")]


def _in_a_line(value: Any) -> Text:
    if not isinstance(value, dict) or value.keys() == {"en", "ru"}:
        return rulebook.value_in_words(value)
    brief = {key: each for key, each in value.items() if key not in ("text", "effect", "also")}
    return joined(
        joined([key, _in_a_line(each)], " ")
        for key, each in brief.items()
        if each not in (None, "") and each is not False
    )


NOT_SET = Text("There is no “{key}” in these rules.", "В этих правилах нет «{key}».")
TABLES = Text("“rules {key}” shows: {keys}", "«правила {key}» покажет: {keys}")


class Rules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules rules-show",
        "правила правила-показать",
        "files",
        Text("The house rules in force, and what differs", "Действующие домашние правила и их отличия"),
        Text("rules\nrules wounds\nrules injuries.fire", "правила\nправила wounds\nправила injuries.fire"),
    )
    key: Annotated[str | None, arg(VERBATIM, "ключ", "a section or a setting", "раздел или настройка")] = None
    system: System = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.files.house_rules import path_of as key_of

        world = _default_world(self.system) if self.system else terminal.campaign().world()
        _show(terminal, world, key_of(world, self.key) if self.key else (), only_differences=False)


class Differences(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-diff",
        "правила-отличия",
        "files",
        Text("Only what differs from the default rules", "Только отличия от правил по умолчанию"),
        Text("rules diff", "правила отличия"),
    )

    def run(self, terminal: Terminal, options: Options) -> None:
        _show(terminal, terminal.campaign().world(), (), only_differences=True)


class SetRule(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-set",
        "правила-задать правила-изменить",
        "files",
        Text("Change one setting from now on", "Изменить одну настройку с этого момента"),
        Text(
            "rules set wounds.threshold 10\nrules set wounds.enabled off",
            "правила задать wounds.threshold 10\nправила задать wounds.enabled нет",
        ),
    )
    key: Annotated[
        str, arg(VERBATIM, "ключ", "the setting, as “rules” names it", "настройка, как её называют «правила»")
    ]
    value: Annotated[tuple[str, ...], arg(REST, "значение", "its new value", "новое значение")]

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.files import change_rules

        typed = " ".join(self.value).removeprefix("= ")
        _perform(terminal, change_rules(terminal.campaign().world(), {self.key: typed}), options)


class ResetRules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-reset",
        "правила-сбросить",
        "files",
        Text(
            "Back to the default: one setting or table, or all",
            "Вернуть как было по умолчанию: настройку, таблицу или всё",
        ),
        Text("rules reset injuries.fire\nrules reset", "правила сбросить injuries.fire\nправила сбросить"),
    )
    key: Annotated[str | None, arg(VERBATIM, "ключ", "a section or a setting", "раздел или настройка")] = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.files.house_rules import reset_rules

        _perform(terminal, reset_rules(terminal.campaign().world(), self.key), options)


class WriteRules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-write rules-init rules-starter",
        "правила-записать правила-заготовка",
        "files",
        Text(
            "Write the rules to a file to edit, each with its explanation",
            "Записать правила с пояснениями в файл для правки",
        ),
        Text(
            "rules write ours.toml\nrules write ours.toml --system demon",
            "правила записать наши.toml\nправила записать наши.toml система демон",
        ),
    )
    file: RulesFile
    system: System = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.files.starter import rules_file

        world = _default_world(self.system) if self.system else terminal.campaign().world()
        write(terminal, path_of(self.file), rules_file(world, terminal.lang).encode(), options.yes)
        terminal.answer(WRITTEN.format(path=printable(self.file)), {"export": "rules", "file": self.file})


class ApplyRules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-apply",
        "правила-применить",
        "files",
        Text(
            "Change all that a rules file sets, from now on", "Изменить с этого момента всё, что задано в файле правил"
        ),
        Text("rules apply ours.toml", "правила применить наши.toml"),
    )
    file: RulesFile

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.files.importing import rules_from

        path = path_of(self.file)
        _perform(terminal, rules_from(rulebook.read_settings(path), terminal.campaign().game, path.name), options)


class CheckRules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-check",
        "правила-проверить",
        "files",
        Text(
            "Find gaps, overlaps, unreachable rows, loops and misspelt keys",
            "Найти пропуски, наложения, недостижимые строки, зацикливание и опечатки в ключах",
        ),
        Text("rules check ours.toml\nrules check", "правила проверить наши.toml\nправила проверить"),
    )
    file: Annotated[
        str | None, arg(FILE, "файл", "a TOML file; else the rules in force", "файл TOML; иначе действующие правила")
    ] = None
    system: System = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.files.importing import game_of_rules

        changes = rulebook.read_settings(path_of(self.file)) if self.file else {}
        campaign = None if self.system else terminal.campaign_if_any()
        # A file is checked as `apply` would take it, or else as `new --rules` would.
        if system := self.system or game_of_rules(changes, but=campaign.system if campaign else None):
            world = _default_world(system)
        elif campaign or changes:
            world = campaign.world() if campaign else _default_world(next(iter(GAMES)).key)
        else:
            raise no_campaign()
        _, faults = rulebook.examined(world.game, rulebook.merged(rulebook.settings_of(world.rules), changes))
        if faults:
            raise Refusal(FAULTS, faults=rulebook.in_lines(faults))
        terminal.answer(SOUND, {"system": world.game.key, "faults": []})
