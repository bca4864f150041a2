"""Taking back “always” and “never”, which a player may have tapped by mistake."""

from typing import Any

from msgspec.structs import replace

from feldsher.core.cards import Card, Shortcut
from feldsher.core.commands import Action, Verb
from feldsher.core.common_fields import Who
from feldsher.core.party import Member, Party
from feldsher.dice import Dice
from feldsher.text import Phrase, Text

ASK_AGAIN = Text("Ask again", "Спрашивать снова")
ASKED_AGAIN = Phrase("will be asked about every choice again", "о каждом выборе снова будут спрашивать", "Q3")


class AskAgain(Action, frozen=True, kw_only=True):
    verb = Verb(
        "ask-again",
        "спрашивать-снова",
        "party",
        Text("Forget a character's “always” and “never”", "Забыть ответы «всегда» и «никогда» у персонажа"),
        Text("ask-again Nurse", "спрашивать-снова Нина"),
    )
    played_by = "name"
    name: Who

    def play(self, dice: Dice, rules: object, state: Party[Any]) -> Party[Any]:
        owner = state[self.name]
        dice.tell(replace(ASKED_AGAIN, gm_only=owner.is_monster), self.name)
        return state.put(replace(owner, standing=()))

    @classmethod
    def suits(cls, state: Party[Any], character: str) -> bool:
        return bool(state[character].standing)


def with_ask_again(card: Card, owner: Member) -> Card:
    """Beside the rolls, which only its own player's screen shows."""
    button = Shortcut(ASK_AGAIN, AskAgain, {"name": owner.name}, at_once=True)
    return replace(card, rolls=(*card.rolls, button)) if owner.standing else card
