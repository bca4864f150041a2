"""Settings as an earlier release may have written them. A rules file has no version, so every one is read this way."""

from collections.abc import Mapping
from typing import Any

from feldsher.core.settings import WHOLE
from feldsher.migrations import Plain, trait_keys
from feldsher.migrations.shipped import Shipped


def as_of_today(written: Mapping[str, Any]) -> Plain:
    """A table's own effect may have a key that a spell or a feature has since taken.

    It is told by its `name`, and is not mixed with the shipped one.
    """
    settings = trait_keys.in_settings(written)
    effects = settings.get("effects")
    if not isinstance(effects, Mapping):
        return settings
    shipped = Shipped("dnd5e", releases=(1, 2))
    taken = shipped.today["effects"].keys() - set(shipped.keys("effects"))
    named = (key for key in effects if key in taken and isinstance(effects[key], Mapping) and "name" in effects[key])
    return settings | {"effects": {**effects, **{key: {**effects[key], WHOLE: True} for key in named}}}
