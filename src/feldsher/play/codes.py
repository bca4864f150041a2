"""One-time codes, with which a campaign's GM binds it to a chat."""

import re
import secrets
from hashlib import sha256

from feldsher.play.campaign import Campaign
from feldsher.storage import campaigns
from feldsher.storage.store import Store
from feldsher.text import Refusal, Text

MINUTES = 15

NO_SUCH_CODE = Text(
    "That code is wrong, used or too old. The GM can get a new one with “feldsher code” or on the GM screen.",
    "Код неверный, использованный или устаревший. Новый выдаст команда «feldsher код» или экран мастера.",
)


def issue(campaign: Campaign) -> str:
    """A new code, which replaces any earlier one. It is digits, so that no keyboard layout gets in the way."""
    code = "-".join(f"{secrets.randbelow(10_000):04}" for _ in range(4))
    campaigns.keep_code(campaign.store, campaign.id, _digest(code), MINUTES * 60)
    return code


def redeem(store: Store, code: str) -> Campaign:
    if campaign := Campaign.by_id(store, campaigns.take_code(store, _digest(code)) or 0):
        return campaign
    raise Refusal(NO_SUCH_CODE)


def _digest(code: str) -> str:
    return sha256(re.sub("[^0-9]", "", code).encode()).hexdigest()
