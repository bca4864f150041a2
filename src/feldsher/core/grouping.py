"""Groups, such as six goblins, told in one line where there is only text to draw with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from feldsher.core.cards import Card
from feldsher.core.party import number_in
from feldsher.dice.record import Note
from feldsher.text import Text, joined
from feldsher.text.names import numbered

# Two are read more easily apart.
FEWEST = 3

PART = Text("({numbers}) {state}", "({numbers}) {state}")


def compact(cards: Iterable[Card], turn: str | None = None) -> Iterator[Card]:
    """Each group becomes one card, fit only to be drawn. The mover, and any with more to tell, keep their own."""
    for _, run in groupby(cards, lambda card: (card.group, card.about, card.hidden)):
        members = list(run)
        [(usual, _)] = Counter(card.facts for card in members).most_common(1)
        nameless = (card for card in members if number_in(card.group, card.name) is not None)
        plain = [card for card in nameless if card.name != turn and not card.details and card.facts == usual]
        if len(plain) < FEWEST:
            yield from members
        else:
            yield from (card for card in members if card not in plain)
            yield _merged(plain)


def told_once(notes: Iterable[Note]) -> Iterator[Note]:
    """What is said of several of a group in a row is said of them together."""
    for (stem, _), run in groupby(notes, lambda note: (_stem(note.who or ""), replace(note, who=None))):
        alike = list(run)
        names = [note.who or "" for note in alike]
        if stem and len(set(names)) == len(names) >= FEWEST:
            # Its verb is in the singular, so it cannot make one sentence with several names.
            yield replace(alike[0], who=_together(names), predicate=False)
        else:
            yield from alike


def short_order(names: Iterable[str], turn: str | None = None) -> Iterator[str]:
    """The order of turns, with the mover in brackets."""
    for stem, run in groupby((f"[{name}]" if name == turn else name for name in names), _stem):
        alike = list(run)
        yield from [_together(alike)] if stem and len(alike) >= FEWEST else alike


def _merged(cards: Sequence[Card]) -> Card:
    states: dict[Text, list[str]] = {}
    for card in cards:
        states.setdefault(_state(card), []).append(card.name)
    first = next((card for card in cards if card.status.key == "conscious"), cards[0])
    if len(states) == 1:
        return replace(first, name=_together([card.name for card in cards]))
    parts = (PART.format(numbers=_numbers(names), state=state) for state, names in states.items())
    name = f"{first.group} ×{len(cards)}"
    return replace(first, name=name, health=joined(parts, " | "), meter=None, boxes=())


def _state(card: Card) -> Text:
    if card.status.key == "conscious":
        return card.health
    return joined([card.status] if card.status.key == "dead" else [card.health, card.status])


def _stem(name: str) -> str:
    """Empty for a name with no number."""
    stem, _ = numbered(name) or ("", None)
    return stem


def _together(names: Sequence[str]) -> str:
    return f"{_stem(names[0])} {_numbers(names)}"


def _numbers(names: Iterable[str]) -> str:
    numbers = enumerate(number for _, number in filter(None, map(numbered, names)))
    runs = ([number for _, number in run] for _, run in groupby(numbers, lambda each: each[1] - each[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
