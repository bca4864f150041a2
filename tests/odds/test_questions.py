"""The questions, against the rules written out afresh in icepool, and under each switch that bears on them."""

from fractions import Fraction
from functools import cache

import pytest
from icepool import Die, Vector, d6, d8, d10, d12, d20, mean_time_to_absorb
from tables import Table

from feldsher import Refusal, chances

BOTCH = -1


@cache
def pool(size, difficulty=6):
    die = d10.map(lambda face: Vector((int(face >= difficulty), int(face == 1))))
    return (size @ die).map(lambda hits, ones: BOTCH if ones and not hits else max(hits - ones, 0))


def table_of(die):
    return {str(outcome): die.probability(outcome) for outcome in die if die.probability(outcome)}


def band(total):
    starts = {17: "17+", 14: "14-16", 11: "11-13", 8: "8-10", 5: "5-7"}
    return next((name for start, name in starts.items() if total >= start), str(max(total, 1)))


def injury(tokens, check, save):
    high, low = d20.highest(2), d20.lowest(2)
    fourth = d12.map(
        lambda r: (
            "death"
            if r < 3
            else {3: low, 4: low, 5: low, 6: low + check, 7: high + check}.get(r, d20 + check * (r < 10)).map(band)
        )
    )

    def on(dice, escalates, light, moderate, rolls, onward):
        return dice.map(
            lambda r: onward if r <= escalates else rolls[0 if r in light else 1 if r in moderate else 2].map(band)
        )

    third = on(2 @ d6, 2, [7], range(4, 10), (high + check, d20 + check, d20), fourth)
    second = on(3 @ d8, 5, range(10, 16), range(8, 20), (high + save, d20 + save, d20), third)
    first = on(4 @ d6, 6, range(7, 18), range(18, 22), (high + save, high + save, high), second)
    result = (first, second, third, fourth)[min(tokens, 4) - 1]
    for _ in range(tokens - 4):
        result = Die(["death", result], times=[2, 10])
    return result


@pytest.mark.parametrize("tokens", range(1, 7))
def test_injury(tokens):
    assert chances(f"injury --tokens {tokens} --con 14 --level 9 --con-save").values["outcomes"] == table_of(
        injury(tokens, 2, 6)
    )
    assert chances(f"injury --tokens {tokens} --con 7 --level 9").values["outcomes"] == table_of(injury(tokens, -2, -2))


@pytest.mark.parametrize(
    ("flags", "dice", "difficulty", "damage", "soak"),
    [
        ("--strength 2 --with sawn-off --range 4 --both-barrels --soak 3", 16, 8, 8, 3),
        ("--strength 2 --with sawn-off --range 7 --prone", 6, 7, 8, 0),
        ("--with large-smg --range 2 --burst --cover 2 --soak 1", 8, 7, 4, 1),
    ],
)
def test_shot(flags, dice, difficulty, damage, soak):
    hit = d10.map(lambda face: int(face >= 6))
    dealt = pool(dice, difficulty).map(lambda successes: (damage + successes - 1) @ hit if successes > 0 else 0)
    levels = (dealt - soak @ hit if soak else dealt).clip(0, None)
    answer = chances(f"shot --pool 6 {flags}").values
    assert (answer["outcomes"], answer["mean"]) == (table_of(levels), levels.mean())


@pytest.mark.parametrize("large_loss", [False, True])
@pytest.mark.parametrize("keep", [True, False])
def test_hospital(keep, large_loss):
    def day(state, successes):
        prices, bank, complication = state
        if not prices:
            return state
        if successes == BOTCH:
            return prices, 0, complication or (bank >= 3) == large_loss
        bank, left = bank + successes, prices
        while left and bank >= left[0]:
            bank, left = bank - left[0], left[1:]
        return left, bank if left and (keep or left == prices) else 0, complication

    start = Die([((4, 3, 3, 2, 2, 1, 1, 1), 0, False)])
    rules = {"hospital": {"keep_remainder": keep, "complication_on_large_loss": large_loss}}
    answer = chances("hospital --pool 4 --bashing 1 --lethal 2 --aggravated 1 --special", rules=rules).values
    assert answer["mean"] == mean_time_to_absorb(day, start, pool(4), star=False)
    ends = start.map(day, pool(4), star=False, repeat="inf")
    assert answer["complication"] == ends.probability(((), 0, True))
    states, out = start, [0]
    while out[-1] < Fraction(999, 1000):
        states = states.map(day, pool(4), star=False)
        out.append(states.probability(((), 0, True)) + states.probability(((), 0, False)))
    assert answer["outcomes"] == {str(n): out[n] - out[n - 1] for n in range(1, len(out)) if out[n]}
    assert answer["rest"] == 1 - out[-1]
    assert [answer["median"], answer["ninety"]] == [sum(so_far < share for so_far in out) for share in (0.5, 0.9)]


def test_bleeding():
    answer = chances("bleeding --lethal 3 --stamina 2")
    assert (answer.values["mean"], answer.values["mean_active_rounds"]) == (20, 16)
    assert answer.values["outcomes"]["7"] == 15 * Fraction(1, 4) ** 5 * Fraction(3, 4) ** 2
    assert "6 h 40 min at rest (ticks: 20)" in answer.text
    unsoaked = chances("bleeding --lethal 3 --stamina 2", rules={"bleeding": {"soak": False}}).values
    assert unsoaked["outcomes"] == {"5": 1} and "rest" not in unsoaked


def test_first_aid():
    roll, answer = pool(9), chances("first-aid --pool 6 --kit field --helpers 1 --lethal 3").values
    steps = {f"can_heal_{steps}": roll.probability(">=", price) for steps, price in ((1, 3), (2, 6), (3, 8))}
    wanted = {"can_stop_bleeding": roll.probability(">=", 1), "botch": roll.probability(BOTCH), **steps}
    assert {key: value for key, value in answer.items() if key.startswith(("can_", "botch"))} == wanted


