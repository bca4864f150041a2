"""Whom a tapped attack or spell may be aimed at, and what else it asks for."""

from msgspec import Struct

from feldsher.core.targets import Aiming, targets
from feldsher.core.world import World
from feldsher.text import Lang
from feldsher.web.views.forms import TermView, term_view
from feldsher.web.views.wording import view_of


class AimingView(Struct, kw_only=True):
    """See `Aiming`."""

    about: str | None
    rolls: int
    optional: bool
    harms: bool
    options: tuple[str, ...]
    choices: dict[str, list[TermView]]


class TargetsView(Struct, kw_only=True):
    likely: tuple[str, ...]
    others: tuple[str, ...]
    # Null where the shortcut's own aim says it all.
    aiming: AimingView | None = None


def targets_view(world: World, attacker: str, aiming: Aiming | None, lang: Lang) -> TargetsView:
    offered = targets(world.overview(), attacker, aiming)
    if aiming is None:
        return view_of(TargetsView, offered, lang, aiming=None)
    choices = {key: [term_view(term, lang) for term in terms] for key, terms in aiming.choices.items()}
    return view_of(TargetsView, offered, lang, aiming=view_of(AimingView, aiming, lang, choices=choices))
