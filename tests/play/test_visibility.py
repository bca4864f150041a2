"""What players read of entries that have secrets in them."""

import json
from pathlib import Path

import pytest
from evenings import PARTIES, SEEDS, SYSTEMS, new_campaign, play, quick
from hypothesis import given
from msgspec.structs import replace
from twins import Twins

from feldsher import files
from feldsher.core.cards import Fact
from feldsher.core.parsing.line import split
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.play import catalog
from feldsher.play.permissions import ONLOOKER, Forbidden, Viewer
from feldsher.play.visibility import notes_for
from feldsher.storage.store import Store
from feldsher.text import Phrase, Text
from feldsher.text.names import alludes_to

MONSTER = "add {} --monster --hp 30"
HIDDEN = "add {} --monster --hp 30 --hidden"


def evening(system, *lines):
    campaign = new_campaign(system)
    for line in lines:
        do(campaign, line)
    return campaign


def do(campaign, line, character=None):
    viewer = Viewer(name="Masha", character=character, gm=character is None)
    return campaign.perform(campaign.read(split(line), viewer), viewer)


def lines_seen(campaign):
    party = len(PARTIES[campaign.system])
    return [record.line.en for record in campaign.log(ONLOOKER, 100) if record.number > party]


def last_seen(campaign):
    return campaign.entry(campaign.last(), ONLOOKER)


def told(record):
    return "\n".join(note.say("en") for note in record.notes)


def record_of(campaign, name):
    return files.export(campaign, "record", "en", subject=name).data.decode()


@quick(6)
@given(SYSTEMS, SEEDS)
def test_campaigns_that_differ_only_in_what_is_hidden_look_the_same(system, seed):
    twins = Twins(system, seed)
    for _ in twins.steps(30):
        plain, haunted = (campaign.world(ONLOOKER) for campaign in (twins.plain, twins.haunted))
        assert (plain.overview(), plain.describe("en")) == (haunted.overview(), haunted.describe("en"))

    def shown(campaign):
        log = [record.describe("en") for record in campaign.log(ONLOOKER, 200)]
        records = [record_of(campaign, card.name) for card in campaign.world(ONLOOKER).overview().cards]
        return twins.unnumbered(json.dumps([log, records], indent=0), campaign is twins.haunted).splitlines()

    assert shown(twins.plain) == shown(twins.haunted)
    assert twins.haunted.last() > twins.plain.last()


@pytest.mark.parametrize("leaving", [["remove Imp"], ["undo", "undo"], ["undo 6", "undo 5"]])
def test_a_namesake_does_not_open_the_entries_of_one_who_left_unrevealed(leaving):
    campaign = evening("dnd5e", HIDDEN.format("Imp"), "hit Imp 3 fire", *leaving, HIDDEN.format("Imp"), "reveal Imp")
    assert lines_seen(campaign) == ["add Imp --monster --hidden", "reveal Imp"]


def test_nor_does_a_hidden_namesake_close_those_of_one_who_was_in_view():
    campaign = evening("dnd5e", MONSTER.format("Imp"), "hit Imp 3 fire", "remove Imp")
    before = lines_seen(campaign)
    do(campaign, HIDDEN.format("Imp"))
    assert lines_seen(campaign) == before and len(before) == 3


def test_things_have_identities_too():
    lines = ["add Wraith --hidden", "item Wand --kind rifle --owner Wraith", "set Wraith --stamina 3", "remove Wraith"]
    assert lines_seen(evening("demon", *lines, "item Wand --kind rifle")) == ["item Wand --kind rifle"]


def test_one_who_was_revealed_keeps_their_entries_open_on_leaving():
    campaign = evening("dnd5e", HIDDEN.format("Imp"), "hit Imp 3 fire", "reveal Imp", "remove Imp")
    assert len(lines_seen(campaign)) == 4


def test_an_identity_survives_a_replay():
    campaign = evening("dnd5e", MONSTER.format("Ogre"), HIDDEN.format("Imp"), "hit Imp 3 fire")
    identity = campaign.world().state.identities()["Imp"]
    do(campaign, "undo 5")
    do(campaign, "amend 6 add Imp --monster --hp 40 --hidden")
    assert campaign.world().state.identities()["Imp"] == identity and "Imp" not in repr(campaign.log(ONLOOKER))


