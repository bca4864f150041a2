"""Showing, changing, checking and sharing the house rules."""

from typing import Annotated

from feldsher.cli.showing import report
from feldsher.cli.terminal import Terminal, no_campaign
from feldsher.cli.tools import Tool
from feldsher.cli.writing import path_of, write
from feldsher.core.commands import Verb, arg, flag
from feldsher.core.field_types import FILE, REST, VERBATIM, OneOf
from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.core.settings import in_lines, merged
from feldsher.games import ANY_GAME, GAMES, with_games
from feldsher.house_rules import rulebook
from feldsher.house_rules.rules_file import read_settings, settings_and_remarks
from feldsher.text import Refusal, Text
from feldsher.text.spelling import printable

System = Annotated[
    str | None,
    flag(
        OneOf(Text("GAME", "ИГРА"), GAMES),
        "система игра",
        f"{ANY_GAME.en}, with no campaign",
        f"{ANY_GAME.ru}, если без кампании",
    ),
]
Key = Annotated[str | None, arg(VERBATIM, "ключ", "a section or a setting", "раздел или настройка")]
RulesFile = Annotated[str, arg(FILE, "файл", "a TOML file", "файл TOML")]

WRITTEN = Text(
    "The rules are in {path}. Edit it, and then: feldsher rules apply {path}",
    "Правила записаны в {path}. Поправьте файл, а затем: feldsher правила применить {path}",
)
SHARED = Text(
    "The rules are in {path}, with all that they need. Another table takes them in with: feldsher import {path}",
    "Правила и всё нужное для них записаны в {path}. За другим столом их загрузят так: feldsher импорт {path}",
)
SOUND = Text(
    "No gaps, overlaps, unreachable rows, loops or unknown keys.",
    "Ни пропусков, ни наложений, ни недостижимых строк, ни зацикливания, ни неизвестных ключей.",
)
FAULTS = Text("{faults}", "{faults}")


def _perform(terminal: Terminal, action: rulebook.ChangeRules, options: Options) -> None:
    campaign = terminal.campaign()
    report(terminal, campaign, campaign.perform(Request(action, options)))


class ShowRules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules rules-show",
        "правила правила-показать",
        "files",
        Text("The house rules in force, and what differs", "Действующие домашние правила и их отличия"),
        Text("rules\nrules wounds\nrules injuries.fire", "правила\nправила раны\nправила injuries.fire"),
    )
    key: Key = None
    system: System = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.cli.rules import show_rules
        from feldsher.house_rules.editing import path_of as key_of

        world = rulebook.default_world(self.system) if self.system else terminal.campaign().world()
        show_rules(terminal, world, key_of(world, self.key) if self.key else (), only_differences=False)


class Differences(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-diff",
        "правила-отличия",
        "files",
        Text("Only what differs from the default rules", "Только отличия от правил по умолчанию"),
        Text("rules diff", "правила отличия"),
    )

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.cli.rules import show_rules

        show_rules(terminal, terminal.campaign().world(), (), only_differences=True)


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
        from feldsher.house_rules.editing import change_rules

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
    key: Key = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.house_rules.editing import reset_rules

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
        with_games(
            "rules write ours.toml\nrules write ours.toml --system {other_game}",
            "правила записать наши.toml\nправила записать наши.toml система {other_game}",
        ),
    )
    file: RulesFile
    system: System = None

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.house_rules.template import rules_file

        world = rulebook.default_world(self.system) if self.system else terminal.campaign().world()
        write(path_of(self.file), rules_file(world, terminal.lang).encode(), options.yes)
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
        settings, remarks = settings_and_remarks(path)
        _perform(terminal, rules_from(settings, terminal.campaign().game, path.name, remarks), options)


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

        changes = read_settings(path_of(self.file)) if self.file else {}
        campaign = None if self.system else terminal.campaign_if_any()
        # A file is checked as `apply` would take it, or else as `new --rules` would.
        if system := self.system or game_of_rules(changes, but=campaign.system if campaign else None):
            world = rulebook.default_world(system)
        elif campaign or changes:
            world = campaign.world() if campaign else rulebook.default_world(next(iter(GAMES)).key)
        else:
            raise no_campaign()
        _, faults = rulebook.examined(world.game, merged(rulebook.settings_of(world.rules), changes))
        if faults:
            raise Refusal(FAULTS, faults=in_lines(faults))
        terminal.answer(SOUND, {"system": world.game.key, "faults": []})


class ShareRules(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rules-share",
        "правила-поделиться правила-выгрузить",
        "files",
        Text(
            "Write some of our own rules to a file for another table", "Записать свои правила в файл для другого стола"
        ),
        Text(
            "rules share infection.toml infection\nrules share ours.toml",
            "правила поделиться заражение.toml заражение\nправила поделиться наши.toml",
        ),
    )
    file: RulesFile
    keys: Annotated[
        tuple[str, ...],
        arg(
            VERBATIM,
            "что",
            "rules, tables or effects; else every rule that is on",
            "правила, таблицы или эффекты; иначе все включённые правила",
        ),
    ] = ()

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.house_rules.sharing import shared_file

        written = shared_file(terminal.campaign().world(), self.keys, terminal.lang)
        write(path_of(self.file), written.encode(), options.yes)
        terminal.answer(SHARED.format(path=printable(self.file)), {"export": "own-rules", "file": self.file})
