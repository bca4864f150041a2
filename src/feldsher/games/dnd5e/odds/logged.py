"""The combats in a log, each as what befell every hero in it, in order.

What is kept as it fell: whether each attack hit, all damage and healing, whether first aid worked, and when another's
concentration ended. Every roll that a hero's own sheet calls for is left to chance, so heroes are independent.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, Concatenate

from msgspec import Struct
from msgspec.structs import astuple, replace

from feldsher.core.actions.renaming import renamed
from feldsher.core.commands import Action, Replay
from feldsher.core.world import Past, World
from feldsher.dice import Dice, Why
from feldsher.dice.base import P, T
from feldsher.dice.chances.budget import TooHard
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital, Replayed
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.actions.care import Heal, Stabilise, Staunch
from feldsher.games.dnd5e.actions.fight import EndCombat, EndTurn, Hit, Next, Temp, Token, Turn
from feldsher.games.dnd5e.combat.blows import suffer
from feldsher.games.dnd5e.game import GAME
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.odds import scripts
from feldsher.games.dnd5e.odds.aftermath import Ending, settled
from feldsher.games.dnd5e.odds.counting import HeroStep
from feldsher.text import Refusal

_TURNS = (Next, Turn, EndTurn, EndCombat)
# A Medicine bonus that passes any check.
_SURE = 1000


class HeroCombat(Struct, frozen=True):
    """One hero's part in one combat."""

    identity: str
    # As they really began it. Each injury that they had has an `entry`, which none gets in odds.
    hero: Character
    events: tuple[HeroStep, ...]
    ending: Ending
    # True if minutes or more go by in it.
    waits: bool


def combats_in(log: Iterable[Past]) -> Iterator[tuple[HeroCombat, ...]]:
    """Those in which any hero was hit or held a token. The last may still be going on."""
    for entries in _stretches(log):
        last, heroes, events = entries[-1].action, dict[str, Character](), dict[str, list[HeroStep]]()
        for past in entries:
            rolled, later = _LoggedDice(past), {identity: name for name, identity in past.after.identities().items()}
            for name, identity in past.before.identities().items():
                hero = past.before[name]
                if identity in later and not hero.monster and (identity in heroes or not hero.dead):
                    heroes.setdefault(identity, hero)
                    events.setdefault(identity, []).extend(_events(past, rolled, hero, past.after[later[identity]]))
        hit = any(event.rule is _suffers for each in events.values() for event in each)
        if hit or any(_tokens_held(past.before) or _tokens_held(past.after) for past in entries):
            ending = Ending(not last.no_excess, last.situation) if isinstance(last, EndCombat) else Ending()
            waits = any(past.action.waits for past in entries)
            yield tuple(
                HeroCombat(key, _marked(hero), tuple(events[key]), ending, waits) for key, hero in heroes.items()
            )


def _stretches(log: Iterable[Past]) -> Iterator[list[Past]]:
    """From a blow or a turn to `end-combat`. A wait ends one too, unless tokens are held that a later end settles."""
    entries: list[Past] = []
    for past in log:
        if entries and past.action.waits and not _tokens_held(past.before):
            yield entries
            entries = []
        if entries or isinstance(past.action, (Hit, Attack, Token, *_TURNS)):
            entries.append(past)
        if isinstance(past.action, EndCombat):
            yield entries
            entries = []
    if entries:
        yield entries


def _tokens_held(state: State) -> bool:
    return any(c.tokens and not c.dead for c in state.characters)


def _marked(hero: Character) -> Character:
    return replace(hero, injuries=tuple(replace(injury, entry=injury.entry or 1) for injury in hero.injuries))


