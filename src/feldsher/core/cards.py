"""The party at a glance, in terms that any front end can draw without knowing a rule."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.commands import Action
from feldsher.core.commands import Choice as Choice
from feldsher.text import Phrase, Term, Text, Tone

HIDDEN = Text("hidden", "втайне")


class Meter(Struct, frozen=True):
    value: int
    most: int
    extra: int = 0

    def cells(self, width: int) -> int:
        """How much of a bar is full. Anything left shows as a cell, and any loss as a gap."""
        return min(-(-self.value * width // self.most), width - 1 if self.value < self.most else width)


class Box(Struct, frozen=True):
    # None in an empty box.
    mark: Term | None
    sign: str
    # None for the last box, where nothing can be rolled.
    penalty: int | None


class Aim(Struct, frozen=True, kw_only=True):
    """How a screen finishes an attack by a tap on its target. Fields are named by their keys."""

    target: str = "target"
    # The field for further targets. With `rolls`, each tap aims the next of so many; with 0, anyone is named once.
    further: str | None = None
    rolls: int = 1
    # The fields that are wanted often enough to stand beside the targets.
    options: tuple[str, ...] = ()
    # The chances to show beside each target: a figure's key, with a short label.
    figures: tuple[Term, ...] = ()


class Shortcut(Struct, frozen=True):
    """An action that is likely enough just now to have a button of its own."""

    label: Text
    action: type[Action]
    # Fields already filled in, as they would be typed.
    given: dict[str, str] = {}
    # Fields that its form leaves out, whether they are given or not.
    settled: tuple[str, ...] = ()
    # True if it needs no form.
    at_once: bool = False
    # True if it is meant to be tapped several times running.
    repeats: bool = False
    # True to keep it from players, though they may take the same action in another way.
    gm_only: bool = False
    aim: Aim | None = None
    # For the start of a fight: the action that brings in monsters first, and the one that is played afterwards.
    before: type[Action] | None = None
    after: type[Action] | None = None
    # What it does in a few words, such as its damage, and how many uses it has left.
    about: Text | None = None
    meter: Meter | None = None
    # True if it has no uses left. A screen still shows it, since the GM may overrule that.
    spent: bool = False
    # The key of the fact beside which it stands, if not among the others; and whether it ends that fact or its detail.
    beside: str = ""
    ends: bool = False


class Powers(Struct, frozen=True):
    """Shortcuts under one heading, such as the spells of a level, with the slots or the uses that they share."""

    key: str
    title: Text
    shortcuts: tuple[Shortcut, ...]
    meter: Meter | None = None


class Fact(Struct, frozen=True):
    key: str
    text: Text
    tone: Tone = "plain"
    # How much is left of a countdown.
    meter: Meter | None = None
    # For a screen that can draw a track: its boxes, and the rest of the text.
    boxes: tuple[Box, ...] = ()
    caption: Text | None = None
    # True to leave it out of what players see.
    gm_only: bool = False
    # What tells it from others with its key, and outlasts a change of its count.
    which: str = ""
    # Its words in a list of everyone. None leaves it out of that.
    brief: Text | None = None


class Detail(Struct, frozen=True):
    """An injury, a complication or a stay: something with a title and a few lines under it."""

    key: str
    title: Text
    lines: tuple[Fact, ...] = ()
    # What an action calls it, among others of its kind.
    number: int | None = None
    shortcuts: tuple[Shortcut, ...] = ()
    # The entry in which it began, if that is known. Only the GM is told.
    entry: int | None = None
    # As in `Fact`.
    which: str = ""
    brief: Text | None = None
    tone: Tone = "plain"


class Score(Struct, frozen=True):
    """An ability or a trait in a box of its own."""

    name: Text
    value: int
    modifier: int | None = None


class SheetPart(Struct, frozen=True):
    # That of the section of the sheet's form that changes it, if there is one.
    key: str
    title: Text
    lines: tuple[Text, ...]
    # For a screen that can draw them, in place of the lines.
    scores: tuple[Score, ...] = ()


class Card(Struct, frozen=True, kw_only=True):
    name: str
    about: Text
    status: Term
    # The meter or the boxes in words.
    health: Text
    # The same beside the meter or the boxes, in a list of everyone.
    brief: Text | None = None
    hurt: bool
    hidden: bool
    meter: Meter | None = None
    boxes: tuple[Box, ...] = ()
    facts: tuple[Fact, ...] = ()
    details: tuple[Detail, ...] = ()
    # What is over but still worth reading, such as a stay in hospital. It is shown only with the whole sheet.
    history: tuple[Detail, ...] = ()
    parts: tuple[SheetPart, ...] = ()
    # Opens the sheet's form.
    edit: Shortcut | None = None
    # AC, or the class of armour. Its tone is plain if a line of text should tell it, since no other fact does.
    armour: Fact | None = None
    initiative: int | None = None
    # Whether a player might claim this character; and whether they are known to be on the other side.
    playable: bool = True
    monster: bool = False
    shortcuts: tuple[Shortcut, ...] = ()
    # Each attack, lacking only its target; spells and features; and the other rolls that the character makes.
    attacks: tuple[Shortcut, ...] = ()
    powers: tuple[Powers, ...] = ()
    rolls: tuple[Shortcut, ...] = ()
    # See `Member.group`.
    group: str = ""
    # What players see in its place, if they may not know its figures. That one has neither a meter nor boxes.
    public: Card | None = None

    @property
    def marks(self) -> tuple[Fact, ...]:
        """For a line of text: the status unless it is the usual one, and whether they are hidden."""
        status = () if self.status.key == "conscious" else (Fact("status", self.status, "bad"),)
        return (*status, Fact("hidden", HIDDEN)) if self.hidden else status

    @property
    def sheet(self) -> tuple[Text, ...]:
        return tuple(line for part in self.parts for line in part.lines)

    @property
    def defence(self) -> tuple[Text, ...]:
        """For a line of text: what an attacker must beat."""
        return (self.armour.text,) if self.armour and self.armour.tone == "plain" else ()

    @property
    def ready_attacks(self) -> tuple[Shortcut, ...]:
        return tuple(each for each in self.attacks if not each.spent)

    @property
    def drawn_with(self) -> str:
        """Equal for cards that belong together: a group, and the lone `Troll` who came before `Troll 2`."""
        return self.group or self.name


class Prompt(Struct, frozen=True):
    """Something that waits for a decision."""

    key: str
    who: str
    text: Text
    choices: tuple[Choice, ...] = ()
    # An action to build up from its `offers`, where the choices are only the likeliest of many.
    draft: Action | None = None
    # True if play cannot go on until it is settled.
    blocks: bool = False
    # What there is to spend on the draft's offers.
    points: int | None = None
    # True if a life hangs on it.
    urgent: bool = False
    # What a friend's player may do about it. Each lacks only the field that its action is `played_by`.
    helps: tuple[Choice, ...] = ()


class Aloud(Struct, frozen=True):
    """The phrases that are read aloud as cards, and those of the rolls that lead to them."""

    cards: tuple[Phrase, ...] = ()
    rolls: tuple[Phrase, ...] = ()


class Overview(Struct, frozen=True, kw_only=True):
    cards: tuple[Card, ...]
    prompts: tuple[Prompt, ...] = ()
    facts: tuple[Fact, ...] = ()
    # Things that are not characters, by name.
    things: tuple[Detail, ...] = ()
    order: tuple[str, ...] = ()
    turn: str | None = None
    # What heads the column of armour.
    armour: Text | None = None
    shortcuts: tuple[Shortcut, ...] = ()
    # The ways to let time pass for the hurt. They are the same whatever the state, so that the buttons stay put.
    ward: tuple[Shortcut, ...] = ()
    aloud: Aloud = Aloud()

    def for_players(self) -> Overview:
        """Without the facts that are marked as the GM's."""

        def facts(given: tuple[Fact, ...]) -> tuple[Fact, ...]:
            return tuple(fact for fact in given if not fact.gm_only)

        def details(given: tuple[Detail, ...]) -> tuple[Detail, ...]:
            return tuple(replace(detail, lines=facts(detail.lines), entry=None) for detail in given)

        public = (card.public or card for card in self.cards)
        cards = tuple(replace(card, facts=facts(card.facts), details=details(card.details)) for card in public)
        return replace(self, cards=cards, facts=facts(self.facts), things=details(self.things))
