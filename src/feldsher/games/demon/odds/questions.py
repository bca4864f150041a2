"""Odds that need no campaign."""

from typing import Annotated, Any, ClassVar

from msgspec.structs import asdict, replace

from feldsher.core.commands import Verb, arg, flag
from feldsher.core.field_types import SWITCH, Number
from feldsher.core.game_odds import OddsQuestion
from feldsher.core.odds_results import Section, chance
from feldsher.dice import pools
from feldsher.dice.base import NoDice
from feldsher.dice.chances import counting
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.exact import endings_of
from feldsher.games.demon import rolling, track
from feldsher.games.demon.actions.attacks import BothBarrels, Burst, Cover, FullAuto, Prone, Shoot
from feldsher.games.demon.actions.care import CARE
from feldsher.games.demon.actions.fields import DIFFICULTY, METRES, WEAPON
from feldsher.games.demon.actions.first_aid import KIT
from feldsher.games.demon.combat import guns
from feldsher.games.demon.health import bleeding, editing, first_aid, hospital
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, Character, Situation, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.odds import outlooks, rolls, stays
from feldsher.text import Refusal, Term, Text

POOL = Number(1, pools.LARGEST)
BOXES = Number(0, 21)

BLEEDS = Term("starts bleeding", "откроется кровотечение", "bleeding")
TOO_MANY_BOXES = Text(
    "That is {marked} levels, and the track has {boxes} boxes.", "Уровней урона — {marked}, а ячеек всего {boxes}."
)
NO_DAMAGE = Text(
    "Say how the patient is hurt: --bashing, --lethal or --aggravated.",
    "Укажите раны пациента: башинг, леталки или агграва.",
)

Lethal = Annotated[int, flag(BOXES, "леталки леталок", "boxes of lethal", "ячейки леталок")]


class _Demon(OddsQuestion, frozen=True, kw_only=True):
    game: ClassVar[str] = "demon"


class _OfPatient(_Demon, frozen=True, kw_only=True):
    bashing: Annotated[int, flag(BOXES, "башинг", "boxes of bashing", "ячейки башинга")] = 0
    lethal: Lethal = 0
    aggravated: Annotated[int, flag(BOXES, "агграва", "boxes of aggravated", "ячейки аггравы")] = 0

    def patient(self, rules: Rules, **more: Any) -> Character:
        if not (self.bashing or self.lethal or self.aggravated):
            raise Refusal(NO_DAMAGE)
        return _someone(rules, bashing=self.bashing, lethal=self.lethal, aggravated=self.aggravated, **more)


class PoolOdds(_Demon, frozen=True, kw_only=True):
    verb = Verb(
        "pool",
        "пул",
        "odds",
        Text("A pool of d10s", "Пул к10"),
        Text("odds pool 6\nodds pool 1..10 --difficulty 4..9", "шансы пул 6\nшансы пул 1..10 сложность 4..9"),
    )
    headline = "success"
    pool: Annotated[int, arg(POOL, "пул", "the number of dice", "число костей")]
    difficulty: Annotated[int | None, flag(DIFFICULTY, "сложность сл", "the difficulty", "сложность")] = None
    willpower: Annotated[bool, flag(SWITCH, "воля волей", "with a point of Willpower", "с пунктом Воли")] = False
    specialty: Annotated[bool, flag(SWITCH, "специализация спец", "with a specialty", "со специализацией")] = False
    damage: Annotated[bool, flag(SWITCH, "урон", "a damage or soak roll", "бросок урона или поглощения")] = False

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        difficulty = rules.dice.difficulty if self.difficulty is None else self.difficulty
        test = rolling.flat_test(say.ROLL, "D1", say.POOL, self.pool, difficulty, self.damage)
        pool = rolling.pool_of(rules, test, Situation(self.willpower, self.specialty))
        return rolls.of_pool(counting.pool_distribution(pool, budget), counting.pool_mean(pool, budget))


class ShotOdds(_Demon, frozen=True, kw_only=True):
    verb = Verb(
        "shot",
        "выстрел",
        "odds",
        Text("A shot", "Выстрел"),
        Text(
            "odds shot --pool 6 --strength 2 --with sawn-off --range 4 --both-barrels --soak 3\n"
            "odds shot --pool 6 --with all --range 2/5/10/20/40",
            "шансы выстрел пул 6 сила 2 из обреза дистанция 4 дуплет поглощение 3\n"
            "шансы выстрел пул 6 оружие все дистанция 2/5/10/20/40",
        ),
    )
    pool: Annotated[int, flag(POOL, "пул", "Dexterity + Firearms", "Ловкость + Стрельба")]
    strength: Annotated[
        int | None, flag(Number(0, 20), "сила", "Strength; enough, if not given", "Сила; если не указана, её хватает")
    ] = None
    with_: Annotated[str, flag(WEAPON, "оружие из чем", "the kind of gun", "вид оружия")]
    range: Annotated[float, flag(METRES, "дистанция метров расстояние", "metres to the target", "метров до цели")]
    both_barrels: BothBarrels = False
    burst: Burst = False
    full_auto: FullAuto = False
    prone: Prone = False
    cover: Cover = 0
    soak: Annotated[int, flag(Number(0, 30), "поглощение сок", "the target's soak dice", "кости поглощения у цели")] = 0

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        alike = {key: value for key, value in asdict(self).items() if key in Shoot.__struct_fields__}
        shoot = Shoot(shooter=self.pool, target=self.soak, **alike)
        shot = shoot.shot(State())
        guns.fire(NoDice(), rules, shot)  # which refuses what the gun cannot do
        levels = endings_of(budget, guns.shoot_stranger, rules, self.pool, self.soak, shot)
        section = rolls.of_levels(levels)
        bleeds = chance(BLEEDS, levels.chance(lambda each: bleeding.is_heavy(rules, each)), "bad")
        return replace(section, figures=(*section.figures[:2], bleeds, *section.figures[2:]))


