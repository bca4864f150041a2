"""Exact odds beside icepool and dyce, with a check that the answers agree; then whole processes. POSIX only.

python benchmarks/odds.py            all of it
python benchmarks/odds.py fights     only fights, encounters and area hits
python benchmarks/odds.py spells     only spells
"""

import gc
import inspect
import os
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

from processes import FELDSHER, run, side_by_side

ROUNDS = 9
SIZES, DIFFICULTIES = range(1, 31), range(2, 11)
BOTCH = -1
FIGHT = "--hp 94 --con 18 --level 9 --hit-die d10 --con-save"
PARTY = (
    "Bor --hp 55 --con 16 --level 5 --hit-die d12 --ac 15 --con-save",
    "Mia --hp 27 --con 12 --level 5 --hit-die d6 --ac 12",
    "Ada --hp 38 --con 14 --level 5 --hit-die d8 --ac 18",
    "Kit --hp 33 --con 12 --level 5 --hit-die d8 --ac 15",
)
CASTERS = (
    "add Bor --hp 60 --con 14 --ac 18 --class fighter:7 --str 18",
    "add Ada --hp 52 --con 14 --ac 18 --class cleric:7 --wis 18",
    "add Mia --hp 44 --con 14 --ac 12 --class wizard:7 --int 18 --spell shield",
    "add Kit --hp 52 --con 14 --ac 15 --class rogue:7 --dex 18",
    "add Lich --monster --hp 135 --con 16 --ac 17 --class wizard:18 --int 20",
    "summon troll",
)
TYPICAL_SPELLS = (
    "Mia fire-bolt --at Troll",
    "Ada cure-wounds --at Bor",
    "Lich hold-person --at Bor",
    "Mia magic-missile --at Troll",
    "Mia scorching-ray --at Troll",
    "Lich fireball --at Bor --at Ada --at Kit",
)
WORST_SPELLS = (
    "Lich ice-storm --at Bor --at Ada --at Kit",
    "Lich meteor-swarm --at Troll",
    "Lich scorching-ray --at Bor",
    "Lich meteor-swarm --at Bor --at Ada",
    "Lich eldritch-blast --at Bor",
    "Lich prismatic-spray --at Bor",
)
SHOT = "shot --pool 6 --strength 2 --with sawn-off --range 4 --both-barrels --soak 3"


def icepool_pools():
    """Sums of one die's net, which icepool keeps from one size to the next. The botches come from their formula."""
    from icepool import Die, d10

    pools = {}
    for difficulty in DIFFICULTIES:
        die = d10.map(lambda face, least=difficulty: (face >= least) - (face == 1))
        for size in SIZES:
            ways = dict((size @ die).clip(0, None).items())
            botches = (difficulty - 1) ** size - (difficulty - 2) ** size
            pools[size, difficulty] = Die({**ways, 0: ways[0] - botches, BOTCH: botches})
    return pools


def icepool_pools_by_pairs():
    """As the rule reads: hits and 1s are counted apart."""
    from icepool import Vector, d10

    pools = {}
    for difficulty in DIFFICULTIES:
        die = d10.map(lambda face, least=difficulty: Vector((int(face >= least), int(face == 1))))
        for size in SIZES:
            pools[size, difficulty] = (size @ die).map(lambda hits, ones: max(hits - ones, 0) if hits else -bool(ones))
    return pools


def dyce_pools():
    from dyce import H

    pools = {}
    for difficulty in DIFFICULTIES:
        die, net = H({1: 11 - difficulty, 0: difficulty - 2, -1: 1}), H({0: 1})
        for size in SIZES:
            net += die
            ways = {outcome: count for outcome, count in net.items() if outcome > 0}
            botches = (difficulty - 1) ** size - (difficulty - 2) ** size
            pools[size, difficulty] = H({**ways, 0: 10**size - sum(ways.values()) - botches, BOTCH: botches})
    return pools


