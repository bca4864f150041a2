import random

import pytest
from evenings import SEEDS, SYSTEMS, new_campaign, play, quick, random_correction, random_line
from hypothesis import given

from feldsher.core.parsing.line import split
from feldsher.dice.sources import Digital
from feldsher.play.lines.completion import completions
from feldsher.play.permissions import Forbidden, Viewer
from feldsher.text import Refusal

HIDE = {
    "dnd5e": "add Wraith --hp 30 --con 8 --level 2 --hit-die d8 --hidden",
    "demon": "add Wraith --medicine 2 --hidden",
}


def player(character):
    return Viewer(name="Masha", character=character)


def act(campaign, viewer, line, source=None):
    return campaign.perform(campaign.read(split(line), viewer), viewer, source)


def everything_seen(campaign, viewer):
    world = campaign.world(viewer)
    offered = [completions(line, world, campaign.commands, "en") for line in ("hit ", "show W")]
    return repr((campaign.describe("ru", viewer), world.state, world.overview(), campaign.log(viewer, 200), offered))


@quick(16)
@given(SYSTEMS, SEEDS)
def test_whatever_is_played_a_player_learns_nothing_of_a_hidden_character(system, seed):
    campaign, rng = new_campaign(system), random.Random(seed)
    viewer, hidden_at = player(campaign.world().state.names()[0]), play(campaign, HIDE[system]).number
    for _ in range(50):
        line = (random_correction if rng.random() < 0.15 else random_line)(campaign, rng)
        if "reveal" not in line and "no-hidden" not in line and not line.startswith(f"amend {hidden_at} "):
            play(campaign, line, seed)
        try:
            answer = repr(act(campaign, viewer, random_line(campaign, rng, campaign.world(viewer)), Digital(seed)))
        except Refusal as refusal:
            answer = refusal.say("en")
        except IndexError:  # nobody is left in sight to type a line about
            continue
        assert "Wraith" not in answer
    assert "Wraith" not in everything_seen(campaign, viewer)
    assert "Wraith" in repr(campaign.log(count=200))


def test_revealing_opens_the_character_and_the_entries_about_them():
    campaign, bor = new_campaign("dnd5e"), player("Bor")
    play(campaign, HIDE["dnd5e"])
    hit = play(campaign, "hit Bor 5 fire --also Wraith")
    assert not hit.public and campaign.world(bor).state["Bor"].hp == 40
    assert campaign.entry(hit.number, bor).line.en == "hit Bor 5 fire"
    with pytest.raises(Refusal, match="no entry"):
        campaign.entry(hit.number - 1, bor)
    play(campaign, "reveal Wraith")
    assert "Wraith" in campaign.entry(hit.number, bor).line.en and "Wraith" in campaign.world(bor).state


@pytest.mark.parametrize("system", HIDE)
@pytest.mark.parametrize("line", ["order Wraith --roll", "order --roll", "order Wraith=12"])
def test_a_hidden_latecomers_initiative_leaves_no_entry_for_players(system, line):
    campaign, viewer = new_campaign(system), player(None)
    play(campaign, "order --roll")
    before = campaign.log(viewer, 200)
    play(campaign, HIDE[system])
    play(campaign, line)
    assert campaign.log(viewer, 200) == before


def test_a_hidden_name_gets_the_same_answer_as_one_that_was_never_there():
    answers = []
    for lines in ([], [HIDE["dnd5e"]]):
        campaign = new_campaign("dnd5e")
        assert all(play(campaign, line) for line in lines)
        for name in ("Wraith", "Wraithh"):
            with pytest.raises(Refusal) as caught:
                act(campaign, player("Bor"), f"hit {name} 1 fire")
            answers.append(caught.value.say("en"))
    assert answers[:2] == answers[2:]


def test_a_hidden_doctor_owner_or_open_choice_is_not_named():
    campaign, doc = new_campaign("demon"), player("Doc")
    lines = [
        "item Wand --kind rifle --owner Wraith",
        "hit Vic 1 lethal --no-soak",
        "admit Vic --doctor Wraith --care home",
        "hit Wraith 1 lethal",
    ]
    assert all(play(campaign, line) for line in [HIDE["demon"], *lines])
    campaign.perform(campaign.read(split("first-aid 1 Wraith --kit car --dice 9")))
    with pytest.raises(Refusal, match="Ask the GM"):
        act(campaign, doc, "first-aid Doc Vic --kit car")
    assert "Wraith" not in everything_seen(campaign, doc) and "Wand" not in everything_seen(campaign, doc)


def test_the_gm_can_keep_any_entry_secret():
    campaign = new_campaign("dnd5e")
    number = play(campaign, "roll d20 --secret").number
    play(campaign, "undo")
    assert [record.number for record in campaign.log(player("Bor")) if record.number >= number] == []


@pytest.mark.parametrize(
    "line",
    [
        "hit Mia 1 fire",
        "hit Bor 1 fire --also Mia",
        "set Bor --hp 45",
        "next",
        "act Bor --force",
        "roll d20 --seed 1",
        "undo",
        "undo 1",
        "amend 1 next",
    ],
)
def test_a_player_acts_only_for_their_own_character(line):
    with pytest.raises(Forbidden):
        act(new_campaign("dnd5e"), player("Bor"), line)


def test_a_player_undoes_their_own_action_only_while_it_is_the_last():
    campaign, bor = new_campaign("dnd5e"), player("Bor")
    assert act(campaign, bor, "hit Bor 5 fire").author == "Masha"
    with pytest.raises(Forbidden):
        act(campaign, player("Mia"), "undo")
    act(campaign, bor, "undo")
    act(campaign, bor, "redo")
    play(campaign, "hit Mia 1 fire")
    with pytest.raises(Forbidden):
        act(campaign, bor, "undo")
    assert campaign.world().state["Bor"].hp == 40