def test_a_fight_in_which_only_criticals_matter_is_a_mixture_of_injury_tables():
    answer = chances("fight --hp 99 --con 14 --level 9 --attacks 2 --damage 1d4 --hit 50 --crit 10").values
    wanted = Die({"none": 81, injury(1, 2, 2): 18, injury(2, 2, 2): 1})
    assert answer["outcomes"] == table_of(wanted)
    assert answer["hp"] == 99 - 2 * (Fraction(4, 10) * Fraction(5, 2) + Fraction(1, 10) * 5)


def test_foes_who_spare_the_fallen_kill_less():
    fight = "fight --hp 8 --con 10 --level 1 --attacks 3 --damage 9 --hit 100 --crit 0 --per-round 3"
    assert chances(fight).values["death"] == 1
    assert chances(f"{fight} --spare").values["outcomes"] == table_of(injury(1, 0, 0))


def test_a_fight_can_take_a_character_as_they_are():
    table = Table("dnd5e", "add Bor --hp 40 --con 14 --level 9 --hit-die d12 --immune fire", "token Bor cold --count 3")
    answer = chances("fight Bor --attacks 2 --damage 8d6 --type fire", campaign=table.campaign)
    assert answer.values["outcomes"] == table_of(injury(3, 2, 2))


FIGHT = "fight --hp 25 --con 10 --level 1 --attacks 2 --damage 4d6 --crit 20"
SHOT = "shot --pool 5 --strength 1 --with double-barrel --range 2 --both-barrels --prone --soak 2"


@pytest.mark.parametrize(
    ("question", "setting", "value"),
    [
        ("pool 4", "dice.difficulty", 7),
        ("pool 4", "dice.botch_on_more_ones", True),
        ("pool 4 --damage", "dice.ones_cancel_damage", True),
        ("pool 4 --specialty", "dice.tens_count_twice", True),
        ("pool 4 --specialty", "dice.added_ones_cancel", False),
        (SHOT, "dice.ones_cancel_damage", True),
        (SHOT, "health.soak_difficulty", 8),
        (SHOT, "guns.point_blank_difficulty", 5),
        (SHOT, "guns.recoil_strength", 4),
        (SHOT, "guns.prone_relief", 0),
        (SHOT, "full_auto.dice", 5),
        ("hospital --pool 4 --lethal 2", "dice.botch_on_more_ones", True),
        ("hospital --pool 4 --lethal 2", "hospital.difficulty", 7),
        ("hospital --pool 4 --lethal 2", "hospital.complication_threshold", 1),
        ("hospital --pool 4 --lethal 2", "health.rest_heals", True),
        ("bleeding --lethal 3 --stamina 2", "dice.ones_cancel_damage", True),
        ("bleeding --lethal 3 --stamina 2", "health.penalties", [0, -1, -2]),
        ("first-aid --pool 4 --lethal 3", "first_aid.stabilise", 2),
        ("injury --tokens 5 --con 10 --level 1", "excess.enabled", False),
        ("injury --tokens 5 --con 10 --level 1", "excess.deadly", 1),
        (FIGHT, "wounds.enabled", False),
        (FIGHT, "wounds.open_wound_gives_token", True),
        (FIGHT, "tokens.one_per_hit", True),
        (FIGHT, "tokens.failed_by", 5),
    ],
)
def test_a_setting_changes_the_odds_that_it_bears_on(question, setting, value):
    section, key = setting.split(".")
    assert chances(question, rules={section: {key: value}}).values != shipped(question)


@cache
def shipped(question):
    return chances(question).values


@pytest.mark.parametrize(
    ("question", "saying"),
    [
        ("", "Say which odds"),
        ("hospitl --pool 3", "Did you mean “hospital”"),
        ("pool 0", "from 1 to 100"),
        ("pool 6 --dice 1,2", "before the dice"),
        ("hospital --pool 5", "Say how the patient is hurt"),
        ("hospital --pool 5 --lethal 5 --bashing 3", "7 boxes"),
        ("hospital --pool 5 --aggravated 1", "--special"),
        ("hospital --pool 1 --care home --lethal 1", "no dice"),
        ("shot --pool 5 --with rifle --range 5 --both-barrels", "barrel"),
        ("shot --pool 5 --with sawn-off --range 11", "Too far"),
        ("fight --attacks 2 --damage 5 --hp 9", "--con, --level"),
        ("fight --hp 9 --con 9 --level 1 --attacks 2 --damage 5 --hit 5 --crit 6%", "cannot be above"),
        ("bleeding --lethal 0 --stamina 20", "too many cases"),
        ("pool 6..1", "smaller number"),
        ("pool 1..100 --difficulty 2..10", "600 cells"),
        ("pool 1..999999", "600 cells"),
        ("pool 1/2 --difficulty 5/6 --willpower=all", "two inputs"),
        ("pool 1/2 --difficulty 5/6 --show luck", "success, botch, mean"),
        ("pool 1/x", "not a whole number"),
    ],
)
def test_a_question_with_no_answer_says_why(question, saying):
    with pytest.raises(Refusal) as caught:
        chances(question)
    assert saying in caught.value.say("en")


def test_a_specialty_is_listed_up_to_the_last_thousandth_and_has_its_exact_mean():
    answer = chances("pool 1 --specialty --damage").values
    assert (answer["outcomes"]["3"], answer["rest"], answer["mean"]) == (
        Fraction(45, 10**4),
        Fraction(5, 10**4),
        Fraction(5, 9),
    )
