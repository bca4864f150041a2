"""The rules in force as a file to edit: every setting under its label."""

from collections.abc import Iterator
from typing import Any

from feldsher.core.definitions import SettingsGroup
from feldsher.core.settings import Heading, Label, declared
from feldsher.core.world import World
from feldsher.games import GAMES, read_defaults
from feldsher.house_rules.editing import departures
from feldsher.house_rules.rulebook import settings_of
from feldsher.storage.repository import plain
from feldsher.text import Lang, Text

HEADER = Text(
    "# Feldsher: house rules for {game}. A table's own file needs only what differs.\n"
    "# ★ marks what a table should agree on first.",
    "# Фельдшер: домашние правила для «{game}». В своём файле достаточно указать только отличия.\n"
    "# ★ отмечает то, о чём стоит договориться в первую очередь.",
)
ABOUT_EFFECTS = Text(
    "# “rules effects” lists the effects. To add or change one, write a section such as [effects.fever]: "
    "see docs/effects.md.",
    "# Список эффектов выводит «правила effects». Чтобы добавить или изменить эффект, допишите раздел вроде "
    "[effects.fever]: см. docs/ru/effects.md.",
)


def rules_file(world: World, lang: Lang) -> str:
    """All that the game's rules.toml sets, and whatever else differs from the defaults."""
    written = {section: dict(values) for section, values in read_defaults(world.game.key, "rules.toml").items()}
    now, stored = settings_of(world.rules), plain(world.rules)
    # A named thing, such as a weapon, is written again whole, and as `false` if it has been taken away.
    # Of its keys, one that is left at its default is written only if the shipped thing has it otherwise.
    for (section, key, *_), _, _ in departures(world):
        value, usual = now[section].get(key, False), read_defaults(world.game.key).get(section, {}).get(key, {})
        if isinstance(value, dict) and isinstance(brief := stored[section].get(key), dict):
            value = brief | {name: value[name] for name in usual if name not in brief}
        written.setdefault(section, {})[key] = value
    lines = [HEADER.format(game=GAMES[world.game.key]).say(lang)]
    for section, heading in declared(world.game.rules, Heading).items():
        if section in written:
            group = getattr(world.rules, section)
            labels = declared(type(group), Label) if isinstance(group, SettingsGroup) else {}
            title = f" # {Text(heading.en, heading.ru).say(lang)}" if heading else ""
            lines += ["", *_comment(heading.about if heading else None, lang), f"[{section}]{title}"]
            lines += _section(section, written[section], labels, lang)
    if "effects" in now:
        lines += ["", ABOUT_EFFECTS.say(lang)]
    return "\n".join(lines) + "\n"


def _section(name: str, values: dict[str, Any], labels: dict[str, Label | None], lang: Lang) -> Iterator[str]:
    from tomlkit import key as toml_key

    # TOML wants a section's own keys before its subsections.
    tables = {
        key: value
        for key, value in values.items()
        if isinstance(value, dict) and ("rows" in value or name in ("effects", "own"))
    }
    for key, value in values.items():
        if key not in tables:
            yield from _comment(labels.get(key), lang)
            yield f"{toml_key(key).as_string()} = {inline(value).as_string()}"
    for key, table in tables.items():
        yield f"\n[{name}.{toml_key(key).as_string()}]"
        yield from _section(key, table, {}, lang)


def _comment(label: Label | None, lang: Lang) -> list[str]:
    if label is None:
        return []
    marks = ("★ " if label.ask_first else "") + (f"{label.clause}. " if label.clause else "")
    return [f"# {line}" for line in (marks + Text(label.en, label.ru).say(lang)).splitlines()]


def inline(value: Any) -> Any:
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list):
        rows = tomlkit.array()
        rows.extend(map(inline, value))
        return rows.multiline(any(isinstance(each, dict) for each in value))
    return tomlkit.item(value)
