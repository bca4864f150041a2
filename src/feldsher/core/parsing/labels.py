"""Labels that name types: `1d8 [slashing] + 2d6 [fire]` is two amounts, wherever an amount has a type."""

from collections.abc import Iterator, Mapping, Sequence

from feldsher.core.commands import Command, fields_of
from feldsher.core.field_types import Amount, OneOf, Pair
from feldsher.core.world import World
from feldsher.dice.notation import is_formula, labels_in, read_formula, terms_of
from feldsher.text import Refusal, Text, Vocabulary, fold, likeliest
from feldsher.text.spelling import excerpt, unquoted

TANGLED = Text(
    "It is not clear how much of “{typed}” is of each type. Give each type its own amount, like 1d8 slashing 2d6 fire.",
    "Непонятно, сколько в «{typed}» урона каждого типа. Укажите их порознь, например 1к8 рубящий 2к6 огонь.",
)
NEARLY_A_TYPE = Text(
    "“[{label}]” is no type of damage. Did you mean “{likely}”? If not, give that part another label, or none.",
    "«[{label}]» — не тип урона. Может быть, «{likely}»? Если нет, подпишите эту часть иначе или уберите подпись.",
)
ONE_TYPE = Text(
    "The dice “{typed}” are all of one type, and their labels name another. Give that part after --plus"
    "⟨, like --plus 2d6 fire⟩.",
    "У костей «{typed}» один тип, а в подписях назван другой. Укажите эту часть отдельно⟨, например «плюс 2к6 огонь»⟩.",
)


def as_types(
    command: type[Command], typed: Mapping[str, Sequence[str]], world: World | None
) -> Mapping[str, Sequence[str]]:
    """The same fields, with each label that names a type read as that type."""
    fields, read = {field.key: field for field in fields_of(command)}, dict(typed)
    for key, texts in typed.items():
        if key not in fields or not any(map(labels_in, texts)):
            continue
        kind = fields[key].kind
        try:
            if isinstance(kind, Pair) and isinstance(kind.amount, Amount) and fields[key].many:
                read[key] = [pair for text in texts for pair in _pairs(kind, unquoted(text), world)]
            elif key == "damage" and "type" in fields and isinstance(types := fields["type"].kind, OneOf):
                read["type"] = _one_type(types.vocabulary(world), texts[0], typed.get("type", ()))
        except Refusal as refusal:
            raise refusal.at(key) from None
    return read


def _types_in(known: Vocabulary, amount: str) -> set[str]:
    """`[fire damage]` is fire too."""
    named = set()
    for label in labels_in(amount):
        keys = [key] if (key := known.find(label)) else list(filter(None, map(known.find, label.split())))
        # Its dice would be dealt as the type beside them.
        if not keys and (likely := _misspelt(known, label)):
            raise Refusal(NEARLY_A_TYPE, label=excerpt(label), likely=likely)
        named.update(keys)
    return named


def _misspelt(known: Vocabulary, label: str) -> str | None:
    likely = likeliest(label, (word for term in known for word in term.spellings()))
    return likely if likely and abs(len(likely) - len(label)) <= 1 and fold(likely[0]) == fold(label[0]) else None


def _one_type(known: Vocabulary, amount: str, given: Sequence[str]) -> Sequence[str]:
    named = _types_in(known, amount)
    if len(named | set(filter(None, map(known.find, given)))) > 1:
        raise Refusal(ONE_TYPE, typed=excerpt(amount))
    return given or list(named)


def _pairs(kind: Pair, text: str, world: World | None) -> Iterator[str]:
    """A label covers the terms since the last. Any after them all are of the type that follows, or of that label's."""
    amount, word = kind.halves(text, world)
    known = kind.word.vocabulary(world)
    if not is_formula(amount):
        # Such as a list with commas, each piece of which may have labels.
        pieces = text.split(",")
        yield from (pair for each in pieces for pair in _pairs(kind, each.strip(), world)) if pieces[1:] else [text]
        return
    parts, rest = [], ""
    for term in terms_of(amount):
        rest += term
        if len(named := _types_in(known, term)) > 1:
            raise Refusal(TANGLED, typed=excerpt(text))
        if named:
            parts.append((rest, named.pop()))
            rest = ""
    if not parts:
        yield text
        return
    given = kind.word.read(word, world) if word else parts[-1][1]
    if given == parts[-1][1]:
        parts[-1] = (parts[-1][0] + rest, given)
    elif rest:
        parts.append((rest, given))
    else:
        raise Refusal(TANGLED, typed=excerpt(text))
    # Two parts of one type are one amount, so that `1d8 [fire] - 1 [fire]` takes 1 away.
    for key in dict.fromkeys(key for _, key in parts):
        formula = read_formula("".join(terms for terms, each in parts if each == key))
        yield f"{formula.say('en')} {key}"
