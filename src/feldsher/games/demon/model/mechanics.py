"""What an effect can change, as a rules file writes it, and the mistakes that can be in that."""

# msgspec gives each struct its own copy of an empty table.
# ruff: noqa: RUF012

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import Meta

from feldsher.core.definitions import Carried, Definitions, SettingsGroup
from feldsher.core.effects.definitions import UNKNOWN, definition_faults, lasting_of
from feldsher.core.effects.keys import MOST_VALUES, Key, Nested, key_faults
from feldsher.core.effects.values import EffectName, Rolls, Signed
from feldsher.core.field_types import suggestion
from feldsher.core.settings import AT, Caution, Modifier, Wording
from feldsher.games.demon.model.terms import ALL_TRAITS, LISTED_TRAITS, ROLL_KINDS, ROLLED_TRAITS, trait_name
from feldsher.text import Refusal, Text, fold
from feldsher.text.spelling import excerpt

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


class _Rolls(Rolls):
    """An attribute, an ability or a kind of roll."""

    by_hand = Text("an ability of your own", "своя Способность")

    def usual(self) -> Mapping[Text, Iterable[str]]:
        groups = {Text("Kinds of roll", "Виды бросков"): list(ROLL_KINDS), **LISTED_TRAITS}
        return {title: [term.key for term in terms] for title, terms in groups.items()}

    def said(self, value: str, effects: Definitions) -> Text:
        return ROLL_KINDS[tag] if (tag := tag_of(value)) in ROLL_KINDS else trait_name(value.removeprefix(OWN_ABILITY))

    def faults(self, where: str, value: str, effects: Definitions) -> Iterator[Refusal]:
        """A sheet may hold an ability of any name, so only a near miss is surely a mistake."""
        if value.startswith(OWN_ABILITY) or tag_of(value) in ROLL_KINDS or tag_of(value) in ROLLED_TRAITS:
            return
        if hint := suggestion(value, [each for term in (*ROLL_KINDS, *ALL_TRAITS) for each in (term.key, term.ru)]):
            yield Refusal(UNKNOWN, where=where, typed=excerpt(value), hint=hint)
        else:
            yield Caution(TAKEN_FOR_AN_ABILITY, where=where, word=excerpt(value), kinds=[t.key for t in ROLL_KINDS])


_ROLLS = _Rolls()
# Every entry that fits a roll counts.
ByRoll = Annotated[dict[str, Modifier], Meta(max_length=MOST_VALUES)]


# fmt: off
class Changes(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    bonus: Annotated[ByRoll, Key("pool {it} ({by})", "пул {it} ({by})", it=Signed(-1), by=_ROLLS)] = {}
    harder: Annotated[ByRoll, Key("difficulty {it} ({by})", "сложность {it} ({by})", it=Signed(1), by=_ROLLS)] = {}
    ignore_penalty: Annotated[bool, Key("no wound penalty", "без штрафа за раны")] = False


class Effect(Changes, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    # Other words for it, with spaces between.
    also: str = ""
    # The part that is only told.
    text: Wording | str = ""
    lasts: str = ""
    trait: ClassVar[bool] = False
    unlisted: ClassVar[bool] = False
    quiet: ClassVar[bool] = False
    apocalyptic: Annotated[bool, Key(
        "holds only in apocalyptic form", "действует только в апокалиптическом облике")] = False
    complication: Annotated[bool, Key(
        "is offered as a complication", "предлагается как осложнение", aside=True, for_gm=True)] = False
    # What changes only while an effect or a circumstance is held, or named with `--using`.
    offered: Annotated[dict[str, Changes], Meta(max_length=MOST_VALUES), Key(
        "{by} — {it}", "{by} — {it}", label=Text("only in some circumstance…", "только при условии…"),
        by=EffectName(), it=Nested(Changes))] = {}
    # Rules for whoever has it.
    rules: Carried = ()
# fmt: on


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
        yield from key_faults(f"{where}.", effect, effects)
