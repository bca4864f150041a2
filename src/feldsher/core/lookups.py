"""Commands that look something up in a game's reference material, and what they find, for any front end to lay out."""

from typing import Any

from msgspec import Struct

from feldsher.core.cards import Shortcut
from feldsher.core.commands import Command
from feldsher.core.field_types import Kind, RulesAndState
from feldsher.text import Lang, Term, Text

MORE = Text("…and {count} more. Add a word to narrow the list.", "…и ещё {count}. Уточните запрос.")


class Searched(Kind):
    """One of a list that is too long to offer whole, and so is found as it is typed. It has no `options`."""

    # A command whose first field is searched alike, so that a form can ask for that command's completions.
    lookup = Text("", "")

    def search(self, typed: str, world: RulesAndState | None) -> list[Term]:
        """What a part of a name in either language might stand for, the likeliest first. Everything, if it is empty."""
        raise NotImplementedError


class Found(Struct, frozen=True, kw_only=True):
    key: str
    name: Text
    # A few words beside the name.
    about: Text
    lines: tuple[Text, ...] = ()
    # What it adds to the JSON.
    figures: dict[str, Any] = {}
    shortcut: Shortcut | None = None


class Listing(Struct, frozen=True, kw_only=True):
    title: Text
    found: tuple[Found, ...]
    # What to type next.
    advice: Text

    def describe(self, lang: Lang) -> list[dict[str, Any]]:
        return [
            {"key": each.key, "name": each.name.say(lang), **each.figures, "lines": [t.say(lang) for t in each.lines]}
            for each in self.found
        ]

    def at_most(self, count: int) -> "Listing":
        if len(self.found) <= count:
            return self
        advice = MORE.format(count=len(self.found) - count)
        return Listing(title=self.title, found=self.found[:count], advice=advice)


class Lookup(Command, frozen=True, kw_only=True):
    """It changes nothing and makes no entry."""

    def look(self, world: Any) -> Listing:
        """`world` is what the viewer may see. Leave out whatever is the GM's if it is `for_players`."""
        raise NotImplementedError
