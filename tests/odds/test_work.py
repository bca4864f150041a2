"""O5: all work is counted, and a rule costs only what it can do."""

from fractions import Fraction

import pytest
from tables import Table

from feldsher import Refusal, chances, odds
from feldsher.core.game_odds import own_rules
from feldsher.core.parsing.line import split
from feldsher.dice.chances import sampling
from feldsher.dice.chances.budget import Budget
from feldsher.odds.registry import odds_of

BOR = "add Bor --hp 55 --con 16 --level 5 --hit-die d12 --ac 15 --con-save"
MIA = "add Mia --hp 27 --con 12 --level 5 --hit-die d6 --ac 12"
# It sees and changes HP, so it would leave no shortcut open.
HARM = {"if": "hp > 3", "then": ["hit 1d6 cold"]}


def world_of(table):
    return table.campaign._campaign.world()


def counted(table, line):
    """The answer, and the work that it took."""
    world, budget = world_of(table), Budget()
    spent, spend = [], budget.spend
    budget.spend = lambda work=0, denominator=1: (spent.append(work), spend(work, denominator))
    return odds.read_question(split(line), world).question.work_out(world.rules, budget), sum(spent)


@pytest.mark.parametrize(
    "rule",
    [
        {"when": "ends rage"},
        {"when": "ends bane"},
        {"when": "called"},
        {"when": "turn", "if": "hp > 3 and has('rage')"},
        {"when": "turn", "if": "level > 9 or name == 'Ada'"},
        {"when": "damage", "if": "hp > 3 and 'fire' in types"},
        {"when": "damage", "if": "hp > 3 and damage >= max_hp"},
        {"when": "damage", "then": ["say Ouch"]},
    ],
    ids=str,
)
def test_a_rule_that_cannot_strike_costs_nothing(rule):
    lines, question = [BOR, MIA, "effect Bor bane --lasts 1h"], "encounter --foe goblin:2 --rounds 2"
    with_it = Table("dnd5e", *lines, rules={"own": {"idle": HARM | rule}})
    assert counted(with_it, question) == counted(Table("dnd5e", *lines), question)


def test_nor_does_it_in_an_action_or_another_question():
    lines = [BOR, "hit Bor 3 fire", *(f"token Bor {kind} --count 3" for kind in ("fire", "cold", "acid", "poison"))]
    plain, idle = (
        Table("dnd5e", *lines, rules=r).campaign for r in (None, {"own": {"r": HARM | {"when": "ends rage"}}})
    )
    assert idle.chances("end-combat", seconds=0.2).values == plain.chances("end-combat", seconds=0.2).values
    for line in ("fight Bor --attacks 2 --damage 7", "replay"):
        assert chances(line, campaign=idle, seconds=0.3).values == chances(line, campaign=plain).values


@pytest.mark.parametrize(
    ("system", "lines", "action"),
    [("dnd5e", [BOR], "hit Bor 3 fire"), ("demon", ["add Vic"], "hit Vic 1 lethal")],
)
def test_one_rule_opens_the_way_to_another(system, lines, action):
    effect = {"dnd5e": "rage", "demon": "dazed"}[system]
    own = {
        "last": {"when": f"ends {effect}", "then": ["set --dead"]},
        "middle": {"when": "called", "then": [f"effect {effect}", f"lift {effect}"]},
        "first": {"when": "damage", "then": ["apply middle"]},
    }

    def striking(**more):
        table = Table(system, *lines, rules={"own": own | more})
        rules = odds_of(system).striking(world_of(table), table.campaign._campaign.read(split(action)).command)
        return {each.place for each in own_rules(rules) if not each.carrier}, table

    places, table = striking()
    assert places == {"own.first", "own.middle", "own.last"}
    assert table.campaign.chances(action).values["party"]["dead"] > 0
    assert not striking(first=own["first"] | {"enabled": False})[0]


def test_the_promised_size_is_exact_under_rules_that_give_effects_and_after_a_breath():
    own = {"crushing-blow": {"enabled": True}, "crash": {"when": "ends rage", "then": ["effect exhaustion"]}}
    table = Table("dnd5e", BOR, MIA, 'effect Bor rage --lasts "2 rounds"', rules={"own": own})
    for foe in ("ogre --rounds 4", "hell-hound --rounds 3"):
        assert chances(f"encounter --foe {foe}", campaign=table.campaign, seconds=0.1).values["party"]["death"] > 0


def calling(callees, count=10, then=()):
    rules = {f"r{n}": {"when": "called", "then": [*then, *(f"apply r{m}" for m in callees(n))]} for n in range(count)}
    rules[f"r{count - 1}"]["then"] = rules[f"r{count - 1}"]["then"] or ["temp 1"]
    return {"own": rules}


@pytest.mark.parametrize("callees", [lambda n: [n + 1] * 10 * (n < 9), lambda n: set(range(10)) - {n}])
@pytest.mark.parametrize("flags", ["", "--estimate"])
def test_rules_that_call_one_another_without_end_are_refused_as_in_play(callees, flags):
    table = Table("dnd5e", BOR, rules=calling(callees))
    with pytest.raises(Refusal, match="own rules would do too much"):
        table.campaign.chances(f"apply r0 Bor {flags}")


def test_an_estimate_plays_only_as_often_as_its_work_allows(monkeypatch):
    campaign = Table("dnd5e", BOR, rules=calling(lambda n: set(range(3)) - {n}, 3, ["temp 1d100"])).campaign

    def runs(**limits):
        with monkeypatch.context() as patch:
            for name, limit in limits.items():
                patch.setattr(sampling, name, limit)
            return campaign.chances("apply r0 Bor --estimate --seed 1").values["estimate"]["runs"]

    assert 100 < runs(MOST_EFFORT=1_000_000) < 1000
    assert 100 < runs(MOST_OWN_WORK=50_000) < 1000
    with pytest.raises(Refusal, match="too much even to estimate"):
        runs(MOST_EFFORT=50_000)


def test_each_bonus_die_adds_to_the_work_of_a_save():
    effects = {f"gift{n}": {"bonus": {"save": "1d4"}} for n in range(7)}
    table = Table("dnd5e", BOR, *(f"effect Bor {key}" for key in effects), rules={"effects": effects})
    # Only a 20 and seven 4s make it.
    answer = table.campaign.chances("save Bor dex --dc 48", seconds=0.02)
    assert answer.values["success"] == Fraction(1, 20 * 4**7)
