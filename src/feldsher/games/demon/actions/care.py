"""Strain, hospital and other healing."""

from typing import Annotated

from feldsher.core.commands import Action, Saying, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.effects.definitions import vocabulary
from feldsher.core.field_types import SWITCH, Number, OneOf
from feldsher.dice import Dice
from feldsher.games.demon import track
from feldsher.games.demon.actions.fields import (
    NAME_OR_POOL,
    STRAIN,
    DamageKind,
    Levels,
    Patient,
    Situated,
    sheet_of,
)
from feldsher.games.demon.health import doctors, exertion, harm, hospital
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Text

CARE = OneOf(Text("CARE|N", "УХОД|N"), lambda world: vocabulary(world.rules.care), otherwise=Number(-1, 5))


class Strain(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "strain",
        "нагрузка",
        "care",
        Text(
            "A strain: the woken check Stamina, and a patient loses the day",
            "Нагрузка: очнувшийся проверяет Выносливость, а пациент теряет день лечения",
        ),
        Text("strain Vic --difficulty 8", "нагрузка Вик сложность 8"),
    )
    played_by = "name"
    name: Who
    difficulty: Annotated[
        int | None, flag(STRAIN, "сложность сл", "6 to 10, by how hard it is", "от 6 до 10, смотря по нагрузке")
    ] = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        patient = state.living(self.name)
        dice.tell(say.STRAIN_SPOILS_DAY if patient.stay else say.STRAINED, self.name)
        return state.put(harm.stay_awake(dice, rules, exertion.lose_the_day(patient), self.difficulty, self.situation))


class Admit(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "admit",
        "госпитализировать госпиталь положить",
        "care",
        Text(
            "Put a patient in a doctor's care: one roll for each day of rest",
            "Отдать пациента под присмотр врача: по броску за каждый день покоя",
        ),
        Text(
            "admit Vic --doctor Doc --care modern\nadmit Vic --doctor 7 --care advanced --special",
            "госпитализировать Вик врач Док уход современный\nгоспитализировать Вик врач 7 уход передовой особый",
        ),
    )
    rolls_later = True
    patient: Patient
    doctor: Annotated[
        str | int,
        flag(
            NAME_OR_POOL,
            "врач доктор",
            "the doctor, or their Intelligence + Medicine as a number",
            "врач или его Интеллект + Медицина числом",
        ),
    ]
    care: Annotated[
        str | int,
        flag(CARE, "уход рейтинг", "the kind of care, or a rating from −1 to 5", "вид ухода или рейтинг от −1 до 5"),
    ]
    special: Annotated[
        bool,
        flag(
            SWITCH,
            "особый аппаратура",
            "all that aggravated damage needs is at hand",
            "есть всё, что нужно для лечения аггравы",
        ),
    ] = False

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        rating, doctor = hospital.rating_of(rules, self.care), sheet_of(state, self.doctor)
        patient = state.living(self.patient)
        return state.put(hospital.admit(dice, rules, patient, doctor, rating, self.special, self.situation))


class ChangeDoctor(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "change-doctor",
        "сменить-врача",
        "care",
        Text(
            "Change a patient's doctor, keeping the bank and the day",
            "Сменить пациенту врача, сохранив накопленные успехи и начатый день",
        ),
        Text(
            "change-doctor Vic Az\nchange-doctor Vic 7 --care advanced",
            "сменить-врача Вик Аз\nсменить-врача Вик 7 уход передовой",
        ),
    )
    rolls_later = True
    patient: Patient
    doctor: Annotated[
        str | int,
        arg(
            NAME_OR_POOL,
            "врач",
            "the new doctor, or their Intelligence + Medicine as a number",
            "новый врач или его Интеллект + Медицина числом",
        ),
    ]
    care: Annotated[
        str | int | None, flag(CARE, "уход рейтинг", "the care, if that changes too", "уход, если меняется и он")
    ] = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        rating = None if self.care is None else hospital.rating_of(rules, self.care)
        patient, doctor = state.living(self.patient), sheet_of(state, self.doctor)
        return state.put(doctors.change(dice, rules, patient, doctor, rating, self.situation))


class SpecialCare(Action, frozen=True, kw_only=True):
    verb = Verb(
        "special-care",
        "особый-уход",
        "care",
        Text("A patient in care gets all that aggravated damage needs", "Дать пациенту всё для лечения аггравы"),
        Text("special-care Vic", "особый-уход Вик"),
    )
    patient: Patient

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(hospital.give_special_care(dice, state.living(self.patient)))


class Discharge(Action, frozen=True, kw_only=True):
    verb = Verb(
        "discharge",
        "выписать",
        "care",
        Text("End a stay early", "Выписать досрочно"),
        Text("discharge Vic", "выписать Вик"),
    )
    played_by = "patient"
    patient: Patient

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(hospital.discharge(dice, rules, state.living(self.patient)))

    @classmethod
    def suits(cls, state: State, character: str) -> bool:
        return state[character].stay is not None


class Heal(Action, frozen=True, kw_only=True):
    verb = Verb(
        "heal",
        "лечить лечение исцелить",
        "care",
        Text("Clear boxes, by the GM's word or a power", "Очистить ячейки по слову мастера или силой Знания"),
        Text("heal Vic 2 lethal", "лечить Вик 2 леталки"),
    )
    sayings = (Saying("heal {levels} {kind}", "вылечить {levels} {kind}"),)
    name: Who
    levels: Levels
    kind: DamageKind

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(track.clear(dice, rules, state.living(self.name), self.levels, self.kind))


class Faith(Action, frozen=True, kw_only=True):
    verb = Verb(
        "faith",
        "вера",
        "care",
        Text(
            "A demon spends Faith to heal all bashing, or one lethal",
            "Демон тратит Веру и лечит весь башинг или одну леталку",
        ),
        Text("faith Az lethal", "вера Аз леталка"),
    )
    played_by = "name"
    name: Who
    kind: DamageKind

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.put(track.heal_with_faith(dice, rules, state.living(self.name), self.kind))

    @classmethod
    def suits(cls, state: State, character: str) -> bool:
        return state[character].kind == "demon"
