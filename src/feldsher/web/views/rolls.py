"""A roll or a choice that is wanted, as one seat is asked for it."""

from msgspec import Struct

from feldsher.core.world import World
from feldsher.dice.asking import hint, replies
from feldsher.play.pending import Pending
from feldsher.play.titles import bounded, title_of
from feldsher.text import Lang
from feldsher.web.seats import Seat
from feldsher.web.views.forms import TermView, term_view
from feldsher.web.views.log import NoteView, note_view

NOTES_SHOWN = 12


class WantedRoll(Struct, kw_only=True):
    """A roll that an action is waiting for, or a choice, which has no dice."""

    id: str
    step: int
    who: str | None
    count: int
    sides: int
    difficulty: int | None
    text: str
    hint: str
    # The answers to a choice. Null for a roll, and empty for a choice that is not the viewer's to make.
    replies: list[TermView] | None = None
    # Whether a pool can botch.
    botches: bool = False
    # True in a player's action that waits for a player other than the viewer, who alone with the GM may answer.
    elsewhere: bool = False
    # True once one of its rolls has met a secret. Giving it up then has Feldsher roll the rest.
    stands: bool = False
    # Whether the viewer sent the action. Only they and the GM see what it is.
    mine: bool
    line: str | None
    title: str | None
    notes: list[NoteView]


def roll_view(pending: Pending, seat: Seat, lang: Lang, world: World) -> WantedRoll:
    """`pending` is as the flow of play gave it for this seat. `world` is as the seat sees it."""
    want, mine = pending.want, pending.sender == seat.sender.id
    for_a_player = pending.open_to_the_gm and not pending.left_to_the_gm
    elsewhere = for_a_player if seat.gm else mine and pending.waits_for_another
    barred = elsewhere and not seat.gm
    return WantedRoll(
        id=pending.id,
        step=0 if barred and want.question else pending.step,  # or it would count a monster's choices
        who=want.who,
        count=want.count,
        sides=want.sides,
        difficulty=want.pool.difficulty if want.pool else None,
        text=want.say(lang),
        hint=hint(want).say(lang),
        replies=[term_view(each, lang) for each in replies(want.question) if not barred] if want.question else None,
        botches=bool(want.pool and want.pool.can_botch),
        elsewhere=elsewhere,
        stands=pending.stands,
        mine=mine,
        line=pending.command.spell(lang, world) if mine or seat.gm else None,
        title=bounded(title_of(world, pending.command).say(lang)) if mine or seat.gm else None,
        notes=[note_view(note, lang) for note in pending.notes[-NOTES_SHOWN:]],
    )