def icepool_hospital():
    from icepool import Die, d10, mean_time_to_absorb

    ways = dict((8 @ d10.map(lambda face: (face >= 6) - (face == 1))).clip(0, None).items())
    roll = Die({**ways, 0: ways[0] - (5**8 - 4**8), -1: 5**8 - 4**8})

    def day(state, successes):
        steps, bank = state
        if successes < 0:
            return steps, 0
        bank += successes
        while steps and bank >= (steps + 1) // 2:
            steps, bank = steps - 1, bank - (steps + 1) // 2
        return steps, bank if steps else 0

    states, out = Die([(14, 0)]), [0]
    mean = mean_time_to_absorb(day, states, roll, star=False)
    while out[-1] * 1000 < 999:
        states = states.map(day, roll, star=False)
        out.append(states.probability((0, 0)))
    return mean, {n: out[n] - out[n - 1] for n in range(1, len(out)) if out[n] > out[n - 1]}


def icepool_shot():
    from icepool import d10

    attack = (16 @ d10.map(lambda face: (face >= 8) - (face == 1))).clip(0, None)
    hit = d10.map(lambda face: int(face >= 6))
    damage = attack.map(lambda successes: (7 + successes) @ hit if successes else 0)
    return (damage - 3 @ hit).clip(0, None)


def icepool_shot_by_pairs():
    from icepool import Vector, d10

    die = d10.map(lambda face: Vector((int(face >= 8), int(face == 1))))
    attack = (16 @ die).map(lambda hits, ones: max(hits - ones, 0))
    hit = d10.map(lambda face: int(face >= 6))
    damage = attack.map(lambda successes: (7 + successes) @ hit if successes else 0)
    return (damage - 3 @ hit).clip(0, None)


def feldsher_pools():
    from feldsher.dice import Pool
    from feldsher.dice.chances import counting
    from feldsher.dice.chances.budget import Budget

    budget = Budget()
    return {(n, d): counting.pool_distribution(Pool(size=n, difficulty=d), budget) for d in DIFFICULTIES for n in SIZES}


def feldsher_answer(line):
    """The whole answer, labels and percentages too. For a stay that includes the chance of a complication."""
    from feldsher import odds
    from feldsher.house_rules.rulebook import default_world
    from feldsher.odds.queries import title_of

    question = odds.read_question(line.split()).question
    return lambda: odds.answer(odds.Query(question, title_of(question, default_world(question.game)))).describe("en")


def feldsher_shot():
    """The distribution alone, which is all that icepool gives."""
    from feldsher import odds
    from feldsher.dice.chances.budget import Budget
    from feldsher.house_rules.rulebook import default_world

    question, rules = odds.read_question(SHOT.split()).question, default_world("demon").rules
    return lambda: question.levels(rules, Budget())


def chances(die):
    total = sum(count for _, count in die.items())
    return {outcome: Fraction(count, total) for outcome, count in die.items() if count}


def same_pools(ours, theirs):
    ours = {
        key: distribution.map(lambda r: BOTCH if r.botch else r.count).chances() for key, distribution in ours.items()
    }
    return ours == {key: chances(die) for key, die in theirs.items()}


def outcomes(described):
    return {int(key): Fraction(chance) for key, chance in described["outcomes"].items()}


def same_shot(ours, theirs):
    return (outcomes(ours) if isinstance(ours, dict) else ours.chances()) == chances(theirs)


def race(ours, theirs):
    """The least CPU time of each, taken in turn. Every run makes its own dice, and our one shared cache is emptied."""
    from feldsher.dice.chances import counting

    times, answers = {ours: [], theirs: []}, {}
    for _ in range(ROUNDS):
        for each in times:
            counting._die_of.cache_clear()
            gc.collect()
            start = time.process_time()
            answers[each] = each()
            times[each].append(time.process_time() - start)
    return min(times[ours]), min(times[theirs]), answers[ours], answers[theirs]


