"""Every shortcut of the odds, against dice that forget nothing and follow everyone: generated states, every figure."""

import os
import random
from dataclasses import replace as with_values
from fractions import Fraction
from functools import partial
from itertools import count

import pytest
from evenings import play, random_line
from msgspec.structs import replace

from feldsher import Refusal, odds
from feldsher.core.game_odds import Case
from feldsher.core.odds_results import rest_of
from feldsher.core.parsing.line import split
from feldsher.dice import Why
from feldsher.dice.chances.budget import TOO_HARD, Budget, TooHard
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.games import load_game
from feldsher.games.demon import timekeeping
from feldsher.games.demon.odds import forgetting as demon_forgetting
from feldsher.games.dnd5e.actions.fight import EndCombat
from feldsher.games.dnd5e.combat import turns
from feldsher.games.dnd5e.combat.blows import Blow, suffer
from feldsher.games.dnd5e.combat.steps import Share
from feldsher.games.dnd5e.d20 import PLAIN
from feldsher.games.dnd5e.health.severity import Fate
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.odds import forgetting
from feldsher.house_rules.rulebook import house_rules
from feldsher.odds.registry import odds_of
from feldsher.play import catalog
from feldsher.storage.store import Store
from feldsher.text.durations import DAY

# For a wider run of the tests that use these: FELDSHER_SEEDS=100..999
FIRST, _, LAST = os.environ.get("FELDSHER_SEEDS", "0..5").partition("..")
SEEDS = range(int(FIRST), int(LAST) + 1)
WHY = Why("test", "проба", "test")
TYPES = ["fire", "necrotic", "slashing", "poison", "psychic", "bludgeoning", "lightning"]
# Few severities, so that dice which forget nothing can count several types of token.
ROWS = [{"roll": 1, "severity": "death"}, {"roll": 2, "severity": "light", "test": "save"}]
FEW = {"severity": {str(tokens): {"dice": "1d2", "rows": ROWS} for tokens in range(1, 5)}}
# An injury that lowers the maximum changes HP, so it must reach the rule whole and stay on the sheet.
FEW["injuries"] = {
    "necrotic": [
        {"roll": "1-3", "name": "Withered", "max_hp": -4, "maiming": True},
        {"roll": "4-9", "name": "Drained", "max_hp": -1, "pain": 10},
        {"roll": "10+", "name": "Pale"},
    ],
    "poison": [{"roll": "1-6", "name": "Wasted", "max_hp": -2}, {"roll": "7+", "name": "Queasy", "pain": 10}],
}


class Thorough(ExactDice):
    """Forgets nothing and follows everyone. It gives up by the count of steps, so the same cases run on any machine."""

    def __init__(self, forced=False, steps=2500):
        super().__init__(Budget(600), forced=forced)
        self._steps, self._most = count(), steps

    def step(self, rule, /, *args):
        if next(self._steps) > self._most:
            raise TooHard(TOO_HARD)
        return super().step(rule, *args)


def campaign_of(system, lines, rules=None):
    campaign = catalog.create(Store(), "test", system, rules)
    for seed, line in enumerate(lines):
        play(campaign, line, seed)
    return campaign


def dnd5e_lines(rng):
    for name in ("Bor", "Mia"):
        yield f"add {name} --hp {rng.randint(6, 18)} --con {rng.randint(6, 16)} --level {rng.randint(1, 3)} --hit-die 6"
        changes = [
            f"set {name} --hp 0 --successes {rng.randint(0, 2)} --failures {rng.randint(0, 2)}",
            f"set {name} --wounds {rng.randint(1, 2)}",
            f"set {name} --dies-in {rng.randint(1, 3)}",
            f"hit {name} {rng.randint(1, 13)} {rng.choice(TYPES)}",
            f"injure {name} {rng.choice(TYPES)} --name Ache --pain 12",
            f"temp {name} 3",
            f"turn {name}",
            f"injure {name} {rng.choice(TYPES)} --row {rng.randint(1, 16)}",
            f"effect {name} {rng.choice(['bless', 'bane', 'aid --lasts combat', 'exhaustion --level 4', 'rage'])}",
        ]
        yield from rng.sample(changes, rng.randint(0, 4))
    if rng.random() < 0.4:
        yield from ("effect Bor concentrating", "effect Mia aid --held-by Bor")


