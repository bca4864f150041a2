"""A correction changes only what it corrects."""

import random
import zlib
from fractions import Fraction

import msgspec
import pytest
from evenings import SEEDS, play, quick
from hypothesis import given
from tables import Table

from feldsher import Refusal, odds
from feldsher.core.parsing.line import split
from feldsher.play.corrections import to_try
from feldsher.play.permissions import GM, Forbidden, Viewer
from feldsher.storage.repository import pack

BOR = "add Bor --hp 40 --con 14 --level 5 --hit-die d12 --con-save"
MIA = "add Mia --hp 12 --con 10 --level 1 --hit-die d6"
WARD = ("add Doc --intelligence 2 --medicine 1", "add Vic", "add Ann", "hit Vic 2 lethal", "hit Ann 2 lethal")
ADMITTED = ("admit Vic --doctor Doc --care village", "admit Ann --doctor Doc --care village")


def as_format_1(table):
    """Take out of the stored campaign what the first release did not know."""

    def older(value):
        if isinstance(value, list):
            return list(map(older, value))
        if not isinstance(value, dict):
            return value
        unknown = ("owner", "topic", "day") if "faces" in value else ("entry",) if "type" in value else ()
        return {key: older(each) for key, each in value.items() if key not in unknown}

    with table.campaign._campaign.store.writing() as db:
        for name, column, key in (("entries", "body", "number"), ("campaigns", "snapshot", "id")):
            for row, body in db.execute(f"SELECT {key}, {column} FROM {name}").fetchall():
                packed = pack(older(msgspec.json.decode(zlib.decompress(body))))
                db.execute(f"UPDATE {name} SET {column} = ? WHERE {key} = ?", (packed, row))


@pytest.fixture(params=[as_format_1, lambda table: None], ids=["format 1", "today"])
def stored(request):
    return request.param


def faces(table, number):
    return [roll.faces for roll in table.campaign._campaign.entry(number).rolls]


def combat(table):
    shown = table.campaign.show()
    return shown["turn"], shown["round"]


def injuries(table):
    return [injury["name"] for injury in table["Bor"]["injuries"]]


def chances(table, line):
    campaign = table.campaign._campaign
    return odds.of_request(campaign.world(), to_try(campaign, campaign.read(split(line)), GM)).exact("en")


@pytest.fixture
def skirmish():
    table = Table("dnd5e", BOR, MIA, "add Imp --monster --hp 7", "order Bor Imp Mia", "next", "set Mia --hp 0")
    table("hit Imp 6 slashing")  # 7
    table("next")
    return table


def test_a_monster_that_dies_sooner_leaves_later_turns_and_their_dice_alone(skirmish, stored):
    skirmish("next", 20)
    skirmish("next")
    stored(skirmish)
    skirmish("amend 7 hit Imp 7 slashing")
    assert (combat(skirmish), skirmish["Mia"]["hp"]) == (("Bor", 2), 1)
    skirmish("amend 7 hit Imp 1 slashing")
    assert (combat(skirmish), skirmish["Mia"]["hp"]) == (("Bor", 2), 1)


def test_the_turn_of_someone_now_dead_is_nobodys_and_the_amendment_says_so(skirmish):
    skirmish("amend 7 hit Imp 7 slashing")
    assert combat(skirmish) == (None, 1)
    assert "It is nobody's turn now" in [note.say("en") for note in skirmish.campaign._campaign.entry(9).notes]
    skirmish("amend 7 hit Imp 6 slashing")
    assert combat(skirmish) == ("Imp", 1)


def test_a_new_order_for_past_turns_adds_no_round(skirmish):
    skirmish("next", 12)
    skirmish("amend 4 order Mia Imp Bor")
    assert combat(skirmish) == ("Mia", 1)


@pytest.mark.parametrize("order", ["order Bor Imp Mia", "order Bor Mia"])
def test_a_new_order_after_a_turn_has_ended_goes_on_from_it(skirmish, order):
    skirmish("end-turn")
    skirmish(order)
    skirmish("next", 12)
    assert combat(skirmish) == ("Mia", 1)


def test_a_later_hit_passes_over_someone_now_dead_and_keeps_its_dice_for_their_return(skirmish):
    skirmish("turn Imp")
    skirmish("hit Imp 1d4 fire --also Bor", 3)
    skirmish("amend 7 hit Imp 7 slashing")
    assert (skirmish["Imp"]["status"], skirmish["Bor"]["hp"]) == ("dead", 37)
    skirmish("amend 7 hit Imp 2 slashing")
    skirmish.has("Imp", hp=2)
    skirmish("hit Imp 2 fire")
    skirmish.refuses("hit Imp 1 fire --also Bor", saying="Imp is dead")


def test_a_later_blow_in_demon_passes_over_someone_now_dead():
    table = Table("demon", "add Vic", "hit Vic 1 lethal", "hit Vic 1 lethal")
    table("amend 2 hit Vic 8 lethal")
    table.has("Vic", status="dead")