def in_process():
    hospital = feldsher_answer("hospital --pool 8 --lethal 7")
    shot = feldsher_shot()
    pools = "All pools of 1–30 dice at difficulties 2–10"
    races = [
        (pools, "icepool, by net sums", feldsher_pools, icepool_pools, same_pools),
        (pools, "icepool, by pairs", feldsher_pools, icepool_pools_by_pairs, same_pools),
        (pools, "dyce", feldsher_pools, dyce_pools, same_pools),
        (
            "Seven lethal, hospital pool 8, with labels and JSON",
            "icepool",
            hospital,
            icepool_hospital,
            lambda ours, theirs: (Fraction(ours["mean"]), outcomes(ours)) == theirs,
        ),
        ("Both barrels", "icepool, by net sums", shot, icepool_shot, same_shot),
        ("Both barrels", "icepool, by pairs", shot, icepool_shot_by_pairs, same_shot),
        ("Both barrels, with labels and JSON", "icepool, by net sums", feldsher_answer(SHOT), icepool_shot, same_shot),
    ]
    print("| Question | Feldsher | Against | Its time | Ratio |\n|---|--:|---|--:|--:|")
    for question, rival, ours, theirs, agree in races:
        fast, slow, *answers = race(ours, theirs)
        assert agree(*answers), question
        print(f"| {question} | {fast * 1000:.1f} ms | {rival} | {slow * 1000:.0f} ms | {slow / fast:.1f}× |")


def make(folder):
    from feldsher import Campaign
    from feldsher.play import catalog

    party = [
        line
        for n, name in enumerate("ABCDEF")
        for line in (
            f"add {name} --hp 40 --con {10 + 2 * n} --level {3 + n} --hit-die d10 --con-save",
            *(f"token {name} {kind} --count {count}" for kind, count in (("fire", 5), ("cold", 3), ("acid", 1))),
        )
    ]
    ward = ["add Doc --intelligence 3 --medicine 2"] + [
        line
        for name, levels in (("A", 7), ("B", 6), ("C", 5))
        for line in (f"add {name}", f"hit {name} {levels} lethal", f"admit {name} --doctor Doc --care modern")
    ]
    for name, system, lines in (
        ("dnd5e", "dnd5e", party),
        ("demon", "demon", ward),
        ("party", "dnd5e", [f"add {hero}" for hero in PARTY]),
        ("hero", "dnd5e", [f"add Hero {FIGHT} --ac 17"]),
        ("casters", "dnd5e", [*CASTERS, "hit Bor 5 fire"]),
    ):
        with Campaign.new(name, system, database=Path(folder, f"{name}.db")) as campaign:
            for line in lines:
                campaign.do(line)
            catalog.choose(campaign._campaign)


def prepare(folder):
    # An installed package has its bytecode, so a checkout must not be timed without it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
    # In another process: a child's peak memory counts its parent's.
    subprocess.run([sys.executable, __file__, "make", folder], check=True)


def fights(folder, rounds):
    """With --json a question is refused unless it is exact, so each is first asked that way."""
    troll = "odds encounter --foe troll --rounds 4"
    twelve = f"odds fight {FIGHT} --attacks 12 --damage 2d6+4 --hit 55 --spare --per-round 3"
    rows = [
        ("Twelve attacks on one hero, exact", twelve, "party", 3),
        ("Four heroes and a troll for four rounds, exact", troll, "party", 2),
        ("That, tuned over 13 thresholds", f"{troll} --tune wounds.threshold=4..16 --want maimed=5%", "party", 10),
        ("The first hero alone with the troll, exact", troll, "hero", 10),
        ("The same, estimated within one point", f"{troll} --estimate", "hero", 10),
    ]
    cases = {"plain": ([FELDSHER, "roll", "2d6"], Path(folder, "party.db"))}
    cases |= {about: ([FELDSHER, *line.split()], Path(folder, f"{name}.db")) for about, line, name, _ in rows}
    for command, database in cases.values():
        assert (done := run([*command, "--json"], database)).code == 0, done.said
    runs = {about: [] for about in cases}
    for _ in range(rounds):
        for about, case in cases.items():
            runs[about].append(run(*case))
    clock, cpu = ({about: min(getattr(r, key) for r in runs[about]) for about in runs} for key in ("seconds", "cpu"))
    print(f"`roll 2d6` takes {clock['plain']:.2f} s, and {cpu['plain']:.2f} s of CPU.\n")
    print("| Question | By the clock | By CPU, on all cores | Wanted | Memory |\n|---|--:|--:|--:|--:|")
    for about, _, _, wanted in rows:
        ratios = " | ".join(f"{times[about] / times['plain']:.1f}×" for times in (clock, cpu))
        print(f"| {about} | {ratios} | {wanted}× | {max(r.megabytes for r in runs[about]):.0f} MB |")


