"""What a typed line asks the page to show, when it is not one to play."""

from msgspec import Struct

from feldsher.core.lookups import Found, Listing
from feldsher.text import Lang
from feldsher.web.views.wording import view_of

MOST_LISTED = 60


class ShowChances(Struct, tag_field="look", tag="chances"):
    line: str


class ShowAnswer(Struct, tag_field="look", tag="question"):
    line: str


class ShowSheet(Struct, tag_field="look", tag="sheet"):
    name: str | None


class ShowLog(Struct, tag_field="look", tag="log"):
    entry: int | None
    # The character or thing whose entries are wanted.
    of: str | None = None


class ShowRecap(Struct, tag_field="look", tag="recap"):
    # True to have it posted in the players' chat as well.
    send: bool


class ShowHelp(Struct, tag_field="look", tag="help"):
    action: str | None


class FoundView(Struct):
    name: str
    about: str
    lines: list[str]
    # A button's words, and the action whose form it opens with this as its first field.
    label: str | None
    action: str | None


class ShowListing(Struct, tag_field="look", tag="listing"):
    title: str
    found: list[FoundView]
    advice: str


Reading = ShowChances | ShowAnswer | ShowSheet | ShowLog | ShowRecap | ShowHelp | ShowListing


def listing(whole: Listing, lang: Lang) -> ShowListing:
    shown = whole.at_most(MOST_LISTED)
    return ShowListing(shown.title.say(lang), [_found(each, lang) for each in shown.found], shown.advice.say(lang))


def _found(found: Found, lang: Lang) -> FoundView:
    button = found.shortcut
    label, action = (button.label.say(lang), button.action.verb.name.en) if button else (None, None)
    return view_of(FoundView, found, lang, label=label, action=action)
