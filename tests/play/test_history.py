import pytest
from evenings import new_campaign, play
from tables import Table

from feldsher.core.parsing.line import split

BOR = "add Bor --hp 40 --con 14 --level 5 --hit-die d12 --con-save"


@pytest.fixture
def table():
    return Table("dnd5e", BOR)


def test_undo_and_redo_are_entries_and_numbers_never_change(table):
    numbers = [table(line).entry for line in ("hit Bor 3 fire", "undo", "redo", "undo", "hit Bor 4 cold")]
    assert numbers == [2, 3, 4, 5, 6]
    assert [(r.entry, r.struck) for r in table.campaign.log() if r.command.startswith("hit")] == [(2, True), (6, False)]
    table.has("Bor", hp=36)


def test_a_new_action_leaves_nothing_to_redo_and_undo_stops_at_the_start(table):
    for line in ("hit Bor 3 fire", "undo", "hit Bor 4 cold"):
        table(line)
    table.refuses("redo", saying="nothing to redo")
    table("undo")
    table("undo")
    assert table.campaign.show()["characters"] == []
    table.refuses("undo", saying="nothing to undo")


def test_an_amendment_asks_only_for_the_dice_that_are_newly_needed(table):
    table("hit Bor 5 fire")
    table("end-turn")
    table("hit Bor 1d6 cold", 4)
    table.refuses("amend 2 hit Bor 15 fire", saying="Entry 3 (end-turn): Not enough dice")
    result = table("amend 2 hit Bor 15 fire", 2)
    assert [(roll["why"], roll["faces"]) for roll in result.rolls] == [("confirmation", [2])]
    table.has("Bor", hp=21, wounds=1)
    assert "HP 31/40 → 21/40; wounds 1/5" in result.text


@pytest.mark.parametrize(("dice", "hp"), [("", 36), (" --dice 6", 34)])
def test_the_amended_entry_keeps_its_dice_unless_new_faces_are_typed(table, dice, hp):
    table("hit Bor 1d6 fire", 4)
    table.campaign.do("amend 2 hit Bor 1d6 cold" + dice)
    table.has("Bor", hp=hp)


def test_faces_that_do_not_fit_the_amended_entry_go_to_a_later_one(table):
    table("hit Bor 2d6 fire", 4, 4)
    table("end-turn")
    table.campaign.do("amend 2 hit Bor 2d6+6 fire --dice 19")
    table.has("Bor", hp=26, wounds=0, risks=0)


def test_an_amendment_that_makes_a_later_entry_impossible_is_refused_by_its_number(table):
    table("hit Bor 5 fire")
    table("token Bor fire")
    table.refuses("amend 2 hit Bor 80 fire", saying="Entry 3 (token Bor fire) would no longer be possible")
    table.refuses("undo 1", saying="Entry 2 (hit Bor 5 fire) would no longer be possible")


def test_a_pool_keeps_its_faces_at_a_new_difficulty_and_at_a_smaller_size():
    table = Table("demon", "add Vic", "hit Vic 1 lethal")
    table("roll 3 --by Vic", 6, 7, 8)
    assert table("amend 3 roll 3 --by Vic --difficulty 8").rolls == []
    assert table.campaign.log()[2].rolls[0]["successes"] == 1
    assert table("amend 2 hit Vic 2 lethal").rolls == []
    assert table.campaign.log()[2].rolls[0]["faces"] == [6, 7]


def test_a_forced_entry_is_forced_again_when_carried_forward():
    table = Table("demon", "add Vic", "hit Vic 1 lethal", "wait 2h")
    assert "the GM overrules" in table("first-aid 2 Vic --kit car --force", 6, 6).text
    table("amend 2 hit Vic 2 lethal")
    table.has("Vic", lethal=2, to_spend=2)


def test_the_log_keeps_both_versions_and_an_amendment_can_be_undone():
    campaign = new_campaign("dnd5e")
    number = play(campaign, "hit Bor 9 fire").number
    amendment = play(campaign, f"amend {number} hit Ada 9 fire").number
    record = campaign.entry(number)
    assert (record.line.en, record.original.line.en, record.amended_by) == (
        "hit Ada 9 fire",
        "hit Bor 9 fire",
        amendment,
    )
    play(campaign, "undo")
    assert (campaign.entry(number).line.en, campaign.entry(amendment).struck) == ("hit Bor 9 fire", True)
    assert campaign.world().state["Bor"].hp == 36


@pytest.mark.parametrize("back", ["undo", "redo"])
def test_a_struck_entry_can_be_brought_back(table, back):
    for line in ("hit Bor 3 fire", "hit Bor 4 cold", "undo 2"):
        table(line)
    table.has("Bor", hp=36)
    table.refuses("amend 2 hit Bor 1 fire", saying="already struck out")
    table.refuses("amend 4 hit Bor 1 fire", saying="only changed entry 2")
    table(back)
    table.has("Bor", hp=33)


def test_an_entry_that_is_not_there_or_a_command_that_is_no_action_is_refused(table):
    table.refuses("undo 9", saying="no entry 9")
    table.refuses("amend 1 show", saying="changes nothing")


def test_a_request_sent_twice_applies_once():
    campaign = new_campaign("dnd5e")
    request, newest = campaign.read(split("hit Bor 1d6 fire")), campaign.last()
    first = campaign.perform(request, key="tap")
    again = campaign.perform(request, key="tap")
    assert (again.number, again.rolls, again.repeated, campaign.last()) == (first.number, first.rolls, True, newest + 1)


def test_a_long_wait_leaves_out_its_routine_but_says_who_mended_when():
    campaign = new_campaign("demon")
    for line in ("hit Vic 2 lethal --no-soak", "admit Vic --doctor 2 --care village"):
        play(campaign, line)
    faces = "6,2," * 6
    record = campaign.perform(campaign.read(split(f"downtime 2w --dice {faces}")))
    *steps, cured, passed, left_out = record.account()
    assert [step.tone for step in steps] == ["good"] * 4
    assert (cured.who, cured.clause, cured.after) == ("Vic", "C3", 6 * 86400)
    assert passed.text.en == "Time moves on by two weeks"
    assert f"Entry {record.number} in full" in left_out.text.en


def test_a_very_long_account_says_each_thing_once_and_the_log_keeps_it_all():
    table = Table("dnd5e", BOR, rules={"own": {"dread": {"when": "day", "then": ["effect frightened --lasts 1h"]}}})
    table("wait 200d")
    [record] = table.campaign._campaign.log(count=1)
    assert [sum("gains" in note.text.en for note in notes) for notes in (record.account(), record.notes)] == [1, 200]


def test_an_amendment_of_only_the_dice_names_its_command_once(table):
    table("hit Bor 1d6 fire", 4)
    assert table("amend 2 hit Bor 1d6 fire --dice 6").command == "amend 2: hit Bor 1d6 fire"
    assert table("amend 2 hit Bor 3 fire").command == "amend 2: hit Bor 1d6 fire → hit Bor 3 fire"