def test_revealing_one_of_a_group_does_not_count_the_others():
    campaign = evening("dnd5e", "add Imp --monster --hp 3 --count 3 --hidden", "reveal Imp 1")
    assert lines_seen(campaign) == ["something happens", 'reveal "Imp 1"']
    assert told(campaign.entry(5, ONLOOKER)) == "Imp 1 joins the campaign"


def test_a_log_of_format_1_tells_namesakes_apart(feldsher, database, tmp_path):
    """The file was written by the first release: a hidden Imp is hit and removed, and one in view is added and hit."""

    tests = Path(__file__).parents[1]
    export = json.loads((tests / "play/namesakes-format-1.json").read_bytes())
    # It is kept without its bulky rules.
    export["rulebooks"] = json.loads((tests / "release/format-1/dnd5e.json").read_bytes())["rulebooks"]
    (tmp_path / "old.json").write_text(json.dumps(export))
    feldsher(["import", str(tmp_path / "old.json")])
    with Store(database) as store:
        campaign = catalog.find(store, "Namesakes")

        def seen():
            return [record.number for record in campaign.log(ONLOOKER)]

        assert seen() == [4, 5]
        do(campaign, "reveal Wraith")
        assert seen() == [4, 5, 6, 7]
        do(campaign, "amend 2 hit Imp 4 fire")
        assert seen() == [4, 5, 6, 7]
        for _ in range(2):
            do(campaign, "undo")
        assert seen() == [4, 5]


def test_a_cause_is_learnt_only_from_a_diagnosis():
    campaign = evening("demon", 'hit Vic 2 lethal --no-soak --cause "a cleaver"', "undo", "redo")
    assert campaign.entry(6).in_part and "cleaver" in campaign.entry(6).line.en
    do(campaign, 'amend 6 hit Vic 1 lethal --no-soak --cause "a cleaver"')
    assert lines_seen(campaign)[1] == "undo 6: hit Vic 2 lethal --no-soak" and len(lines_seen(campaign)) == 4
    assert "cleaver" not in repr((campaign.log(ONLOOKER), campaign.world(ONLOOKER).state, record_of(campaign, "Vic")))
    do(campaign, "first-aid Doc Vic --kit car --dice 9,2,2,2,2,2")
    assert "a cleaver" in told(do(campaign, "spend Vic diagnose", "Doc"))


@pytest.mark.parametrize("then", ["reveal Assassin", "remove Assassin"])
def test_a_diagnosis_does_not_name_the_hidden(then):
    wounded = 'hit Vic 2 lethal --no-soak --cause "Assassin\'s dagger"'
    campaign = evening("demon", "add Assassin --hidden", wounded, "first-aid Doc Vic --kit car --dice 9,2,2,2,2,2")
    diagnosis = told(do(campaign, "spend Vic diagnose", "Doc"))
    assert "a blade or a bullet" in diagnosis and "dagger" not in diagnosis
    assert "Assassin's dagger" in told(campaign.entry(9))
    do(campaign, then)
    assert ("dagger" in told(campaign.entry(9, ONLOOKER))) == then.startswith("reveal")
    do(campaign, "hit Vic 1 bashing --no-soak")
    do(campaign, "first-aid Doc Vic --kit car --force --dice 9,2,2,2,2,2")
    assert ("dagger" in told(do(campaign, "spend Vic diagnose", "Doc"))) == then.startswith("reveal")


def test_a_burn_is_still_a_burn_when_its_cause_is_withheld():
    burnt = 'hit Vic 2 bashing --no-soak --fire --cause "torch of the Imp"'
    campaign = evening("demon", "add Imp --hidden", burnt, "first-aid Doc Vic --kit car --dice 9,2,2,2,2,2")
    assert "wounds: fire (2 bashing)" in told(do(campaign, "spend Vic diagnose", "Doc"))


@pytest.mark.parametrize(
    ("typed", "name", "named"),
    [
        ("кинжал убийцы", "Убийца", True),
        ("пуля Стрелка", "Стрелок", True),
        ("когти Тёмного Охотника", "Темный Охотник", True),
        ("Машин нож", "Маша", True),
        ("the imps' claws", "Imp 2", True),
        ("an impact", "Imp", False),
        ("борона", "Бор", False),
    ],
)
def test_a_name_is_found_in_free_text(typed, name, named):
    assert alludes_to(typed, name) == named


