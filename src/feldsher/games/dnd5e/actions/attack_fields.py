"""The fields that name an attack on a sheet, or that spell one out."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from feldsher.core.commands import Action, flag
from feldsher.core.effects.fields import EFFECT, LASTS
from feldsher.core.field_types import AMOUNT, SWITCH, Number, OneOf, Pair, RulesAndState, Words
from feldsher.games.dnd5e.actions.fields import DC, SAVE, TYPE
from feldsher.games.dnd5e.model.attacks import Attack, Damage, Multiattack, Quality, Rider
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.text import Malformed, Refusal, Term, Text, Vocabulary, fold
from feldsher.text.spelling import excerpt

ATTACK_NAME = Words(60)

NO_SUCH_ATTACK = Text(
    "{name} has no attack called “{typed}”. Choose from: {known}.",
    "{name}: атаки «{typed}» в листе нет. Есть такие: {known}.",
)
NO_ATTACKS = Text(
    "{name} has no attacks on their sheet. Type one⟨, like --to-hit 5 --damage 1d8+3 --type slashing,⟩ or put it on "
    "the sheet⟨ with “arm”⟩.",
    "{name}: в листе нет атак. Опишите атаку на месте⟨, например «попадание 5 урон 1к8+3 рубящий»,⟩ или впишите её в "
    "лист⟨ командой «вооружить»⟩.",
)
SAVE_AND_DC = Text(
    "A save needs both its ability and its DC⟨, such as --save dex --dc 15⟩.",
    "Для спасброска нужны и характеристика, и Сл⟨, например «спасбросок ловкость сл 15»⟩.",
)
DAMAGE_AND_TYPE = Text(
    "Damage needs both its amount and its type⟨, such as --damage 1d8+3 --type slashing⟩.",
    "Для урона нужны и величина, и тип⟨, например «урон 1к8+3 рубящий»⟩.",
)
HOW_IT_LANDS = Text(
    "An attack needs --to-hit, or else --save with --dc.",
    "Для атаки нужен бонус попадания⟨ («попадание 5»)⟩ или спасбросок со Сл⟨ («спасбросок ловкость сл 15»)⟩.",
)
SAVE_AGAINST_WHAT = Text(
    "Say what the save is against: more damage⟨, like --plus 2d6 poison,⟩ or an --effect.",
    "Укажите, от чего спасбросок: от добавочного урона⟨ («плюс 2к6 яд»)⟩ или от эффекта.",
)
DOES_NOTHING = Text(
    "Say what the attack does⟨, such as --damage 1d8+3 --type slashing⟩.",
    "Укажите, что делает атака⟨, например «урон 1к8+3 рубящий»⟩.",
)


def _vocabulary(owners: Iterable[Character]) -> Vocabulary:
    return Vocabulary(*(Term(a.name.en, a.name.ru, a.key, _also(c, a)) for c in owners for a in c.actions))


def _also(owner: Character, action: Attack | Multiattack) -> str:
    """Extra Attack's is named after its weapon, and a legendary action has a remark in brackets. Nobody types those."""
    if isinstance(action, Multiattack):
        return "мультиатака" if action.key == "multiattack" else ""
    if not action.legendary:
        return ""
    taken = {name for each in owner.actions for name in (each.name.en, each.name.ru)}
    bare = (name.partition(" (")[0] for name in (action.name.en, action.name.ru))
    return " ".join(name.replace(" ", "-") for name in bare if name not in taken)


class _AttackKey(OneOf):
    """Only the action knows whose sheet is meant, so words that could mean different attacks are kept as typed."""

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        """A name that no sheet has is taken whole, so that the refusal lists the attacks and blames no second word."""
        found = super().spans(words, world, plain)
        return found if self.vocabulary(world).find(" ".join(words[: found[0]])) else [*found, max(plain, 1)]

    def read(self, typed: str, world: RulesAndState | None) -> str:
        words = ATTACK_NAME.read(typed, world)
        keys = {_vocabulary([c]).find(words) for c in world.state.characters} - {None} if world else set()
        return (keys.pop() if len(keys) == 1 else None) or words

    def likely(self, world: RulesAndState) -> dict[str, list[Term]]:
        return {c.name: list(_vocabulary([c])) for c in world.state.characters if c.actions}


ATTACK = _AttackKey(Text("ATTACK", "АТАКА"), lambda world: _vocabulary(world.state.characters))


def others_attacks(state: State, character: str) -> frozenset[str]:
    """The keys that only other sheets have."""
    own = {each.key for each in state[character].actions}
    return frozenset(each.key for c in state.characters for each in c.actions) - own


def find_attack(owner: Character, typed: str | None) -> Attack | Multiattack:
    """By its key, its name or a part of that. With nothing typed, it is the first attack on the sheet."""
    listed = owner.actions
    if not listed:
        raise Refusal(NO_ATTACKS, name=owner.name)
    if typed is None:
        return listed[0]
    found = [each for each in listed if each.key == typed]
    found = found or [each for each in listed if each.key == _vocabulary([owner]).find(typed)]
    found = found or [each for each in listed if fold(typed) in fold(f"{each.name.en}\0{each.name.ru}")]
    if len(found) != 1:
        raise Refusal(NO_SUCH_ATTACK, name=owner.name, typed=excerpt(typed), known=[each.name for each in listed])
    return found[0]


