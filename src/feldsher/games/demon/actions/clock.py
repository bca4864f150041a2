"""Letting time pass."""

from typing import Annotated

from msgspec.structs import replace

from feldsher.core.actions import lapsing
from feldsher.core.commands import Action, Verb, arg, flag
from feldsher.core.common_fields import TIME_PASSES, HowLong
from feldsher.core.field_types import NAME, NAMES
from feldsher.dice import Dice
from feldsher.games.demon import forge, timekeeping
from feldsher.games.demon.actions.fields import Situated
from feldsher.games.demon.combat import turns
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Refusal, Text
from feldsher.text.durations import DAY, Span

Active = Annotated[
    tuple[str, ...], flag(NAMES, "активен активна активны действует", "someone who is active", "кто действует активно")
]


class InARound(Situated, frozen=True, kw_only=True):
    """An action that may close a round."""

    calm: Annotated[
        tuple[str, ...], flag(NAMES, "покой спокоен спокойна", "someone who keeps still", "кто остаётся в покое")
    ] = ()
    active: Active = ()

    def __post_init__(self) -> None:
        for name in self.calm:
            if name in self.active:
                raise Refusal(say.ACTIVE_AND_CALM, name=name)

    def pace(self, rules: Rules, state: State) -> timekeeping.Pace:
        usual = {c.name for c in state.characters if timekeeping.active_in_a_round(rules, c)} - set(self.calm)
        named = {state[name].name for name in self.active}
        return timekeeping.Pace(frozenset(usual | named), situation=self.situation)


class Round(InARound, frozen=True, kw_only=True):
    verb = Verb(
        "round",
        "раунд",
        "time",
        Text(
            "Three seconds of action pass: the active bleed",
            "Проходят три секунды боя: кто действует, тот теряет кровь",
        ),
        Text("round\nround --calm Vic", "раунд\nраунд покой Вик"),
    )

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state = turns.close_round(dice, rules, state, self.pace(rules, state))
        dice.tell(say.ROUND_PASSES)
        return state


def _past_the_fight(dice: Dice, rules: Rules, state: State, seconds: int) -> State:
    """The scene goes on, with whatever lasts for it: only the GM ends that."""
    return lapsing.without_the_order(dice, state) if lapsing.lapses(rules.fight, state, seconds) else state


class Wait(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "wait downtime",
        "ждать подождать простой передышка",
        "time",
        Text(
            "Let time pass, with its bleeding and its days in hospital",
            "Пропустить время, считая кровопотерю и дни в госпитале",
        ),
        Text("wait 20m\nwait 1m --active Vic\ndowntime 2w", "ждать 20м\nждать 1м активен Вик\nпростой 2н"),
    )
    waits = True
    duration: HowLong
    active: Active = ()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        timekeeping.check_no_open_choice(dice, state)
        pace = timekeeping.Pace(frozenset(state[name].name for name in self.active), situation=self.situation)
        state = _past_the_fight(dice, rules, state, self.duration)
        state = timekeeping.pass_time(dice, rules, state, self.duration, pace)
        dice.tell(TIME_PASSES, span=Span(self.duration))
        return state


class UntilDischarge(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "until-discharge",
        "до-выписки",
        "time",
        Text(
            "Let the days pass until the patients are discharged, or their treatment stalls",
            "Пропускать дни, пока пациентов не выпишут или лечение не встанет",
        ),
        Text("until-discharge\nuntil-discharge Vic", "до-выписки\nдо-выписки Вик"),
    )
    waits = True
    patient: Annotated[str | None, arg(NAME, "пациент", "only this patient", "ждать только этого пациента")] = None

    def patients(self, state: State) -> tuple[str, ...]:
        return tuple(c.name for c in state.characters if c.stay and self.patient in (None, c.name))

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if not (patients := self.patients(state)):
            raise Refusal(say.NOT_ADMITTED, name=self.patient) if self.patient else Refusal(say.NOBODY_IN_CARE)
        timekeeping.check_no_open_choice(dice, state)
        state = _past_the_fight(dice, rules, state, DAY)
        later = timekeeping.until_discharge(dice, rules, state, patients, timekeeping.Pace(situation=self.situation))
        dice.tell(TIME_PASSES, span=Span(later.clock - state.clock))
        return later


class EndScene(Action, frozen=True, kw_only=True):
    verb = Verb(
        "end-scene",
        "конец-сцены",
        "time",
        Text(
            "End the scene, with its order of turns and passing enhancements and effects",
            "Закончить сцену, а с ней порядок ходов, временные улучшения и эффекты",
        ),
        Text("end-scene", "конец сцены"),
    )

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        dice.tell(say.SCENE_ENDS)
        state = turns.end_fight(dice, rules, state)
        return replace(state, items=tuple(forge.end_scene(dice, item) for item in state.items))
