"""A file of an earlier release may have its own effect under a key that spells and features have since taken."""

from collections.abc import Mapping
from typing import Any

from feldsher.core.settings import WHOLE
from feldsher.migrations import Plain
from feldsher.migrations.shipped import Shipped


def in_changes(written: Mapping[str, Any]) -> Plain:
    """Such an effect is told by its `name`, and is not mixed with the shipped one."""
    effects = written.get("effects")
    if not isinstance(effects, Mapping):
        return dict(written)
    shipped = Shipped("dnd5e", releases=(1, 2))
    taken = shipped.today["effects"].keys() - set(shipped.keys("effects"))
    named = (key for key in effects if key in taken and isinstance(effects[key], Mapping) and "name" in effects[key])
    return {**written, "effects": {**effects, **{key: {**effects[key], WHOLE: True} for key in named}}}
