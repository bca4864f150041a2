"""The files of D&D 5e: character sheets, and injury and severity tables."""
