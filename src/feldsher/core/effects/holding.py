"""Gaining an effect, running its time down, and ending it. Nothing here writes into a sheet."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from msgspec.structs import replace

from feldsher.core.definitions import Definitions
from feldsher.core.effects.definitions import is_quiet, name_of
from feldsher.core.lasting import CASTERS_END, CASTERS_NEXT_END, CASTERS_TURN, ROUNDS, Casting, Held, Lasting
from feldsher.core.moments import Moment
from feldsher.core.party import C, Member
from feldsher.dice import Dice
from feldsher.text import Lang, Phrase, Refusal, Text, joined
from feldsher.text.durations import Span

MOST_HELD = 100

ENDED = Phrase("“{effect}” ends{why}", "эффект «{effect}» заканчивается{why}", "E4")
BY_ITSELF = Text("", "")
LIFTED = Text(", for it is lifted", " — его сняли")
TOO_MANY = Text(
    "{name} already has {most} effects, the most there can be. Lift some.",
    "{name}: эффектов уже {most}, больше нельзя. Снимите лишние.",
)
ONLY_FOR_A_ROLL = Text(
    "“{effect}” lasts one roll, so it is never held. Name it on that roll⟨: --using “{effect}”⟩",
    "«{effect}» действует на один бросок, поэтому его не накладывают. "
    "Укажите его в самом броске⟨: учитывая «{effect}»⟩",
)
WITH_LEVEL = Text("{effect} {level}", "{effect} {level}")
LEFT = Text("{left} left", "ещё {left}")
UNTIL = {
    "combat": Text("until the combat or scene ends", "до конца боя или сцены"),
    "short-rest": Text("until any rest", "до любого отдыха"),
    "long-rest": Text("until a long rest", "до продолжительного отдыха"),
    "next-turn": Text("until their next turn", "до начала своего хода"),
    CASTERS_TURN: Text("until its giver's next turn", "до следующего хода наложившего"),
    CASTERS_NEXT_END: Text("until its giver's next turn ends", "до конца следующего хода наложившего"),
    CASTERS_END: Text("until its giver's turn ends", "до конца хода наложившего"),
    "roll": Text("for one roll", "на один бросок"),
    "standing": Text("until they stand up on their turn", "пока не встанет в свой ход"),
    "lifted": Text("until lifted", "пока не снимут"),
}
CONCENTRATION = Text("while {name} concentrates", "пока {name} держит концентрацию")
GRIP = Text("while {name} keeps hold", "пока {name} не отпустит")
GRIPS = Text("while any of {names} keeps hold", "пока не отпустят все: {names}")


def timed(key: str, lasting: Lasting, round_seconds: int) -> Held:
    left = lasting.rounds * round_seconds if lasting.rounds else lasting.seconds
    until = None if lasting.until == "lifted" else lasting.until
    return Held(key=key, left=left, by_turns=bool(lasting.rounds), until=until)


def lasting_in_words(lasting: Lasting) -> Text:
    """As it is read, and not as it is typed."""
    if lasting.until:
        return UNTIL[lasting.until]
    if lasting.rounds:
        return ROUNDS.format(count=lasting.rounds)
    return Text("{span}", "{span}").format(span=Span(lasting.seconds or 0))


def find(character: Member, key: str) -> Held | None:
    return next((held for held in character.effects if held.key == key), None)


def hold(effects: Definitions, character: C, gained: Held) -> C:
    """One that is gained again does not stack. It keeps its place, and its time starts afresh."""
    if gained.until == "roll":
        raise Refusal(ONLY_FOR_A_ROLL, effect=name_of(effects, gained.key))
    if had := find(character, gained.key):
        renewed = replace(gained, order=had.order)
        return replace(character, effects=tuple(renewed if held is had else held for held in character.effects))
    if len(character.effects) >= MOST_HELD:
        raise Refusal(TOO_MANY, name=character.name, most=MOST_HELD)
    return replace(character, effects=(*character.effects, gained))


def end(dice: Dice, effects: Definitions, character: C, ends: Callable[[Held], object], why: Text = BY_ITSELF) -> C:
    """Take away each effect for which `ends` holds. The log says so, with `why`."""
    ended = [held for held in character.effects if ends(held)]
    for held in ended:
        if not is_quiet(effects, held.key):
            dice.tell(ENDED, character.name, effect=name_of(effects, held.key), why=why, held=held)
    return drop(character, ended)


def drop(character: C, ended: Collection[Held]) -> C:
    """Every effect that ends, for any reason, ends here."""
    if not ended:
        return character
    endings = (Moment(f"ends {h.key}", casting=h.casting or Casting(), causes=character.running) for h in ended)
    moments = (*character.moments, *endings)
    return replace(character, effects=tuple(h for h in character.effects if h not in ended), moments=moments)


def run_down(dice: Dice, effects: Definitions, character: C, seconds: int, by_turns: bool | None = None) -> C:
    """Count these seconds off the effects that go by turns, off those that go by the clock, or by default off both."""
    if not character.effects:
        return character
    later = (
        replace(held, left=held.left - seconds) if held.left and by_turns in (None, held.by_turns) else held
        for held in character.effects
    )
    return end(dice, effects, replace(character, effects=tuple(later)), lambda h: h.left is not None and h.left <= 0)


def timers(character: Member) -> Iterator[int]:
    """Seconds of waiting until each timed effect ends."""
    return (held.left for held in character.effects if held.left)


def title(effects: Definitions, held: Held) -> Text:
    name = name_of(effects, held.key)
    return WITH_LEVEL.format(effect=name, level=held.level or held.amount) if held.level or held.amount else name


def ending(held: Held, round_seconds: int, *others: Text) -> Text:
    """Each thing that would end it. `others` are those that only its game knows."""
    ways = [UNTIL[held.until]] if held.until else []
    if held.left and not held.caster:
        left = ROUNDS.format(count=-(-held.left // round_seconds)) if held.by_turns else Span(held.left)
        ways.append(LEFT.format(left=left))
    if len(held.holders) > 1:
        ways.append(GRIPS.format(names=", ".join(held.holders)))
    elif held.held_by:
        ways.append((GRIP if held.grip else CONCENTRATION).format(name=held.held_by))
    return joined([*ways, *others] or [UNTIL["lifted"]], "; ")


def describe(effects: Definitions, character: Member, lang: Lang) -> list[dict[str, Any]]:
    """The `effects` of `show --json`."""
    return [
        {
            "key": held.key,
            "name": name_of(effects, held.key).say(lang),
            "level": held.level,
            "seconds_left": held.left,
            "until": held.until,
            "held_by": held.held_by,
        }
        for held in character.effects
    ]
