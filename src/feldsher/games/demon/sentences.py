"""The lists from which a GM builds this game's rules."""

from functools import cached_property

from feldsher.core.automation.steps import Roll
from feldsher.core.commands import Field
from feldsher.core.field_types import Kind
from feldsher.core.sentences.grammar import EditableSection, Grammar
from feldsher.core.sentences.slots import DICE, NO_WORDS, NumberSlot, One, Parsed, Pattern, Piece, Run, Slot
from feldsher.games.demon.actions.traits import POOL, traits_in
from feldsher.games.demon.language import Pool
from feldsher.games.demon.sections import sections, traits
from feldsher.text import Term, Text

_TRAIT, _POOL = Text("trait", "черта"), "{trait}{more}"


class Sentences(Grammar):
    usual_dc = 6
    dc_is_optional = True
    endings = (Term("until the scene ends", "до конца сцены", "combat"),)

    def own_rolls(self) -> list[Pattern]:
        count = NumberSlot(DICE, 3, 1, 50)
        return [
            Pattern("traits: {pool}", "черты: {pool}", "{pool}", pool=self._pool),
            Pattern("a pool of {n} die|dice", "пул из {n} кости|костей|костей", "{n}", n=count),
        ]

    def roll_piece(self, roll: Roll) -> Piece:
        assert isinstance(roll, Pool)
        return (
            Piece("{pool}", {"pool": [_pool_piece(roll.written)]})
            if roll.traits
            else Piece("{n}", {"n": [Piece(roll.written)]})
        )

    def slot_for(self, field: Field, kind: Kind) -> Slot | None:
        return self._pool if kind is POOL else super().slot_for(field, kind)

    def own_sections(self) -> list[EditableSection]:
        return sections(self)

    @cached_property
    def _pool(self) -> One:
        trait, count = One(_TRAIT, traits()), NumberSlot(DICE, 1, 1, 50)
        added = [
            Pattern(" plus {trait}", " плюс {trait}", " + {trait}", Text("plus a trait…", "плюс черта…"), trait=trait),
            Pattern(" plus {n}", " плюс {n}", " + {n}", Text("plus dice…", "плюс кости…"), n=count),
            Pattern(" minus {n}", " минус {n}", " - {n}", Text("minus dice…", "минус кости…"), n=count),
        ]
        more = Run(Text("±", "±"), One(Text("arithmetic", "арифметика"), added), NO_WORDS)
        return Parsed(_TRAIT, [Pattern(_POOL, _POOL, _POOL, trait=trait, more=more)], _pool_piece)


def _pool_piece(written: str) -> Piece:
    named, added = traits_in(written)
    more = [Piece(" + {trait}", {"trait": [Piece(each)]}) for each in named[1:]]
    if added:
        more.append(Piece(" + {n}" if added > 0 else " - {n}", {"n": [Piece(str(abs(added)))]}))
    return Piece(_POOL, {"trait": [Piece(each) for each in named[:1]], "more": more})
