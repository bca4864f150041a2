"""R. A table's own rules: a moment, a condition, a roll and ordinary commands, in one language for every game."""