def demon_lines(rng):
    yield f"add Doc --dexterity 1 --intelligence 1 --medicine 1 --stamina 1 --willpower-points {rng.randint(1, 2)}"
    for name in ("Vic", "Zed", "Doc"):
        yield f"add {name} --stamina 1 --dexterity 1"
        yield f"hit {name} {rng.randint(0, 2 if name == 'Doc' else 6)} {rng.choice(['lethal', 'lethal', 'bashing'])}"
        changes = [f"admit {name} --doctor Doc --care {rng.choice(['home', 'village'])}"] * 2
        yield from rng.sample([*changes, f"set {name} --woken", "wait 19m"], rng.randint(0, 2))
        effects = [f"effect {name} painkiller --lasts 30m", f"set {name} --complication headaches", "next"]
        yield from rng.sample(effects, rng.randint(0, 1))


# Beside these, lines are made from the actions' own declarations, so that a new action is held to this unasked.
LIKELY = {
    "dnd5e": ["next", "turn Mia", "wait 12s", "hit Bor 3d8 fire --also Mia", "end-combat", "act Bor", "end-turn"],
    "demon": [
        "wait 1d",
        "wait 1d --bonus 2",
        "wait 2d --willpower",
        "wait 45m",
        "wait 6s --active Vic",
        "first-aid Doc Vic --kit car",
        "first-aid Vic Vic --kit field",
        "shoot Vic Zed --with light-pistol --range 3",
        "attack Vic Zed --with punch --defence dodge",
        "first-aid Doc Vic --kit car --also Vic:Zed",
        "roll dexterity+3 --by Vic",
        "next",
    ],
}


def figures(section):
    return {figure.key: figure.value for figure in section.figures}, {bar.key: bar.value for bar in section.bars}


def compare(campaign, line, steps=2500):
    """Asserts that every figure of every character is as with no shortcut. Gives the keys of those left to chance."""
    try:
        world, request = campaign.world(), campaign.read(split(line))
        action, forced = request.command, request.options.force
        whole = Thorough(forced, steps).distribution(lambda dice: action.apply(dice, world).state)
        for state in whole.weights:
            world.game.check(world.rules, state)
    except Refusal:
        return set()
    report = odds.chances(world, action, forced=forced, advice=False, asking=odds.Asking(seconds=600, estimate="never"))
    reported, uncertain = {section.who: section for section in report.sections}, set()
    fate = partial(odds_of(world.game.key).fate, Case(world, action, forced, Budget(600)))
    for name in (character.name for character in next(iter(whole.weights)).characters):
        before = world.state[name] if name in world.state else None
        after = whole.map(lambda state: state[name])  # noqa: B023
        if name not in reported:
            # The sliver that is cut off where someone else's 10s run on is no part of a bystander's fate.
            after = Distribution(after.weights, sum(after.weights.values()))
        wanted = fate(before, after)
        wanted = figures(replace(wanted, figures=wanted.figures + rest_of(after)))
        # Whoever is left out of the report must be as if nothing had happened.
        ours = figures(reported.get(name) or fate(before, Distribution({before: 1}, 1)))
        assert ours == wanted, (line, name)
        uncertain |= {key for key, value in wanted[0].items() if value.denominator > 1}
    dangers = partial(odds_of(world.game.key).dangers, Case(world, action, forced, Budget(600)))
    # O2: neither monsters, nor what is already so.
    heroes = [c.name for c in next(iter(whole.weights)).characters if not getattr(c, "monster", False)]
    sheets = {name: world.state[name] if name in world.state else None for name in heroes if name in reported}
    tests = {
        name: {term: test for term, test in dangers(before).items() if not (before and test(before))}
        for name, before in sheets.items()
    }
    party = {figure.key: figure.value for figure in report.party}
    assert {key for key, share in party.items() if share} <= {term.key for each in tests.values() for term in each}
    for term in {term for each in tests.values() for term in each}:
        anyone = whole.chance(lambda state: any(t[term](state[name]) for name, t in tests.items() if term in t))  # noqa: B023
        assert party.get(term.key, 0) == anyone, (line, term.key)
    return uncertain


@pytest.mark.parametrize(
    ("system", "lines", "expected"),
    [
        ("dnd5e", dnd5e_lines, {"dead", "unconscious", "stable", "wound", "token", "hp", "action_lost"}),
        ("demon", demon_lines, {"dead", "unconscious", "bleeding", "healed", "complication", "can_stop_bleeding"}),
    ],
)
def test_any_action_in_any_state(system, lines, expected):
    rng, uncertain = random.Random(1), set()
    for _ in range(20):
        campaign = campaign_of(system, lines(rng))
        for line in [*rng.sample(LIKELY[system], 3), *(random_line(campaign, rng) for _ in range(3))]:
            uncertain |= compare(campaign, line)
    assert uncertain >= expected


