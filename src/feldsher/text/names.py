"""Finding characters' names in running text."""

import re
from collections.abc import Collection, Iterable

from feldsher.text.phrases import Text
from feldsher.text.spelling import fold

# What may follow a name's stem: a Russian case or possessive, or an English plural.
_ENDING = "(?:(?:[ое]в|ин|к|ц)?(?:[аяуюыиеоьй]|[оеыиа]м|[оеы]й|[ая]я|[ую]ю|[оеыи]е|[ое]го|[ое]му|[аяыи](?:х|ми))?|s)"
_STEM_END = re.compile("(?<=[а-я]{2})(?:[ыио]й|ая|[ое]к|ец|[аяыиеоьй])$")


def is_russian(words: str) -> bool:
    return bool(re.search("[а-я]", fold(words)))


def numbered(name: str) -> tuple[str, int] | None:
    """`Imp` and 2 for `Imp 2`. This is how a name is spelt: whether it belongs to a group is the party's to say."""
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else None


def named_in(text: str, names: Iterable[str]) -> list[str]:
    """The names that stand in Feldsher's own words, where they are spelt exactly. “Imp 2” does not name “Imp”."""
    present = [name for name in names if name in text]
    return list(dict.fromkeys(re.findall(_any_of(present), text))) if present else []


def unlisted(text: Text, gone: Collection[str], names: Collection[str]) -> Text:
    """With `gone` taken out of any list of names in which someone else remains."""
    one = _any_of(names)

    def shortened(listed: re.Match[str]) -> str:
        return ", ".join(name for name in re.findall(one, listed[0]) if name not in gone) or listed[0]

    return Text(*(re.sub(f"{one}(?:, {one})+", shortened, words) for words in (text.en, text.ru)))


def alludes_to(typed: str, name: str) -> bool:
    """Whether a person's free text may name them: in any letter case or Russian case, with or without their number."""
    stem, _ = numbered(name) or (name, None)
    words = re.findall(r"\w+", fold(stem))
    stems = r"\W+".join(re.escape(_STEM_END.sub("", word)) + f"(?:[ое]к|ец|{_ENDING})" for word in words)
    return bool(re.search(rf"\b{stems}\b", fold(typed))) if words else name in typed


def _any_of(names: Iterable[str]) -> str:
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)"
