"""Putting effects on, and taking them and complications off."""

from contextlib import suppress
from typing import Annotated, Self

from msgspec.structs import replace

from feldsher.core.commands import Action, Replay, Saying, Verb, arg, flag
from feldsher.core.common_fields import pick
from feldsher.core.effects.fields import EFFECT, GiveEffect, effect_verb
from feldsher.core.effects.lifting import LiftEffect, lift_verb
from feldsher.core.field_types import TEXT, Words
from feldsher.core.party import Party
from feldsher.dice import Dice
from feldsher.games.demon.actions.fields import Patient, Suggested
from feldsher.games.demon.effects import complications, lifecycle
from feldsher.games.demon.model.character import Character, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Refusal, Text, as_text

NO_COMPLICATIONS = Text("{name} has no complications.", "{name}: осложнений нет.")
COMPLICATION_GONE = Text(
    "{name} would no longer have the complication that it meant, “{what}”.",
    "{name}: осложнения «{what}», о котором там речь, уже не было бы.",
)

COMPLICATION = Suggested(Text("WHAT", "ЧТО"), lambda world: complications.listed(world.rules), Words(100))


class Effect(GiveEffect, frozen=True, kw_only=True):
    verb = effect_verb(
        Text(
            "effect Vic painkiller\neffect Vic blinded --lasts 3 rounds",
            "эффект Вик обезболивающее\nэффект Вик ослепление длится 3 раунда",
        )
    )

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        for name in self.bearers(state):
            state = state.put(lifecycle.gain(dice, rules, state[name], self.key, self.lasting(rules.effects)))
        return state


class _OnComplication(Action, frozen=True, kw_only=True):
    patient: Patient
    complication: Annotated[
        str | None,
        arg(
            TEXT, "осложнение", "its number or name, if there are several", "его номер или название, если их несколько"
        ),
    ] = None

    def place(self, patient: Character) -> int:
        if not patient.complications:
            raise Refusal(NO_COMPLICATIONS, name=patient.name)
        return pick(patient.complications, self.complication)

    def again(self, replay: Replay) -> Self:
        """Complications of one name are alike, so any of them will do."""
        had, left, has = (
            [as_text(each) for each in state[self.patient].complications]
            for state in (replay.before, replay.after, replay.now)
        )
        try:
            meant = had[pick(had, self.complication)]
        except Refusal:  # it went by another word for it
            meant = next(each for each in had if had.count(each) > left.count(each))
        if meant not in has:
            raise Refusal(COMPLICATION_GONE, name=self.patient, what=meant)
        with suppress(Refusal):
            if has[pick(has, self.complication)] == meant:
                return self
        return replace(self, complication=str(has.index(meant) + 1))


class Keep(_OnComplication, frozen=True, kw_only=True):
    verb = Verb(
        "keep",
        "оставить",
        "care",
        Text(
            "Say what a complication is, or that it outlasts the stay",
            "Назвать осложнение или оставить его после выписки",
        ),
        Text("keep Vic --as limp\nkeep Vic 2", "оставить Вик как хромота\nоставить Вик 2"),
    )
    as_: Annotated[
        str | None, flag(COMPLICATION, "как", "one from the list, or any words", "из списка или своими словами")
    ] = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        patient = state[self.patient]
        return state.put(complications.keep(dice, rules, patient, self.place(patient), self.as_))


class Lift(LiftEffect[Rules, Character], _OnComplication, frozen=True, kw_only=True):
    verb = lift_verb(
        Text("Take an effect or a complication away", "Снять эффект или осложнение"),
        Text("lift Vic 1\nlift Vic painkiller", "снять Вик 1\nснять Вик обезболивающее"),
    )
    sayings = (Saying("lift the effect {complication}", "снять эффект {complication}", complication=EFFECT),)
    name: Annotated[
        str | None,
        flag(Words(100), "назвать название", "keep the complication, under this name", "оставить под этим названием"),
    ] = None

    def ailments(self, character: Character) -> tuple[Text, ...]:
        return character.complications

    def ailment_with(self, character: Character, key: str) -> int | None:
        return next((place for place, each in enumerate(character.complications) if each.key == key), None)

    def same_ailment(self, replay: Replay) -> Self:
        return _OnComplication.again(self, replay)

    def without_ailment(self, dice: Dice, character: Character, place: int) -> Character:
        return complications.lift(dice, character, place)

    def play(self, dice: Dice, rules: Rules, state: Party[Character]) -> Party[Character]:
        if not self.name:
            return super().play(dice, rules, state)
        patient = state[self.patient]
        return state.put(complications.keep(dice, rules, patient, self.place(patient), self.name))

    def again(self, replay: Replay) -> Self:
        return self.same_ailment(replay) if self.name else super().again(replay)

    def actor(self, state: Party[Character]) -> str | None:
        return None if self.name else super().actor(state)
