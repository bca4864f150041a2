"""The campaigns in a file: making, finding and choosing them."""

from collections.abc import Mapping
from typing import Any

from feldsher.core.field_types import NAME_OF_CAMPAIGN, suggestion
from feldsher.core.parsing.line import split
from feldsher.games import load_game
from feldsher.house_rules.rulebook import default_world, house_rules
from feldsher.play.campaign import Campaign
from feldsher.storage import campaigns, transplant
from feldsher.storage.repository import NO_CAMPAIGN
from feldsher.storage.settings import AWAY, CHOSEN
from feldsher.storage.store import Store
from feldsher.text import Lang, Refusal, Text, TypingHint
from feldsher.text.spelling import excerpt, unquoted

TAKEN = Text(
    "There is already a campaign called “{name}”. Open it⟨ with “use”⟩, or choose another name.",
    "Кампания «{name}» уже есть. Откройте её⟨ командой «выбрать»⟩ или придумайте другое название.",
)
NAME_TAKEN = Text(
    "There is already a campaign called “{name}”. Choose another name.",
    "Кампания «{name}» уже есть. Придумайте другое название.",
)
NOT_FOUND = Text("There is no campaign called “{name}”.{hint}", "Кампании «{name}» нет.{hint}")
SEE_THE_LIST = TypingHint(" “campaigns” lists them.", " Список выводит команда «кампании».")

by_id, listed = Campaign.by_id, Campaign.listed


def create(store: Store, name: str, system: str, changes: Mapping[str, Any] | None = None) -> Campaign:
    """A new campaign with its own copy of the rules. It does not become the chosen one."""
    name, game = NAME_OF_CAMPAIGN.read(name, None), load_game(system)
    rules = house_rules(game, changes) if changes else default_world(system).rules
    with store.writing():
        if Campaign.named(store, name):
            raise Refusal(TAKEN, name=name)
        campaigns.add(store, name, system, rules, game.state())
        return find(store, name)


def create_demo(store: Store, name: str, system: str, lang: Lang, changes: Mapping[str, Any] | None = None) -> Campaign:
    """A new campaign with a ready party in it."""
    with store.writing():
        campaign = create(store, name, system, changes)
        for line in campaign.game.demo_party.say(lang).splitlines():
            campaign.perform(campaign.read(split(line)))
    return campaign


def find(store: Store, name: str) -> Campaign:
    # A name may be typed, or have been stored, with quotes around it.
    for spelt in (name, unquoted(name), f"«{name}»"):
        if campaign := Campaign.named(store, spelt):
            return campaign
    raise Refusal(
        NOT_FOUND, name=excerpt(name), hint=suggestion(name, [each.name for each in listed(store)], SEE_THE_LIST)
    )


def chosen(store: Store) -> Campaign | None:
    """The terminal's default. A running table or bot holds its own handle and never looks here."""
    with store.reading():
        return by_id(store, CHOSEN.get(store) or 0)


def choose(campaign: Campaign) -> None:
    with campaign.store.writing():
        CHOSEN.put(campaign.store, campaign.id)
        put_away(campaign, False)


def rename(campaign: Campaign, name: str) -> Campaign:
    name, store = NAME_OF_CAMPAIGN.read(name, None), campaign.store
    with store.writing():
        if (holder := Campaign.named(store, name)) and holder.id != campaign.id:
            raise Refusal(NAME_TAKEN, name=name)
        campaigns.rename(store, campaign.id, name)
    return Campaign(store, campaign.id, name, campaign.system)


def put_away(campaign: Campaign, away: bool = True) -> None:
    """One that is put away is left out of lists and is not the chosen one. Its links and chats still work."""
    store = campaign.store
    with store.writing():
        if away:
            AWAY.put(store, 1, campaign.id)
            if CHOSEN.get(store) == campaign.id:
                CHOSEN.clear(store)
        else:
            AWAY.clear(store, campaign.id)


def is_put_away(campaign: Campaign) -> bool:
    return bool(AWAY.get(campaign.store, campaign.id))


def delete(campaign: Campaign) -> None:
    """With its log, links and chats. A backup that is never thinned out is made first, or nothing is deleted."""
    with campaign.store.writing() as db:
        if by_id(campaign.store, campaign.id) is None:
            raise Refusal(NO_CAMPAIGN)
        campaign.store.back_up("deletion")
        transplant.remove(db, campaign.id)