def test_a_player_cannot_take_back_a_diagnosis_or_a_roll():
    campaign = evening("demon", "hit Vic 2 lethal --no-soak")
    for line in ("first-aid Doc Vic --kit car --dice 9,9,2,2,2,2", "spend Vic diagnose"):
        do(campaign, line, "Doc")
        with pytest.raises(Forbidden, match="only the GM can take it back"):
            do(campaign, "undo", "Doc")
    do(campaign, "undo")
    do(campaign, "spend Vic stabilise", "Doc")
    assert do(campaign, "undo", "Doc").kind == "undo"


@pytest.mark.parametrize(("system", "hidden"), [("dnd5e", HIDDEN.format("Imp")), ("demon", "add Imp --hidden")])
def test_an_order_of_none_but_the_hidden_is_played_and_not_seen(system, hidden):
    campaign = evening(system, hidden, "order Imp")
    assert campaign.describe("en")["order"][0] == "Imp"
    assert campaign.seen(campaign.last(), ONLOOKER) is None


def test_a_save_made_as_a_hidden_turn_starts_is_seen_and_the_order_has_no_gap():
    lines = [HIDDEN.format("Imp"), "order Imp Mia Bor", "turn Bor", "hit Bor 16 slashing"]
    campaign = evening("dnd5e", *lines)
    assert told(campaign.entry(6, ONLOOKER)) == told(evening("dnd5e", "order Mia Bor").entry(5))
    before = campaign.world(ONLOOKER).describe("en")
    assert do(campaign, "next --dice 20").in_part
    shown, after = last_seen(campaign), campaign.world(ONLOOKER).describe("en")
    assert (shown.line.en, [roll.who for roll in shown.rolls]) == ("next", ["Bor"])
    assert {note.who for note in shown.notes} == {"Bor"}
    assert before | {"characters": []} == after | {"characters": []} and after["turn"] == "Bor"
    do(campaign, "next")
    assert (campaign.world(ONLOOKER).state.turn, campaign.world(ONLOOKER).state.round) == ("Mia", 2)


def test_an_injury_is_seen_when_the_hidden_share_its_entry():
    hero = "add Wraith --hp 30 --con 8 --level 2 --hit-die d8 --hidden"
    campaign = evening("dnd5e", hero, "token Bor fire --count 30", "token Wraith cold --count 30")
    whole = play(campaign, "end-combat --no-excess")
    assert {note.who for note in whole.notes if note.clause == "I2"} == {"Bor", "Wraith"}
    assert last_seen(campaign).notes == tuple(note for note in whole.notes if note.who != "Wraith")


def test_what_the_hidden_do_to_someone_in_view_is_seen_without_its_cause():
    campaign = evening("demon", "add Wraith --firearms 5 --dexterity 5 --hidden")
    play(campaign, "shoot Wraith Vic --with rifle --range 20", seed=1)
    shown = last_seen(campaign)
    assert shown.line.en == "something happens" and {each.who for each in (*shown.notes, *shown.rolls)} == {"Vic"}


def test_a_doctors_rolls_for_a_hidden_patient_are_not_seen():
    lines = ["add Wraith --hidden", "hit Wraith 3 lethal --no-soak", "admit Wraith --doctor Doc --care modern"]
    campaign = evening("demon", *lines)
    assert play(campaign, "wait 2d").rolls
    assert (lines_seen(campaign), last_seen(campaign).rolls) == (["wait 2d"], ())
    assert last_seen(campaign).notes == evening("demon", "wait 2d").entry(6).notes


def test_a_medical_record_is_fit_to_hand_over():
    campaign = evening("demon", "add Wraith --hidden", "hit Vic 1 bashing --no-soak --secret")
    do(campaign, "admit Vic --doctor Wraith --care home")
    assert not any(word in record_of(campaign, "Vic") for word in ("hit Vic", "Wraith", "GM only"))
    assert "GM only" in record_of(campaign, "Wraith")


def test_a_phrase_or_a_fact_can_be_marked_as_the_gms():

    world, dice = new_campaign("dnd5e").world(), RecordedDice(Digital())
    dice.tell(Phrase("AC 15", "КД 15", gm_only=True), "Goblin 1")
    dice.tell(Phrase("a miss", "промах"), "Bor")
    assert [note.who for note in notes_for(world, ONLOOKER, tuple(dice.notes))] == ["Bor"]
    overview = world.overview()
    marked = replace(overview.cards[0], facts=(Fact("ac", Text("AC 15", "КД 15"), gm_only=True),))
    assert replace(overview, cards=(marked,)).for_players().cards[0].facts == ()
