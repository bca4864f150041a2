"""Finding one figure among the answers to several cases."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from feldsher.core.field_types import UNKNOWN_WORD, suggestion
from feldsher.core.odds_results import REST, Figure, Section, percent, roughly
from feldsher.text import Refusal, Text, fold
from feldsher.text.spelling import excerpt


def named_figure(typed: str, sections: Iterable[Section | None]) -> Figure:
    """A sample of the figure that was asked for, found by its key or a part of its name."""
    known = {f.key: f for section in sections if section for f in (*section.figures, *section.bars)}
    typed = fold(typed)
    names = {key: (fold(figure.label.en), fold(figure.label.ru)) for key, figure in known.items()}
    found = [key for key in known if typed in (key, *names[key])]
    found = found or [key for key in known if any(typed in name for name in names[key])]
    if not found:
        words = [Text(key, figure.label.ru) for key, figure in known.items() if not key.isdecimal()]
        raise Refusal(UNKNOWN_WORD, typed=excerpt(typed), known=words, hint=suggestion(typed, list(known)))
    return known[found[0]]


def summary(section: Section | None) -> list[Figure]:
    return [figure for figure in section.figures if figure.key != REST.key] if section else []


def figure_in(section: Section | None, shown: Figure) -> Figure | None:
    """An outcome that is not listed cannot happen, unless it may be among what was left out."""
    if section is None:
        return None
    never = replace(shown, value=Fraction(0), shown=percent(Fraction(0)))
    never = roughly(never) if section.estimate else never
    return section.find(shown.key) or (never if shown.is_chance and not section.find(REST.key) else None)
