"""Reading traits: an ability with its dots, and a pool written as traits."""

import re
from collections.abc import Sequence
from itertools import takewhile

from feldsher.core.field_types import LONGEST_NAME, Amount, Kind, Number, RulesAndState, is_whole, quoted, suggestion
from feldsher.core.rolling import LIKE_A_FLAG
from feldsher.dice.notation import is_formula, read_formula, without_labels, words_in_formula
from feldsher.games.demon.health.editing import MOST_DOTS, ability_and_dots
from feldsher.games.demon.model.terms import ABILITIES, ALL_TRAITS, ROLLED_TRAITS, same_trait, trait_name
from feldsher.text import Lang, Malformed, Refusal, Term, Text, TypingHint, Vocabulary, fold, likeliest
from feldsher.text.spelling import excerpt, printable

DOTS = Number(0, MOST_DOTS)
MOST_TRAITS = 6

NOT_AN_ABILITY = Text(
    "“{typed}” needs a name in letters and its dots, such as occult=3.",
    "В «{typed}» нужны название из букв и число точек, например оккультизм=3.",
)
NO_SUCH_TRAIT = Text("There is no trait “{typed}”.{hint}", "Черты «{typed}» нет.{hint}")
GIVE_IT = TypingHint(
    " An ability of your own goes on a sheet with “set … --ability NAME=N”.",
    " Свою Способность вносит в лист команда «задать … способность ИМЯ=N».",
)
LIKE_A_TRAIT = Text(
    "“{typed}” would only be a label, and looks like part of the pool. Join traits with +, like dexterity+brawl, or "
    "put a label in square brackets.",
    "«{typed}» оказалось бы просто подписью, а похоже на часть пула. Черты соединяйте плюсом, например "
    "ловкость+драка, а подпись берите в квадратные скобки.",
)
TOO_MANY_TRAITS = Text("A pool has at most {most} traits.", "В пуле может быть не больше {most} черт.")

_ABILITY = re.compile(r"([^\W\d_]+(?:[ '’-][^\W\d_]+)*) ?[=: ] ?([-+−]?[0-9]+)")
_JOINERS = re.compile(r"[+,&/]|(?<!\S)(?:and|plus|и|плюс)(?!\S)")
_A_DIFFICULTY = re.compile(r"(?<!\S)(?:vs|against|dc|diff|против|по|сл|сложность)\.? ?(?:10|[2-9]) *$")
_MINUS = re.compile(r"[-−](?= ?[0-9])")


class _Ability(Kind):
    """Kept as `occult=3`, with the key of a known trait or the table's own name."""

    hint = Text("NAME=N", "ИМЯ=N")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        return [next((n for n in range(1, min(len(words), 5) + 1) if _ABILITY.fullmatch(" ".join(words[:n]))), 1)]

    def read(self, typed: str, world: RulesAndState | None) -> str:
        found = _ABILITY.fullmatch(printable(typed)[: LONGEST_NAME + 10])
        if found is None or len(found[1]) > LONGEST_NAME:
            raise Malformed(NOT_AN_ABILITY, typed=excerpt(typed))
        return f"{ALL_TRAITS.find(found[1]) or found[1]}={DOTS.read(found[2], world)}"

    def write(self, value: str, lang: Lang) -> str:
        name, dots = ability_and_dots(value)
        return quoted(f"{_spelt(name, lang)}={dots}")

    def likely(self, world: RulesAndState) -> dict[str, list[Term]]:
        return {"": list(ABILITIES)}


class _AbilityName(Kind):
    hint = Text("NAME", "ИМЯ")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        return [next((n for n in range(min(len(words), 5), 1, -1) if _find(" ".join(words[:n]), world)), 1)]

    def read(self, typed: str, world: RulesAndState | None) -> str:
        return _trait(typed, world)

    def write(self, value: str, lang: Lang) -> str:
        return quoted(_spelt(value, lang))

    def options(self, world: RulesAndState | None) -> list[Term]:
        names = ((key, trait_name(key)) for key in dict.fromkeys(_own_abilities(world)))
        return [Term(name.en, name.ru, key) for key, name in names]


