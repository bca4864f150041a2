"""Healing, injuries, rests and time."""

from typing import Annotated, Self

from msgspec.structs import force_setattr, replace

from feldsher.core.commands import Action, Replay, Saying, Verb, arg, flag
from feldsher.core.common_fields import TIME_PASSES, HowLong, Who
from feldsher.core.effects.fields import Using
from feldsher.core.field_types import NAME, NAMES, SWITCH, TEXT, OneOf
from feldsher.dice import Dice
from feldsher.dice.notation import as_rolled
from feldsher.games.dnd5e import resting
from feldsher.games.dnd5e.actions.effects import same_injury, which_injury
from feldsher.games.dnd5e.actions.fields import (
    HIT_DIE,
    SPELL_LEVEL,
    HowMuch,
    Medicine,
    Personal,
    Situated,
    SituatedForSome,
    WhoTreats,
    hero,
    roll_amount,
    with_medic,
)
from feldsher.games.dnd5e.health import healing, hit_points, recovery, wounds
from feldsher.games.dnd5e.health.medicine import Medic, succeeds
from feldsher.games.dnd5e.health.pain import check_able
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import RESTS
from feldsher.text import Refusal, Text
from feldsher.text.durations import Span

EVERYONE_RESTS = Text(
    "Everyone rested: the names only said whose saves get a bonus or advantage.",
    "Отдыхали все: имена указывали лишь, чьих спасбросков касаются бонус и преимущество.",
)
ONLY_SAVES = Text(
    "The advantage, disadvantage or bonus counted for saves, and not for the Medicine checks. "
    "For those, change the Medicine bonus, or treat day by day.",
    "Преимущество, помеха и бонус учтены в спасбросках, но не в проверках Медицины. "
    "Для проверок измените бонус Медицины или лечите по дням.",
)


class Aid(Situated, frozen=True, kw_only=True):
    """A Medicine check, which a player may make for a friend by naming their own character as its medic."""

    played_by = "medic"
    gm_fields = ("medicine",)
    name: Who
    medic: WhoTreats = None
    medicine: Medicine = None

    def actor(self, state: State) -> str | None:
        # A typed bonus would change the medic's sheet.
        return self.medic if self.medicine is None and self.name not in _monsters(state) else None

    @classmethod
    def suits(cls, state: State, character: str) -> bool:
        return state[character].conscious

    @classmethod
    def off_limits(cls, state: State, character: str) -> frozenset[str]:
        return _monsters(state)


def _monsters(state: State) -> frozenset[str]:
    """No player tends one: even a refusal would tell them how it is."""
    return frozenset(c.name for c in state.characters if c.monster)


class Heal(Personal, frozen=True, kw_only=True):
    verb = Verb(
        "heal",
        "лечить лечение исцелить хил",
        "care",
        Text("Restore HP; magic also mends injuries", "Вернуть хиты; магия заодно лечит травмы"),
        Text("heal Bor 8\nheal Bor 2d8+3 --magic 2", "лечить Бор 8\nлечить Бор 2к8+3 магия 2"),
    )
    played_by = "medic"
    sayings = (Saying("regain HP: {amount}", "вернуть хиты: {amount}"),)
    amount: HowMuch
    magic: Annotated[
        int | None, flag(SPELL_LEVEL, "магия", "the spell's level; 0 for a potion", "уровень заклинания; для зелья 0")
    ] = None
    medic: Annotated[
        str | None, flag(NAME, "медик лекарь", "who heals them, if someone else does", "кто лечит, если не сам")
    ] = None
    using: Using = ()

    def __post_init__(self) -> None:
        if self.medic == self.name:
            force_setattr(self, "medic", None)

    def actor(self, state: State) -> str | None:
        return self.name if self.medic is None else None if self.name in _monsters(state) else self.medic

    @classmethod
    def off_limits(cls, state: State, character: str) -> frozenset[str]:
        return _monsters(state) - {character}

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if self.medic:
            check_able(dice, rules, state.living(self.medic))
        patient, amount = state.living(self.name), roll_amount(dice, self.medic or self.name, say.HEALING, self.amount)
        source = "any" if self.magic is None else "spell" if self.magic else "potion"
        healed = healing.heal(dice, rules, patient, amount, source, self.using, as_rolled(self.amount, False).most)
        if source == "potion":
            healed = healing.after_potion(dice, rules, patient, healed, state.turn == self.name)
        return state.put(healed if self.magic is None else recovery.by_magic(dice, rules, healed, self.magic))


class Stabilise(Aid, frozen=True, kw_only=True):
    verb = Verb(
        "stabilise stabilize",
        "стабилизировать",
        "care",
        Text("Stabilise a dying character", "Стабилизировать умирающего"),
        Text(
            "stabilise Mia --medic Ada\nstabilise Mia --medicine 3\nstabilise Mia --kit",
            "стабилизировать Мия медик Ада\nстабилизировать Мия медицина 3\nстабилизировать Мия набор",
        ),
    )
    kit: Annotated[
        bool,
        flag(
            SWITCH,
            "набор",
            "with a healer's kit or a spell: no check",
            "набором целителя или заклинанием, без проверки",
        ),
    ] = False

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state, medic = with_medic(dice, rules, state, self.medic, self.medicine)
        patient = state.living(self.name)
        if patient.status != "dying":
            raise Refusal(say.NOT_DYING, name=self.name)
        dc = rules.dying.stabilise_dc
        if self.kit or succeeds(dice, rules, medic, self.name, dc, self.situation, "H5"):
            return state.put(hit_points.stabilise(dice, rules, patient))
        return state


