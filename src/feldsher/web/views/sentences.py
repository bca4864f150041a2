"""The rule builder: what there is to edit, and the lists that a sentence is built from."""

from msgspec import Struct

from feldsher.core.effects.definitions import is_unlisted
from feldsher.core.sentences.grammar import EditableSection, Grammar
from feldsher.core.sentences.saying import steps
from feldsher.core.sentences.slots import NumberSlot, One, Pattern, Piece, Several, Slot, Widget
from feldsher.core.world import World
from feldsher.house_rules.building import Address
from feldsher.house_rules.entries import title
from feldsher.house_rules.entry_words import words_of
from feldsher.house_rules.own import TITLES
from feldsher.house_rules.rulebook import default_world
from feldsher.storage.repository import plain
from feldsher.text import Lang
from feldsher.web.views.forms import TermView, term_view
from feldsher.web.views.wording import view_of


class BlankView(Struct, kw_only=True):
    name: str
    widget: Widget
    label: str
    start: list[Piece]
    # Its place in `GrammarView.lists`, if it is picked from a list.
    place: int | None = None
    # The section that it lists, in which a new entry can be made on the spot.
    section: str = ""
    # For several: the words before the first, and between them. A line break puts each on its own line.
    before: str = ""
    between: str = ""
    least: int | None = None
    most: int | None = None


class StepView(Struct, kw_only=True):
    # A line break starts a line. After a number, `day|days` holds the forms of a plural.
    words: str
    blank: BlankView | None


class PatternView(Struct, kw_only=True):
    key: str
    label: str
    group: str
    # False for one that can be kept or removed, but not picked.
    offered: bool
    steps: list[StepView]


class KindOfEntryView(Struct, kw_only=True):
    one: str
    new: str
    pattern: PatternView


class GrammarView(Struct, kw_only=True):
    sections: dict[str, KindOfEntryView]
    trial: dict[str, BlankView]
    lists: list[list[PatternView]]


class EditorView(Struct, kw_only=True):
    grammar: GrammarView
    sentence: Piece


class ListedEntryView(Struct, kw_only=True):
    at: Address
    name: str
    words: str
    # None for what cannot be switched off.
    enabled: bool | None
    # True if the table added or changed it.
    own: bool


class ChapterView(Struct, kw_only=True):
    section: str
    title: str
    new: str
    # The part of a rules file in which its entries are shared. Empty if they cannot be.
    shared: str
    # If there are any, each entry is a row of one of these.
    tables: list[TermView]
    entries: list[ListedEntryView]


def chapters(world: World, grammar: Grammar) -> list[ChapterView]:
    lang = grammar.lang
    return [
        ChapterView(
            section=section.key,
            title=section.title.say(lang),
            new=section.new.say(lang),
            shared=section.part if section.part in TITLES else "",
            tables=[term_view(term, lang) for term in section.tables],
            entries=_entries(world, grammar, section),
        )
        for section in grammar.sections.values()
    ]


def _entries(world: World, grammar: Grammar, section: EditableSection) -> list[ListedEntryView]:
    held, shipped = (getattr(each.rules, section.part) for each in (world, default_world(world.game.key)))
    listed = []
    for key, value in held.items():
        usual = plain(shipped.get(key))
        for entry in plain(value) if section.tables else [plain(value)]:
            same = entry in (usual or ()) if section.tables else _on(entry) == _on(usual)
            if same and section.part == "effects" and is_unlisted(held, key):
                continue  # it is explained on its owner's sheet
            if grammar.section_for(section.part, entry) != section.key:
                continue
            listed.append(
                ListedEntryView(
                    at=Address(section=section.key, key=key, row=str(entry["roll"]) if section.tables else ""),
                    name=title(entry, key).say(grammar.lang),
                    words=words_of(world, grammar, section, key, entry),
                    enabled=value.enabled if section.key == "own" else None,
                    own=not same,
                )
            )
    # The order of rules is the order of their dice.
    return sorted(listed, key=lambda each: section.key == "effects" and not each.own)


def _on(entry: dict[str, object] | None) -> dict[str, object]:
    return {**(entry or {}), "enabled": True}


def grammar_view(grammar: Grammar) -> GrammarView:
    lists, lang = _Lists(grammar.lang), grammar.lang
    return GrammarView(
        sections={
            key: KindOfEntryView(one=each.one.say(lang), new=each.new.say(lang), pattern=lists.pattern(each.record))
            for key, each in grammar.sections.items()
        },
        trial={name: lists.blank(name, slot) for name, slot in grammar.trial.items()},
        lists=lists.lists,
    )


class _Lists:
    """Each list is sent once, however many blanks offer it."""

    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.lists: list[list[PatternView]] = []
        self._places: dict[One, int] = {}

    def pattern(self, pattern: Pattern) -> PatternView:
        parts = [
            StepView(words=words, blank=self.blank(name, pattern.slots[name]) if name else None)
            for words, name in steps(pattern, self.lang)
        ]
        return view_of(PatternView, pattern, self.lang, steps=parts)

    def blank(self, name: str, slot: Slot) -> BlankView:
        view = BlankView(name=name, widget=slot.widget, label=slot.label.say(self.lang), start=slot.start())
        if isinstance(slot, Several):
            view.before, view.between, slot = slot.before.say(self.lang), slot.between.say(self.lang), slot.each
        if isinstance(slot, One):
            if slot not in self._places:
                self.lists.append([self.pattern(each) for each in slot.patterns.values()])
                self._places[slot] = len(self.lists) - 1
            view.place, view.section = self._places[slot], slot.section
        if isinstance(slot, NumberSlot):
            view.least, view.most = slot.kind.least, slot.kind.most
        return view
