"""How the party stands as an evening opens. It holds only what players may see, so it can be read out or sent."""

from msgspec import Struct

from feldsher.core.cards import Card, Detail
from feldsher.core.world import World
from feldsher.play.visibility import for_players
from feldsher.text import Lang, Text, joined

TITLE = Text("Where we left off", "На чём мы остановились")
ALL_WELL = Text("Nobody is hurt.", "Раненых нет.")
NOBODY = Text("Nobody is here yet.", "Здесь пока никого.")
UNHURT = Text("Unhurt: {names}", "Целы: {names}")

# The facts of a detail that say when it ends.
_ENDINGS = ("mend", "ends", "bank")


class Trouble(Struct, frozen=True):
    """An injury, an effect, a complication or a stay in care."""

    title: str
    hinders: list[str]
    mends: list[str]


class Standing(Struct, frozen=True):
    name: str
    # Health, status and whatever is counting down, in one line.
    state: str
    troubles: list[Trouble]


class PartyRecap(Struct, frozen=True):
    title: str
    characters: list[Standing]
    # Who is unhurt, or that nobody is hurt. Empty if all are.
    others: str


def recap(world: World, lang: Lang) -> PartyRecap:
    """Slain monsters are left out, and unhurt ones are not listed."""
    cards = [card for card in for_players(world).overview().cards if card.playable or card.status.key != "dead"]
    troubled = [card for card in cards if card.hurt or card.details or card.status.key != "conscious"]
    unhurt = [card.name for card in cards if card.playable and card not in troubled]
    if troubled:
        others = UNHURT.format(names=unhurt).say(lang) if unhurt else ""
    else:
        others = (ALL_WELL if cards else NOBODY).say(lang)
    return PartyRecap(TITLE.say(lang), [_standing(card, lang) for card in troubled], others)


def _standing(card: Card, lang: Lang) -> Standing:
    if card.status.key == "dead":
        return Standing(card.name, card.status.say(lang), [])
    status = [] if card.status.key == "conscious" else [card.status]
    state = joined([card.health, *status, *(fact.text for fact in card.facts)], " · ")
    return Standing(card.name, state.say(lang), [_trouble(detail, lang) for detail in card.details])


def _trouble(detail: Detail, lang: Lang) -> Trouble:
    hinders = [line for line in detail.lines if line.key not in _ENDINGS and line.tone != "routine"]
    mends = [line for line in detail.lines if line.key in _ENDINGS]
    return Trouble(detail.title.say(lang), *([line.text.say(lang) for line in lines] for lines in (hinders, mends)))
