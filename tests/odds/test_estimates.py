"""O5: what is too large to count is estimated, marked so, repeatable, and can be stopped."""

import json
import multiprocessing
import threading
from fractions import Fraction

import pytest
from tables import Table

from feldsher import chances, odds
from feldsher.core.parsing.line import split
from feldsher.dice import Why
from feldsher.dice.chances import sampling, walks

WHY = Why("test", "проба", "test")
PARTY = [f"add {name} --hp 14 --con 12 --level 2 --hit-die d8 --ac 12" for name in ("Bor", "Mia")]
RUNS = 600


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    for module in (sampling, walks):
        monkeypatch.setattr(module, "RUNS", RUNS)


def chances_in(values):
    own = {(who, key): share for who, figures in values.get("chances", {}).items() for key, share in figures.items()}
    named = {key: share for key, share in values.items() if isinstance(share, Fraction) and share <= 1}
    return own | values.get("party", {}) | values.get("outcomes", {}) | {k: v for k, v in named.items() if k != "mean"}


@pytest.mark.parametrize(
    ("system", "lines", "question"),
    [
        ("dnd5e", [*PARTY, "effect Mia bless --held-by Bor"], "encounter --foe orc:2 --rounds 2"),
        ("dnd5e", [], "fight --hp 12 --con 10 --level 1 --attacks 3 --damage 1d8+2"),
        ("dnd5e", [], "injury --tokens 5 --con 10 --level 1"),
        ("demon", [], "shot --pool 5 --with heavy-pistol --range 5 --soak 2"),
        ("demon", [], "hospital --pool 3 --lethal 2"),
        ("demon", [], "bleeding --lethal 5 --stamina 2"),
        ("demon", ["add Vic", "add Ann"], "shoot-out --foes 2 --pool 6 --with shotgun --range 5 --rounds 1"),
        ("dnd5e", PARTY, "hit Bor 4d6kh3+2 fire --also Mia --save dex --dc 12"),
    ],
)
def test_an_estimate_is_near_the_exact_answer(system, lines, question):
    campaign = Table(system, *lines).campaign
    ask = campaign.chances if question.startswith("hit") else lambda line: chances(line, campaign=campaign)
    exact, rough = ask(question), ask(f"{question} --estimate --seed 1")
    assert "estimate" not in exact.values and rough.values["estimate"] == {"runs": RUNS, "margin": 0.04}
    assert "≈" in rough.text and "within 4.0%" in rough.text and "within 4.0%" in rough.csv
    wanted, found = chances_in(exact.values), chances_in(rough.values)
    assert any(0.2 < share < 0.8 for share in wanted.values()) or question.startswith(("bleeding", "hospital"))
    assert all(abs(found.get(key, 0) - share) < 0.06 for key, share in wanted.items())


def test_a_person_gets_an_estimate_and_a_program_must_ask(feldsher):
    line = "odds bleeding --lethal 0 --stamina 20"
    assert "An estimate from 600 trials" in feldsher(line)
    assert "--estimate" in feldsher(f"{line} --json", code=1)
    first, again, other = (json.loads(feldsher(f"{line} --json --estimate --seed {seed}")) for seed in (1, 1, 2))
    assert first == again != other
    assert Fraction(first["mean"]) == pytest.approx(8 * 2**20, rel=0.05)


def test_asking_for_an_estimate_never_plays_the_action(feldsher):
    feldsher("new Keep --system dnd5e")
    feldsher(PARTY[0])
    assert "≈" in feldsher("hit Bor 4d6 fire --estimate")
    assert json.loads(feldsher("show Bor --json"))["hp"] == 14


def test_the_budget_is_of_work_and_its_seconds_are_still_taken():
    campaign = Table("dnd5e", *PARTY).campaign
    with pytest.raises(odds.TooHard):
        campaign.chances("hit Bor 8d6 fire", seconds=0.0001)
    world = campaign._campaign.world()
    request = campaign._campaign.read(split("hit Bor 8d6 fire"))
    assert odds.of_request(world, request, odds.Asking(seconds=0.0001)).estimate.runs == RUNS
    assert odds.of_request(world, request, odds.Asking(seconds=0.1)).estimate is None


def two_steps(dice):
    return dice.step(d20_and_more, 3), dice.step(d20_and_more, 3)


def d20_and_more(dice, sides):
    face = dice.d20(None, WHY, 1)
    return face + dice.total(None, WHY, 2, sides) if face > 15 else face


def counted(**given):
    return [each.weights for each in sampling.Sampler(7, **given).distributions(two_steps)]


@pytest.mark.parametrize("beside_a_thread", [False, True])
def test_a_seed_gives_the_same_on_any_number_of_cores(monkeypatch, beside_a_thread):
    """Beside a thread, workers start as they do on Windows and macOS."""
    monkeypatch.setattr(sampling, "WORTH_SHARING", 0)
    over, workers = threading.Event(), set()
    if beside_a_thread:
        threading.Thread(target=over.wait, daemon=True).start()
    line = split("injury --tokens 2 --con 10 --level 1 --estimate --seed 7")

    def note(done, count):
        workers.update(multiprocessing.active_children())

    alone, shared = (odds.answer(odds.read_question(line), asking=odds.Asking(cores=n, progress=note)) for n in (1, 2))
    over.set()
    assert alone == shared and workers


def test_an_actions_estimate_can_be_sent_to_workers_that_are_no_copies(monkeypatch):
    monkeypatch.setattr(sampling, "WORTH_SHARING", 0)
    campaign, over, workers = Table("dnd5e", *PARTY).campaign._campaign, threading.Event(), set()
    threading.Thread(target=over.wait, daemon=True).start()
    request = campaign.read(split("hit Bor 4d6 fire --estimate --seed 7"))

    def note(done, count):
        workers.update(multiprocessing.active_children())

    alone, shared = (odds.of_request(campaign.world(), request, odds.Asking(cores=n, progress=note)) for n in (1, 2))
    over.set()
    assert alone == shared and workers


def test_progress_is_told_and_can_stop_the_work(monkeypatch):
    monkeypatch.setattr(sampling, "WORTH_SHARING", 0)
    told, before = [], set(multiprocessing.active_children())

    def stop(done, count):
        told.append((done, count))
        if done == 300:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        counted(progress=stop, cores=2)
    assert told == [(200, RUNS), (300, RUNS)] and set(multiprocessing.active_children()) <= before
