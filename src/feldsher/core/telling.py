"""How a game tells an entry at a glance: a title for each action, and a short form for what its rules say."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.grouping import short_order
from feldsher.dice.record import Brief, Note
from feldsher.text import Phrase, Text, Tone, Vocabulary, as_text, joined

# A list in a title is cut after this many, with a run of a group counting as one.
MOST_LISTED = 4
# The topic of a short form that is kept for the title to use, and stands in no line.
FOR_THE_TITLE = "title"

AND_MORE = Text("{listed} and {count} more", "{listed} и ещё {count}")
WITH_LIST = Text("{title}: {listed}", "{title}: {listed}")
WITH_ASIDE = Text("{title} ({aside})", "{title} ({aside})")


class Scene(Struct, frozen=True):
    """All that a title may draw on besides its action. It is the viewer's own, so no title can give a secret away."""

    # As they are now, which may be long after the action.
    rules: Any
    state: Any
    # None for an action that is not yet played.
    notes: Sequence[Note] | None = None

    def kept_for_the_title(self, who: str | None) -> list[Text]:
        briefs = (brief for note in self.notes or () if note.who == who for brief in note.briefs or ())
        return list(dict.fromkeys(brief.text for brief in briefs if brief.topic == FOR_THE_TITLE and brief.text.en))


# Words whose blanks are the action's fields, or a function that gives the sentence.
Title = Text | Callable[[Any, Scene], Text]
Values = Mapping[str, Any]
# Briefs whose blanks are the phrase's, or a function of its values that gives them filled in.
ShortForm = tuple[Brief, ...] | Callable[[Values], Iterable[Brief]]

# For arithmetic.
UNSAID: ShortForm = ()
# For what the title says. A viewer who is given no title reads the note whole.
IN_THE_TITLE = Brief(Text("", ""), topic=FOR_THE_TITLE)


class Telling(Struct, frozen=True):
    titles: Mapping[type[Action], Title] = {}
    # By the `identity` of a phrase. One that has none is given whole, unless it is routine.
    short_forms: Mapping[str, ShortForm] = {}
    # Those that are shorter still in an action whose title says what they are about.
    within: Mapping[type[Action], Mapping[str, ShortForm]] = {}
    # The phrase, by its identity, whose first note in such an action only repeats the title.
    openings: Mapping[type[Action], str] = {}


def brief(en: str, ru: str, tone: Tone | None = None, *, topic: str = "", replaces: str = "") -> Brief:
    return Brief(Text(en, ru), tone, topic, replaces)


def latest(topic: str, en: str, ru: str, tone: Tone | None = None) -> Brief:
    """A running figure, such as HP, of which only the last is shown."""
    return brief(en, ru, tone, topic=topic, replaces=topic)


def filled(template: Brief, values: Values) -> Brief:
    return replace(template, text=template.text.format(**values))


def by_identity(forms: Mapping[Phrase, ShortForm | Brief]) -> dict[str, ShortForm]:
    return {phrase.identity: (form,) if isinstance(form, Brief) else form for phrase, form in forms.items()}


def listed(names: Iterable[str]) -> Text:
    """Each once, with a run of a group together."""
    distinct = list(dict.fromkeys(names))
    runs = list(short_order(distinct))
    if len(runs) <= MOST_LISTED + 1:
        return joined(runs)
    shown = runs[:MOST_LISTED]
    covered = next(n for n in range(len(distinct), 0, -1) if list(short_order(distinct[:n])) == shown)
    return AND_MORE.format(listed=shown, count=len(distinct) - covered)


def with_list(title: Text, names: Sequence[str]) -> Text:
    return WITH_LIST.format(title=title, listed=listed(names)) if names else title


def with_aside(title: Text, aside: object) -> Text:
    return WITH_ASIDE.format(title=title, aside=aside) if aside else title


def term_of(vocabulary: Vocabulary, key: str) -> Text:
    """An old entry may hold a key that has since gone."""
    return vocabulary[key] if key in vocabulary else as_text(key)