class _Pool(Amount):
    """A number, dice, or traits joined by +, with any number added or taken."""

    hint = Text("N|TRAITS|DICE", "N|ЧЕРТЫ|КОСТИ")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        for count in range(min(len(words), 12), 0, -1):
            if "".join(words[count : count + 1]).startswith("+"):
                continue
            terms = _terms(" ".join(words[:count]))
            if not all(map(is_whole, terms)) and all(is_whole(term) or _find(term, world) for term in terms):
                return [count]
        # So that a misspelt trait is refused, and does not end up as a label.
        whole = " ".join(words[: words_in_formula(words)])
        if _has_traits(whole, world):
            return [words_in_formula(words)]
        # A number of dice has no parts, so what is in brackets after it is the roll's label.
        if is_formula(whole) and not read_formula(whole).dice:
            words = list(takewhile(lambda word: not word.startswith("["), words))
        return super().spans(words, world, plain)

    def read(self, typed: str, world: RulesAndState | None) -> str:
        if not _has_traits(typed, world):
            return super().read(typed, world)
        terms = _terms(typed)
        traits = [_trait(term, world) for term in terms if not is_whole(term)]
        if len(traits) > MOST_TRAITS:
            raise Refusal(TOO_MANY_TRAITS, most=MOST_TRAITS)
        added = sum(Number(-50, 50).read(term, world) for term in terms if is_whole(term))
        return _written(traits, added)

    def write(self, value: str, lang: Lang) -> str:
        traits, added = traits_in(value)
        if not traits:
            return super().write(value, lang)
        return quoted(_written([_spelt(trait, lang) for trait in traits], added))


def traits_in(pool: str) -> tuple[tuple[str, ...], int]:
    """Of a pool as it is kept: its traits and the number added. No traits, for a number or dice."""
    if is_formula(pool):
        return (), 0
    terms = _terms(pool)
    return tuple(term for term in terms if not is_whole(term)), sum(int(term) for term in terms if is_whole(term))


def check_label(pool: str, label: str, world: RulesAndState | None) -> None:
    """Refuse a label that may be more of a pool: a trait, or the end of its last trait's name. Dice take no traits."""
    traits, label_alone = traits_in(pool)[0], fold(without_labels(label))
    words = _JOINERS.sub(" ", label_alone).split()
    if not words or (not traits and read_formula(pool).dice):
        return
    if _A_DIFFICULTY.search(label_alone):
        raise Malformed(LIKE_A_FLAG, typed=label, likely=Text("--difficulty", "сложность"))
    if traits:
        runs = (" ".join(words[at : at + count]) for at in range(len(words)) for count in (1, 2, 3))
        spellings = [*(word for term in ROLLED_TRAITS for word in term.spellings()), *_own_abilities(world)]
        names = (re.split("[ -]", fold(each)) for each in spellings)
        endings = [name[1] for name in names if name[1:] and _find(name[0], world) == traits[-1]]
        doubtful = any(_find(run, world) for run in runs) or bool(likeliest(words[0], [*endings, "points", "пункты"]))
    else:
        doubtful = all(_find(each, world) for each in _JOINERS.split(label_alone) if each.strip())
    if doubtful:
        raise Malformed(LIKE_A_TRAIT, typed=label)


def _written(traits: Sequence[str], added: int) -> str:
    return "+".join(traits) + (f"{added:+}" if added else "")


def _terms(typed: str) -> list[str]:
    return [term.strip().replace("- ", "-") for term in _MINUS.sub("+-", typed).split("+")]


def _own_abilities(world: RulesAndState | None) -> list[str]:
    return [name for c in world.state.characters for name, _ in c.abilities] if world else []


def _find(term: str, world: RulesAndState | None) -> str | None:
    *before, last = fold(term).split() or [""]
    if before and last in ("воля", "волей"):  # «Сила волей» is Strength, with a point spent
        return None
    own = _own_abilities(world)
    exact = next((name for name in own if same_trait(name, term)), None)
    return exact or ROLLED_TRAITS.find(term) or Vocabulary(*(Term(name, name, name) for name in own)).find(term)


def _has_traits(typed: str, world: RulesAndState | None) -> bool:
    words = [term for term in _terms(typed) if not is_whole(term)]
    return not is_formula(typed) and any(_find(word, world) or re.fullmatch(r"\D{4,}", word) for word in words)


def _trait(term: str, world: RulesAndState | None) -> str:
    if found := _find(term, world):
        return found
    known = [*(word for trait in ROLLED_TRAITS for word in (trait.key, trait.ru)), *_own_abilities(world)]
    raise Refusal(NO_SUCH_TRAIT, typed=excerpt(term), hint=suggestion(term, known, GIVE_IT))


def _spelt(trait: str, lang: Lang) -> str:
    return trait_name(trait).ru.lower() if lang == "ru" and trait in ROLLED_TRAITS else trait


ABILITY = _Ability()
ABILITY_NAME = _AbilityName()
POOL = _Pool()