@pytest.mark.parametrize("seed", range(4))
def test_the_end_of_a_combat_with_several_types_of_token(seed):
    rng = random.Random(seed)
    tokens = [f"token Bor {kind}" for kind in ["necrotic", "poison" if seed % 2 else rng.choice(TYPES[4:])]]
    campaign = campaign_of(
        "dnd5e", [*dnd5e_lines(rng), "remove Mia", "end-combat", "revive Bor", "heal Bor 99", *tokens], FEW
    )
    assert compare(campaign, "end-combat", steps=10**5) >= {"injury", "pain", "maimed", "hp"}


@pytest.mark.parametrize(
    ("mechanics", "who", "figure"),
    [
        ({"conditions": ["doom"]}, "Bor", "dead"),
        ({"offered": {"twice": {"conditions": ["doom"]}}}, "Bor", "dead"),
        ({"denies": ["concentration"]}, "Mia", "hp"),
    ],
)
def test_an_injury_that_ends_something_is_not_summed_up(mechanics, who, figure):
    rows = [{"roll": "1-10", "name": "Bad", **mechanics}, {"roll": "11+", "name": "Pale"}]
    rules = FEW | {"injuries": {"fire": rows, "cold": rows}, "effects": {"doom": {"kills": True}}}
    lines = [f"add {name} --hp 10 --con 10 --level 1 --hit-die 6" for name in ("Bor", "Mia")]
    lines += ["token Bor fire", "token Bor cold", *([] if who == "Bor" else ["effect Mia aid --held-by Bor"])]
    assert figure in compare(campaign_of("dnd5e", lines, rules), "end-combat", steps=10**5)


def whole_fight(rules, state, attacks, per_round, faces, kind, spare):
    """`odds fight` as a GM would play it, with 1d`faces`+6 a blow, half of them hits and a quarter criticals."""

    def attack(dice, state):
        target, roll = state["Bor"], dice.total(None, WHY, 1, 4)
        if roll > 2 or target.dead or (spare and not target.conscious):
            return state
        shares = (Share(kind, dice.total(None, WHY, 1 + (roll == 1), faces) + 6),)
        return state.put(suffer(dice, rules, target, Blow(shares, roll == 1)))

    def end_turn(dice, state):
        return turns.end_turn(dice, rules, state, PLAIN)

    def own_turn(dice, state):
        return end_turn(dice, turns.start_turn(dice, rules, state, "Bor", PLAIN))

    steps = []
    for number in range(1, attacks + 1):
        steps += [attack, end_turn, *[own_turn] * (number % per_round == 0 and number < attacks)]
    steps.append(lambda dice, state: turns.end_combat(dice, rules, state, True, PLAIN))
    dice, states = Thorough(steps=10**7), Distribution({state: 1}, 1)
    for step in steps:
        states = dice.advanced(states, partial(dice.distribution, step))
    return states.map(lambda state: state["Bor"])


