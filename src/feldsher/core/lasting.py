"""How long an effect lasts, and an effect as a character holds it."""

import re
from collections.abc import Container
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from feldsher.text import Lang, Refusal, Term, Text, Vocabulary, fold
from feldsher.text.durations import read_duration, write_duration
from feldsher.text.spelling import excerpt

MOST_ROUNDS = 1000
ENDINGS = Vocabulary(
    Term("combat", "бой", "combat", "fight scene сцена до-конца-боя до-конца-сцены"),
    Term("short rest", "короткий отдых", "short-rest", "rest отдых до-отдыха до-короткого-отдыха"),
    Term("long rest", "продолжительный отдых", "long-rest", "долгий-отдых длинный-отдых до-продолжительного-отдыха"),
    Term("next turn", "следующий ход", "next-turn", "до-следующего-хода до-своего-хода"),
    Term("roll", "бросок", "roll", "один-бросок"),
    Term("until lifted", "бессрочно", "lifted", "forever always навсегда"),
)
# Endings that hang on a caster's turn. As that starts, the second becomes the third.
CASTERS_TURN, CASTERS_NEXT_END, CASTERS_END = "caster-turn", "caster-next-turn-end", "caster-turn-end"
ROUNDS = Text("{count:round|rounds}", "{count:раунд|раунда|раундов}")
NOT_LASTING = Text(
    "“{typed}” does not say how long. Give a time such as 1h or 3d, “3 rounds” (up to {most}), or one of: {endings}.",
    "Из «{typed}» не понять, сколько длится эффект. Укажите время (1ч, 3д), «3 раунда» (не больше {most}) "
    "или одно из: {endings}.",
)

_ROUNDS = re.compile(r"([0-9]{1,6}) ?(?:rounds?|r|раунд(?:а|ов)?|р)")


class Lasting(Struct, frozen=True):
    """Exactly one of the three is set."""

    seconds: int | None = None
    rounds: int | None = None
    # A key of `ENDINGS`.
    until: str | None = None

    def say(self, lang: Lang) -> str:
        """As it would be typed."""
        if self.until:
            return ENDINGS[self.until].say(lang)
        return ROUNDS.format(count=self.rounds).say(lang) if self.rounds else write_duration(self.seconds or 0, lang)


class Casting(Struct, frozen=True, omit_defaults=True):
    """The figures with which a spell or a feature was used, for whatever it goes on to do."""

    key: str = ""
    slot: int = 0
    dc: int = 0
    modifier: int = 0
    caster_level: int = 0
    amount: int = 0
    # Which of its options was picked, from 1.
    option: int = 0
    # True if its concentration goes on with nobody under it, as with a lasting area.
    stays: bool = False


class Held(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """An effect on a character. What it changes is looked up in the rules in force, by its key."""

    key: str
    level: int | None = None
    # Seconds left. With `by_turns` they run down a round at a time as the bearer's turns end, and not by the clock.
    left: int | None = None
    by_turns: bool = False
    until: str | None = None
    # Whose turn ends it. Then `left` is only for a caster whose turn never comes.
    caster: str | None = None
    # The character whose concentration it hangs on or, with `grip`, who has hold of the bearer.
    held_by: str | None = None
    grip: bool = False
    # Those who took hold before, and still have it.
    also_held_by: tuple[str, ...] = ()
    # Another of the bearer's effects, which it came with and ends with.
    tied_to: str | None = None
    # Of a concentration: those who have what hangs on it. None if it is on something that Feldsher does not keep.
    bearers: tuple[str, ...] | None = None
    # The save that ends it, repeated as the bearer's turn ends.
    save: str | None = None
    dc: int | None = None
    # What that save is against, besides the effect itself: `magic`, `spell`, or other effects.
    against: tuple[str, ...] = ()
    # The DC of the check that breaks free of it.
    escape: int = 0
    # Other effects, which are in force for as long as this one is held.
    brings: tuple[str, ...] = ()
    # Those from whom it keeps its bearer safe.
    safe_from: tuple[str, ...] = ()
    casting: Casting | None = None
    # For an effect that is so much of something, such as a drain, and the ability that it lowers by that.
    amount: int = 0
    lowers: str = ""
    # Its place among all that the character has gained, where the order matters.
    order: int = 0

    @property
    def holders(self) -> tuple[str, ...]:
        return (self.held_by, *self.also_held_by) if self.held_by else ()

    def without_holders(self, gone: Container[str]) -> "Held":
        left = [name for name in self.holders if name not in gone]
        return replace(self, held_by=left[0] if left else None, also_held_by=tuple(left[1:]))


@lru_cache(maxsize=256)
def read_lasting(typed: str) -> Lasting:
    if until := ENDINGS.find(typed):
        return Lasting(until=until)
    if rounds := _ROUNDS.fullmatch(fold(typed)):
        if 1 <= int(rounds[1]) <= MOST_ROUNDS:
            return Lasting(rounds=int(rounds[1]))
    elif re.match(r"\s*0*[1-9]", typed):
        return Lasting(seconds=read_duration(typed))
    raise Refusal(NOT_LASTING, typed=excerpt(typed), most=MOST_ROUNDS, endings=list(ENDINGS))
