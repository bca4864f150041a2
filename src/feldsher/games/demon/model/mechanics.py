"""What an effect can change, as a rules file writes it, and the mistakes that can be in that."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from feldsher.core.automation.definitions import Carried
from feldsher.core.effects.definitions import UNKNOWN, definition_faults, lasting_of, unknown_words
from feldsher.core.field_types import suggestion
from feldsher.core.settings import AT, Caution, Modifier, Wording
from feldsher.core.world import SettingsGroup
from feldsher.games.demon.model.terms import ALL_TRAITS, ROLL_KINDS, ROLLED_TRAITS
from feldsher.text import Refusal, Text, fold
from feldsher.text.spelling import excerpt

MOST_PARTS = 30
RESTS = ("short-rest", "long-rest")
# Before a word, says that it is an ability of the table's own and no slip.
OWN_ABILITY = "ability "

NO_RESTS = Text(
    "This game has no rests. Give a time such as 8h, some rounds, or “scene”.",
    "В этой игре нет отдыха. Укажите время (8ч), число раундов или «сцена».",
)
TAKEN_FOR_AN_ABILITY = Text(
    "{where}: “{word}” is no known trait or kind of roll ({kinds}), so it is taken for an ability of your own. "
    'If it is one, write "ability {word}".',
    "{where}: «{word}» — не известная черта и не вид броска ({kinds}), поэтому принято за вашу собственную "
    'Способность. Если так и есть, пишите "ability {word}".',
)

ByRoll = Annotated[dict[str, Modifier], Meta(max_length=MOST_PARTS)]


class Changes(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    # Dice and difficulty, by attribute, ability or kind of roll. Every entry that fits a roll counts.
    bonus: ByRoll = {}  # noqa: RUF012
    harder: ByRoll = {}  # noqa: RUF012
    ignore_penalty: bool = False


class Effect(Changes, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    # Other words for it, with spaces between.
    also: str = ""
    # E2: the part that is only told.
    text: Wording | str = ""
    lasts: str = ""
    # C4, M4: the GM is offered it as a complication.
    complication: bool = False
    # E2: by the key of an effect or a circumstance, what changes only while that is held or named with `--using`.
    offered: Annotated[dict[str, Changes], Meta(max_length=MOST_PARTS)] = {}  # noqa: RUF012
    # R: rules for whoever has it.
    rules: Carried = ()


@lru_cache(maxsize=1024)
def tag_of(word: str) -> str:
    """The same for every spelling of a trait or a kind of roll."""
    word = word.removeprefix(OWN_ABILITY)
    return ROLL_KINDS.find(word) or ROLLED_TRAITS.find(word) or "-".join(fold(word).split())


def effect_faults(effects: Mapping[str, Effect]) -> Iterator[Refusal]:
    faults = list(definition_faults(effects))
    yield from faults
    for key, effect in effects.items():
        where = f"effects.{excerpt(key)}"
        if not faults and lasting_of(effects, key).until in RESTS:
            yield Refusal(AT, where=f"{where}.lasts", refusal=NO_RESTS)
        yield from _faults_in(where, effect)
        yield from unknown_words(f"{where}.offered", effect.offered, effects)
        for circumstance, changes in effect.offered.items():
            yield from _faults_in(f"{where}.offered.{excerpt(circumstance)}", changes)


def _faults_in(where: str, changes: Changes) -> Iterator[Refusal]:
    """A sheet may hold an ability of any name, so only a near miss is surely a mistake."""
    for part, words in (("bonus", changes.bonus), ("harder", changes.harder)):
        for word in words:
            if word.startswith(OWN_ABILITY) or tag_of(word) in ROLL_KINDS or tag_of(word) in ROLLED_TRAITS:
                continue
            place, typed = f"{where}.{part}", excerpt(word)
            if hint := suggestion(word, [each for term in (*ROLL_KINDS, *ALL_TRAITS) for each in (term.key, term.ru)]):
                yield Refusal(UNKNOWN, where=place, typed=typed, hint=hint)
            else:
                yield Caution(TAKEN_FOR_AN_ABILITY, where=place, word=typed, kinds=[term.key for term in ROLL_KINDS])