@pytest.mark.parametrize("seed", range(4))
def test_a_fight(seed):
    rng = random.Random(seed)
    hero = f"add Bor --hp {rng.randint(12, 22)} --con {rng.randint(4, 12)} --level 1 --hit-die d6"
    # Behind temporary HP, a hero earns tokens and still has HP for a lowered maximum to take.
    change = ["set Bor --wounds 1", "temp Bor 9", "set Bor --dies-in 2", "temp Bor 20"][seed]
    campaign = campaign_of("dnd5e", [hero, change], FEW)
    world, kind, per_round, spare = campaign.world(), TYPES[seed % 2], 1 + seed // 2, rng.random() < 0.5
    line = f"fight Bor --attacks 2 --per-round {per_round} --damage 1d2+6 --type {kind} --hit 50 --crit 25"
    question = odds.read_question(split(line + " --spare" * spare), world).question
    ours, bars = figures(question.work_out(world.rules, Budget(600)))

    after = whole_fight(world.rules, world.state, 2, per_round, 2, kind, spare)
    # The same endings, read as an `end-combat` reads them.
    case = Case(world, EndCombat(), False, Budget(600))
    wanted, wanted_bars = figures(odds_of("dnd5e").fate(case, world.state["Bor"], after))
    assert bars == wanted_bars
    assert ours == {
        "death": wanted["dead"] + wanted["doomed"],
        "injury": after.chance(lambda c: c.injuries and not c.dead and not c.dies_in),
        "maimed": wanted.get("maimed", 0),
        "pain": wanted.get("pain", 0),
        "unconscious": wanted["unconscious"],
        "hp": after.mean(lambda c: c.hp),
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_stay_in_hospital_day_by_day(seed):
    """A stay has no last day, so its first days are compared whole, and the chance of a complication by its bounds."""
    rng = random.Random(seed)
    lines = ["add Doc --intelligence 1 --medicine 1", "add Vic", f"hit Vic 1 {rng.choice(['lethal', 'bashing'])}"]
    rules = {"health": {"rest_heals": bool(seed % 2)}, "hospital": {"complication_on_large_loss": seed > 1}}
    campaign, line = campaign_of("demon", lines, rules), "admit Vic --doctor Doc --care village"
    [section] = odds.chances(campaign.world(), campaign.read(split(line)).command, advice=False).sections
    ours, last_days = figures(section)
    play(campaign, line)
    world = campaign.world()

    def day(dice, state):
        return timekeeping.pass_time(dice, world.rules, state, DAY, timekeeping.Pace()) if state["Vic"].stay else state

    dice, states, out = Thorough(steps=10**6), Distribution({world.state: 1}, 1), Fraction(0)
    for number in range(1, 4):
        states = dice.advanced(states, partial(dice.distribution, day))
        out += last_days.get(str(number), 0)
        assert out == states.chance(lambda state: not state["Vic"].stay)
    so_far = states.chance(lambda state: state["Vic"].complications)
    assert so_far <= ours["complication"] <= so_far + 1 - out


def with_own_rule(*keys, system="dnd5e"):
    rule = {"when": "injury", "if": " or ".join(keys), "then": ["say so"]}
    return house_rules(load_game(system), {"own": {"rule": rule}})


def rule(when, condition, *then):
    return {"when": when, "if": condition, "then": list(then)}


# Each reads what some shortcut would drop, and turns it into something that a figure shows.
OWN = {
    "dnd5e": {
        "timer": rule("fall", "felled_for > 3600", "set --dead"),
        "risky": rule("damage", "risks and type == 'fire'", "hit 1d2 cold"),
        "marks": rule("combat-end", "injuries > 1 or 'necrotic' in injuries", "hit 9 cold"),
        "spell": rule("ends aid", "", "hit 3 cold"),
        "dawn": rule("day", "hp < max_hp", "heal 1d2"),
    },
    "demon": {
        "second": rule("injury", "complications > 1", "hit 7 lethal --no-soak"),
        "long": rule("day", "stay.day > 2", "heal 1 lethal"),
        "fresh": rule("turn", "first_aid_left > 0", "hit 1 bashing"),
        "down": rule("fall", "", "hit 1 bashing"),
    },
}


@pytest.mark.parametrize(("system", "lines"), [("dnd5e", dnd5e_lines), ("demon", demon_lines)])
def test_any_action_under_a_tables_own_rules(system, lines):
    rng, uncertain = random.Random(2), set()
    more = {"dnd5e": ["wait 1d", "hit Bor 1d4+9 fire"], "demon": ["round", "strain Vic", "roll 2 --by Vic"]}[system]
    for _ in range(6):
        campaign = campaign_of(system, lines(rng), {"own": OWN[system]} | (FEW if system == "dnd5e" else {}))
        for line in rng.sample(LIKELY[system] + more, 5):
            uncertain |= compare(campaign, line, steps=800)
    assert uncertain >= {"dead", "unconscious"}


def rules_of_hits(system, rng):
    """A few that come before a result or strike back: the table's own, an effect's and an injury's."""
    harm, soothe, mark = {
        "dnd5e": ("hit 1d2+4 cold", "heal 2", "token cold"),
        "demon": ("hit 3 lethal --no-soak", "heal 1 lethal", "set --bleeding"),
    }[system]
    steps = [
        harm,
        soothe,
        mark,
        "effect hexed",
        "lift warded",
        *[f"attacker {each}" for each in (harm, "effect hexed")],
    ]
    conditions = ["", "", "melee", "damage > 2", "not has('hexed')", "status == 'conscious'"]
    results = {"before-damage": ["damage {damage + 5}", "damage {damage // 2}", "damage 1d2"], "damage": []}
    if system == "dnd5e":
        results["before-fall"] = ["hp 1", "hp 1d2"]
        conditions.append("hp > 4")

    def one():
        when = rng.choice(list(results))
        then = rng.sample([*steps, *(f"instead {each}" for each in results[when] * 2)], rng.randint(1, 2))
        return rule(when, rng.choice(conditions), *then)

    own = {"a": one(), "b": rule("damage", "has('hexed')", "set --dead")}
    rules = {"own": own, "effects": {"hexed": {}, "warded": {"rules": [one(), one()]}}}
    if system == "demon":
        return rules
    rows = [{"roll": "1-6", "name": "Ribs", "rules": [one()]}, {"roll": "7+", "name": "Chill"}]
    return FEW | rules | {"injuries": FEW["injuries"] | {"cold": rows}}


STRUCK = {
    "dnd5e": (
        ["set Bor --ac 10", "set Mia --ac 10", "effect Mia warded", "injure Bor cold --row 1"],
        ["attack Bor Mia --to-hit 0 --damage 1d2+3 --type fire", "attack Mia Bor --to-hit 0 --damage 6 --type fire"],
        ["hit Bor 1d4+5 fire --also Mia --save dex --dc 11", "next"],
    ),
    "demon": (
        ["effect Zed warded"],
        ["attack Vic Zed --with punch", "attack Zed Doc --with punch"],
        ["hit Zed 2 lethal"],
    ),
}


@pytest.mark.parametrize(("system", "lines"), [("dnd5e", dnd5e_lines), ("demon", demon_lines)])
def test_any_action_under_rules_that_change_a_hit_or_strike_back(system, lines):
    (first, attacks, others), uncertain = STRUCK[system], set()
    for seed in SEEDS:
        rng = random.Random(seed)
        campaign = campaign_of(system, [*lines(rng), *first], rules_of_hits(system, rng))
        for line in [*attacks, rng.choice(others)]:
            uncertain |= compare(campaign, line, steps=800)
    assert uncertain >= {"dead", "unconscious"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_under_rules_that_change_a_hit(seed):
    rng = random.Random(seed)
    lines = ["add Bor --hp 14 --con 8 --level 1 --hit-die d6", "effect Bor warded", "injure Bor cold --row 1"]
    world = campaign_of("dnd5e", lines[: rng.randint(1, 3)], rules_of_hits("dnd5e", rng)).world()
    line = "fight Bor --attacks 2 --per-round 2 --damage 1d2+6 --type poison --hit 50 --crit 25"
    ours, _ = figures(odds.read_question(split(line), world).question.work_out(world.rules, Budget(600)))
    after = whole_fight(world.rules, world.state, 2, 2, 2, "poison", False)
    assert (ours["death"], ours["hp"]) == (after.chance(lambda c: c.dead or c.dies_in), after.mean(lambda c: c.hp))


def test_what_a_rule_does_to_an_attacker_may_set_off_the_attackers_own():
    rules = {
        "effects": {
            "hexed": {},
            "thorns": {"rules": [rule("damage", "", "attacker effect hexed", "attacker hit 1 cold")]},
        },
        "own": {"curse": rule("damage", "has('hexed')", "set --dead")},
    }
    lines = ["add Bor --hp 9 --con 10 --level 1 --hit-die d6", "add Orc --monster --hp 9 --ac 10", "effect Orc thorns"]
    assert "dead" in compare(campaign_of("dnd5e", lines, rules), "attack Bor Orc --to-hit 0 --damage 1 --type fire")


def test_rules_that_count_injuries_or_days_in_hospital():
    lines = ["add Bor --hp 9 --con 10 --level 1 --hit-die d6", "token Bor fire", "token Bor poison"]
    assert "unconscious" in compare(campaign_of("dnd5e", lines, FEW | {"own": OWN["dnd5e"]}), "end-combat", 10**5)
    lines = ["add Vic", "hit Vic 2 lethal", "admit Vic --doctor 1 --care village"]
    assert "dead" in compare(campaign_of("demon", lines, {"own": OWN["demon"]}), "wait 3d", 10**5)


def test_what_an_own_rule_reads_is_kept():
    felled = Character(name="Bor", max_hp=9, hp=9, felled_for=7200)
    assert forgetting.without_timers(with_own_rule("hp"))(felled).felled_for == 1
    assert forgetting.without_timers(with_own_rule("felled_for"))(felled) == felled
    assert Fate not in forgetting.for_end_of_combat(with_own_rule("hp"), (felled,))

    lines = ["add Vic", "hit Vic 5 lethal", "admit Vic --doctor 3 --care village", "wait 2d", "hit Vic 1 bashing"]
    world = campaign_of("demon", lines).world()
    patient = replace(world.state["Vic"], complications=(WHY,) * 3)
    for keys, day, complications in ((["bank"], 1, 1), (["stay", "complications"], 3, 3)):
        case = Case(with_values(world, rules=with_own_rule(*keys, system="demon")), None, False, Budget())
        kept = demon_forgetting.for_action(case, "Vic")[type(patient)](patient)
        assert (kept.stay.day, len(kept.complications), kept.fresh) == (day, complications, patient.fresh)