def spells(folder):
    """The worst are asked once, so that this takes under a minute. An estimate's time includes the exact attempt."""
    database, plain = Path(folder, "casters.db"), "roll 2d6"
    typical, worst = ([f"cast {spell} --odds" for spell in some] for some in (TYPICAL_SPELLS, WORST_SPELLS))
    runs = {}
    for line in [plain, *typical] * 6 + worst:
        runs.setdefault(line, []).append(done := run([FELDSHER, *line.split()], database))
        assert done.code == 0, done.said
    cpu = {line: min(r.cpu for r in each) for line, each in runs.items()}
    print(f"`{plain}` takes {cpu[plain]:.2f} s of CPU, and twice that is the aim.\n")
    print("| Command | CPU | Against a plain command | Memory |\n|---|--:|--:|--:|")
    for line in (*typical, *worst):
        print(f"| `{line}` | {cpu[line]:.2f} s | {cpu[line] / cpu[plain]:.1f}× | {runs[line][-1].megabytes:.0f} MB |")


def area_hits(rounds):
    from feldsher import Campaign

    times = {}
    for count in (16, 160):
        with Campaign.new("crowd", "dnd5e") as campaign:
            campaign.do(f"add Guard --hp 30 --con 12 --level 3 --hit-die d8 --count {count}")
            for _ in range(rounds):
                start = time.process_time()
                assert len(campaign.chances("hit Guard 1 8d6 fire --also Guard").values["chances"]) == count
                times[count] = min(times.get(count, 60), time.process_time() - start)
    print(f"An area hit's odds: {times[16]:.2f} s of CPU for 16 targets, {times[160]:.2f} s for 160.", end=" ")
    print(f"That is {times[160] / times[16]:.1f} times as long; 12 are allowed.")


def whole_processes(folder):
    dnd5e, demon = Path(folder, "dnd5e.db"), Path(folder, "demon.db")
    script = inspect.getsource(icepool_hospital) + "print(float(icepool_hospital()[0]))"
    pairs = [
        ("odds hospital --pool 8 --lethal 7", "", demon, None),
        ("end-combat --odds", ", six characters with three types each", dnd5e, "roll 2d6"),
        ("wait 30d --odds", ", three patients", demon, "roll 6"),
    ]
    print("| Command | Time | Memory | Against | Its time | Ratio |\n|---|--:|--:|---|--:|--:|")
    for line, about, database, plain in pairs:
        rival = [FELDSHER, *plain.split()] if plain else [sys.executable, "-c", script]
        figures = side_by_side({"ours": ([FELDSHER, *line.split()], database), "theirs": (rival, database)}, ROUNDS)
        (seconds, megabytes), (theirs, _) = figures.values()
        name = f"`{plain}`" if plain else "a bare icepool script"
        print(
            f"| `{line}`{about} | {seconds * 1000:.0f} ms | {megabytes:.0f} MB | {name} | {theirs * 1000:.0f} ms "
            f"| {seconds / theirs:.2f} |"
        )
    print("\n| Very large, exact or estimated | Time | Memory |\n|---|--:|--:|")
    for line in (
        "odds hospital --pool 20 --aggravated 7 --special",
        "odds hospital --pool 100 --aggravated 7 --special",
        "odds bleeding --lethal 0 --stamina 20",
        "odds fight --hp 1000 --con 14 --level 20 --attacks 100 --damage 10d12",
        "hit A 30d20 fire 30d20 cold 30d20 acid --odds",
        "roll 200d1000 --odds",
    ):
        done = run([FELDSHER, *line.split()], dnd5e)
        assert done.code == 0, done.said
        print(f"| `{line}` | {done.seconds:.1f} s | {done.megabytes:.0f} MB |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["make"]:
        make(sys.argv[2])
        sys.exit()
    only_fights = sys.argv[1:2] == ["fights"]
    with tempfile.TemporaryDirectory() as scratch:
        prepare(scratch)
        if sys.argv[1:2] == ["spells"]:
            spells(scratch)
            sys.exit()
        fights(scratch, 3 if only_fights else ROUNDS)
        print()
        if not only_fights:
            spells(scratch)
            print()
            whole_processes(scratch)
            print()
    area_hits(3)
    if not only_fights:
        print()
        in_process()
