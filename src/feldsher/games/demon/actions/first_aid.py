"""First aid: the roll, spending its successes, and a botch."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from feldsher.core.cards import Choice
from feldsher.core.commands import Action, Verb, arg, flag
from feldsher.core.common_fields import TIME_PASSES
from feldsher.core.effects.definitions import vocabulary
from feldsher.core.field_types import NAME, NAMES, SWITCH, Kind, OneOf, RulesAndState, Words, quoted
from feldsher.dice import Dice
from feldsher.dice.base import NoDice
from feldsher.games.demon import timekeeping
from feldsher.games.demon.actions.fields import (
    NAME_OR_POOL,
    Patient,
    Situated,
    Suggested,
    acting,
    named,
)
from feldsher.games.demon.effects import complications
from feldsher.games.demon.health import exertion, first_aid
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import MISHAPS, PURCHASES
from feldsher.text import Lang, Malformed, Refusal, Text, Vocabulary
from feldsher.text.durations import MINUTE, Span
from feldsher.text.spelling import excerpt

KIT = OneOf(Text("KIT", "АПТЕЧКА"), lambda world: vocabulary(world.rules.kits))

NOT_A_PAIR = Text(
    "“{typed}” should be a medic and a patient with a colon between, such as Nurse:Gun.",
    "Вместо «{typed}» нужны медик и пациент через двоеточие, например Нина:Гриф.",
)
BUSY = Text(
    "{name} cannot be medic or helper twice in the same minutes.",
    "{name} не может в одни и те же минуты лечить или помогать дважды.",
)
TREATED_TWICE = Text("{name} is named as a patient twice.", "{name}: этот пациент указан дважды.")

# A medic or their pool, the patient, and the kit if it is another.
Pair = tuple[str | int, str, str | None]


class _MedicAndPatient(Kind):
    hint = Text("MEDIC:PATIENT[:KIT]", "МЕДИК:ПАЦИЕНТ[:АПТЕЧКА]")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        for count in range(min(len(words), 12), 1, -1):
            with suppress(Refusal):
                self.read(" ".join(words[:count]), world)
                return [count]
        return [1]

    def read(self, typed: str, world: RulesAndState | None) -> Pair:
        # A name may hold a colon of its own.
        parts, refusal = typed.split(":", 6), None
        for at in range(1, len(parts)):
            for end in dict.fromkeys([len(parts), max(len(parts) - 1, at + 1)]):
                medic, patient, kit = (":".join(each).strip() for each in (parts[:at], parts[at:end], parts[end:]))
                try:
                    both = NAME_OR_POOL.read(medic, world), NAME.read(patient, world)
                    return *both, KIT.read(kit, world) if kit else None
                except Refusal as fault:
                    refusal = fault if at == 1 else refusal
        raise refusal or Malformed(NOT_A_PAIR, typed=excerpt(typed))

    def write(self, value: Pair, lang: Lang) -> str:
        return quoted(":".join(str(each) for each in value if each is not None))


def _complications(world: RulesAndState) -> Vocabulary:
    return Vocabulary(*(term for term in complications.listed(world.rules) if term.key not in MISHAPS))


class FirstAid(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "first-aid aid",
        "помощь первая-помощь",
        "care",
        Text(
            "Give first aid: one roll, within an hour of the wound",
            "Оказать первую помощь: один бросок, не позже часа после ранения",
        ),
        Text(
            "first-aid Doc Vic --kit field --helper Nurse\nfirst-aid Doc Vic --kit car --also 6:Gun",
            "помощь Док Вик походная помощник Нина\nпомощь Док Вик автоаптечка также 6:Гриф",
        ),
    )
    medic: Annotated[
        str | int,
        arg(NAME_OR_POOL, "медик", "the medic, or their number of dice", "медик или число его костей"),
    ]
    patient: Patient
    kit: Annotated[str, flag(KIT, "аптечка", "the kit", "чем лечат")]
    helper: Annotated[tuple[str, ...], flag(NAMES, "помощник", "a helper", "помощник")] = ()
    meanwhile: Annotated[
        bool,
        flag(
            SWITCH,
            "одновременно параллельно",
            "a second medic, in the same minutes; settle it first, to stop the blood before the minutes pass",
            "второй медик, в те же минуты; разыграйте его первым, чтобы остановить кровь до того, как пройдёт время",
        ),
    ] = False
    also: Annotated[
        tuple[Pair, ...],
        flag(
            _MedicAndPatient(),
            "также",
            "another medic and patient, at the same time",
            "ещё медик и пациент, в те же минуты",
        ),
    ] = ()

    gm_fields = ("also",)

    @property
    def takes_time(self) -> bool:
        return not self.meanwhile

    def endangers(self, in_danger: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in in_danger if name not in self.patients)

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return ((self.medic, self.patient, None), *self.also)

    @property
    def patients(self) -> tuple[str, ...]:
        return tuple(patient for _, patient, _ in self.pairs)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state = self._get_ready(dice, rules, state)
        ended, took = state.last_aid or (None, 0)
        began_ago = took if self.meanwhile and ended == state.clock else 0
        for medic, patient, kit in self._in_order(state):
            first = patient == self.patient
            if first or dice.follows(patient):
                helpers = tuple(state[name] for name in self.helper) if first else ()
                roller = medic if isinstance(medic, int) else state[medic]
                how = kit or self.kit, helpers, began_ago, self.situation
                state = state.put(first_aid.try_first_aid(dice, rules, roller, state[patient], *how))
        state = exertion.exert(dice, rules, state, [medic for medic, _, _ in self.pairs])  # a Dexterity pool
        if self.meanwhile:
            return state
        seconds = rules.first_aid.takes_minutes * MINUTE
        state = timekeeping.pass_time(dice, rules, state, seconds, timekeeping.Pace(treated=frozenset(self.patients)))
        dice.tell(TIME_PASSES, span=Span(seconds))
        return replace(state, last_aid=(state.clock, seconds))

    def _get_ready(self, dice: Dice, rules: Rules, state: State) -> State:
        for name in self.patients:
            if self.patients.count(state.living(name).name) > 1:
                raise Refusal(TREATED_TWICE, name=name)
        if not self.meanwhile:
            timekeeping.check_no_open_choice(dice, state)
        medics = [medic for medic, _, _ in self.pairs if isinstance(medic, str)]
        for name in medics:
            state, _ = acting(dice, rules, state, name, self.willpower)
        for name in self.helper:
            if name in (self.medic, self.patient):
                raise Refusal(say.CANNOT_HELP, name=name)
            state, _ = acting(dice, rules, state, name)
        for name in medics:
            if [*medics, *self.helper].count(name) > 1:
                raise Refusal(BUSY, name=name)
        return state

    def _in_order(self, state: State) -> list[Pair]:
        """Medics roll in the order in which they were added. One with no sheet stays where they were typed."""
        by_adding = (pair for name in state.names() for pair in self.pairs if pair[0] == name)
        return [pair if isinstance(pair[0], int) else next(by_adding) for pair in self.pairs]

    def actor(self, state: State) -> str | None:
        return None if self.also else named(self.medic)


class Spend(Action, frozen=True, kw_only=True):
    verb = Verb(
        "spend",
        "потратить-успехи потратить",
        "care",
        Text(
            "Spend first-aid successes, all at once and in this order",
            "Потратить успехи первой помощи: все сразу, в указанном порядке",
        ),
        Text(
            "spend Vic heal heal diagnose\nspend Vic none", "потратить Вик лечить лечить диагноз\nпотратить Вик ничего"
        ),
    )
    patient: Patient
    on: Annotated[
        tuple[str, ...],
        arg(
            OneOf(Text("WHAT", "НА-ЧТО"), PURCHASES),
            "на",
            "stabilise, wake, heal, diagnose or none",
            "остановить кровь, разбудить, лечить, диагноз или ничего",
        ),
    ]

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if "none" in self.on and len(self.on) > 1:
            raise Refusal(say.NONE_AND_MORE)
        patient = state.living(self.patient)
        return state.put(first_aid.spend(dice, rules, patient, self._purchases, state.secrets()))

    def informs(self) -> bool:
        return "diagnose" in self.on

    @property
    def _purchases(self) -> tuple[str, ...]:
        return tuple(each for each in self.on if each != "none")

    def actor(self, state: State) -> str | None:
        aid = state[self.patient].aid
        return aid.medic if aid else self.patient

    def offers(self, rules: Rules, state: State) -> tuple[Choice, ...]:
        so_far = first_aid.buy(NoDice(), rules, state[self.patient], self._purchases)
        return tuple(
            Choice(
                first_aid.label(rules, so_far, term.key),
                replace(self, on=(*self._purchases, term.key)),
                first_aid.price(rules, so_far, term.key),
            )
            for term in PURCHASES
            if term.key != "none" and first_aid.affords(rules, state[self.patient], (*self._purchases, term.key))
        )


class Mishap(Action, frozen=True, kw_only=True):
    verb = Verb(
        "mishap",
        "неприятность ошибка",
        "care",
        Text("Choose what a botched first aid does", "Выбрать, чем обернулся ботч на первой помощи"),
        Text(
            "mishap Vic bleeding\nmishap Vic a cracked rib",
            "неприятность Вик кровотечение\nнеприятность Вик треснувшее ребро",
        ),
    )
    patient: Patient
    what: Annotated[
        str,
        arg(
            Suggested(Text("WHAT", "ЧТО"), _complications, OneOf(Text("WHAT", "ЧТО"), MISHAPS, otherwise=Words(100))),
            "что",
            "unconscious, bleeding, infection or any words",
            "обморок, кровотечение, заражение или любой текст",
        ),
    ]

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(first_aid.mishap(dice, rules, state.living(self.patient), self.what))
