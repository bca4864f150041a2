"""Hit dice of several sizes: which are left, and which are spent or come back first."""

from msgspec.structs import replace

from feldsher.games.dnd5e.model.character import Character


def owned(c: Character) -> list[int]:
    """The sides of each, largest first. There is one for each level, and at least one of the largest."""
    smaller = [sides for sides, count in c.smaller_dice for _ in range(count)][: c.level - 1]
    return [c.hit_die] * (c.level - len(smaller)) + smaller


def left(c: Character) -> list[int]:
    """The sides of each, largest first."""
    dice = owned(c)
    for sides in c.smaller_spent[: c.hit_dice_spent]:
        if sides in dice:
            dice.remove(sides)
    return dice[len(dice) - c.hit_dice :]


def spend(c: Character, sides: int) -> Character:
    """If none of that size is left, the largest goes."""
    dice = left(c)
    if dice:
        dice.remove(sides if sides in dice else dice[0])
    return _holding(c, dice)


def with_count(c: Character, count: int) -> Character:
    """With this many left. The largest are the first to be spent, and the first to come back."""
    dice, spent = left(c), owned(c)
    for sides in dice:
        spent.remove(sides)
    return _holding(c, dice[len(dice) - count :] if count < len(dice) else dice + spent[: count - len(dice)])


def _holding(c: Character, dice: list[int]) -> Character:
    spent = owned(c)
    for sides in dice:
        spent.remove(sides)
    return replace(c, hit_dice_spent=len(spent), smaller_spent=tuple(sides for sides in spent if sides != c.hit_die))
