"""What holds for any fight with spells, features and choices.

For a wider run, give the seeds: FELDSHER_SEEDS=100..999 pytest tests/play/test_casters.py
"""

import os
import random
from functools import cache
from statistics import fmean, pstdev

import pytest
from casters import ASKED, answered, fight, new_fight, random_move
from evenings import new_campaign, play

from feldsher import Refusal, files, odds
from feldsher.core.parsing.line import split
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.play import flow, waiting
from feldsher.storage.store import Store

FIRST, _, LAST = os.environ.get("FELDSHER_SEEDS", "0..5").partition("..")
seeded = pytest.mark.parametrize("seed", range(int(FIRST), int(LAST) + 1))
RUNS = 80
CHOICES = [
    "shield",
    "counterspell",
    "divine-smite",
    "uncanny-dodge",
    "legendary-resistance",
    "sneak-attack",
    "stunning-strike",
]


@cache
def exported(seed):
    campaign, questions = fight(seed)
    return files.export(campaign, "campaign", "en").data, campaign.world().state, questions


def test_these_fights_ask_many_kinds_of_choice():
    assert len({question.key for seed in range(6) for question in exported(seed)[2]}) >= 6


def test_a_choice_that_spends_its_own_uses_says_how_many_are_left():
    campaign = new_fight(0)
    play(campaign, "summon adult-white-dragon --name Ice")
    asked = flow.play(campaign, campaign.read(split("save Ice wis --dc 30 --seed 1")), ASKED)
    assert asked.pending.want.say("en") == "Ice: use “Legendary Resistance” (3 left)?"


@seeded
def test_nothing_is_overspent_and_undo_gives_it_all_back(seed):
    campaign, rng = new_fight(seed), random.Random(seed)
    states = [campaign.world().state]
    for _ in range(25):
        played, world = answered(campaign, random_move(campaign, rng), rng), campaign.world()
        assert not waiting.listed(campaign)
        if not played:
            assert world.state == states[-1]
            continue
        states.append(world.state)
        for c in world.state.characters:
            assert all(0 <= each.left <= each.most for each in c.uses) and 0 <= c.hp <= max_hp(world.rules, c)
            assert not c.moments
    for state in reversed(states[:-1]):
        play(campaign, "undo")
        assert campaign.world().state == state


@seeded
def test_the_answers_outlast_an_export_and_an_amendment_that_plays_the_whole_fight_again(seed):
    data, state, _ = exported(seed)
    campaign = files.import_file(Store(), None, data, "campaign.json").campaign
    assert campaign.world().state == state
    assert not play(campaign, "amend 1 roll d6 --dice 1").rolls[1:]
    assert play(campaign, "undo 1") and campaign.world().state == state


@seeded
def test_exact_odds_agree_with_play_under_the_same_choices(seed):
    rng, campaign = random.Random(seed), files.import_file(Store(), None, exported(seed)[0], "campaign.json").campaign
    world, compared = campaign.world(), 0
    for _ in range(8):
        chosen = " ".join(f"--choose {key}" for key in CHOICES if rng.random() < 0.6)
        line = f"{random_move(campaign, rng)} {chosen}"
        try:
            request = campaign.read(split(line))
            exact = odds.of_request(world, request, odds.Asking(seconds=0.3, estimate="never")).exact("en")
        except Refusal:
            continue
        endings = [request.command.apply(RecordedDice(Digital(run)), world).state for run in range(RUNS)]
        for c in world.state.characters:
            seen, mean = (
                [state[c.name].hp for state in endings],
                exact.get("details", {}).get(c.name, {}).get("hp", c.hp),
            )
            # The floor is for what is too rare to have come up at all.
            assert abs(fmean(seen) - mean) < 0.6 + 5 * pstdev(seen) / RUNS**0.5, (line, c.name, float(mean))
        compared += 1
    assert compared


def test_lay_on_hands_gives_no_more_than_it_spends():
    campaign = new_campaign("dnd5e")
    for line in ("set Ada --class paladin:4", "set Bor --hp 40", "set Mia --hp 1"):
        assert play(campaign, line)
    assert play(campaign, "apply lay-on-hands Ada --at Bor --at Mia --amount 12")
    assert [campaign.world().state[name].hp for name in ("Bor", "Mia")] == [45, 8]
