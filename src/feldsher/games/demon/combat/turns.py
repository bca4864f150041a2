"""Initiative, and going down the order."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from feldsher.core.automation.engine import emit, listens
from feldsher.core.effects import holding
from feldsher.core.effects.definitions import name_of
from feldsher.core.moments import Moment
from feldsher.dice import Dice, Why
from feldsher.games.demon import rolling, timekeeping, track
from feldsher.games.demon.effects import in_force, lifecycle
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import TRAITS
from feldsher.text import Phrase, Predicate, Text, joined

INITIATIVE = Why("initiative", "инициатива", "initiative")
ROLLED = Phrase("initiative {total}: {faces} + {added}", "инициатива {total}: {faces} + {added}", "K3")
TYPED = Phrase("initiative {total}", "инициатива {total}", "K3")
CANNOT_ACT = Predicate("cannot act, and rolls no initiative", "не может действовать и не бросает инициативу", "K3")
OUT_COLD = Predicate("is unconscious", "без сознания", "H1", "due")
ONLY_SPEAKS = Predicate("is Incapacitated, and can only speak", "может только говорить: все ячейки заняты", "M8", "due")
REMINDER = Phrase("{effect}{does}", "{effect}{does}", "E2", "due")
FROM_EFFECT = Text("{amount:+} ({cause})", "{amount:+} ({cause})")


def roll_initiative(dice: Dice, rules: Rules, c: Character, using: tuple[str, ...] = ()) -> Character:
    """It is a total and no pool, so of effects only those on `initiative` itself count."""
    if not track.able(rules, c):
        dice.tell(CANNOT_ACT, c.name)
        return replace(c, initiative=None)
    effects = in_force.with_named(rules, in_force.keys_in_force(rules, c), using, ("initiative",))
    rolling.cite(dice, rules, None, INITIATIVE, effects)
    hindrances = ((say.WOUNDS, 0 if effects.ignores_wounds else track.penalty(rules, c) or 0), *effects.dice)
    parts = ((TRAITS["dexterity"], c.dexterity), (TRAITS["wits"], c.wits), *(part for part in hindrances if part[1]))
    if effects.dice:
        dice.cite(c.name, INITIATIVE, joined(["", *(FROM_EFFECT.format(cause=e, amount=n) for e, n in effects.dice)]))
    total = dice.total(c.name, INITIATIVE, 1, 10) + sum(amount for _, amount in parts)
    dice.tell(ROLLED, c.name, total=total, added=rolling.Sum(parts))
    return replace(c, initiative=total)


def with_initiative(
    dice: Dice, rules: Rules, state: State, totals: Mapping[str, int | None], using: tuple[str, ...]
) -> State:
    """Give these their totals, rolling for each None, in the order of adding."""
    for c in state.characters:
        if c.name in totals and (total := totals[c.name]) is not None:
            dice.tell(TYPED, c.name, total=total)
            state = state.put(replace(c, initiative=total))
        elif c.name in totals and dice.follows(c.name):
            state = state.put(dice.step(roll_initiative, rules, c, using))
    return state


def by_initiative(state: State) -> tuple[str, ...]:
    """The living, with those who have no total last."""
    return tuple(sorted((c.name for c in state.characters if not c.dead), key=ranks_in(state).__getitem__))


def falling_in(state: State, names: Collection[str]) -> tuple[str, ...]:
    """The order with each of these before the first whom they beat. Nobody else changes place."""
    order, ranks = [name for name in state.order or by_initiative(state) if name not in names], ranks_in(state)
    for name in names:
        order.insert(next((at for at, other in enumerate(order) if ranks[other] > ranks[name]), len(order)), name)
    return tuple(order)


def end_turn(dice: Dice, rules: Rules, state: State) -> State:
    if state.turn is None:
        return state
    mover = holding.run_down(dice, rules.effects, state[state.turn], state.round_seconds, by_turns=True)
    return replace(state.put(replace(mover, moved=True)), turn=None)


def close_round(dice: Dice, rules: Rules, state: State, pace: timekeeping.Pace) -> State:
    """Its three seconds pass, and the order starts again from the top."""
    timekeeping.check_no_open_choice(dice, state)
    state = timekeeping.pass_time(dice, rules, end_turn(dice, rules, state), state.round_seconds, pace)
    if listens(rules, "turn"):
        state = state.each(dice, _as_round_closes, rules, Moment("turn", pace.situation))
        state = lifecycle.settle_all(dice, rules, state)
    return replace(state, last_turn=None, round=state.round + 1 if state.round else 0)


def _as_round_closes(dice: Dice, rules: Rules, character: Character, moment: Moment) -> Character:
    return lifecycle.dispatch_now(dice, rules, character, moment)[0]


def end_fight(dice: Dice, rules: Rules, state: State) -> State:
    state = state.each(dice, _as_scene_ends, rules)
    return replace(state, order=(), turn=None, last_turn=None, round=0)


def as_turn_starts(dice: Dice, rules: Rules, c: Character) -> Character:
    if not track.able(rules, c):
        dice.tell(OUT_COLD if c.unconscious else ONLY_SPEAKS, c.name)
    c = lifecycle.end_those_until(dice, rules, c, "next-turn")
    for key in in_force.keys_in_force(rules, c):
        dice.tell(REMINDER, c.name, effect=name_of(rules.effects, key), does=lifecycle.what_it_does(rules, key))
    return c


def _as_scene_ends(dice: Dice, rules: Rules, c: Character) -> Character:
    c = replace(c, initiative=None, moved=False, checked=False)
    return emit(rules, lifecycle.end_those_until(dice, rules, c, "combat", "next-turn"), Moment("combat-end"))


def ranks_in(state: State) -> dict[str, tuple[int, ...]]:
    """Lowest first. A tie goes to the higher Dexterity + Wits, then to whoever was added first."""
    return {
        c.name: (1, place) if c.initiative is None else (0, -c.initiative, -c.dexterity - c.wits, place)
        for place, c in enumerate(state.characters)
    }
