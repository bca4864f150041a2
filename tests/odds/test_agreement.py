"""A question's exact answer, its estimate and real play must agree, over generated parties, effects, rules and foes.

For a wider run, give the seeds: FELDSHER_SEEDS=100..999 pytest tests/odds/test_agreement.py
"""

import os
import random
from collections import defaultdict
from dataclasses import replace as with_values
from itertools import cycle
from math import exp, lgamma, log

import pytest
from evenings import play
from msgspec.structs import replace

from feldsher import Refusal, odds
from feldsher.core.parsing.line import split
from feldsher.dice import Dice
from feldsher.dice.chances import sampling, walks
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.actions.fight import EndTurn, Next
from feldsher.games.dnd5e.bestiary.finding import shipped
from feldsher.games.dnd5e.odds import scripts
from feldsher.play import catalog
from feldsher.storage.store import Store

FIRST, _, LAST = os.environ.get("FELDSHER_SEEDS", "0..11").partition("..")
SEEDS = range(int(FIRST), int(LAST) + 1)
RUNS = 2000 if "FELDSHER_SEEDS" in os.environ else 400
# A count that is less likely than this is no bad luck.
UNLIKELY = 1e-6
EXACT = odds.Asking(seconds=0.02, estimate="never")
TYPES = ["fire", "necrotic", "slashing", "poison", "piercing", "bludgeoning"]
FOES = [block for block in shipped().values() if block.sheet.attacks]
EFFECTS = ["rage", "bless", "bane", "aid", "poisoned", "prone", "stunned", "restrained", "unconscious", "exhaustion"]
ENDINGS = [
    '--lasts "1 round"',
    '--lasts "2 rounds"',
    "--lasts 6s",
    "--lasts 1h",
    "--lasts combat",
    "--lasts next-turn",
    "",
]


def rule(when, condition, *then, **more):
    return {"when": when, "if": condition, **({"failure": list(then)} if more else {"then": list(then)}), **more}


OWN = {
    "dnd5e": [
        rule("ends rage", "", "effect exhaustion --level 6"),
        rule("ends rage", "", "effect bane", roll="con save", dc=15),
        rule("ends bless", "", "hit 9 cold"),
        rule("ends bane", "", "token fire --count 3"),
        rule("ends concentrating", "", "effect exhaustion --level 6", roll="con save", dc=11),
        rule("ends grappled", "", "token cold"),
        rule("ends prone", "", "set --dead"),
        rule("ends poisoned", "hp > 3", "set --dead"),
        rule("ends aid", "", "effect exhaustion --level 6", roll="dex save", dc=1),
        rule("turn", "has('bane') and hp > 0", "hit 4 cold"),
        rule("turn", "level > 2 or has('grappled')", 'effect rage --lasts "1 round"'),
        rule("turn", "has('restrained')", "set --dead", roll="str save", dc=8),
        rule("damage", "type == 'fire' or 'poison' in types", "effect exhaustion --level 6"),
        rule("damage", "hp > 0 and damage * 2 >= max_hp", "effect stunned", roll="con save", dc=13),
        rule("damage", "damage > 11", "effect exhaustion --level 6"),
        rule("damage", "hp == 2 or hp == 5", "effect exhaustion --level 6"),
        rule("fall", "name == 'Mia'", "effect exhaustion --level 6"),
        rule("wound", "", "effect bane"),
        rule("injury", "", "effect exhaustion --level 6", roll="1d4", dc=3),
        rule("combat-end", "status != 'conscious'", "effect exhaustion --level 6"),
        rule("before-damage", "melee", "instead damage {damage + 4}"),
        rule("before-damage", "hp > 5 and not saved", "instead damage {damage}+1d4"),
        rule("before-damage", "has('bless')", "lift bless", "instead damage 0"),
        rule("before-damage", "save_for_half == 'dex'", "instead damage {damage * 2}", roll="dex save", dc=12),
        rule("before-fall", "", "instead hp 2", roll="1d4", dc=3),
        rule("before-fall", "not has('bane')", "instead hp 1", "effect bane"),
        rule("damage", "melee", "attacker say ouch"),
    ],
    "demon": [
        rule("ends painkiller", "", "hit 4 lethal --no-soak"),
        rule("ends dazed", "", "hit 3 lethal --no-soak"),
        rule("damage", "damage > stamina", 'effect dazed --lasts "1 round"'),
        rule("turn", "has('painkiller') or stamina > 2", "hit 1 lethal --no-soak"),
        rule("day", "has('headaches') and lethal > 0", "hit 1 bashing --no-soak"),
        rule("fall", "", "hit 1 lethal --no-soak"),
        rule("before-damage", "damage > 1", "instead damage {damage + 2}"),
        rule("damage", "", "attacker hit 4 lethal --no-soak"),
    ],
}


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    for module in (sampling, walks):
        monkeypatch.setattr(module, "RUNS", RUNS)


