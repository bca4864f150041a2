"""Initiative: the rolls, and the order that their totals give."""

from collections.abc import Collection, Hashable, Mapping

from msgspec.structs import replace

from feldsher.core.moments import Moment
from feldsher.dice import Dice, Why
from feldsher.dice.base import Subject
from feldsher.games.dnd5e.d20 import Situation, roll_d20
from feldsher.games.dnd5e.effects.in_force import in_force
from feldsher.games.dnd5e.health import lifecycle
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import check
from feldsher.text import Phrase

INITIATIVE = check(Why("initiative", "инициатива", "initiative"), "dex", "initiative")

ROLLED = Phrase("initiative{how}: {faces}{sum}", "инициатива{how}: {faces}{sum}", "A6", "routine")
GIVEN = Phrase("initiative {total}", "инициатива {total}", "A6", "routine")
SHARED = Phrase("initiative {total}, with the group", "инициатива {total}, общая с группой", "A6", "routine")


def waiting(state: State) -> list[str]:
    """The living in the order who have no total in this combat."""
    return [c.name for c in state.characters if not c.dead and c.initiative is None and c.name in state.sequence]


def late_with(state: State, character: Character) -> tuple[str, ...]:
    """Once others have totals, all for whom this one should roll: nobody, if another of their group does."""
    if all(c.initiative is None for c in state.characters) or character.name not in state.sequence:
        return ()
    together = [c.name for c in state.characters if c.added_with and c.added_with == character.added_with]
    late = tuple(name for name in waiting(state) if name == character.name or name in together)
    return late if late[:1] == (character.name,) else ()


def with_totals(
    dice: Dice, rules: Rules, state: State, rolling: Collection[str], typed: Mapping[str, int], situation: Situation
) -> State:
    """In the order of adding. The first of a group rolls for all of it whose roll is the same."""
    batches = {c.name: _batch(rules, c, situation) for c in state.characters}
    groups: dict[Hashable, list[Character]] = {}
    for c in state.characters:
        if c.name in typed:
            dice.tell(GIVEN, c.name, total=typed[c.name])
            state = state.put(_entered(dice, rules, c, typed[c.name]))
        elif c.name in rolling:
            groups.setdefault(batches[c.name], []).append(c)
    for batch, (first, *others) in groups.items():
        if [c for c in (first, *others) if dice.follows(c.name)]:
            # The die stays with the group, even if an amendment kills the one who rolled it or brings one back.
            eldest = next(name for name in batches if batches[name] == batch)
            with dice.about(Subject(owner=None if eldest == first.name else eldest)):
                total = dice.step(_roll, rules, first, situation)
            for c in others:
                dice.tell(SHARED, c.name, total=total)
            for c in (first, *others):
                state = state.put(_entered(dice, rules, c, total))
    return state


def ranks_in(state: State) -> dict[str, tuple[int, ...]]:
    """Of those who have a total, lowest first. A tie goes to the higher Dexterity, then to whoever was added first."""
    return {
        c.name: (-c.initiative, -c.dex, added) for added, c in enumerate(state.characters) if c.initiative is not None
    }


def placed(state: State, names: Collection[str]) -> tuple[str, ...]:
    """The order once these have fallen into place by their totals. The others stay as they stand to one another."""
    ranks = ranks_in(state)
    order = [name for name in state.sequence if name not in names and (state.order or not state[name].dead)]
    # Beside a typed order, a total says nothing of where its owner stands.
    start = len(order) if state.order and not any(name in ranks for name in order) else 0
    for name in sorted((name for name in ranks if name in names), key=ranks.__getitem__):
        rivals = [place for place, other in enumerate(order) if other in ranks]
        slower = (place for place in rivals if ranks[order[place]] > ranks[name])
        order.insert(next(slower, rivals[-1] + 1 if rivals else start), name)
    return (*order, *(name for name in names if name not in ranks))


def _entered(dice: Dice, rules: Rules, c: Character, total: int) -> Character:
    """Only the first total of a combat sets rules off."""
    if c.initiative is None:
        c, _ = lifecycle.dispatch_now(dice, rules, c, Moment("initiative", total=total))
    return replace(c, initiative=total)


def _batch(rules: Rules, c: Character, situation: Situation) -> Hashable:
    """Equal for those who share a roll. One whose roll an effect changes has their own."""
    if not c.added_with:
        return c.name
    told = situation.of(c.name)
    bearing, unaffected = (
        replace(in_force(rules, each, told.using).on_roll(INITIATIVE.tags), offers=())
        for each in (c, replace(c, effects=()))
    )
    return (c.added_with, c.check_modifier("initiative"), bearing, told) if bearing == unaffected else c.name


def _roll(dice: Dice, rules: Rules, roller: Character, situation: Situation) -> int:
    roll = roll_d20(dice, rules, roller, INITIATIVE, roller.check_modifier("initiative"), situation)
    dice.tell(ROLLED, roller.name, how=roll.how, sum=roll)
    return roll.total