class Staunch(Aid, frozen=True, kw_only=True):
    verb = Verb(
        "staunch",
        "перевязать",
        "care",
        Text("Stop wounds bleeding with a Medicine check", "Остановить кровь проверкой Медицины"),
        Text("staunch Bor --medicine 3", "перевязать Бор медицина 3"),
    )

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state, medic = with_medic(dice, rules, state, self.medic, self.medicine)
        return state.put(wounds.staunch(dice, rules, hero(state, self.name), medic, self.situation))


class Treat(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "treat",
        "обработать врачевать",
        "care",
        Text(
            "Close wounds with a healer's kit, or give an injury its daily treatment",
            "Закрыть раны набором целителя или провести дневное лечение травмы",
        ),
        Text(
            "treat Bor --medicine 3\ntreat Bor --injury 1 --medicine 3",
            "обработать Бор медицина 3\nобработать Бор травма 1 медицина 3",
        ),
    )
    name: Who
    injury: Annotated[str | None, flag(TEXT, "травма", "an injury's number or name", "номер или название травмы")] = (
        None
    )
    medic: WhoTreats = None
    medicine: Medicine = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state, medic = with_medic(dice, rules, state, self.medic, self.medicine)
        patient = hero(state, self.name)
        if self.injury is None:
            return state.put(wounds.use_kit(dice, rules, patient, medic, self.situation))
        place = which_injury(patient, self.injury)
        return state.put(recovery.treat(dice, rules, patient, place, medic, self.situation))

    def again(self, replay: Replay) -> Self:
        return self if self.injury is None else replace(self, injury=same_injury(replay, self.name, self.injury))


class Recover(Personal, frozen=True, kw_only=True):
    verb = Verb(
        "recover hit-die",
        "восстановиться кость-хитов",
        "care",
        Text(
            "After a rest, spend a hit die on HP or on a wound",
            "После отдыха потратить кость хитов на хиты или на рану",
        ),
        Text("recover Bor\nrecover Bor --wound", "восстановиться Бор\nвосстановиться Бор рана"),
    )
    wound: Annotated[
        bool, flag(SWITCH, "рана рану", "close a wound and regain no HP", "закрыть рану вместо лечения хитов")
    ] = False
    die: Annotated[
        str | None, flag(HIT_DIE, "кость", "which die (default: the largest)", "какую кость (по умолчанию наибольшую)")
    ] = None
    using: Using = ()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        sides = int(self.die.removeprefix("d")) if self.die else None
        return state.put(resting.spend_hit_die(dice, rules, hero(state, self.name), self.wound, self.using, sides))


class Reprieve(Action, frozen=True, kw_only=True):
    verb = Verb(
        "reprieve",
        "помиловать пощадить",
        "care",
        Text("Stop the count to death", "Остановить отсчёт до смерти"),
        Text("reprieve Bor", "помиловать Бор"),
    )
    name: Who

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if state.living(self.name).dies_in is None:
            raise Refusal(say.NOT_DOOMED, name=self.name)
        dice.tell(say.REPRIEVED, self.name)
        return state.put(replace(state[self.name], dies_in=None))


class Wait(SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "wait",
        "ждать подождать",
        "time",
        Text("Let time pass, without resting", "Пропустить время без отдыха"),
        Text("wait 20m", "ждать 20м"),
    )
    waits = True
    duration: HowLong

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state = resting.wait(dice, rules, state, self.duration, self.situation)
        dice.tell(TIME_PASSES, span=Span(self.duration))
        return state


class Rest(SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "rest",
        "отдых",
        "time",
        Text(
            "A short or a long rest, for everyone or for some",
            "Короткий или продолжительный отдых для всех или некоторых",
        ),
        Text("rest long\nrest short --only Bor", "отдых продолжительный\nотдых короткий только Бор"),
    )
    waits = True
    length: Annotated[
        str,
        arg(
            OneOf(Text("short|long", "короткий|продолжительный"), RESTS),
            "какой",
            "short or long",
            "короткий или продолжительный",
        ),
    ]
    only: Annotated[
        tuple[str, ...],
        flag(NAMES, "только", "who rests, while the others only wait", "кто отдыхает; остальные просто ждут"),
    ] = ()

    def caveats(self) -> tuple[Text, ...]:
        return (EVERYONE_RESTS,) if self.for_ and not self.only else super().caveats()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        who = tuple(state[name].name for name in self.only)
        state = resting.rest(dice, rules, state, self.length == "long", self.situation, who)
        dice.tell(say.LONG_REST if self.length == "long" else say.SHORT_REST)
        return state


class Downtime(SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "downtime",
        "простой передышка",
        "time",
        Text(
            "Days off: a long rest and a treatment each day, and hit dice spent on wounds",
            "Дни передышки: каждый день отдых и лечение, кости хитов идут на раны",
        ),
        Text("downtime 2w --medicine 4", "простой 2н медицина 4"),
    )
    waits = True
    duration: HowLong
    medic: WhoTreats = None
    medicine: Medicine = None
    untreated: Annotated[bool, flag(SWITCH, "без-лечения", "nobody treats injuries", "травмы никто не лечит")] = False

    def caveats(self) -> tuple[Text, ...]:
        situated = self.advantage or self.disadvantage or self.bonus
        return (ONLY_SAVES,) if situated and not self.untreated else super().caveats()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state, medic = with_medic(dice, rules, state, self.medic, self.medicine)
        # Over many days only the bonus counts, and not what is on the medic now.
        treating = None if self.untreated else Medic(medic.bonus)
        state = resting.downtime(dice, rules, state, self.duration, treating, self.situation)
        dice.tell(TIME_PASSES, span=Span(self.duration))
        return state
