"""The log as it stands, for a question about what really happened."""

from dataclasses import replace
from itertools import islice

from feldsher.core.world import Past, World
from feldsher.migrations.entries import relabelled
from feldsher.play.campaign import Campaign
from feldsher.play.log.steps import action_of
from feldsher.play.permissions import GM, Viewer
from feldsher.storage import changes

MOST_ACTIONS = 5000


def world_with_log(campaign: Campaign, viewer: Viewer = GM) -> World:
    """With the latest actions: each in its amended version, and none that is struck or undone.

    It is for the GM alone: what can be worked out from the log tells of its secret entries too.
    """
    viewer.check_gm()
    with campaign.reading() as repository:
        snapshot, now = repository.snapshot, repository.world()
        after, log = now, list[Past]()
        for _, _, step in islice(repository.actions(), MOST_ACTIONS):
            snapshot = changes.backwards(snapshot, step.changes)
            before = repository.world(snapshot)
            rolls = relabelled(step.rolls, before)
            log.append(Past(action_of(now.game, step), before.rules, before.state, after.state, rolls))
            after = before
    return replace(now, log=tuple(reversed(log)))
