"""Types, labels and checks for the values in a house-rules file."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, TypeVar, get_args

from msgspec import Meta, Struct, structs

from feldsher.dice.notation import read_formula
from feldsher.dice.ranges import read_ranges, write_ranges
from feldsher.text import Refusal, Text, joined
from feldsher.text.spelling import printable

Small = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Modifier = Annotated[int, Meta(ge=-50, le=50)]
# The description is the kind of setting, for whoever draws a form.
DiceFormula = Annotated[str, Meta(description="dice")]
Results = Annotated[str | int, Meta(description="range")]

LONGEST_TITLE = 200
LONGEST_PASSAGE = 4000
# In a change to a table of settings: none of its old keys stay.
WHOLE = "(whole)"
MOST_FAULTS = 20
_SENTENCE_END = re.compile(r"\.(?: (?=[A-ZА-ЯЁ`])|$)")

AT = Text("{where}: {refusal}", "{where}: {refusal}")
AND_MORE = Text("…and there is more.", "…и это не всё.")
GAP = Text("{where}: no row for {results}.", "{where}: нет строки для {results}.")
OVERLAP = Text("{where}: more than one row for {results}.", "{where}: сразу несколько строк для {results}.")
UNREACHABLE = Text(
    "{where}: {results} can never be rolled, for the roll gives {possible}.",
    "{where}: {results} не выпадет никогда: бросок даёт {possible}.",
)
BELOW_ZERO = Text("{where}: these dice can come to less than 0.", "{where}: на этих костях может выпасть меньше нуля.")
TOO_WORDY = Text(
    "{where}: the text is too long: at most {most} characters.",
    "{where}: текст слишком длинный: не больше {most} знаков.",
)


class Label(Struct, frozen=True):
    """What a setting means, put in its `Annotated` type. The form, the handout and a written rules file show it."""

    clause: str
    en: str
    ru: str
    # One of the few that a table should agree on before it plays, shown as ★.
    ask_first: bool = False
    # The switch in its section without which it does nothing. A section's `enabled` counts for all of them.
    needs: str = ""
    # A choice's values in words, where they are not numbers.
    names: tuple[tuple[str, Text], ...] = ()
    # For the handout: the rule that is played at this value, where the label's first sentence does not state it.
    stated: tuple[tuple[object, Text], ...] = ()
    # False for one that says how Feldsher is run, and is no rule of the game.
    for_players: bool = True

    @property
    def gist(self) -> Text:
        """Its first sentence, which names it. The rest may be advice to whoever sets it."""
        return Text(*(_SENTENCE_END.split(words)[0] for words in (self.en, self.ru)))


class Heading(Struct, frozen=True):
    """The title of a section of the rules, put in its `Annotated` type. `about` explains a table of named rows."""

    en: str
    ru: str
    about: Label | None = None


class Wording(Text, frozen=True):
    """A table's own text, in one language or both. Show it through `wording`."""

    en: str = ""
    ru: str = ""


class Caution(Refusal):
    """A fault that is surely a slip, but does not stop play."""


M = TypeVar("M", Label, Heading)


def declared(group: type[Struct], mark: type[M]) -> dict[str, M | None]:
    """Each field of a group of settings, with the `Label` or `Heading` in its type if there is one."""
    return {
        field.name: next((each for each in get_args(field.type) if isinstance(each, mark)), None)
        for field in structs.fields(group)
    }


def merged(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, and `false` takes one away. Anything else, a list of rows too, is replaced whole.

    So is a rule that is given with both its moment and what follows, or a table marked `WHOLE`. It then goes last, as
    in its file.
    """
    result = dict(settings)
    for key, value in changes.items():
        if key in result and (value is None or (isinstance(result[key], Mapping) and value is False)):
            del result[key]
        elif isinstance(value, Mapping) and (WHOLE in value or ("when" in value and value.keys() & {"roll", "then"})):
            result.pop(key, None)
            result[key] = {part: each for part, each in value.items() if part != WHOLE}
        elif isinstance(result.get(key), Mapping) and isinstance(value, Mapping):
            result[key] = merged(result[key], value)
        else:
            result[key] = value
    return result


def in_lines(faults: list[Refusal]) -> Text:
    told = [fault.text for fault in faults[:MOST_FAULTS]]
    return joined([*told, AND_MORE] if len(faults) > MOST_FAULTS else told, "\n")


def wording(words: Text | str) -> Text:
    """A table may write its own text in one language, and it is then shown in both."""
    en, ru = (words.en, words.ru) if isinstance(words, Text) else (words, words)
    return Text(printable(en or ru), printable(ru or en))


def length_faults(where: str, words: Text | str, most: int) -> list[Refusal]:
    longest = len(words) if isinstance(words, str) else max(len(words.en), len(words.ru))
    return [Refusal(TOO_WORDY, where=where, most=most)] if longest > most else []


def dice_faults(where: str, written: str) -> Iterator[Refusal]:
    try:
        if read_formula(written).least < 0:
            yield Refusal(BELOW_ZERO, where=where)
    except Refusal as refusal:
        yield Refusal(AT, where=where, refusal=refusal)


def results_of(dice: str) -> range:
    formula = read_formula(dice)
    return range(formula.least, formula.most + 1)


def range_faults(where: Text | str, rolls: Sequence[str | int]) -> Iterator[Refusal]:
    for roll in rolls:
        try:
            read_ranges(roll)
        except Refusal as refusal:
            yield Refusal(AT, where=where, refusal=refusal)


def reach_faults(where: Text | str, rolls: Sequence[str | int], possible: range) -> list[Refusal]:
    """Rows that no roll comes to."""
    if faults := list(range_faults(where, rolls)):
        return faults
    ranges = (each for roll in rolls for each in read_ranges(roll))
    missed = [each for each in ranges if each.start >= possible.stop or each.stop <= possible.start]
    told = Caution(UNREACHABLE, where=where, results=_listed(missed), possible=_listed([possible]))
    return [told] if missed else []


def table_faults(
    where: Text | str, rolls: Sequence[str | int], results: range, possible: range | None = None
) -> list[Refusal]:
    """Each result must have exactly one row, and each row a result that is `possible`, by default any of them."""
    if faults := list(range_faults(where, rolls)):
        return faults
    # Coverage changes only where a range begins or ends.
    steps = Counter({results.start: 0, results.stop: 0})
    for each in (each for roll in rolls for each in _merged(read_ranges(roll))):
        steps[min(max(each.start, results.start), results.stop)] += 1
        steps[min(max(each.stop, results.start), results.stop)] -= 1
    gaps: list[range] = []
    overlaps: list[range] = []
    edges, rows = sorted(steps), 0
    for start, stop in pairwise(edges):
        rows += steps[start]
        if rows != 1:
            (overlaps if rows else gaps).append(range(start, stop))
    found = ((GAP, gaps), (OVERLAP, overlaps))
    faults = [Refusal(words, where=where, results=_listed(ranges)) for words, ranges in found if ranges]
    return faults + reach_faults(where, rolls, possible or results)


def _merged(ranges: Sequence[range]) -> list[range]:
    merged: list[range] = []
    for each in sorted(ranges, key=lambda each: each.start):
        if merged and each.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(each.stop, merged[-1].stop))
        else:
            merged.append(each)
    return merged


def _listed(ranges: Sequence[range]) -> str:
    merged = _merged(ranges)
    return write_ranges(merged[:10], "–") + ("…" if len(merged) > 10 else "")
