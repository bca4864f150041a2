"""A d20 rolled in a situation."""

from msgspec import Struct

from feldsher.dice import Dice, Why
from feldsher.dnd5e import words as say


class Situation(Struct, frozen=True):
    advantage: bool = False
    disadvantage: bool = False
    bonus: str | None = None
    # Whose rolls it touches; everyone's, if nobody is named.
    whose: tuple[str, ...] = ()


PLAIN = Situation()


def roll_d20(
    dice: Dice, who: str, why: Why, modifier: int, situation: Situation = PLAIN, edge: str | None = None
) -> tuple[int, int]:
    """The face that counts, and the total. Any advantage and any disadvantage cancel."""
    if situation.whose and who not in situation.whose:
        situation = PLAIN
    up, down = situation.advantage or edge == "advantage", situation.disadvantage or edge == "disadvantage"
    face = dice.d20(who, why, up - down)
    bonus = dice.formula(who, say.BONUS_ROLL, situation.bonus) if situation.bonus else 0
    return face, face + modifier + bonus


def beats(dice: Dice, who: str, why: Why, modifier: int, dc: int, situation: Situation, clause: str) -> int:
    """Roll against a DC and say so. The result is the margin: 0 or more is a success."""
    face, total = roll_d20(dice, who, why, modifier, situation)
    dice.tell(say.against_dc(clause, total >= dc), who, why=why, added=total - face, total=total, dc=dc)
    return total - dc