def campaign_of(system, rng, lines):
    rules = {"own": {f"r{n}": each for n, each in enumerate(rng.sample(OWN[system], rng.choice([0, 1, 2, 4])))}}
    if system == "dnd5e" and rng.random() < 0.3:
        rules["wounds"] = {"threshold": rng.randint(2, 8), "least_limit": 1}
    if system == "dnd5e" and rng.random() < 0.15:
        rules["effects"] = {"unconscious": {"disadvantage": ["save"], "vulnerable": ["piercing"]}}
    if system == "dnd5e" and rng.random() < 0.3:
        row = {"roll": "1+", "name": "Ribs", "rules": rng.sample(OWN[system], 2)}
        rules["injuries"] = {kind: [row] for kind in TYPES}
    campaign = catalog.create(Store(), "test", system, rules)
    for seed, line in enumerate(lines):
        play(campaign, line, seed)
    return campaign


def party(rng, hp):
    names = ["Bor", "Mia", "Ada"][: rng.choice([1, 1, 2, 2, 3])]
    for name in names:
        if name == "Bor" or rng.random() < 0.7:  # or else the same as the one before
            sheet = f"--hp {rng.randint(hp // 2, 2 * hp)} --con {rng.randint(6, 16)} --level {rng.randint(1, 4)}"
            changes = [
                *(f"effect {{}} {rng.choice(EFFECTS)} {rng.choice(ENDINGS)}" for _ in range(4)),
                f"effect {{}} {rng.choice(EFFECTS)} --save con --dc 12",
                f"effect {{}} {rng.choice(['bless', 'aid', 'grappled'])} --held-by {rng.choice(names)}",
                f"effect {{}} bless --held-by {names[-1]} {rng.choice([*ENDINGS, '--save wis --dc 9'])}",
                f"set {{}} --hp 0 --failures {rng.randint(0, 2)}",
                f"set {{}} --wounds {rng.randint(1, 2)}",
                f"set {{}} --dies-in {rng.randint(1, 3)}",
                f"set {{}} --{rng.choice(['resist', 'vulnerable'])} {rng.choice(TYPES)}",
                f"injure {{}} {rng.choice(TYPES)} --row {rng.randint(1, 16)}",
                f"token {{}} {rng.choice(TYPES)}",
                "temp {} 4",
            ]
            changes = rng.sample(changes, rng.randint(0, 3))
        yield 0, f"add {name} {sheet} --hit-die d6 --ac 12"
        yield from ((1, change.format(name)) for change in changes)


