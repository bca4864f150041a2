"""What all of Foundry VTT's actors share."""

from feldsher.files.documents import Node


def system_of(document: Node) -> Node:
    """It was `data` until version 10."""
    return document["system"] if "system" in document else document["data"]


def source_of(document: Node, key: str, old_key: str) -> str:
    return document[f"_stats.{key}"].text or document[f"flags.exportSource.{old_key}"].text


def game_of(document: Node) -> str | None:
    """The key of an actor's game, Foundry's name for a game that Feldsher does not play, or None for no actor."""
    system, named = system_of(document), source_of(document, "systemId", "system")
    if "abilities.con.value" in system and "attributes.hp" in system and (not named or "5e" in named):
        return "dnd5e"
    if "attributes.stamina.value" in system and "health.damage" in system:
        return "demon"
    is_actor = "prototypeToken" in document or "token" in document
    return named if is_actor and named and named not in ("dnd5e", "worldofdarkness") else None
