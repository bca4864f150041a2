"""House rules: a game's defaults, with whatever a table's own file changes."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from feldsher.campaign.ledger import plain
from feldsher.dice import Dice
from feldsher.game.commands import Action, Verb
from feldsher.game.world import Game, World
from feldsher.text import Phrase, Refusal, Text, joined
from feldsher.text.spelling import excerpt

LARGEST_FILE = 2_000_000

UNREADABLE = Text("{path} cannot be read: {error}", "Не удалось прочитать {path}: {error}")
TOO_LARGE = Text(
    "{path} is too large for a rules file: at most {most} MB.",
    "Файл {path} слишком велик для правил: не больше {most} МБ.",
)
NOT_TOML = Text("{path} is not a TOML file in UTF-8: {error}", "{path} — не файл TOML в кодировке UTF-8: {error}")
BAD_RULES = Text("These house rules cannot be used. {faults}", "С такими правилами играть нельзя. {faults}")
UNKNOWN_KEY = Text("{where}: there is no setting “{key}”.", "{where}: настройки «{key}» нет.")
MISSING_KEY = Text("{where}: “{key}” is missing.", "{where}: не хватает «{key}».")
BAD_VALUE = Text("{where}: this value will not do ({error}).", "{where}: такое значение не подходит ({error}).")
RULES_CHANGED = Phrase("The house rules change from now on: {keys}", "С этого момента правила меняются: {keys}")


@cache
def default_settings(key: str) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for path in sorted((Path(__file__).parents[1] / key).rglob("*.toml")):
        settings = merged(settings, read_settings(path))
    return settings


def read_settings(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(UNREADABLE, path=path, error=error.strerror) from error
    if len(data) > LARGEST_FILE:
        raise Refusal(TOO_LARGE, path=path, most=LARGEST_FILE // 10**6)
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise Refusal(NOT_TOML, path=path, error=error) from error


def merged(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, a list of rows too, is replaced whole."""
    result = dict(settings)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if both_tables else value
    return result


def house_rules(game: Game[Any, Any], changes: Mapping[str, Any] | None = None, base: object = None) -> Any:
    """Checked rules: the defaults, or the rules `base`, with these changes."""
    settings = merged(default_settings(game.key) if base is None else plain(base), changes or {})
    try:
        rules = msgspec.convert(settings, game.rules)
    except msgspec.ValidationError as error:
        raise Refusal(BAD_RULES, faults=_explained(str(error))) from error
    if faults := rules.faults():
        raise Refusal(BAD_RULES, faults=joined((fault.text for fault in faults[:10]), " "))
    return rules


def _explained(error: str) -> Text:
    what, _, path = error.partition(" - at ")
    where = excerpt(path.strip("`$.") or "TOML", 100)
    if found := re.search("(unknown|missing required) field `(.*)`", what):
        return (UNKNOWN_KEY if found[1] == "unknown" else MISSING_KEY).format(where=where, key=excerpt(found[2]))
    return BAD_VALUE.format(where=where, error=excerpt(what, 100))


class ChangeRules(Action, frozen=True, kw_only=True):
    verb = Verb(
        "change-rules",
        "изменить-правила",
        "files",
        Text("Change the house rules", "Изменить домашние правила"),
        Text("", ""),
    )
    typed = False
    changes: dict[str, Any]

    def apply(self, dice: Dice, world: World) -> World:
        rules = house_rules(world.game, self.changes, world.rules)
        dice.tell(RULES_CHANGED, keys=list(self.changes))
        return replace(world, rules=rules)
