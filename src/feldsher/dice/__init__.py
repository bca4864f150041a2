"""Dice, and the record of what they did. Knows no game."""

from feldsher.dice.base import NEVER, Dice, Why
from feldsher.dice.pools import Pool, Successes

__all__ = ["NEVER", "Dice", "Pool", "Successes", "Why"]
