"""Going back to house rules that were exported earlier. An export leaves out the tables that were as shipped."""

from collections.abc import Mapping
from typing import Any

from feldsher.core.world import World
from feldsher.games import read_defaults
from feldsher.house_rules.rulebook import changes_for, differing, house_rules

# As every release has begun an exported file.
_HEADERS = ("# Feldsher: house rules for ", "# Фельдшер: домашние правила для ")


def is_whole(text: str, settings: Mapping[str, Any], game: str) -> bool:
    """Whether this is an export that nobody has cut down to a few settings. An older one lacks the newer keys."""
    shipped = [(section, key) for section, keys in read_defaults(game, "rules.toml").items() for key in keys]
    given = sum(isinstance(settings.get(section), dict) and key in settings[section] for section, key in shipped)
    return text.lstrip().startswith(_HEADERS) and given * 2 > len(shipped)


def restoring(world: World, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that turn the rules in force into the shipped ones with these settings."""
    return changes_for(differing(world.rules, house_rules(world.game, settings)))