def test_a_hospital_die_stays_with_its_patient(stored):
    table = Table("demon", *WARD, *ADMITTED)
    table("wait 1d", 1, 2, 2, 7, 2, 2)
    stored(table)
    table("undo 6")
    table.has("Ann", bank=1, complications=[])


def test_a_hospital_die_stays_with_its_day(stored):
    table = Table("demon", *WARD, ADMITTED[0], "end-scene")
    table("wait 2d", 1, 2, 2, 7, 2, 2)
    stored(table)
    table("amend 7 round --active Vic")  # a day of strain has no roll
    assert faces(table, 8) == [(7, 2, 2)]


def test_the_first_aid_hour_runs_for_the_dead():
    table = Table("demon", *WARD[:2], "hit Vic 8 lethal", "wait 61m", "revive Vic")
    table.refuses("first-aid Doc Vic --kit car", saying="60")


@pytest.mark.parametrize("second", ["Scar", "Burn"])
def test_a_lift_is_refused_once_its_injury_is_gone(stored, second):
    table = Table("dnd5e", BOR, "injure Bor fire --name Burn", f"injure Bor fire --name {second}", "lift Bor 1")
    stored(table)
    table.refuses("undo 2", saying="would no longer have the injury")


def test_a_lift_follows_its_injury_to_another_place(stored):
    table = Table("dnd5e", BOR, *(f"injure Bor fire --name {name}" for name in ("Burn", "Scar", "Limp")), "lift Bor 2")
    stored(table)
    table("undo 2")
    assert (injuries(table), table.campaign._campaign.entry(5).line.en) == (["Limp"], "lift Bor 1")
    table("amend 3 injure Bor cold --name Chill")
    assert injuries(table) == ["Limp"]


def test_a_lift_in_demon_means_the_same_complication():
    table = Table("demon", "add Vic", *(f"set Vic --complication {name}" for name in ("limp", "cough", "rash")))
    table("lift Vic 2")
    table.refuses("undo 3", saying="would no longer have the complication")
    table("undo 2")
    table.has("Vic", complications=["rash"])


def test_a_hit_moved_away_and_back_gives_the_same_injury(stored):
    table = Table("dnd5e", BOR, "add Ogre --monster --hp 50", "hit Bor 5 fire --crit")
    table.campaign.do("end-combat --seed 1")
    had = table["Bor"]
    assert had["injuries"]
    stored(table)
    table("amend 3 hit Ogre 5 fire --crit")
    table("amend 3 hit Bor 5 fire --crit")
    assert table["Bor"] == had


def test_injury_dice_stay_with_their_type_unless_the_type_itself_is_corrected(stored):
    table = Table("dnd5e", BOR, "token Bor fire", "token Bor cold")
    table.campaign.do("end-combat --seed 1")
    cold = [roll.faces for roll in table.campaign._campaign.entry(4).rolls if roll.topic == "cold"]
    assert cold != faces(table, 4)[: len(cold)]
    stored(table)
    table("undo 2")
    assert faces(table, 4) == cold
    table("amend 3 token Bor acid")
    assert faces(table, 4) == cold


def test_a_d20_keeps_its_faces_as_it_gains_and_loses_advantage():
    table = Table("dnd5e", MIA, "set Mia --hp 0")
    table("turn Mia", 4)
    table.campaign.do("amend 3 turn Mia --advantage --seed 1")
    [(first, second)] = faces(table, 3)
    assert (first, faces(table, 4)) == (4, [(second,)])
    table("amend 3 turn Mia")
    assert faces(table, 3) == [(4,)]
    table("amend 3 turn Mia --disadvantage")
    assert faces(table, 3) == [(4, second)]


def test_a_smaller_pool_keeps_its_first_dice_and_gets_the_others_back():
    table = Table("demon", "add Vic --stamina 1")
    table("shoot 5 0 --with heavy-pistol --range 5", 8, 3, 2, 9, 7, *(6, 6, 2, 2, 7, 7, 7))
    assert table("amend 2 shoot 3 0 --with heavy-pistol --range 5").rolls == []
    assert faces(table, 2) == [(8, 3, 2), (6, 6, 2, 2, 7)]
    assert table("amend 2 shoot 5 0 --with heavy-pistol --range 5").rolls == []
    assert faces(table, 2) == [(8, 3, 2, 9, 7), (6, 6, 2, 2, 7, 7, 7)]


def test_a_pool_of_another_size_keeps_the_dice_that_its_tens_called_for():
    table = Table("demon", "add Vic")
    table("roll 3 --specialty", 10, 4, 10, 7, 8)
    table("amend 2 roll 2 --specialty")
    assert faces(table, 2) == [(10, 4, 7)]
    table("amend 2 roll 4 --specialty", 2)
    assert faces(table, 2) == [(10, 4, 10, 2, 7, 8)]


