"""What a table sees of spells and features: their odds, their buttons and their names."""

from fractions import Fraction

from evenings import play
from tables import Table

from feldsher.play import catalog
from feldsher.play.permissions import Viewer
from feldsher.storage.store import Store

ADA = "add Ada --class cleric:7 --hp 50 --con 10 --wis 18 --str 18 --ac 10"


def card(t, name):
    return next(each for each in t.campaign._campaign.world().overview().cards if each.name == name)


def test_the_odds_of_a_spell_say_whether_it_takes_hold():
    t = Table("dnd5e", ADA, "add Orc --monster --hp 9 --ac 10")
    chances = t.campaign.chances("cast Ada hold-person --at Orc").values["chances"]
    assert chances["Orc"]["effect paralysed"] == Fraction(14, 20)


def test_the_chance_to_hit_counts_the_save_against_pain():
    t = Table("dnd5e", ADA, "arm Ada mace", "add Orc --monster --hp 9 --ac 10")
    t("injure Ada fire --name Burn --pain 15")
    t("turn Ada")
    assert t.campaign.chances("attack Ada Orc").values["chances"]["Orc"]["hit"] == Fraction(6, 20) * Fraction(18, 20)


def test_a_drained_ability_shows_in_a_weapons_figures():
    t = Table("dnd5e", ADA, "arm Ada mace", "effect Ada strength-drained --amount 3")
    assert [(each["to_hit"], each["damage"][0]["amount"]) for each in t["Ada"]["attacks"]] == [(5, "1d6+2")]
    assert card(t, "Ada").attacks[0].label.en == "Mace +5"


def test_a_features_form_asks_only_what_it_uses():
    t = Table("dnd5e", "add Mia --class wizard:7 --hp 30 --con 10")
    [recovery] = next(each.shortcuts for each in card(t, "Mia").powers if each.key == "features")
    assert recovery.settled == ("key", "at")


def test_a_legendary_action_is_typed_without_its_remark():
    t = Table("dnd5e", ADA, "summon adult-white-dragon --name Ice")
    t("атака Ice Ada удар крыльями", 1, 1, 20)
    assert t["Ice"]["uses"]["legendary-actions"] == 1


def test_players_see_who_is_turned_and_by_what():
    campaign, player = catalog.create(Store(), "crypt", "dnd5e"), Viewer(name="Ann", character="Ada")
    for line in (ADA, "summon ghoul", "apply turn-undead Ada --at Ghoul --dice 2"):
        assert play(campaign, line)
    [seen] = campaign.log(player, count=1)
    assert "???" not in seen.line.en and any("Turned" in note.say("en") for note in seen.notes)
    assert [held.key for held in campaign.world(player).state["Ghoul"].effects] == ["turned"]
