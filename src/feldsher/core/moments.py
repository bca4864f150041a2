"""The moments at which a rule can strike."""

from typing import Any

from msgspec import Struct

from feldsher.text import Term, Vocabulary

_OF_A_HIT = ("damage", "type", "types", "critical", "melee")
OF_ITS_SAVE = ("save_for_half", "saved")


class Occasion(Term, frozen=True):
    """A kind of moment."""

    # What a rule's expressions can read of it.
    tells: tuple[str, ...] = ()
    # For one that comes before its result: what a rule can change.
    result: str = ""
    # True if a rule's own commands can bring it about.
    by_commands: bool = False


OCCASIONS = {each.key: each for each in (
    Occasion("as their turn starts", "в начале своего хода", "turn", "round ход раунд"),
    Occasion("on taking damage", "получив урон", "damage", "урон", _OF_A_HIT, by_commands=True),
    Occasion("before taking damage", "перед получением урона", "before-damage", "до-урона перед-уроном",
        (*_OF_A_HIT, *OF_ITS_SAVE), "damage", by_commands=True),
    Occasion("on falling unconscious", "потеряв сознание", "fall", "падение обморок", by_commands=True),
    Occasion("before a hit leaves 0 HP", "перед падением до 0 хитов", "before-fall", "до-падения перед-падением",
        _OF_A_HIT, "hp", by_commands=True),
    Occasion("on taking a wound", "получив рану", "wound", "рана", by_commands=True),
    Occasion("on suffering an injury", "получив травму", "injury", "complication травма осложнение", by_commands=True),
    Occasion("as the fight ends", "в конце боя или сцены", "combat-end", "scene-end end-combat конец-боя конец-сцены"),
    Occasion("after a short rest", "после короткого отдыха", "short-rest", "короткий-отдых"),
    Occasion("after a long rest", "после продолжительного отдыха", "long-rest", "продолжительный-отдых долгий-отдых"),
    Occasion("every day", "каждый день", "day", "daily день сутки утро каждое-утро"),
    Occasion("when an effect ends", "когда кончается эффект", "ends", "кончается кончился заканчивается после"),
    Occasion("when called for", "по команде", "called", "вызов кнопка по-кнопке"),
)}  # fmt: skip
MOMENTS = Vocabulary(*OCCASIONS.values())


class Moment(Struct, frozen=True, omit_defaults=True):
    """Something that has just happened to a character, or is about to."""

    # A key of `MOMENTS`. That of an ending has the effect's too: `ends rage`.
    key: str
    # What the table said of the action's rolls, in the game's own form.
    situation: Any = None
    damage: int = 0
    # Those that did any damage, the main one first.
    types: tuple[str, ...] = ()
    critical: bool = False
    # The character who brought it about, if that is known.
    source: str | None = None
    melee: bool = False
    # The ability of a save that halves this damage, and whether it was made.
    save_for_half: str = ""
    saved: bool = False
    # True if no defence counts against this damage, so that the only rules to have it are those about its save.
    past_defences: bool = False
    # What is left after a hit that is about to fell them.
    hp: int = 0
    # The places of the rules that brought it about, which it cannot set off.
    causes: tuple[str, ...] = ()
    # True once the rules that the character carries have had it.
    carried: bool = False
    # Set if it is on its way to `source`: the rule that sends it, and the step to run there.
    sent: Any = None

    @property
    def comes_first(self) -> bool:
        """Whether it comes before its result."""
        return self.key in OCCASIONS and bool(OCCASIONS[self.key].result)

    @property
    def averted(self) -> bool:
        """Whether a rule has done away with the result that it comes before."""
        return self.hp > 0 if self.key == "before-fall" else self.key == "before-damage" and not self.damage

    def is_for_another(self, name: str) -> bool:
        return self.sent is not None and self.source != name
