"""Foundry VTT: its dnd5e actors, with their items and active effects."""
