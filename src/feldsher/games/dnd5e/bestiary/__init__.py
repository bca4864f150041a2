"""Monsters ready to summon: those of SRD 5.1, and a GM's own."""
