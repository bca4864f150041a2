"""A rulebook, a state or an action of an earlier release, as today's. A game's part is in the module of its name."""

from functools import cache
from importlib import import_module
from types import ModuleType

from feldsher.core.commands import Action, Verb
from feldsher.core.world import HouseRules, World
from feldsher.dice import Dice
from feldsher.migrations import Plain, rulebooks
from feldsher.migrations.shipped import Shipped
from feldsher.text import Phrase, Text, fold, joined
from feldsher.text.names import numbered

HEADING = Text(
    "This campaign is from an earlier Feldsher, and has been brought up to date. What you edited is as you left it.",
    "Эта кампания начата в прежней версии Фельдшера и теперь обновлена. Ваши правки остались как были.",
)
ABOUT = Text("{name}: {changes}", "{name}: {changes}")
UP_TO_DATE = Phrase("The rules are already up to date.", "Правила уже обновлены.")

_shipped = cache(Shipped)


class RulesUpdate(Action, frozen=True, kw_only=True):
    """The second release's `rules update`. The states on both sides of it are now migrated, so it has nothing to do."""

    verb = Verb("rules-update", "правила-обновить", "files", Text("", ""), Text("", ""))
    typed = False

    def apply(self, dice: Dice, world: World) -> World:
        dice.tell(UP_TO_DATE)
        return world


class OldRulebook:
    """The states that were played by it are migrated through it, since it tells which releases they come from."""

    def __init__(self, game: str, stored: Plain) -> None:
        # The second release marked as `outdated` the first one's rules, which it played as they were.
        self._shipped = _shipped(game, (1, 2) if stored.get("outdated", True) else (2,))
        self._game, self._stored = _module(game), stored
        self.settings = rulebooks.upgraded(stored, self._shipped)

    def state(self, old: Plain, rules: HouseRules) -> Plain:
        """`rules` are `settings`, decoded."""
        state: Plain = self._game.state(old, rules, self._shipped)
        return state | {"characters": _with_groups(state["characters"])}

    def news(self, old: Plain, now: World) -> list[Text]:
        """What the migration of this state changes. For the GM alone, since it names the hidden too."""
        told = list(rulebooks.news(self._stored, self.settings, self._shipped))
        for was, character in zip(old.get("characters", ()), now.state.characters, strict=True):
            if changes := list(self._game.news(was, character, now.rules, self._shipped)):
                told.append(ABOUT.format(name=character.name, changes=joined(changes, "; ")))
        return [HEADING, *told] if told else []


def fields(game: str, verb: str | None, old: Plain) -> Plain:
    """Of a stored action, so that playing it again brings back nothing that the migration has replaced."""
    shipped = _shipped(game, (1, 2))
    if verb == "change-rules":
        return old | {"changes": rulebooks.changes(old["changes"], shipped)}
    if verb == "edit-rules":
        return old | {"edits": [_edit(each, shipped) for each in old["edits"]]}
    now: Plain = _module(game).fields(verb, old, shipped)
    return now


def _with_groups(characters: list[Plain]) -> list[Plain]:
    """Any number in a name used to make a group. A lone one, as in `Agent 47`, now does only for a monster."""
    names = [numbered(c["name"]) or (c["name"], None) for c in characters]
    stems = [fold(stem) for stem, _ in names]

    def group(c: Plain, stem: str, number: int | None) -> str:
        belongs = number is not None and (number == 1 or c.get("monster") or stems.count(fold(stem)) > 1)
        return names[stems.index(fold(stem))][0] if belongs else ""

    return [c | {"group": group(c, *name)} for c, name in zip(characters, names, strict=True)]


def _edit(edit: Plain, shipped: Shipped) -> Plain:
    section, key, entry = edit["section"], edit["key"], edit["entry"]
    if entry is None:
        return edit
    is_row = edit.get("row") is not None
    now = rulebooks.changes({section: {key: [entry] if is_row else entry}}, shipped)[section][key]
    return edit | {"entry": now[0] if is_row else now}


def _module(game: str) -> ModuleType:
    return import_module(f"{__package__}.{game}")