class _LoggedDice(RecordedDice):
    """Plays a logged action again with its own faces, to learn what its dice came to."""

    heard = False

    def __init__(self, past: Past) -> None:
        super().__init__(Replayed(past.rolls, Digital(0)), True)
        self.replaying = True
        # Each target's name, and the rest of what `suffer` was given.
        self.blows: list[tuple[str, tuple[Any, ...]]] = []
        self.amount: int | None = None
        self._attacker = past.action.name if isinstance(past.action, Attack) else None
        if isinstance(past.action, Hit | Attack | Heal | Temp):
            with suppress(Refusal):  # an earlier release may have allowed more, and the dice come first
                past.action.apply(self, World(GAME, past.rules, past.before))

    def step(self, rule: Callable[Concatenate[Dice, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if rule is suffer and isinstance(target := args[1], Character):
            # A hero's own rules will strike again by themselves, but not one that struck back at them.
            struck_back = target.name == self._attacker and len(target.running) == 1
            if struck_back or not target.running:
                self.blows.append((target.name, args[2:]))
        return super().step(rule, *args, **kwargs)

    def formula(self, who: str | None, why: Why, written: str, critical: bool = False) -> int:
        total = super().formula(who, why, written, critical)
        if self.amount is None and why in (say.HEALING, say.TEMPORARY_HP):
            self.amount = max(total, 0)
        return total


def _events(past: Past, rolled: _LoggedDice, hero: Character, after: Character) -> Iterator[HeroStep]:
    action, name = past.action, hero.name
    if isinstance(action, Hit | Attack):
        yield from (HeroStep(_suffers, blow) for target, blow in rolled.blows if target == name)
    elif isinstance(action, _TURNS):
        yield HeroStep(scripts.own_turn_ends if past.before.turn == name else scripts.turn_ends, action.situation)
        if past.after.clock > past.before.clock:
            yield HeroStep(scripts.round_opens, action.situation)
        if past.after.turn == name:
            yield HeroStep(scripts.own_turn_starts, action.situation)
    elif isinstance(action, Heal | Temp):
        if action.name == name:
            yield _again(past, action if rolled.amount is None else replace(action, amount=str(rolled.amount)), name)
    elif after.name != name:
        yield HeroStep(_renamed, after.name)
    elif isinstance(action, Stabilise | Staunch):
        if action.name == name and after != hero:
            yield _again(past, replace(action, medic=None, medicine=_SURE), name)
    elif action.typed and (after != hero or action.waits):
        yield _again(past, action, name)
    # One whose name has changed has not let go.
    ended = (hold for hold in sorted(_holds(hero) - _holds(after)) if hold[0] in past.after)
    yield from (HeroStep(scripts.lets_go, hold) for hold in ended)


def _holds(hero: Character) -> set[tuple[str, bool]]:
    return {(holder, held.grip) for held in hero.effects for holder in held.holders if holder != hero.name}


def _again(past: Past, action: Action, name: str) -> HeroStep:
    """With nobody else there but those whom the action names."""
    given = (each for value in astuple(action) for each in (value if isinstance(value, tuple) else (value,)))
    needed = {name, past.before.medic, *given}
    before, after = (
        replace(state.without(set(state.names()) - needed), own_monsters=()) for state in (past.before, past.after)
    )
    return HeroStep(_played, (action, before, after))


def _played(dice: Dice, rules: Rules, hero: Character, given: tuple[Action, State, State]) -> Character:
    action, before, after = given
    state = before.put(hero)
    try:
        later: State = action.again(Replay(before, after, state)).apply(dice, World(GAME, rules, state)).state
    except TooHard:
        raise
    except Refusal:  # such as stabilising one who, this time, is not dying
        return hero
    return later[hero.name] if hero.name in later else hero


def _suffers(dice: Dice, rules: Rules, hero: Character, blow: tuple[Any, ...]) -> Character:
    return hero if hero.dead else settled(dice, rules, suffer(dice, rules, hero, *blow))


def _renamed(dice: Dice, rules: Rules, hero: Character, name: str) -> Character:
    return renamed(State(characters=(hero,)), {hero.name: name})[name]
