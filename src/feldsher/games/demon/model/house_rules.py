"""This game's house rules: each setting's type and label. The default values are in rules.toml."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from feldsher.core.automation import engine
from feldsher.core.automation.triggers import choices_in
from feldsher.core.definitions import OwnRules, OwnTables, SettingsGroup
from feldsher.core.effects.definitions import MOST_EFFECTS, vocabulary
from feldsher.core.settings import (
    LONGEST_PASSAGE,
    LONGEST_TITLE,
    Heading,
    Label,
    Modifier,
    Positive,
    Small,
    Wording,
    length_faults,
)
from feldsher.core.world import HouseRules
from feldsher.games.demon.model.mechanics import Effect, effect_faults
from feldsher.text import Refusal, Text, Vocabulary
from feldsher.text.spelling import excerpt, printable

Difficulty = Annotated[int, Meta(ge=2, le=10)]
Penalties = Annotated[tuple[Annotated[int, Meta(ge=-20, le=0)], ...], Meta(min_length=1, max_length=20)]
ArmourPenalties = Annotated[tuple[Small, ...], Meta(min_length=1, max_length=10)]
Times = Annotated[tuple[Positive, ...], Meta(min_length=1, max_length=30)]

SAME_WORD = Text(
    "{where}: “{word}” stands for two different things.", "{where}: слово «{word}» означает сразу две разные вещи."
)
BAD_KEY = Text("{where}: “{word}” cannot be a key.", "{where}: «{word}» не годится в качестве ключа.")


# The formatter would spread each setting over eight lines.
# fmt: off
class DiceRules(SettingsGroup, frozen=True):
    difficulty: Annotated[Difficulty, Label("D1",
        "The difficulty of a roll, unless something says otherwise.",
        "Сложность броска, если не сказано иное.")]
    botch_on_more_ones: Annotated[bool, Label("D1",
        "A botch is more 1s than successes. When off, it is a 1 with no success at all.",
        "Ботч — это когда единиц больше, чем успехов. Если выключено — единица без единого успеха.", ask_first=True,
        stated=((False, Text(
            "A botch is a 1 with no success at all.",
            "Ботч — это единица без единого успеха.")),))]
    ones_cancel_damage: Annotated[bool, Label("D3",
        "On damage and soak rolls, 1s cancel successes.",
        "В бросках урона и поглощения единицы отменяют успехи.")]
    tens_count_twice: Annotated[bool, Label("D4",
        "With a specialty a 10 counts twice, and rolls no extra die.",
        "При специализации десятка считается за два успеха, а не даёт новую кость.")]
    added_ones_cancel: Annotated[bool, Label("D4",
        "1s on a specialty's extra dice cancel successes.",
        "Единицы на костях, добавленных специализацией, отменяют успехи.")]
    untrained: Annotated[Small, Label("D5",
        "How much harder a roll is with 0 dots in its Skill.",
        "На сколько растёт сложность, если в Навыке 0 точек.")]
    refuse_untrained_medicine: Annotated[bool, Label("D5",
        "Nobody with 0 dots of Medicine may give first aid or be a doctor.",
        "Без точек Медицины нельзя ни оказывать первую помощь, ни вести больного.")]


class Health(SettingsGroup, frozen=True):
    penalties: Annotated[Penalties, Label("H1",
        "The dice penalty of each box, from the top. One more box, Incapacitated, always follows.",
        "Штраф к пулу в каждой ячейке, сверху вниз. За ними всегда идёт последняя ячейка — недееспособность.")]
    soak_difficulty: Annotated[Difficulty, Label("H3",
        "The difficulty of a soak roll.",
        "Сложность броска поглощения.")]
    armour_penalties: Annotated[ArmourPenalties, Label("H3",
        "Dice that armour of class 1, 2, 3… takes from Dexterity pools.",
        "Сколько костей броня 1-го, 2-го, 3-го… класса отнимает у пулов Ловкости.")]
    rest_heals: Annotated[bool, Label("H4",
        "Calm time heals the deepest box by itself.",
        "В покое нижняя занятая ячейка заживает сама.", ask_first=True)]
    bashing_hours: Annotated[Times, Label("H4",
        "Hours of rest that heal bashing in box 1, 2, 3…",
        "За сколько часов покоя заживает башинг в 1-й, 2-й, 3-й… ячейке.", needs="rest_heals")]
    lethal_days: Annotated[Times, Label("H4",
        "Days of rest that heal lethal in box 1, 2, 3…",
        "За сколько дней покоя заживает леталка в 1-й, 2-й, 3-й… ячейке.", needs="rest_heals")]


class FirstAidRules(SettingsGroup, frozen=True):
    within_minutes: Annotated[Positive, Label("M1",
        "First aid must start within this many minutes of the wound.",
        "Первую помощь нужно начать не позже чем через столько минут после ранения.")]
    takes_minutes: Annotated[int, Meta(ge=0, le=1440), Label("M2",
        "Minutes that first aid takes.",
        "Сколько минут занимает первая помощь.")]
    difficulty: Annotated[Difficulty, Label("M3",
        "The difficulty of first aid.",
        "Сложность первой помощи.")]
    stabilise: Annotated[Small, Label("M5",
        "Successes that it costs to stop the bleeding and steady the patient.",
        "Сколько успехов стоит остановить кровь и стабилизировать пациента.")]
    wake: Annotated[Small, Label("M5",
        "Successes that it costs to wake the patient.",
        "Сколько успехов стоит привести пациента в сознание.")]
    diagnose: Annotated[Small, Label("M5",
        "Successes that a diagnosis costs.",
        "Сколько успехов стоит диагноз.")]
    strain_difficulty: Annotated[Difficulty, Label("M8",
        "The difficulty of a woken patient's Stamina check, unless the GM names another.",
        "Сложность проверки Выносливости для приведённого в сознание, если мастер не назвал другую.")]
    reaches_old_wounds: Annotated[bool, Label("K7",
        "First aid can heal any box. When off, only as many as the last hour's wounds marked.",
        "Первая помощь лечит любые ячейки. Если выключено — лишь столько, сколько заняли раны за последний час.",
        stated=((False, Text(
            "First aid heals only as many boxes as the last hour's wounds marked.",
            "Первая помощь лечит лишь столько ячеек, сколько заняли раны за последний час.")),))] = False


class Hospital(SettingsGroup, frozen=True):
    difficulty: Annotated[Difficulty, Label("C1",
        "The difficulty of the doctor's daily roll.",
        "Сложность ежедневного броска врача.")]
    keep_remainder: Annotated[bool, Label("C3",
        "Successes left after buying healing steps stay in the bank. When off, they are lost.",
        "Успехи, оставшиеся после шагов лечения, копятся дальше. Если выключено — сгорают.", ask_first=True,
        stated=((False, Text(
            "Successes left after buying healing steps are lost.",
            "Успехи, оставшиеся после шагов лечения, сгорают.")),))]
    complication_threshold: Annotated[Small, Label("C4",
        "For a doctor's botch, fewer lost successes than this are few, and any more are many.",
        "При ботче врача «мало» сгоревших успехов — это меньше, чем указано здесь, а остальное — «много».")]
    complication_on_large_loss: Annotated[bool, Label("C4",
        "A doctor's botch brings a complication when many banked successes are lost. When off, when few are.",
        "Ботч врача приносит осложнение, когда сгорело много накопленных успехов. Если выключено — когда мало.",
        ask_first=True, stated=((False, Text(
            "A doctor's botch brings a complication when few banked successes are lost.",
            "Ботч врача приносит осложнение, когда сгорело мало накопленных успехов.")),))]


class Bleeding(SettingsGroup, frozen=True):
    more_than: Annotated[Small, Label("B1",
        "More levels than this of lethal or aggravated, from one hit, start bleeding.",
        "Кровотечение начинается, если за раз получено больше леталок или агграв, чем указано здесь.")]
    calm_minutes: Annotated[Positive, Label("B2",
        "Minutes of calm between ticks of bleeding. In action it ticks every round.",
        "Раз во сколько минут кровотечение наносит урон в покое. При активных действиях — каждый раунд.")]
    soak: Annotated[bool, Label("B2",
        "Each tick of bleeding may be soaked with Stamina.",
        "Урон от кровотечения можно поглотить Выносливостью.")]
    held_by_care: Annotated[bool, Label("B4",
        "Care rated 0 or more holds the bleeding until discharge.",
        "Уход с рейтингом 0 и выше сдерживает кровотечение до выписки.")]


class Guns(SettingsGroup, frozen=True):
    difficulty: Annotated[Difficulty, Label("G1",
        "The difficulty within a weapon's range.",
        "Сложность выстрела в пределах дальности оружия.")]
    point_blank_metres: Annotated[Small, Label("G1",
        "Point blank is up to this many metres.",
        "Выстрел в упор — это не дальше стольких метров.")]
    point_blank_difficulty: Annotated[Difficulty, Label("G1",
        "The difficulty at point blank.",
        "Сложность выстрела в упор.")]
    long_range: Annotated[Small, Label("G1",
        "How much harder a shot is at up to twice the range.",
        "На сколько растёт сложность выстрела на дистанции до двойной дальности.")]
    sawn_off_difficulty: Annotated[Difficulty, Label("G2",
        "A sawn-off's difficulty within its range, point blank or not.",
        "Сложность выстрела из обреза в пределах его дальности, в том числе в упор.")]
    recoil_strength: Annotated[Small, Label("G4",
        "The Strength that a gun with recoil needs.",
        "Какая Сила нужна для оружия с сильной отдачей.")]
    prone_relief: Annotated[Small, Label("G4",
        "How much less Strength a gun needs when fired prone from a rest.",
        "На сколько меньше Силы нужно при стрельбе лёжа с упора.")]


class FullAuto(SettingsGroup, frozen=True):
    dice: Annotated[Modifier, Label("G1, G3",
        "Dice that full auto, or both barrels, adds.",
        "Сколько костей даёт полная очередь или дуплет.")]
    harder: Annotated[Modifier, Label("G1, G3",
        "How much harder full auto, or both barrels, is.",
        "На сколько полная очередь или дуплет повышают сложность.")]


class Burst(SettingsGroup, frozen=True):
    dice: Annotated[Modifier, Label("G1",
        "Dice that a burst adds.",
        "Сколько костей даёт короткая очередь.")]
    harder: Annotated[Modifier, Label("G1",
        "How much harder a burst is.",
        "На сколько короткая очередь повышает сложность.")]
    shells: Annotated[Positive, Label("G1",
        "Rounds that a burst fires.",
        "Сколько патронов уходит на короткую очередь.")]


class Forge(SettingsGroup, frozen=True):
    gun_complexity: Annotated[Difficulty, Label("F2",
        "The difficulty of enhancing a gun.",
        "Сложность улучшения огнестрельного оружия.")]
    others_at_most: Annotated[Small, Label("F3",
        "The most that an enhancement lowers the difficulty for anyone but its caster.",
        "На сколько, самое большее, улучшение снижает сложность для всех, кроме самого заклинателя.")]


class Named(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    also: str = ""


class Equipment(Named, frozen=True, kw_only=True):
    dice: Modifier


class Weapon(Named, frozen=True, kw_only=True):
    damage: Annotated[int, Meta(ge=1, le=50)]
    range: Positive
    shells: Positive
    recoil: bool = False
    two_barrels: bool = False
    sawn_off: bool = False
    automatic: bool = False


class MeleeWeapon(Named, frozen=True, kw_only=True):
    damage: Annotated[int, Meta(ge=0, le=50)]
    kind: Literal["bashing", "lethal", "aggravated"]
    brawl: bool = False
    difficulty: Difficulty | None = None


class Thing(Named, frozen=True, kw_only=True):
    mechanical: bool
    complexity: Difficulty | None = None


class Rules(HouseRules, frozen=True, eq=False):
    dice: Annotated[DiceRules, Heading("Dice pools", "Броски")]
    health: Annotated[Health, Heading("Health", "Здоровье")]
    first_aid: Annotated[FirstAidRules, Heading("First aid", "Первая помощь")]
    kits: Annotated[dict[str, Equipment], Meta(max_length=200), Heading("Kits", "Аптечки", Label("M3",
        "Dice that each kit adds. `also` holds other words for it, with spaces between.",
        "Сколько костей даёт каждая аптечка. В `also` через пробел перечислены другие её названия."))]
    hospital: Annotated[Hospital, Heading("Hospital", "Госпиталь")]
    care: Annotated[dict[str, Equipment], Meta(max_length=200), Heading("Care", "Уход", Label("C1",
        "The rating of each kind of care, in dice.",
        "Рейтинг каждого вида ухода, в костях."))]
    bleeding: Annotated[Bleeding, Heading("Bleeding", "Кровотечение")]
    guns: Annotated[Guns, Heading("Shooting", "Стрельба")]
    burst: Annotated[Burst, Heading("Bursts", "Короткая очередь")]
    full_auto: Annotated[FullAuto, Heading("Full auto and both barrels", "Полная очередь и дуплет")]
    weapons: Annotated[dict[str, Weapon], Meta(max_length=500), Heading("Weapons", "Оружие", Label("G",
        "Damage in dice, range in metres, and shells when full. Add a line to add a weapon.",
        "Урон в костях, дальность в метрах и патроны в полном магазине. Чтобы добавить оружие, допишите строку."))]
    forge: Annotated[Forge, Heading("The Forge", "Кузня")]
    things: Annotated[dict[str, Thing], Meta(max_length=500), Heading("Things", "Предметы", Label("F1, F2",
        "Whether the Forge works on each kind of thing, and the difficulty if it does.",
        "Действует ли Кузня на предметы каждого вида, и если да, то с какой сложностью."))]
    melee: Annotated[dict[str, MeleeWeapon], Meta(max_length=500), Heading("Close combat", "Ближний бой", Label("K2",
        "Dice of damage added to Strength, and its kind. With `brawl` it is rolled on Brawl and not on Melee.",
        "Сколько костей урона прибавить к Силе и какого он вида. С `brawl` бросают Драку, а не Фехтование."),
    )] = {}  # noqa: RUF012
    effects: Annotated[dict[str, Effect], Meta(max_length=MOST_EFFECTS), Heading("Effects", "Эффекты")] = {}  # noqa: RUF012
    own: OwnRules = {}  # noqa: RUF012
    tables: OwnTables = {}  # noqa: RUF012

    @property
    def item_kinds(self) -> dict[str, Named]:
        return {**self.melee, **self.things, **self.weapons}

    def choices(self) -> Vocabulary:
        return choices_in(self)

    def faults(self) -> list[Refusal]:
        faults = [
            Refusal(SAME_WORD, where="weapons, things", word=excerpt(key)) for key in self.weapons if key in self.things
        ]
        tables: dict[str, Mapping[str, Named]] = {
            "kits": self.kits,
            "care": self.care,
            "weapons, things": {**self.things, **self.weapons},
            "melee": self.melee,
        }
        for where, table in tables.items():
            known = vocabulary(table)
            for key in table:
                if key != printable(key) or not 0 < len(key) <= 60:
                    faults.append(Refusal(BAD_KEY, where=where, word=excerpt(key)))
                elif known.find(key) != key:
                    faults.append(Refusal(SAME_WORD, where=where, word=key))
                faults += length_faults(f"{where}: {excerpt(key)}.name", table[key].name, LONGEST_TITLE)
                faults += length_faults(f"{where}: {excerpt(key)}.also", table[key].also, LONGEST_PASSAGE)
        return faults + list(effect_faults(self.effects)) + engine.faults(self)
# fmt: on


def melee_kind(rules: Rules, kind: str) -> str | None:
    """A thing noted before its kind was in the rules has the GM's word for it, such as «нож»."""
    if kind in rules.melee:
        return kind
    return None if kind in rules.things or kind in rules.weapons else vocabulary(rules.melee).find(kind)