class FirstAidOdds(_OfPatient, frozen=True, kw_only=True):
    verb = Verb(
        "first-aid aid",
        "помощь первая-помощь",
        "odds",
        Text("First aid for fresh, bleeding wounds", "Первая помощь при свежих ранах с кровотечением"),
        Text(
            "odds first-aid --pool 6 --kit field --lethal 3\nodds first-aid --pool 2..8 --kit all --lethal 3",
            "шансы помощь пул 6 походная леталки 3\nшансы помощь пул 2..8 аптечка все леталки 3",
        ),
    )
    headline = "can_stop_bleeding"
    pool: Annotated[int, flag(POOL, "пул", "Dexterity + Medicine", "Ловкость + Медицина")]
    kit: Annotated[str, flag(KIT, "аптечка", "the kit", "чем лечат")] = "car"
    helpers: Annotated[int, flag(Number(0, 20), "помощники", "dice from helpers", "кости от помощников")] = 0

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        patient = self.patient(rules, wounded=0, bleeding=True)
        helpers = (Character(name="", medicine=self.helpers),) * self.helpers
        after = endings_of(budget, first_aid.try_first_aid, rules, self.pool, patient, self.kit, helpers, 0, PLAIN)
        rolled = rolls.of_pool(after.map(rolls.aid_rolled))
        return replace(rolled, figures=(*rolls.of_aid(rules, after), rolled.figures[-1]))


class HospitalOdds(_OfPatient, frozen=True, kw_only=True):
    verb = Verb(
        "hospital",
        "госпиталь больница",
        "odds",
        Text("A stay in hospital", "Лечение в госпитале"),
        Text(
            "odds hospital --pool 8 --lethal 7\nodds hospital --pool 3..8 --care all --lethal 5",
            "шансы госпиталь пул 8 леталки 7\nшансы госпиталь пул 3..8 уход все леталки 5",
        ),
    )
    pool: Annotated[
        int,
        flag(
            POOL,
            "пул",
            "Intelligence + Medicine, and the rating too unless the care is given",
            "Интеллект + Медицина и, если уход не указан, рейтинг госпиталя",
        ),
    ]
    care: Annotated[str | int, flag(CARE, "уход рейтинг", "care, which adds its rating", "уход: даёт свой рейтинг")] = 0
    special: Annotated[
        bool, flag(SWITCH, "особый аппаратура", "aggravated damage can be treated", "агграву есть чем лечить")
    ] = False

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        rating = hospital.rating_of(rules, self.care)
        if self.pool + rating < 1:
            raise Refusal(say.NO_DICE, sum=self.pool + rating)
        patient = hospital.admit(NoDice(), rules, self.patient(rules), self.pool, rating, self.special, PLAIN)
        return stays.of_plain_stay(outlooks.striking(rules, [patient], outlooks.IN_CARE), patient, budget)


class BleedingOdds(_Demon, frozen=True, kw_only=True):
    verb = Verb(
        "bleeding",
        "кровотечение кровь",
        "odds",
        Text("Bleeding that nobody treats", "Кровотечение, которое никто не остановил"),
        Text(
            "odds bleeding --lethal 3 --stamina 2\nodds bleeding --lethal 3..7 --stamina 1..5",
            "шансы кровотечение леталки 3 выносливость 2\nшансы кровотечение леталки 3..7 выносливость 1..5",
        ),
    )
    lethal: Lethal
    stamina: Annotated[int, flag(Number(0, 20), "выносливость вын", "Stamina", "Выносливость")]

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        bleeder = _someone(rules, lethal=self.lethal, stamina=self.stamina, bleeding=True)
        return stays.of_bleeding(rules, bleeder, budget)


def _someone(rules: Rules, **values: Any) -> Character:
    character = editing.new_character(rules, "", values)
    if character.marked > track.boxes(rules, character):
        raise Refusal(TOO_MANY_BOXES, marked=character.marked, boxes=track.boxes(rules, character))
    return character


QUESTIONS = (PoolOdds, ShotOdds, FirstAidOdds, HospitalOdds, BleedingOdds)
SAMPLES = (
    PoolOdds(pool=6),
    PoolOdds(pool=6, specialty=True),
    ShotOdds(pool=6, with_="heavy-pistol", range=10, soak=2),
    ShotOdds(pool=6, strength=2, with_="shotgun", range=2, soak=2),
    ShotOdds(pool=6, strength=2, with_="sawn-off", range=8, both_barrels=True, prone=True, soak=2),
    FirstAidOdds(pool=5, kit="field", lethal=3),
    HospitalOdds(pool=5, care="modern", lethal=3),
    BleedingOdds(lethal=3, stamina=2),
)