def encounter(seed):
    """A campaign whose heroes are a match for the foes, and a question about them."""
    rng = random.Random(seed)
    foes = [FOES[seed * 97 % len(FOES)], *rng.sample(FOES, rng.choice([0, 0, 0, 1]))]
    lines = sorted(party(rng, 6 + max(foe.sheet.max_hp for foe in foes) // 6), key=lambda each: each[0])
    campaign = campaign_of("dnd5e", rng, [line for _, line in lines])
    flags = [f"--foe {foe.key}:{rng.choice([1, 1, 2])}" for foe in foes]
    flags += rng.choice([[], [], ["--merciless"], ["--opens none"], [f"--opens {foes[0].sheet.attacks[-1].key}"]])
    return campaign, f"encounter {' '.join(flags)} --rounds {rng.randint(1, 3)}"


def chances_in(report):
    sections = [(section.who, (*section.figures, *section.bars)) for section in report.sections]
    return {(who, f.key): f.value for who, figures in (*sections, ("", report.party)) for f in figures if f.is_chance}


def tail(count, runs, share):
    """The chance of a count so far out on its side."""
    if share in (0, 1):
        return float(count == runs * share)
    share = min(max(float(share), 1e-300), 1 - 1e-15)
    beyond = range(count, runs + 1) if count > runs * share else range(count + 1)
    ways = ((k, lgamma(runs + 1) - lgamma(k + 1) - lgamma(runs - k + 1)) for k in beyond)
    return sum(exp(each + k * log(share) + (runs - k) * log(1 - share)) for k, each in ways)


def agree(ask, seed, line):
    """False if the question has no exact answer on a small budget."""
    try:
        exact = ask(EXACT if line.startswith("encounter") else with_values(EXACT, seconds=0.3))
    except Refusal:
        return False
    rough = ask(odds.Asking(estimate="always", seed=seed, cores=1))
    wanted, found, runs = chances_in(exact), chances_in(rough), rough.estimate.runs if rough.estimate else RUNS
    # A chart is drawn, and a character listed, only if enough came up.
    listed = {who for who, _ in wanted} & {who for who, _ in found}
    for who, key in wanted.keys() | found.keys():
        drawn = all(any(s.bars for s in each.sections if s.who == who) for each in (exact, rough))
        bar = any(f.key == key for each in (exact, rough) for s in each.sections if s.who == who for f in s.bars)
        endless = (who, "rest") in wanted and ((who, key) not in wanted or key == "rest")
        if who in listed and (drawn or not bar) and not endless and rough.estimate:
            share, seen = wanted.get((who, key), 0), found.get((who, key), 0)
            assert tail(round(seen * runs), runs, share) > UNLIKELY, (line, who, key, float(share), float(seen))
    return True


def asker(campaign, line):
    if line.startswith("odds "):
        world = odds.world_with_log(campaign)
        return lambda asking: odds.answer(odds.read_question(split(line)[1:], world), world.rules, asking=asking)
    return lambda asking: odds.of_request(campaign.world(), campaign.read(split(line)), asking)


def test_encounters():
    cases = ((seed, *encounter(seed)) for seed in SEEDS)
    agreed = [agree(asker(campaign, f"odds {line}"), seed, line) for seed, campaign, line in cases]
    assert sum(agreed) >= len(SEEDS) // 3


def dnd5e_questions(seed):
    rng, (campaign, _) = random.Random(-seed), encounter(seed)
    foe = FOES[seed * 89 % len(FOES)]
    kind, heroes = rng.choice(TYPES), campaign.world().state.names()
    blows = f"--attacks {rng.randint(1, 3)} --damage 1d4+{rng.randint(0, 9)} --type {kind}"
    yield campaign, f"odds fight {rng.choice(['Bor', '--hp 14 --con 10 --level 3'])} {blows}"
    play(campaign, f"summon {foe.key} --name Foe")
    yield campaign, f"attack Foe Bor --with {rng.choice([*foe.sheet.attacks, *foe.sheet.multiattacks]).key}"
    yield campaign, f"hit Foe 2d6+{rng.randint(0, 9)} {kind} --also {' --also '.join(heroes)} --save dex --dc 12"
    for line in [f"hit Bor {rng.randint(5, 14)} {kind}", "next", f"hit {heroes[-1]} 6 fire --crit", "next"]:
        play(campaign, line, seed)
    others = ["next", "wait 18s", "end-combat", "odds replay", f"odds injury --tokens {seed % 6 + 1} --con 9 --level 2"]
    yield from ((campaign, line) for line in rng.sample(others, 2))


def demon_questions(seed):
    rng, lines = random.Random(seed), ["add Doc --intelligence 2 --medicine 2"]
    for name in ("Vic", "Ann"):
        changes = [f'effect {name} painkiller --lasts "1 round"', f"set {name} --complication headaches"]
        lines += [f"add {name} --stamina {rng.randint(1, 3)}", f"hit {name} {rng.randint(1, 7)} lethal --no-soak"]
        lines += rng.sample([*changes, f"admit {name} --doctor Doc --care village"], rng.randint(0, 2))
    questions = [
        f"odds shoot-out Vic Ann --foes {rng.randint(1, 2)} --pool 3 --with light-pistol --range 5 --rounds 1",
        f"odds hospital --pool {rng.randint(3, 6)} --lethal {rng.randint(1, 2)}",
        f"odds bleeding --lethal {rng.randint(3, 6)} --stamina 1",
        f"odds shot --pool {rng.randint(2, 6)} --with shotgun --range 5 --soak 2",
        f"odds first-aid --pool {rng.randint(2, 6)} --lethal 3",
        *("round", "wait 1h", "wait 1d", "shoot Doc Vic --with light-pistol --range 3", "first-aid Doc Ann --kit car"),
    ]
    campaign = campaign_of("demon", rng, lines)
    yield from ((campaign, line) for line in rng.sample(questions, 3))


def unpruned(campaign, line, seed):
    """Both answers turn off the rules that cannot strike, so an action is also played with all of them on."""
    world, action = campaign.world(), campaign.read(split(line)).command
    fewer = with_values(world, rules=odds.registry.odds_of(world.game.key).striking(world, action))
    for run in range(10):
        first, second = (action.apply(OwnStreams(f"{seed} {run}"), each).state for each in (world, fewer))
        assert first == second, line


@pytest.mark.parametrize("questions", [dnd5e_questions, demon_questions])
def test_other_questions_and_actions(questions):
    agreed = []
    for seed in SEEDS[::3]:
        for campaign, line in questions(seed):
            agreed.append(agree(asker(campaign, line), seed, f"{line} (seed {seed})"))
            if agreed[-1] and not line.startswith("odds"):
                unpruned(campaign, line, seed)
    assert sum(agreed) >= len(agreed) // 2


class OwnStreams(Dice):
    """Each purpose has dice of its own, so two ways of playing get the same faces if they make the same rolls."""

    def __init__(self, seed, heroes=None):
        super().__init__()
        self._seed, self._heroes, self._counts = seed, heroes, defaultdict(int)

    def _faces(self, who, why, count, sides):
        stream = who if self._heroes is None or who in self._heroes else "foe", why.key
        self._counts[stream] += 1
        return random.Random(f"{self._seed} {stream} {self._counts[stream]}").choices(range(1, sides + 1), k=count)

    def total(self, who, why, count, sides, modifiers=""):
        return sum(self._faces(who, why, count, sides))

    def d20(self, who, why, edge=0):
        return (max if edge > 0 else min)(self._faces(who, why, 2 if edge else 1, 20))

    def pool(self, who, why, pool):
        worths = [pool.worth(face, False) for face in self._faces(who, why, pool.size, 10)]
        return pool.verdict(*map(sum, zip(*worths, strict=True)))


def typed_out(campaign, question):
    """O1 as a GM would type it, after summoning the foes: each line, with the hero who must be up for it."""
    heroes, foes = [hero.name for hero in question.heroes], []
    for block in (foe.block for foe in question.foe for _ in range(foe.count)):
        foes.append((f"Foe{len(foes)}", block.sheet))
        assert play(campaign, f"summon {block.key} --name {foes[-1][0]}")
    assert play(campaign, f"order {' '.join(name for name, _ in foes)} {' '.join(heroes)}")
    in_turn = cycle(heroes)
    for number in range(question.rounds):
        for name, sheet in foes:
            yield f"next {name}", None
            attacks = {attack.key: attack for attack in sheet.attacks}
            harmful = (a for a in sheet.attacks if a.recharge and (a.damage or any(r.damage for r in a.riders)))
            named = attacks.get(question.opens) or attacks.get(f"{question.opens}s")  # a swarm's “bites” is its “bite”
            opening = None if number or question.opens == "none" else named or next(harmful, None)
            if opening and opening.to_hit is None:
                yield f"attack {name} {' --also '.join(heroes)} --with {opening.key}", None
            elif opening:
                yield from ((f"attack {name} {hero} --with {opening.key}", hero) for hero in heroes)
            else:
                usual, thrown = [a.key for a in sheet.attacks if a.to_hit is not None][:1], False
                if sheet.multiattacks:
                    usual, thrown = sheet.multiattacks[0].attacks, sheet.multiattacks[0].ranged
                for key, hero in zip(usual, in_turn, strict=False):
                    ranged = " --ranged" if thrown and attacks[key].thrown else ""
                    yield f"attack {name} {hero} --with {key}{ranged}", hero
        yield from ((f"next {hero}", None) for hero in heroes)
    yield "end-combat", None


def really_played(dice, world, actions, merciless):
    for action, name in actions:
        state = world.state
        if isinstance(action, str):  # `next`, unless it is the turn of someone dead
            world = EndTurn().apply(dice, world)  # which may kill them
            if world.state[action].dead:
                continue
            action = Next()
        elif isinstance(action, Attack):
            if name and (state[name].dead or not (merciless or state[name].conscious)):
                continue
            if not (living := [each for each in (action.target, *action.also) if not state[each].dead]):
                continue
            action = replace(action, target=living[0], also=tuple(living[1:]))
        world = action.apply(dice, world)
    return world.state


def test_an_encounter_is_played_as_a_table_plays_it():
    """With the same faces, its script must leave every hero with the very sheet that ordinary commands do."""
    # In 112 a rule hits a hero as their own turn ends, and a friend's turn then confirms the risk.
    for seed in (*SEEDS, 112):
        campaign, line = encounter(seed)
        question = odds.read_question(split(line), campaign.world()).question
        if not (names := [hero.name for hero in question.heroes]):
            continue
        rules, _, script = question.staged(campaign.world().rules)
        lines = list(typed_out(campaign, question))
        actions = [
            (each[5:] if each.startswith("next") else campaign.read(split(each)).command, hero) for each, hero in lines
        ]
        for run in range(6):
            ours, theirs = (OwnStreams(f"{seed} {run}", names) for _ in range(2))
            theirs.forced = True  # an opening may be used on each hero, and without recharging
            state = really_played(theirs, campaign.world(), actions, question.merciless)
            for hero in scripts.play(ours, rules, question.heroes, script):
                assert hero == state[hero.name] or (hero.dead and state[hero.name].dead), (seed, run, line)
