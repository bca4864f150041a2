"""Feldsher: wounds, injuries and medicine for D&D 5e and Demon: The Fallen.

The names in `__all__` are the public API. Every submodule is private and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from feldsher.text import Refusal

if TYPE_CHECKING:
    from feldsher.api import Campaign, Odds, Result, chances

__all__ = ["Campaign", "Odds", "Refusal", "Result", "chances"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command does not pay for it.
    if name in __all__:
        return getattr(import_module("feldsher.api"), name)
    raise AttributeError(f"module 'feldsher' has no attribute {name!r}")
