"""The moments at which a rule can strike."""

from typing import Any

from msgspec import Struct

from feldsher.core.lasting import Casting
from feldsher.text import Term, Text, Vocabulary

_OF_A_HIT = ("damage", "type", "types", "critical", "melee")
_OF_A_ROLL = ("roll", "face", "total", "needed")
OF_ITS_SAVE = ("save_for_half", "saved")


class Occasion(Term, frozen=True):
    """A kind of moment."""

    # What a rule's expressions can read of it.
    tells: tuple[str, ...] = ()
    # For one that comes before its result: what a rule can change.
    results: tuple[str, ...] = ()
    # True if a rule's own commands can bring it about.
    by_commands: bool = False
    # True if it has another party, to whom a rule can do something.
    has_opponent: bool = False


OCCASIONS = {each.key: each for each in (
    Occasion("as their turn starts", "в начале своего хода", "turn", "round ход раунд"),
    Occasion("on taking damage", "получив урон", "damage", "урон", _OF_A_HIT, (), True, True),
    Occasion("before taking damage", "перед получением урона", "before-damage", "до-урона перед-уроном",
        (*_OF_A_HIT, *OF_ITS_SAVE), ("damage",), True, True),
    Occasion("on falling unconscious", "потеряв сознание", "fall", "падение обморок", by_commands=True),
    Occasion("before a hit leaves 0 HP", "перед падением до 0 хитов", "before-fall", "до-падения перед-падением",
        _OF_A_HIT, ("hp",), True, True),
    Occasion("before attacking", "перед своей атакой", "before-attack", "до-атаки перед-атакой",
        ("roll", "melee", "type"), ("nothing",), has_opponent=True),
    Occasion("once their attack is rolled", "после своего броска атаки", "after-attack", "после-атаки",
        ("roll", "melee"), ("nothing",), has_opponent=True),
    Occasion("on missing with an attack", "промахнувшись", "miss", "промах",
        (*_OF_A_ROLL, "melee"), ("total",), has_opponent=True),
    Occasion("when an attack is rolled against them", "став целью атаки", "targeted", "под-прицелом",
        (*_OF_A_ROLL, "melee"), ("cancel",), has_opponent=True),
    Occasion("when an attack roll would hit them", "когда чужая атака вот-вот попадёт", "attacked", "под-атакой",
        (*_OF_A_ROLL, "melee", "critical"), ("total", "needed"), has_opponent=True),
    Occasion("on hitting with an attack", "попав атакой", "hit", "попадание",
        ("roll", "melee", "critical", "type"), ("extra",), has_opponent=True),
    Occasion("once an attack has hit them", "когда чужая атака попала", "struck", "под-ударом",
        (*_OF_A_HIT, "roll"), ("damage",), has_opponent=True),
    Occasion("on failing a save", "провалив спасбросок", "failed-save", "провал-спасброска",
        _OF_A_ROLL, ("total",), by_commands=True),
    Occasion("on failing a check", "провалив проверку", "failed-check", "провал-проверки",
        _OF_A_ROLL, ("total",), by_commands=True),
    Occasion("on bringing a foe down to 0 HP", "повергнув врага", "fells", "повергает враг-повержен", ("roll",)),
    Occasion("on getting their initiative", "определив инициативу", "initiative", "инициатива", ("total",)),
    Occasion("when the other side casts a spell", "когда противник творит заклинание", "enemy-spell",
        "чужое-заклинание", ("spell_level", "roll"), ("cancel",), has_opponent=True),
    Occasion("on casting a spell", "творя заклинание", "own-spell", "своё-заклинание",
        ("spell_level", "roll"), ("nothing",)),
    Occasion("on healing with a spell", "леча заклинанием", "healing", "лечение",
        ("spell_level", "total", "roll"), ("total",)),
    Occasion("on dealing damage with a spell", "нанося урон заклинанием", "spell-damage", "урон-заклинанием",
        ("spell_level", "type", "types"), ("extra",)),
    Occasion("as their turn ends", "в конце своего хода", "turn-end", "конец-хода"),
    Occasion("on being brought back to life", "вернувшись к жизни", "revive", "воскрешение"),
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
    # Those at whom a rule that is called for is aimed.
    targets: tuple[str, ...] = ()
    # The ability of a save that halves this damage, and whether it was made.
    save_for_half: str = ""
    saved: bool = False
    # True if no defence counts against this damage, so that the only rules to have it are those about its save.
    past_defences: bool = False
    # What is left after a hit that is about to fell them.
    hp: int = 0
    # Of a d20: what kind of roll it is, the face that counts, its total, and the DC or AC that it must reach.
    tags: frozenset[str] = frozenset()
    face: int = 0
    total: int = 0
    needed: int = 0
    # What rules have added to a hit: an amount, its type if not the weapon's, and the rule's name.
    extra: tuple[tuple[str, str, Text], ...] = ()
    spell_level: int = 0
    cancelled: bool = False
    casting: Casting = Casting()
    # The places of the rules that brought it about, which it cannot set off.
    causes: tuple[str, ...] = ()
    # True once the rules that the character carries have had it.
    carried: bool = False
    # Set if it is on its way to `source`: the rule that sends it, and the step to run there.
    sent: Any = None
    sender: str | None = None

    @property
    def comes_first(self) -> bool:
        """Whether it comes before its result."""
        return self.key in OCCASIONS and bool(OCCASIONS[self.key].results)

    @property
    def averted(self) -> bool:
        """Whether a rule has done away with the result that it comes before."""
        match self.key:
            case "before-fall":
                return self.hp > 0
            case "before-damage" | "struck":
                return not self.damage
            case "miss":  # a natural 1 is one whatever its total
                return self.total >= self.needed and self.face != 1
            case "failed-save" | "failed-check":
                return self.total >= self.needed
            case "attacked":
                return self.total < self.needed and self.face != 20
        return self.cancelled

    def is_for_another(self, name: str) -> bool:
        return self.sent is not None and self.source != name
