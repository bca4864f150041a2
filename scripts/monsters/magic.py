"""What a stat block gives a caster: its DC, spells, slots and daily uses."""

from typing import Any

from msgspec.structs import replace

from feldsher.games.dnd5e.model.character import Character, Uses
from feldsher.games.dnd5e.model.uses import slot_key
from feldsher.games.dnd5e.powers.features import knowing
from feldsher.house_rules.rulebook import default_world

CASTING = ("Spellcasting", "Innate Spellcasting")


def with_spells(sheet: Character, monster: dict[str, Any]) -> Character:
    """`monster` is its record in 5e-bits."""
    rules = default_world("dnd5e").rules
    for trait in (each for each in monster.get("special_abilities", ()) if "spellcasting" in each):
        casting = trait["spellcasting"]
        ability = casting["ability"]["index"]
        listed = {each["url"].rpartition("/")[2]: each.get("usage", {}) for each in casting["spells"]}
        # The trait that offers a reaction pays with a slot, so one that needs none has a trait of its own.
        innate = [key for key, usage in listed.items() if usage and f"innate-{key}" in rules.effects]
        daily = {key: usage.get("times", trait.get("usage", {}).get("times")) for key, usage in listed.items()}
        slots = {int(level): count for level, count in casting.get("slots", {}).items() if count}
        caster = knowing(rules, sheet, [key for key in listed if key not in innate])
        sheet = replace(
            sheet,
            casts_with=ability,
            own_dc=casting.get("dc") or 8 + monster["proficiency_bonus"] + sheet.modifier(ability),
            caster_level=casting.get("level", 0),
            traits=(*(caster if slots else sheet).traits, *(f"innate-{key}" for key in innate)),
            spells=tuple(replace(s, at_will=listed[s.key].get("type") == "at will") for s in caster.spells),
            uses=(
                *(Uses(slot_key(level), count, count, slot=level) for level, count in slots.items()),
                *(Uses(key, count, count) for key, count in daily.items() if count and key not in innate),
            ),
        )
    return sheet
