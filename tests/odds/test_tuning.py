"""O4: trying a setting's values, and finding the settings that move a figure."""

from fractions import Fraction

import pytest
from tables import Table

from feldsher import Refusal, chances, odds
from feldsher.house_rules.rulebook import default_world, house_rules

FIGHT = "fight --hp 12 --con 10 --level 1 --attacks 2 --damage 2d4+4"


def test_each_value_gives_what_those_rules_would_and_the_nearest_is_best():
    table = Table("dnd5e", "add Mia --hp 27 --con 12 --level 5 --hit-die d6 --ac 12")
    question, before = "encounter --foe goblin --rounds 2", table.campaign.log()
    own = {
        value: chances(question, campaign=table.campaign, rules={"wounds": {"threshold": value}}).values["party"]
        for value in (3, 5, 7)
    }
    wanted = f"{float(own[5]['injury']) * 100:.2f}".replace(".", ",")
    tuned = chances(f"{question} подобрать threshold=3/5/7 хочу травма={wanted}%", campaign=table.campaign).values
    assert tuned["tables"]["tuning"] == {str(value): party for value, party in own.items()}
    assert tuned["best"] == 5
    assert tuned["party"] == chances(question, campaign=table.campaign).values["party"]
    assert table.campaign.log() == before


@pytest.mark.parametrize(
    ("foe", "key", "values"),
    [
        ("ogre --merciless", "threshold", (3, 6, 9)),
        ("wolf", "open_at", (1, 3)),
        ("hell-hound --opens fire-breath", "threshold", (4, 20)),
        ("goblin:2", "bleed", (0, 5)),
    ],
)
def test_values_that_share_their_work_give_what_each_would_alone(foe, key, values):
    table = Table("dnd5e", "add Mia --hp 14 --con 12 --level 2 --hit-die d6 --ac 12 --resist bludgeoning")
    question, rules = f"encounter --foe {foe} --rounds 2", {"wounds": {"threshold": 4}}
    alone = {
        str(value): chances(question, campaign=table.campaign, rules={"wounds": rules["wounds"] | {key: value}})
        for value in values
    }
    tuned = chances(f"{question} --tune wounds.{key}={'/'.join(alone)}", campaign=table.campaign, rules=rules)
    rows = tuned.values["tables"]["tuning"]
    assert rows == {value: answer.values["party"] for value, answer in alone.items()}
    assert len({row["injury"] for row in rows.values()}) == len(values)


@pytest.mark.parametrize(
    ("line", "best"),
    [
        ("pool 1 --tune dice.difficulty=2..10 --want success=30%", 8),
        ("pool 1 --want success=30 --tune=dice.difficulty=2..10", 8),
        ("pool 1 --tune dice.difficulty --want mean=0.2", 9),
        ("pool 4 --tune botch_on_more_ones --want botch=100%", True),
        ("pool 4 --tune bleeding.more_than=0..5 --want botch=1%", 2),
        ("injury --tokens 5 --con 10 --level 3 --tune excess.dice=1к4/1к6/1к12 --want death=100%", "1d4"),
    ],
)
def test_any_kind_of_setting_is_tuned_and_a_tie_changes_least(line, best):
    assert chances(line).values["best"] == best


def test_a_value_that_the_rules_refuse_leaves_a_gap():
    answer = chances("pool 1 --tune dice.difficulty=9..12 --want success=0%")
    assert answer.values["tables"]["tuning"]["12"] == dict.fromkeys(["success", "botch", "mean"])
    assert answer.values["best"] == 10
    assert "rules set dice.difficulty 10" in answer.text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pool 1..3 --tune dice.difficulty", "one case"),
        ("pool 3 --tune dice.dificulty", "no such setting"),
        ("pool 3 --tune dice.difficulty=9..4", "smaller number"),
        ("pool 3 --tune dice.difficulty=1..999", "At most 60"),
        ("pool 3 --tune health.penalties", "which values"),
        ("pool 3 --tune dice.difficulty --want luck=5%", "not one of these"),
        ("pool 3 --tune dice.difficulty --want botch=lots", "maimed=5%"),
        ("pool 3 --tune dice.difficulty --want botch=101%", "at most 100%"),
        ("pool 3 --tune dice.difficulty --want mean=5%", "no chance"),
        ("pool 3 --want botch=1% --want botch=2%", "twice"),
    ],
)
def test_what_cannot_be_tuned_says_why(line, words):
    with pytest.raises(Refusal, match=words):
        chances(line)


def test_the_settings_that_move_a_figure_come_strongest_first():
    answer = chances("pool 4 --want botch").values
    moves = {change: row["botch"] for change, row in answer["tables"]["levers"].items()}
    assert moves.keys() == {"dice.difficulty=5", "dice.difficulty=7", "dice.botch_on_more_ones=true"}
    assert moves["dice.difficulty=7"] == chances("pool 4 --difficulty 7").values["botch"]
    assert next(iter(moves)) == max(moves, key=lambda change: abs(moves[change] - answer["botch"]))


def test_estimated_values_share_their_dice_so_an_idle_setting_moves_nothing():
    answer = chances(f"{FIGHT} --tune rest.short_hours=1..2 --want death=5% --estimate").values
    assert answer["estimate"]["runs"]
    assert answer["tables"]["tuning"]["1"] == answer["tables"]["tuning"]["2"]


def test_a_change_to_when_bleeding_starts_shows_in_the_odds():
    world = default_world("demon")
    report = odds.effects("demon", world.rules, house_rules(world.game, {"bleeding": {"more_than": 0}}))
    shot = chances("shot --pool 6 --with heavy-pistol --range 10 --soak 2").values
    [row] = report.tables[0].rows
    assert [cell.value for cell in row.cells] == [shot["bleeding"], 1 - shot["outcomes"]["0"] - shot.get("rest", 0)]
    assert shot["bleeding"] == sum((share for levels, share in shot["outcomes"].items() if int(levels) > 2), Fraction())


def test_treatment_that_helps_without_curing_is_called_so():
    table = Table("dnd5e", "add Bor --hp 30 --con 14 --level 3 --hit-die d10")
    rules = default_world("dnd5e").rules
    kind, row = next((k, r) for k, t in rules.injuries.items() for r in t if (r.mend.treatments or 0) > 1)
    table(f'injure Bor {kind} --row "{row.name.en}"')
    assert "helps, but nothing mends yet" in table.campaign.chances("downtime 1w --medicine 0").text


def test_progress_only_rises():
    query, told = odds.read_question(f"{FIGHT} --tune wounds.threshold=3/5/7".split()), []
    odds.answer(query, asking=odds.Asking(progress=lambda done, count: told.append(Fraction(done, count))))
    assert told == [Fraction(done, 4) for done in range(1, 5)]
