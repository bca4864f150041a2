"""House rules: a game's defaults, with whatever a table's own file changes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

import msgspec

from feldsher.core.actions.importing import REMARK, import_line
from feldsher.core.commands import Action, Verb
from feldsher.core.definitions import MOST_RULES, OwnRule, SettingsGroup
from feldsher.core.field_types import RulesAndState
from feldsher.core.settings import MOST_FAULTS, Caution, in_lines, merged
from feldsher.core.world import Game, HouseRules, World
from feldsher.dice import Dice
from feldsher.games import load_game, read_defaults
from feldsher.house_rules.differences import in_a_sentence
from feldsher.storage.repository import plain
from feldsher.text import Lang, Phrase, Refusal, Text
from feldsher.text.spelling import excerpt

MOST_TOLD = 40

BAD_RULES = Text("These house rules cannot be used.\n{faults}", "С такими правилами играть нельзя.\n{faults}")
MORE_CHANGED = Text("…and {count} more", "…и ещё {count}")
UNCHANGED = Phrase("The rules are already so.", "Правила уже такие.")
SET_RULES = Text("rules set {keys}", "правила задать {keys}")

Keys = tuple[str, ...]


def settings_of(rules: object) -> Any:
    """As a rules file would have them, with every key present outside a table's rows."""
    if rules is None or type(rules) in (bool, int, str):
        return rules
    if rules == ():
        return []
    rules = by_key(rules)
    return {key: settings_of(each) for key, each in rules.items()} if isinstance(rules, dict) else plain(rules)


def by_key(value: object) -> Any:
    """One level of `settings_of`."""
    if isinstance(value, SettingsGroup):
        return dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
    return value


def differing(was: object, now: object, path: Keys = ()) -> Iterator[tuple[Keys, Any, Any]]:
    """Each setting that differs, with both values as `settings_of` has them. None stands for one that is not there."""
    if was == now:  # most of the rules, and far quicker to see than to spell out
        return
    old, new = by_key(was), by_key(now)
    if not (isinstance(old, dict) and isinstance(new, dict)):
        old, new = settings_of(old), settings_of(new)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differing(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield path, old, new


def changes_in_words(was: HouseRules, now: HouseRules) -> list[Text]:
    """From two sets of rules of one game. Empty if they are the same."""
    changed = differing(was, now)
    told = list(dict.fromkeys(in_a_sentence(was, now, *each) for each in changed))
    return told if len(told) <= MOST_TOLD else [*told[:MOST_TOLD], MORE_CHANGED.format(count=len(told) - MOST_TOLD)]


def nested(path: Keys, value: Any) -> Any:
    return {path[0]: nested(path[1:], value)} if path else value


def changes_for(differences: Iterable[tuple[Keys, Any, Any]]) -> dict[str, Any]:
    """Those that give each of these settings its second value in place of its first."""
    changes: dict[str, Any] = {}
    for path, now, wanted in differences:
        changes = merged(changes, nested(path, False if wanted is None and isinstance(now, dict) else wanted))
    return changes


def examined(game: Game[Any, Any], settings: Mapping[str, Any]) -> tuple[Any, list[Refusal]]:
    """The rules that these whole settings make, or None, and all that is wrong with them."""
    try:
        rules = msgspec.convert(settings, game.rules)
    except msgspec.ValidationError as error:
        from feldsher.house_rules.validation import type_errors  # only a mistake pays for this import

        found = list(islice(type_errors(msgspec.inspect.type_info(game.rules), settings), MOST_FAULTS + 1))
        found += _beside(game, settings) if 0 < len(found) <= MOST_FAULTS else []
        return None, found or [Refusal(Text("{error}", "{error}"), error=excerpt(str(error), 200))]
    return rules, rules.faults()


def _beside(game: Game[Any, Any], settings: Mapping[str, Any]) -> list[Refusal]:
    """The mistakes in the table's other own rules, when some are of the wrong shape, so that all are told at once."""
    own = settings.get("own")
    if not isinstance(own, Mapping) or len(own) > MOST_RULES:
        return []
    shaped = {}
    for key, rule in own.items():
        with suppress(msgspec.ValidationError):
            shaped[key] = msgspec.convert(rule, OwnRule)
    try:
        return list(msgspec.structs.replace(msgspec.convert({**settings, "own": {}}, game.rules), own=shaped).faults())
    except (msgspec.ValidationError, TypeError):
        return []


def playable(game: Game[Any, Any], settings: Mapping[str, Any]) -> Any:
    rules, faults = examined(game, settings)
    if grave := [fault for fault in faults if not isinstance(fault, Caution)]:
        raise Refusal(BAD_RULES, faults=in_lines(grave))
    return rules


def house_rules(game: Game[Any, Any], changes: Mapping[str, Any] | None = None, base: object = None) -> Any:
    """Checked rules: the defaults, or the rules `base`, with these changes."""
    return playable(game, merged(read_defaults(game.key) if base is None else plain(base), changes or {}))


@cache
def default_world(key: str) -> World:
    """A game with its shipped rules and nobody in it."""
    game = load_game(key)
    # A test checks these, since checking them costs more than most odds do.
    return World(game, msgspec.convert(read_defaults(key), game.rules), game.state())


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
    # The file that the changes came from, and what its reader had to say.
    file: str | None = None
    remarks: tuple[Text, ...] = ()

    def spell(self, lang: Lang, world: RulesAndState | None = None) -> str:
        if self.file is not None:
            return import_line(self.file).say(lang)
        return SET_RULES.format(keys=excerpt(", ".join(_dotted(self.changes)), 100)).say(lang)

    def apply(self, dice: Dice, world: World) -> World:
        rules = house_rules(world.game, self.changes, world.rules)
        sentences = changes_in_words(world.rules, rules)
        for sentence in sentences:
            dice.tell(REMARK, remark=sentence)
        if not sentences:
            dice.tell(UNCHANGED)
        if self.changes.keys() & {"own", "tables"}:
            from feldsher.house_rules.own import preview

            for words in preview(world, rules, self.changes)[:MOST_TOLD]:
                dice.tell(REMARK, remark=words)
        old = {fault.text for fault in world.rules.faults()}
        for remark in (*self.remarks, *(fault.text for fault in rules.faults() if fault.text not in old)):
            dice.tell(REMARK, remark=remark)
        return replace(world, rules=rules).settled(dice)


def _dotted(changes: Mapping[str, Any], depth: int = 3) -> Iterator[str]:
    for key, value in changes.items():
        if isinstance(value, Mapping) and depth > 1:
            yield from (f"{key}.{each}" for each in _dotted(value, depth - 1))
        elif isinstance(value, bool):
            yield f"{key} {str(value).lower()}"
        else:
            yield f"{key} {value}" if isinstance(value, str | int) else key