class HitFields(Action, frozen=True, kw_only=True):
    """What a hit is, and the save that it calls for."""

    save: Annotated[
        str | None,
        flag(SAVE, "спасбросок спас", "the save that each target makes", "какой спасбросок делает каждая цель"),
    ] = None
    dc: Annotated[int | None, flag(DC, "сл", "the DC of that save", "Сл этого спасброска")] = None
    none: Annotated[
        bool, flag(SWITCH, "ничего", "whoever saves takes nothing, not half", "при успехе урона нет вовсе")
    ] = False
    magical: Annotated[
        bool, flag(SWITCH, "магический магическое магическая магией", "it is magical", "магия или магическое оружие")
    ] = False
    silvered: Annotated[
        bool, flag(SWITCH, "серебро серебром посеребрённое", "it is silvered", "посеребрённое оружие", "silver")
    ] = False
    adamantine: Annotated[
        bool, flag(SWITCH, "адамантин адамантином адамантиновое", "it is adamantine", "адамантиновое оружие")
    ] = False
    spell_: Annotated[
        bool, flag(SWITCH, "заклинание заклинанием", "it is a spell, and so magical", "заклинание, а значит, магия")
    ] = False

    def __post_init__(self) -> None:
        if (self.save is None) != (self.dc is None):
            raise Malformed(SAVE_AND_DC)

    @property
    def qualities(self) -> tuple[Quality, ...]:
        given: dict[Quality, bool] = {
            "magical": self.magical,
            "silvered": self.silvered,
            "adamantine": self.adamantine,
            "spell": self.spell_,
        }
        return tuple(quality for quality, on in given.items() if on)


PastDefences = Annotated[
    bool,
    flag(
        SWITCH,
        "сквозь-защиту",
        "no resistance, immunity or vulnerability counts",
        "без учёта сопротивлений, иммунитетов и уязвимостей",
        "past-defenses",
    ),
]


class AttackFields(HitFields, frozen=True, kw_only=True):
    """An attack spelt out. With both an attack roll and a save, the save is against `plus` and the effects."""

    to_hit: Annotated[
        int | None, flag(Number(-20, 50), "попадание бонус-атаки", "the attack bonus", "бонус к броску атаки")
    ] = None
    damage: Annotated[str | None, flag(AMOUNT, "урон", "the damage: a number or dice", "урон: число или кости")] = None
    type: Annotated[str | None, flag(TYPE, "тип", "the damage type", "тип урона")] = None
    plus: Annotated[
        tuple[tuple[str, str], ...],
        flag(Pair(AMOUNT, TYPE), "плюс", "more damage, and its type", "ещё урон и его тип"),
    ] = ()
    ranged: Annotated[
        bool, flag(SWITCH, "дальнобойная дальняя издали", "a ranged attack", "дальнобойная атака", "thrown")
    ] = False
    effect: Annotated[
        tuple[str, ...],
        flag(EFFECT, "эффект", "an effect for whoever does not save", "эффект для того, кто не спасся"),
    ] = ()
    lasts: Annotated[str | None, flag(LASTS, "длится срок", "how long that effect lasts", "срок этого эффекта")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.spells_out and (self.damage is None) != (self.type is None):
            raise Malformed(DAMAGE_AND_TYPE)

    @property
    def spells_out(self) -> bool:
        """False if its figures only take the place of those of an attack on a sheet."""
        return True

    def additions(self, rolled: bool, parts: tuple[Damage, ...] = ()) -> tuple[tuple[Damage, ...], tuple[Rider, ...]]:
        """The damage and riders of an attack with these `parts`, which has an attack roll if it is `rolled`."""
        plus = tuple(Damage(*part) for part in self.plus)
        sure, saved = ((), parts + plus) if not rolled else (parts, plus) if self.save else (parts + plus, ())
        if not (saved or self.effect):
            if self.save and rolled:
                raise Malformed(SAVE_AGAINST_WHAT)
            return sure, ()
        rider = Rider(
            ability=self.save or "",
            dc=self.dc or 0,
            damage=saved,
            half=not self.none,
            effects=self.effect,
            lasts=self.lasts or "",
        )
        return sure, (rider,)

    def spelt_out(self, key: str, name: Text) -> Attack:
        if self.to_hit is None and self.save is None:
            raise Malformed(HOW_IT_LANDS)
        parts = (Damage(self.damage, self.type),) if self.damage and self.type else ()
        damage, riders = self.additions(self.to_hit is not None, parts)
        if not (riders or damage):
            raise Malformed(DOES_NOTHING)
        return Attack(
            key=key,
            name=name,
            to_hit=self.to_hit,
            damage=damage,
            ranged=self.ranged,
            qualities=self.qualities,
            riders=riders,
        )