def test_the_odds_of_a_larger_pool_are_exact_and_count_only_the_dice_that_are_added():
    table = Table("demon", "add Vic")
    table("hit Vic 1 bashing", 2, 2)
    # The old dice failed, so the hit is soaked unless all five new ones fail too.
    assert chances(table, "amend 1 add Vic --stamina 7")["chances"]["Vic"]["healed"] == 1 - Fraction(1, 2) ** 5


def test_more_or_fewer_dice_of_damage_keep_their_faces():
    table = Table("dnd5e", "add Ogre --monster --hp 14")
    table("hit Ogre 3d6 fire", 6, 5, 1)
    assert chances(table, "amend 2 hit Ogre 4d6 fire")["chances"]["Ogre"]["dead"] == Fraction(5, 6)
    table("amend 2 hit Ogre 2d6 fire")
    table.has("Ogre", hp=3)
    table("amend 2 hit Ogre 4d6 fire", 1)
    assert faces(table, 2) == [(6, 5, 1, 1)]


def test_the_odds_of_an_amendment_count_only_its_new_dice():
    table = Table("dnd5e", MIA, "set Mia --hp 0")
    table("stabilise Mia", 3)
    table("turn Mia", 1)
    table("turn Mia", 5)
    missed = chances(table, "amend 3 stabilise Mia --medicine 5")
    assert (missed["chances"], missed["notes"][1:3]) == (
        {},
        ["Nothing on the sheets changes", "No die is rolled again."],
    )
    saved = chances(table, "amend 3 stabilise Mia --medicine 7")
    assert saved["chances"]["Mia"]["dead"] == 0
    second_die = chances(table, "amend 3 stabilise Mia --advantage")
    assert second_die["chances"]["Mia"]["dead"] == Fraction(9, 20)
    assert second_die["notes"][1].startswith("Entry 3 takes a new roll — d20")
    assert table.campaign._campaign.last() == 5


def test_the_odds_of_a_strike_name_the_turn_and_the_round_and_are_the_gms_alone(skirmish):
    skirmish("turn Mia", 12)
    skirmish("next")
    assert {"It is now round 1", "The turn is now Mia's"} <= {*chances(skirmish, "undo 10")["notes"]}
    campaign = skirmish.campaign._campaign
    with pytest.raises(Forbidden):
        to_try(campaign, campaign.read(["undo", "10"]), Viewer(name="Mia", character="Mia"))


def test_the_odds_of_an_impossible_amendment_are_its_refusal():
    table = Table("dnd5e", BOR, "injure Bor fire --name Burn", "lift Bor")
    with pytest.raises(Refusal, match="Entry 3"):
        chances(table, "amend 2 token Bor fire")


# For each game: the party, what can be done to one of it, and what concerns everyone.
EVENINGS = {
    "dnd5e": (
        [f"add {name} --hp 24 --con 10 --level 3 --hit-die d8" for name in "ABC"] + ["order A B C"],
        ["hit {} 13 fire", "hit {} 24 cold --crit", "hit {} 60 acid", "token {} cold", "heal {} 2d4", "act {}"],
        ["next", "next", "next", "next --bonus 1d4", "end-combat", "wait 18s", "downtime 2d"],
    ),
    "demon": (
        ["add Doc --intelligence 3 --medicine 2"]
        + [f"add {name}" for name in "ABC"]
        + [f"hit {name} 2 lethal" for name in "ABC"],
        ["hit {} 2 bashing", "hit {} 9 lethal", "discharge {}"]
        + ["admit {} --doctor Doc --care village", "admit {} --doctor 3 --care village"] * 2,
        ["wait 1d", "wait 3d", "wait 30h"],
    ),
}


@pytest.mark.parametrize("system", EVENINGS)
@quick(20)
@given(seed=SEEDS)
def test_an_amendment_changes_no_die_of_a_character_whom_it_does_not_touch(system, seed):
    party, personal, shared = EVENINGS[system]
    campaign, rng, about = Table(system, *party).campaign._campaign, random.Random(seed), {}
    for _ in range(18):
        name = rng.choice("ABC")
        line = rng.choice(personal).format(name) if rng.random() < 0.5 else None
        if (record := play(campaign, line or rng.choice(shared), rng.getrandbits(32))) and line:
            about[record.number] = name

    def others(touched):
        """Their sheets too, since a die given to the wrong character would be labelled as that character's."""
        actions = (record for record in campaign.log(count=100) if record.kind == "action")
        rolls = [(each.number, r) for each in actions for r in each.rolls if (r.owner or r.who) not in (touched, None)]
        return rolls, [campaign.world().state[name] for name in "ABC" if name != touched]

    for number in rng.sample(sorted(about), min(len(about), 3)):
        touched = about[number]
        before = others(touched)
        play(campaign, rng.choice([f"undo {number}", f"amend {number} {rng.choice(personal).format(touched)}"]), seed)
        assert others(touched) == before
