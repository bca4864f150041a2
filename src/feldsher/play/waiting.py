"""What is stored between answers: pending actions, and the digital rolls that players have seen and not yet played."""

import time
from typing import Any

import msgspec
from msgspec.structs import replace

from feldsher.play.campaign import Campaign
from feldsher.play.lines.commands import Amend
from feldsher.play.pending import Pending, Rolled
from feldsher.play.permissions import Viewer
from feldsher.storage.store import Store

# Longer than an evening, so that a roll given up last week does not come back.
HOURS_HELD = 12


def keep(campaign: Campaign, pending: Pending) -> None:
    """A sender has one pending action in a campaign, so this takes the place of any other."""
    command: Any = pending.command
    amend = None
    if isinstance(command, Amend):
        amend, command = replace(command, action=None), command.action
    body = msgspec.json.encode((command.verb.name.en, amend, replace(pending, command=command)))
    with campaign.store.writing() as db:
        db.execute("INSERT OR REPLACE INTO pending_actions VALUES (?, ?, ?)", (campaign.id, pending.sender, body))


def listed(campaign: Campaign) -> list[Pending]:
    """Each with the names of today. One whose player's character has left waits unlisted for their return."""
    with campaign.store.reading() as db:
        rows = db.execute("SELECT body FROM pending_actions WHERE campaign = ? ORDER BY rowid", (campaign.id,))
        if not (stored := [_read(campaign, body) for (body,) in rows]):
            return []
        state = campaign.world().state
    return [pending for each in stored if (pending := each.following(state))]


def drop(campaign: Campaign, sender: str | None) -> None:
    with campaign.store.writing() as db:
        db.execute("DELETE FROM pending_actions WHERE campaign = ? AND sender = ?", (campaign.id, sender))


def forget(store: Store, sender: str | None = None) -> None:
    """Drop one sender's pending actions in every campaign, or everyone's."""
    with store.writing() as db:
        db.execute("DELETE FROM pending_actions WHERE sender = coalesce(?, sender)", (sender,))


def held(campaign: Campaign, player: Viewer) -> Rolled:
    """They go by the character, so they are the same on a phone and in any chat."""
    with campaign.store.reading() as db:
        query = "SELECT body FROM held_rolls WHERE campaign = ? AND identity = ? AND expires > ?"
        row = db.execute(query, (campaign.id, _identity(campaign, player), int(time.time()))).fetchone()
    return msgspec.json.decode(row[0], type=Rolled) if row else {}


def hold(campaign: Campaign, player: Viewer, rolled: Rolled) -> None:
    row = campaign.id, _identity(campaign, player), int(time.time()) + HOURS_HELD * 3600, msgspec.json.encode(rolled)
    with campaign.store.writing() as db:
        db.execute("INSERT OR REPLACE INTO held_rolls VALUES (?, ?, ?, ?)", row)


def _identity(campaign: Campaign, player: Viewer) -> str:
    return str(campaign.world().state.identities().get(player.character, ""))


def _read(campaign: Campaign, body: bytes) -> Pending:
    verb, amend, pending = msgspec.json.decode(body, type=tuple[str, Amend | None, Pending])
    [kind] = (each for each in campaign.commands if each.verb.name.en == verb)
    command: Any = msgspec.convert(pending.command, kind)
    return replace(pending, command=replace(amend, action=command) if amend else command)
