"""Fields and phrases that the actions of every game share."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import asdict

from feldsher.core.commands import Action, arg, flag
from feldsher.core.field_types import DURATION, NAME, NEW_NAME, SWITCH, Number
from feldsher.core.party import LARGEST
from feldsher.text import Phrase, Refusal, Text, fold
from feldsher.text.cases import is_form_of

Who = Annotated[str, arg(NAME, "кто", "the character", "персонаж")]
NewName = Annotated[str, arg(NEW_NAME, "имя", "the name", "имя")]
HowLong = Annotated[int, arg(DURATION, "время", "how long", "сколько времени")]
Count = Annotated[
    int | None,
    flag(Number(1, LARGEST), "штук количество", "add this many, numbered", "добавить нескольких, с номерами"),
]
Hidden = Annotated[
    bool | None, flag(SWITCH, "скрыт скрытый скрытно", "only the GM knows of them", "о персонаже знает только мастер")
]

SET = Phrase("changed by the GM", "изменения от мастера")
NOTHING_SET = Text(
    "Say what to set. “help set” lists the values.", "Укажите, что изменить. Список значений — «справка задать»."
)
TIME_PASSES = Phrase("Time moves on by {span:nominative}", "Проходит {span:nominative}")
WHICH = Text("Say which, by number or name: {known}.", "Уточните номером или названием: {known}.")
NUMBERED = Text("{place} “{name}”", "{place} «{name}»")


def given(action: Action, *but: str) -> dict[str, Any]:
    """The fields that were typed, for an action whose fields are all unset until then."""
    return {
        key: value for key, value in asdict(action).items() if value not in (None, ()) and key not in (*but, "chosen")
    }


def pick(names: Sequence[Text], typed: str | None) -> int:
    """The place in a short list that a number or the start of a name stands for. A list of one needs neither."""
    wanted = fold(typed or "")
    if wanted.isdecimal():
        found = [place for place in range(len(names)) if str(place + 1) == wanted]
    else:
        spelt = [(fold(name.en), fold(name.ru)) for name in names]
        found = [place for place, both in enumerate(spelt) if wanted in both][:1]
        found = found or [place for place, both in enumerate(spelt) if any(name.startswith(wanted) for name in both)]
        found = found or [place for place, both in enumerate(spelt) if is_form_of(wanted, both[1])]
    if len(found) != 1:
        raise Refusal(WHICH, known=[NUMBERED.format(place=place, name=name) for place, name in enumerate(names, 1)])
    return found[0]
