"""The GM's own words in the log."""

from typing import Annotated, Any

from feldsher.core.commands import Action, Verb, arg
from feldsher.core.field_types import SENTENCE
from feldsher.core.party import Party
from feldsher.core.world import HouseRules
from feldsher.dice import Dice
from feldsher.text import Phrase, Text
from feldsher.text.names import alludes_to

NOTED = Phrase("Noted", "Записано", tone="routine")


class MakeNote(Action, frozen=True, kw_only=True):
    verb = Verb(
        "note",
        "заметка",
        "log",
        Text("Write a note in the log", "Оставить заметку в журнале"),
        Text(
            "note Bor owes the healer 50 gp\nnote secret the healer is a spy",
            "заметка Бор должен лекарю 50 зм\nзаметка тайно лекарь — шпион",
        ),
    )
    shown_whole = True
    text: Annotated[str, arg(SENTENCE, "текст", "the note", "текст заметки")]

    def play(self, dice: Dice, rules: HouseRules, state: Party[Any]) -> Party[Any]:
        # The note is then in their log, and is kept from the players while one of them is hidden.
        dice.tell(NOTED, about=tuple(name for name in state.names() if alludes_to(self.text, name)))
        return state
