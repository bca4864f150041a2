"""The kinds of value that a field can hold: how each is read, written back and offered."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

from feldsher.dice.notation import read_formula, spelt, words_in_formula
from feldsher.text import Lang, Malformed, Refusal, Term, Text, TypingHint, Vocabulary, fold, likeliest
from feldsher.text.durations import read_duration, unit_of, write_duration
from feldsher.text.spelling import excerpt, names_meant, printable

LONGEST_NAME = 60
LONGEST_TEXT = 500
SECRET = ("secret", "тайно")

Widget = Literal["switch", "number", "text", "dice", "duration", "choice", "name", "pair"]

NOT_A_NUMBER = Text("“{typed}” is not a whole number.", "«{typed}» — не целое число.")
OUT_OF_RANGE = Text(
    "{typed} will not do: it must be from {least} to {most}.", "{typed} не годится: нужно от {least} до {most}."
)
NEGATIVE = Text("“{typed}” is negative. Give 0 or more.", "«{typed}» меньше нуля. Нужно 0 или больше.")
UNKNOWN_WORD = Text("“{typed}” is not one of these: {known}.{hint}", "«{typed}» нет в списке: {known}.{hint}")
UNKNOWN_NAME = Text("There is no “{typed}” in this campaign.{hint}", "В кампании нет имени «{typed}».{hint}")
ONE_OF_A_GROUP = Text(
    "“{typed}” is a group, and one name is wanted here, such as “{one}”. The group can be among the other targets.",
    "«{typed}» — целая группа, а здесь нужно одно имя, например «{one}». Группу можно указать среди остальных целей.",
)
SEVERAL_FIT = Text(
    "“{typed}” could be any of these: {names}. Type the name as it is listed.",
    "Под «{typed}» подходит несколько имён: {names}. Напишите имя так, как оно записано.",
)
DID_YOU_MEAN = Text(" Did you mean “{likely}”?", " Может быть, «{likely}»?")
SEE_THE_NAMES = TypingHint(" “show” lists the names.", " Все имена выводит команда «показать».")
BAD_LENGTH = Text(
    "This needs from 1 to {most} characters, not {length}.", "Здесь нужно от 1 до {most} знаков, а не {length}."
)
BAD_NAME = Text(
    "“{typed}” cannot be a name: it must not be a number, begin with a dash or hold double quotes.",
    "«{typed}» не годится в имена: имя не может быть числом, начинаться с тире или содержать прямые кавычки.",
)
HALF_A_PAIR = Text("Give the amount and choose its type.", "Укажите, сколько, и выберите тип.")
NOT_A_PAIR = Text("“{typed}” needs both parts: {hint}.", "В «{typed}» нужны обе части: {hint}.")

_WHOLE = re.compile(r"[-+−]?[0-9]+")


def suggestion(typed: str, known: Sequence[str], otherwise: Text | str = "") -> Text | str:
    likely = likeliest(typed, known)
    return DID_YOU_MEAN.format(likely=likely) if likely else otherwise


def quoted(words: str) -> str:
    return f'"{words}"' if " " in words else words


class RulesAndState(Protocol):
    """As much of a `World` as reading and writing a value needs: its house rules' words and its characters' names."""

    @property
    def rules(self) -> Any: ...
    @property
    def state(self) -> Any: ...


class Kind:
    """A type of value. `read` takes what was typed, in either language, or refuses; it undoes `write`, quotes aside."""

    widget: Widget = "text"
    hint = Text("TEXT", "ТЕКСТ")
    # True if any words will do, so that nothing but a flag shows where the value ends.
    free = False
    # True if its values are names, such as those of effects, which a sentence puts in quotes.
    names_a_thing = False
    # What may be typed in place of one of its options.
    otherwise: "Kind | None" = None
    # True if one value may stand for several, as a group's name does.
    groups = False
    # True if a value that is given twice counts twice, though it has `groups`.
    repeats = False

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        """How many of the next words might make one value, the likeliest first.

        `plain` counts the words before the next that looks like a flag.
        """
        return [1]

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        raise NotImplementedError

    def check_reading(self, value: Any) -> None:
        """Refuse a value that can be read, but that whoever is typing it probably meant otherwise."""

    def write(self, value: Any, lang: Lang) -> str:
        return quoted(str(value))

    def spelt(self, value: Any, lang: Lang, world: RulesAndState | None) -> str:
        """As `write`, with the Russian of any word that the house rules supply."""
        terms = self.terms(world) if lang == "ru" and self.widget == "choice" else ()
        return next((quoted(term.ru) for term in terms if term.key == value), None) or self.write(value, lang)

    def in_words(self, value: Any) -> Text:
        """For a sentence, which nobody will type."""
        return Text(self.write(value, "en").strip('"'), self.write(value, "ru").strip('"'))

    def options(self, world: RulesAndState | None) -> list[Term]:
        """What to offer in a list or as completions."""
        return []

    def likely(self, world: RulesAndState) -> dict[str, list[Term]]:
        """For a form's buttons, where other values may be typed: by the character who acts, or under "" for anyone.

        One that ends in a colon is only the start of a value. Of a choice, a form offers these in place of its options.
        """
        return {}

    def terms(self, world: RulesAndState | None) -> list[Term]:
        """Every value that has a name, whether or not it is offered."""
        return self.options(world)


class _Switch(Kind):
    widget = "switch"
    hint = Text("", "")

    def read(self, typed: str, world: RulesAndState | None) -> bool:
        return bool(_ON_OFF.read(typed, world) == "true")


class Number(Kind):
    widget = "number"
    hint = Text("N", "N")

    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most

    def read(self, typed: str, world: RulesAndState | None) -> int:
        if not is_whole(typed):
            raise Malformed(NOT_A_NUMBER, typed=excerpt(typed))
        number = int(typed.strip()[:30].replace("−", "-"))
        if not self.least <= number <= self.most:
            raise Refusal(OUT_OF_RANGE, typed=excerpt(typed), least=self.least, most=self.most)
        return number


def is_whole(typed: str) -> bool:
    return bool(_WHOLE.fullmatch(typed.strip()))


class Amount(Kind):
    """A number or dice, kept as written so that the rule rolls it."""

    widget = "dice"
    hint = Text("N|DICE", "N|КОСТИ")

    def __init__(self, signed: bool = False) -> None:
        self.signed = signed

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        """`2d6 +3` is one value. A plain number is left alone before a signed one, as `6 +1` may mean two things."""
        return [1 if all(map(is_whole, words[:2])) else words_in_formula(words)]

    def read(self, typed: str, world: RulesAndState | None) -> str:
        formula = read_formula(typed)
        if not self.signed and (formula.most < 0 or typed.lstrip().startswith(("-", "−"))):
            raise Refusal(NEGATIVE, typed=excerpt(typed))
        return spelt(typed, "en")

    def write(self, value: str, lang: Lang) -> str:
        return spelt(value, lang)


class NumberOrDice(Amount):
    """A whole number within limits, or dice that cannot pass the upper one."""

    def __init__(self, number: Number) -> None:
        super().__init__()
        self.number = number

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        if is_whole(typed):
            return self.number.read(typed, world)
        formula = read_formula(super().read(typed, world))
        most = self.number.read(str(formula.most), world)
        return formula.say("en") if formula.dice else most

    def write(self, value: Any, lang: Lang) -> str:
        return super().write(str(value), lang)


class _Duration(Kind):
    widget = "duration"
    hint = Text("DURATION", "ВРЕМЯ")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        count = 1
        while count < len(words) and (unit_of(words[count]) or words[count][:1].isdigit()):
            count += 1
        return [count]

    def read(self, typed: str, world: RulesAndState | None) -> int:
        return read_duration(typed)

    def write(self, value: int, lang: Lang) -> str:
        return write_duration(value, lang)


class Words(Kind):
    """Free text, which runs on to the next flag."""

    free = True

    def __init__(self, most: int = LONGEST_TEXT) -> None:
        self.most = most

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        return [max(plain, 1)]

    def read(self, typed: str, world: RulesAndState | None) -> str:
        words = printable(typed)
        if not 0 < len(words) <= self.most:
            raise Refusal(BAD_LENGTH, most=self.most, length=len(words))
        return words


class _Sentence(Words):
    """Runs to the end of the line, since any word may be part of it. Only "secret" at its end is still a flag."""

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        return [len(words) - 1 if len(words) > 1 and fold(words[-1]) in SECRET else len(words)]


class _NewName(Words):
    hint = Text("NAME", "ИМЯ")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        """A thing that is being changed keeps its whole name, even if a word of it is also a kind."""
        things = {fold(name) for name in world.state.names() if name not in world.state} if world else set()
        known = [count for count in range(min(len(words), 12), plain, -1) if fold(" ".join(words[:count])) in things]
        return [*known, *super().spans(words, world, plain)]

    def read(self, typed: str, world: RulesAndState | None) -> str:
        name = super().read(typed, world)
        # A number stands for a pool of dice, and a dash begins a flag.
        if is_whole(name) or name.startswith(("-", "—", "–")) or '"' in name:
            raise Refusal(BAD_NAME, typed=name)
        return name


class OneOf(Kind):
    """A word from a vocabulary, which the house rules may supply. `otherwise` reads anything else."""

    widget: Widget = "choice"
    # True if its words mean other things too, so that they count only after its flag.
    needs_flag = False

    def __init__(
        self, hint: Text, words: Vocabulary | Callable[[RulesAndState], Vocabulary], otherwise: Kind | None = None
    ) -> None:
        self.hint, self._words, self.otherwise = hint, words, otherwise
        self.free = bool(otherwise and otherwise.free)

    def vocabulary(self, world: RulesAndState | None) -> Vocabulary:
        if isinstance(self._words, Vocabulary):
            return self._words
        return self._words(world) if world else Vocabulary()

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        known = self.vocabulary(world)
        found = [count for count in range(min(len(words), 8), 0, -1) if known.find(" ".join(words[:count]))]
        if self.otherwise:
            found += self.otherwise.spans(words, world, plain)
        return list(dict.fromkeys(found)) or [1]

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        known = self.vocabulary(world)
        if key := known.find(typed):
            return key
        if self.otherwise and (is_whole(typed) or not isinstance(self.otherwise, Number)):
            return self.otherwise.read(typed, world)
        hint = suggestion(typed, known.spellings())
        raise Refusal(UNKNOWN_WORD, typed=excerpt(typed), known=[Text(t.key, t.ru) for t in known], hint=hint)

    def write(self, value: Any, lang: Lang) -> str:
        known = self.vocabulary(None)
        return quoted(known[value].ru if lang == "ru" and value in known else str(value))

    def options(self, world: RulesAndState | None) -> list[Term]:
        return list(self.vocabulary(world))

    def terms(self, world: RulesAndState | None) -> list[Term]:
        return list(self.vocabulary(world))


class Name(Kind):
    """Someone in the campaign. A name of several words needs no quotes. `otherwise` reads a number in its place."""

    widget = "name"
    hint = Text("NAME", "ИМЯ")

    def __init__(self, otherwise: Number | None = None, groups: bool = False, repeats: bool = False) -> None:
        self.otherwise, self.groups, self.repeats = otherwise, groups, repeats

    def known(self, world: RulesAndState) -> Sequence[str]:
        return [character.name for character in world.state.characters]

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        known = self.known(world) if world else []
        exact, longer = set(map(fold, known)), [name for name in (*known, *_groups(known, world)) if " " in name]
        runs = {count: " ".join(words[:count]) for count in range(min(len(words), 12), 1, -1)}
        found = [count for count, run in runs.items() if fold(run) in exact]
        if found:
            return [*found, 1]
        declined = [count for count, run in runs.items() if names_meant(run, longer)]
        return [1, *declined] if words and fold(words[0]) in exact else [*declined, 1]

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        known = self.known(world) if world else []
        for name in known:
            if fold(name) == fold(typed):
                return name
        if self.otherwise and is_whole(typed):
            return self.otherwise.read(typed, world)
        meant = names_meant(typed, [*_groups(known, world), *known])
        if len(meant) > 1:
            raise Refusal(SEVERAL_FIT, typed=excerpt(typed, LONGEST_NAME), names=meant)
        if meant and meant[0] in known:
            return meant[0]
        if meant and world and (group := world.state.members(meant[0])):
            if self.groups:
                return group
            raise Refusal(ONE_OF_A_GROUP, typed=typed, one=group[0])
        raise Refusal(UNKNOWN_NAME, typed=excerpt(typed, LONGEST_NAME), hint=suggestion(typed, known, SEE_THE_NAMES))

    def options(self, world: RulesAndState | None) -> list[Term]:
        return [Term(name, name, name) for name in self.known(world)] if world else []


def _groups(names: Sequence[str], world: RulesAndState | None) -> list[str]:
    """Those to which any of these belong."""
    characters, among = world.state.characters if world else (), set(names)
    return list(dict.fromkeys(c.group for c in characters if c.group and c.name in among))


class AnyName(Name):
    """A character or a thing."""

    def known(self, world: RulesAndState) -> Sequence[str]:
        names: tuple[str, ...] = world.state.names()
        return names


class Pair(Kind):
    """An amount and a word, in either order: `8 fire`."""

    widget = "pair"

    def __init__(self, amount: Kind, word: OneOf) -> None:
        self.amount, self.word = amount, word
        self.hint = Text("{amount} {word}", "{amount} {word}").format(amount=amount.hint, word=word.hint)

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        known = self.word.vocabulary(world)
        if named := next((n for n in range(min(len(words) - 1, 4), 0, -1) if known.find(" ".join(words[:n]))), 0):
            return [named + self.amount.spans(words[named:], world, plain - named)[0]] if plain > named else [named]
        count = self.amount.spans(words, world, plain)[0]
        if plain <= count:
            return [count]
        both = count + self.word.spans(words[count:], world, plain - count)[0]
        # The amount's labels may stand for the word: `2d6 [fire] 1d6 [cold]`.
        return [both, count] if "]" in "".join(words[:count]) else [both]

    def read(self, typed: str, world: RulesAndState | None) -> tuple[Any, Any]:
        amount, word = self.halves(typed, world)
        if not word:
            raise Malformed(NOT_A_PAIR, typed=excerpt(typed), hint=self.hint).at(in_form=HALF_A_PAIR)
        return self.amount.read(amount, world), self.word.read(word, world)

    def halves(self, typed: str, world: RulesAndState | None) -> tuple[str, str]:
        """The amount and the word, which is empty if there is none."""
        words, known = typed.split(), self.word.vocabulary(world)
        cuts = {cut for size in range(1, min(len(words), 9)) for cut in (size, len(words) - size)}
        halves = [(" ".join(words[:at]), " ".join(words[at:])) for at in sorted(cuts)]
        count = self.amount.spans(words, world, len(words))[0] if words else 0
        readings = [*halves, *(half[::-1] for half in reversed(halves))]
        found = (reading for reading in readings if known.find(reading[1]))
        return next(found, (" ".join(words[:count]), " ".join(words[count:])))

    def write(self, value: tuple[Any, Any], lang: Lang) -> str:
        return f"{self.amount.write(value[0], lang)} {self.word.write(value[1], lang)}"

    def options(self, world: RulesAndState | None) -> list[Term]:
        return self.word.options(world)


class _Verbatim(Kind):
    """One word exactly as typed."""

    def __init__(self, hint: Text) -> None:
        self.hint = hint

    def read(self, typed: str, world: RulesAndState | None) -> str:
        return typed


_ON_OFF = OneOf(
    Text("", ""), Vocabulary(Term("yes", "да", "true", "on 1 вкл"), Term("no", "нет", "false", "off 0 выкл"))
)

SWITCH = _Switch()
AMOUNT = Amount()
DURATION = _Duration()
TEXT = Words()
SENTENCE = _Sentence()
NEW_NAME = _NewName(LONGEST_NAME)
NAME_OF_CAMPAIGN = Words(LONGEST_NAME)
NAME = Name()
# In a field that takes many, `Imp` stands for `Imp 1`, `Imp 2` and the rest of them.
NAMES = Name(groups=True)
ANY_NAME = AnyName()
VERBATIM = _Verbatim(Kind.hint)
FILE = _Verbatim(Text("FILE", "ФАЙЛ"))
# All the words that remain, flags too: another command.
REST = _Verbatim(Text("COMMAND", "КОМАНДА"))
