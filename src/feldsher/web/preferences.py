"""What the GM has chosen for the table. The server keeps it, so that it binds every page and outlasts a restart."""

import json
import time
from collections.abc import Sequence
from typing import Literal

import msgspec

from feldsher.play.campaign import Campaign
from feldsher.storage.settings import DICE, PHONES
from feldsher.storage.store import Store

Ask = Literal["nobody", "players", "everyone"]

# Longer than an evening, so that next week's network is not opened unasked.
HOURS_OPEN = 12


def who_rolls(campaign: Campaign) -> Ask:
    """Whose rolls are asked for on real dice."""
    ask: Ask = msgspec.json.decode(DICE.get(campaign.store, campaign.id) or '"nobody"', type=Ask)
    return ask


def choose_who_rolls(campaign: Campaign, ask: Ask) -> None:
    DICE.put(campaign.store, json.dumps(ask), campaign.id)


def open_addresses(store: Store) -> list[str]:
    """Those at which the GM has lately let phones in, and not shut them out again."""
    addresses, until = msgspec.json.decode(PHONES.get(store) or "[[], 0]", type=tuple[list[str], float])
    return addresses if time.time() < until else []


def keep_open_addresses(store: Store, addresses: Sequence[str]) -> None:
    PHONES.put(store, json.dumps([list(addresses), time.time() + HOURS_OPEN * 3600]))
