"""What holds for any evening."""

import random

import msgspec
from evenings import SEEDS, SYSTEMS, new_campaign, play, play_evening, quick, random_line
from hypothesis import given

from feldsher.core.actions.turn_order import starts_turn
from feldsher.core.parsing.line import split
from feldsher.dice.sources import Given
from feldsher.games.demon import track
from feldsher.games.dnd5e.effects.in_force import max_hp
from feldsher.play.log import steps
from feldsher.storage import changes
from feldsher.storage.repository import Repository, plain
from feldsher.text import Refusal


def assert_valid_dnd5e(rules, state):
    for c in state.characters:
        assert 0 <= c.hp <= max_hp(rules, c) and c.temp_hp >= 0
        assert not c.dead or (c.hp, c.dies_in, c.stable_for, c.felled_for, c.risks) == (0, None, None, None, ())
        assert c.dead or (c.successes < 3 and c.failures < 3)
        assert c.status in ("dying", "dead") or (c.successes, c.failures) == (0, 0)
        assert c.hp == 0 or c.stable_for is None
        assert not c.monster or (c.dead == (c.hp == 0) and not (c.wounds or c.tokens or c.risks))
        assert all(held.count > 0 for held in c.tokens) and len({held.type for held in c.tokens}) == len(c.tokens)
        assert all(injury.total is None or injury.total >= 1 for injury in c.injuries)
        assert 0 <= c.hit_dice_spent <= c.level
    assert {state.turn, *state.order} <= {None, *state.names()}


def assert_valid_demon(rules, state):
    for c in state.characters:
        assert min(c.bashing, c.lethal, c.aggravated, c.willpower_points, c.faith_points) >= 0
        assert c.marked <= track.boxes(rules, c)
        assert not c.dead or (c.bleeds_in, c.stay, c.aid) == (None, None, None)
        assert not (c.woken and c.unconscious)
        assert c.stay is None or (c.marked and c.stay.bank >= 0 and 0 < c.stay.roll_in <= 86400)
        assert c.bleeds_in is None or 0 < c.bleeds_in <= 1200
    assert {item.owner for item in state.items} <= {None, *state.names()}


@quick(20)
@given(SYSTEMS, SEEDS)
def test_any_actions_keep_the_state_valid_and_undo_and_redo_restore_it_exactly(system, seed):
    campaign, rng = new_campaign(system), random.Random(seed)
    states = [campaign.world().state]
    for _ in range(50):
        record = play(campaign, random_line(campaign, rng), rng.getrandbits(32))
        world = campaign.world()
        if record is None:
            assert world.state == states[-1]
            continue
        states.append(world.state)
        {"dnd5e": assert_valid_dnd5e, "demon": assert_valid_demon}[system](world.rules, world.state)
        told = " ".join(note.text.en for note in record.notes)
        assert record.notes and all(roll.say("en") in told for roll in record.rolls)
    for state in reversed(states[:-1]):
        play(campaign, "undo")
        assert campaign.world().state == state
    for state in states[1:]:
        play(campaign, "redo")
        assert campaign.world().state == state


@quick(16)
@given(SYSTEMS, SEEDS)
def test_the_state_is_what_the_entries_in_force_give_when_played_afresh_with_their_dice(system, seed):
    campaign = new_campaign(system)
    play_evening(campaign, seed, 50)
    assert replayed(campaign) == campaign.world().state


@quick(30)
@given(SYSTEMS, SEEDS)
def test_amending_gives_the_same_state_as_having_played_it_right_with_the_same_dice(system, seed):
    """The right evening is played first. Then one of its lines is got wrong, and put right at the end."""
    right, rng = new_campaign(system), random.Random(seed)
    records = play_evening(right, seed, 16, corrections=False)
    tries = ((with_a_slip(system, records, slip), slip) for slip in rng.sample(records, len(records)))
    # The last line can always be got wrong, so only an evening with no entry has nothing to test.
    wrong, slip = next((each for each in tries if each[0]), (None, None))
    if not records:
        return
    assert with_faces(wrong, f"amend {slip.number} {slip.line.en}", slip.rolls)
    assert wrong.world().state == right.world().state
    assert [r.rolls for r in wrong.log(count=100)[:-1]] == [r.rolls for r in right.log(count=100)]


def test_a_groups_initiative_stands_when_an_amendment_kills_the_one_who_rolled_it():
    campaign = new_campaign("dnd5e")
    for line in ("roll d6", "order --roll --dice 1,2,3,17", 'amend 5 hit "Goblin 1" 25 fire'):
        assert play(campaign, line)
    assert campaign.world().state["Goblin 2"].initiative == 17


@quick(12)
@given(SYSTEMS, SEEDS)
def test_a_line_as_the_log_spells_it_in_either_language_means_the_same_action(system, seed):
    campaign, rng = new_campaign(system), random.Random(seed)
    for _ in range(40):
        line = random_line(campaign, rng)
        try:
            action = campaign.read(split(line)).command
        except Refusal:
            continue
        assert campaign.read(split(action.spell("en"))).command == action
        assert campaign.read(split(action.spell("ru", campaign.world()))).command == action
        assert msgspec.convert(plain(action), type(action)) == action
        play(campaign, line, seed)


@quick(10)
@given(SYSTEMS, SEEDS, SEEDS)
def test_changes_lead_from_any_state_to_any_other_and_back(system, one, other):
    campaigns = new_campaign(system), new_campaign(system)
    for campaign, seed in zip(campaigns, (one, other), strict=True):
        play_evening(campaign, seed, 20, corrections=False)
    before, after = (plain(campaign.world().state) for campaign in campaigns)
    between = list(changes.between(before, after))
    assert changes.forwards(before, between) == after
    assert changes.backwards(after, between) == before


def with_a_slip(system, records, slip):
    """The same evening with one line got wrong. None if the later lines could not then have meant the same."""
    campaign = new_campaign(system)
    for record in records:
        played = play(campaign, "roll 1d6") if record is slip else with_faces(campaign, record.line.en, record.rolls)
        if played is None:
            return None
        # A replayed `next` rightly keeps its character, whoever would be next in the amended history.
        if record is not slip and record.line.en.startswith("next") and movers(played) != movers(record):
            return None
    return campaign


def movers(record):
    return [name for name in record.involves if starts_turn(record.notes, name)]


def with_faces(campaign, line, rolls):
    try:
        return campaign.perform(campaign.read(split(line)), source=Given(f for roll in rolls for f in roll.faces))
    except Refusal:
        return None


def replayed(campaign):
    """The state that the actions in force give, played in order on an empty campaign."""
    with campaign.store.writing() as db:
        repository = Repository(db, campaign.id)
        snapshot = {"rules": repository.snapshot["rules"], "state": plain(campaign.game.state())}
        for entry, version in reversed(list(repository.in_force())):
            if entry.kind == "action":
                step = repository.step_in_force(entry, version)
                faces = Given(face for roll in step.rolls for face in roll.faces)
                action = steps.action_of(campaign.game, step)
                _, snapshot = steps.play(
                    repository, snapshot, action, faces, step.forced, False, entry=entry.number, replaying=True
                )
        return repository.world(snapshot).state
