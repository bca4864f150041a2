"""What is stored between answers: pending actions, and the digital rolls that players have seen and not yet played."""

from typing import Any

import msgspec
from msgspec.structs import replace

from feldsher.play.campaign import Campaign
from feldsher.play.lines.commands import Amend
from feldsher.play.pending import Pending, Rolled
from feldsher.play.permissions import Viewer
from feldsher.storage import pending as stored

# Longer than an evening, so that a roll given up last week does not come back.
HOURS_HELD = 12


def keep(campaign: Campaign, pending: Pending) -> None:
    """A sender has one pending action in a campaign, so this takes the place of any other."""
    command: Any = pending.command
    amend = None
    if isinstance(command, Amend):
        amend, command = replace(command, action=None), command.action
    body = msgspec.json.encode((command.verb.name.en, amend, replace(pending, command=command)))
    stored.keep_action(campaign.store, campaign.id, pending.sender, body)


def listed(campaign: Campaign) -> list[Pending]:
    """Each with the names of today. One whose player's character has left waits unlisted for their return."""
    with campaign.store.reading():
        if not (bodies := stored.actions(campaign.store, campaign.id)):
            return []
        state = campaign.world().state
    return [pending for body in bodies if (pending := _read(campaign, body).following(state))]


def drop(campaign: Campaign, sender: str | None) -> None:
    stored.drop_action(campaign.store, campaign.id, sender)


def held(campaign: Campaign, player: Viewer) -> Rolled:
    """They go by the character, so they are the same on a phone and in any chat."""
    body = stored.held_rolls(campaign.store, campaign.id, _identity(campaign, player))
    return msgspec.json.decode(body, type=Rolled) if body else {}


def hold(campaign: Campaign, player: Viewer, rolled: Rolled) -> None:
    body = msgspec.json.encode(rolled)
    stored.hold_rolls(campaign.store, campaign.id, _identity(campaign, player), body, HOURS_HELD * 3600)


def _identity(campaign: Campaign, player: Viewer) -> str:
    return str(campaign.world().state.identities().get(player.character, ""))


def _read(campaign: Campaign, body: bytes) -> Pending:
    verb, amend, pending = msgspec.json.decode(body, type=tuple[str, Amend | None, Pending])
    [kind] = (each for each in campaign.commands if each.verb.name.en == verb)
    command: Any = msgspec.convert(pending.command, kind)
    return replace(pending, command=replace(amend, action=command) if amend else command)
