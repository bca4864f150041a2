"""Choices as every game has them: asking one, the answers typed beforehand, and standing answers."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from feldsher.core.commands import flag
from feldsher.core.field_types import Kind, Number, RulesAndState, Widget, quoted, suggestion
from feldsher.core.party import C, Member
from feldsher.core.sheet_layout import Block, Listed, Values, cell
from feldsher.core.world import HouseRules
from feldsher.dice import Dice
from feldsher.dice.choices import NO, REPLIES, Question
from feldsher.text import Lang, Phrase, Refusal, Term, Text, Vocabulary, as_text
from feldsher.text.spelling import excerpt

NO_SUCH_CHOICE = Text("No rule here asks about “{typed}”.{hint}", "Выбора «{typed}» в этих правилах нет.{hint}")
FOR_GOOD = {
    True: Phrase("from now on always chooses “{name}”", "отныне всегда выбирает «{name}»", "Q3", "routine"),
    False: Phrase("is not asked about “{name}” again", "о выборе «{name}» больше не спросят", "Q3", "routine"),
}
STANDING = {
    True: Text("always chooses: {names}", "всегда выбирает: {names}"),
    False: Text("never chooses: {names}", "никогда не выбирает: {names}"),
}
_LEVEL = Number(1, 9)


def choose(
    dice: Dice,
    owner: C,
    key: str,
    name: Text,
    price: Text,
    levels: tuple[int, ...] = (),
    note: Text | str = "",
) -> tuple[C, int]:
    """The owner, who may now have a standing answer, and the level chosen. That is `NO` for a no."""
    standing = dict(owner.standing).get(key)
    answer = dice.choose(
        Question(owner.name, key, as_text(name), price, levels, standing, owner.is_monster, as_text(note))
    )
    if answer.for_good:
        dice.tell(replace(FOR_GOOD[bool(answer.level)], gm_only=owner.is_monster), owner.name, name=name)
        owner = _with_standing(owner, {key: bool(answer.level)})
    return owner, answer.level


def standing_in_words(rules: HouseRules, owner: Member) -> list[Text]:
    """Lines for a sheet."""
    known = rules.choices() if owner.standing else Vocabulary()
    names = {
        yes: [known[key] if key in known else key for key, said in owner.standing if said == yes] for yes in STANDING
    }
    return [words.format(names=names[yes]) for yes, words in STANDING.items() if names[yes]]


def with_standing_answers(owner: C, values: Mapping[str, Any]) -> C:
    """`values` are the fields of `set` that were given."""
    said = {"always": True, "never": False, "ask": None}
    return _with_standing(owner, {key: yes for field, yes in said.items() for key in values.get(field, ())})


def _with_standing(owner: C, answers: Mapping[str, bool | None]) -> C:
    every = {**dict(owner.standing), **answers}
    return replace(owner, standing=tuple(sorted((key, yes) for key, yes in every.items() if yes is not None)))


class _ChoiceKey(Kind):
    widget: Widget = "choice"
    hint = Text("CHOICE", "ВЫБОР")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        known = _known(world)
        counts = range(min(len(words), 6), 0, -1)
        return [n for n in counts if known.find(" ".join(words[:n]).partition(":")[0])] or [1]

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        known = _known(world)
        if key := known.find(typed):
            return key
        raise Refusal(NO_SUCH_CHOICE, typed=excerpt(typed), hint=suggestion(typed, known.spellings()))

    def spelt(self, value: Any, lang: Lang, world: RulesAndState | None) -> str:
        known = _known(world)
        return quoted(known[value].ru) if lang == "ru" and value in known else self.write(value, lang)

    def options(self, world: RulesAndState | None) -> list[Term]:
        return list(_known(world))


class _Chosen(_ChoiceKey):
    """`divine-smite`, `divine-smite:2` or `divine-smite:no`, as a key and a level. With no level it is the lowest."""

    widget = "text"
    hint = Text("CHOICE[:SLOT]", "ВЫБОР[:ЯЧЕЙКА]")

    def read(self, typed: str, world: RulesAndState | None) -> tuple[str, int | None]:
        key, _, level = (part.strip() for part in typed.partition(":"))
        key, reply = super().read(key, world), REPLIES.find(level or "yes")
        return key, None if reply == "yes" else NO if reply == "no" else _LEVEL.read(level, world)

    def write(self, value: tuple[str, int | None], lang: Lang) -> str:
        key, level = value
        return quoted(key if level is None else f"{key}:{level or REPLIES['no'].say(lang)}")


def _known(world: RulesAndState | None) -> Vocabulary:
    known: Vocabulary = world.rules.choices() if world else Vocabulary()
    return known


CHOICE, CHOSEN = _ChoiceKey(), _Chosen()


# The fields of each game's `set`.
Always = Annotated[
    tuple[str, ...], flag(CHOICE, "всегда", "a choice to take without asking", "что выбирать без вопроса")
]
Never = Annotated[tuple[str, ...], flag(CHOICE, "никогда", "a choice never to take", "чего никогда не выбирать")]
Ask = Annotated[
    tuple[str, ...], flag(CHOICE, "спрашивать", "a choice to be asked about again", "о чём снова спрашивать")
]
STANDING_ANSWERS = Block(
    "folded",
    (cell("always", "Always taken", "Всегда «да»", "ask"), cell("never", "Never taken", "Всегда «нет»", "ask")),
    Text("Choices that are not asked about", "О каких выборах не спрашивать"),
)


def standing_values(rules: HouseRules, owner: Member) -> Values:
    known = rules.choices()
    return {
        field: [Listed(key, known[key]) for key, said in owner.standing if said == yes and key in known]
        for field, yes in (("always", True), ("never", False))
    }
