"""All of a sheet beyond HP and Constitution: figures, attacks, defences and the state that it arrives in."""

import json

import pytest
from bringing import EventHandler, effect, foundry_actor, foundry_class, gear, long_story_short
from saying import says

from feldsher import files
from feldsher.formats.cells import UNREAD_WORD
from feldsher.games.dnd5e.actions.sheet_details import NO_SUCH_EFFECT
from feldsher.games.dnd5e.model.attacks import Damage, Defence, Rider
from feldsher.play.permissions import Viewer
from feldsher.storage.store import Store

BOR = "add Bor --hp 26 --max-hp 40 --con 14 --level 5 --hit-die d12"
PARTY = (
    "Name\tLevel\tHP\tCon\tHit dice\tStr\tDex\tAC\tSpeed\tSaves\tSkills\tResistances\tAttacks\t"
    "Hit dice left\tConditions\n"
    "Bor\t3\t30\t14\t1d12+2d6\t16 (+3)\t12\t15 (hide)\t40 ft.\tStr, Con, Dex +5\tMedicine, Stealth x2\t"
    "cold, bludgeoning, and slashing from nonmagical attacks that aren't silvered\t"
    "Axe +5 1d12+3 slashing; Bow: +3, 1d8+1 piercing + 1d6 fire, ranged, DC 12 Con 2d4 poison; "
    "Roar: DC 13 Wis 3d6 thunder, recharge 5; Multiattack: Axe, Axe\t1\texhaustion 2, poisoned\n"
)


def who(table, name):
    return table.campaign.world().state[name]


def held(table, name):
    return {each.key: each.level for each in who(table, name).effects}


def weapon(name, sides, *properties, kind="martialM", **system):
    base = {"number": 1, "denomination": sides, "types": ["slashing"]}
    fields = {"type": {"value": kind}, "properties": list(properties), "damage": {"base": base}, "proficient": 1}
    return {"name": name, "type": "weapon", "system": fields | {"activities": {"a": {"type": "attack"}}} | system}


def test_a_spreadsheet_brings_a_whole_sheet():
    table = EventHandler()
    assert not says(table.take(PARTY), UNREAD_WORD, NO_SUCH_EFFECT)
    bor = who(table, "Bor")
    assert (bor.ac, bor.speed, bor.hit_die, bor.smaller_dice, bor.smaller_spent) == (15, 40, 12, ((6, 2),), (6,))
    assert [bor.save_modifier(key) for key in ("str", "con", "dex", "wis")] == [5, 4, 5, 0]
    assert [bor.check_modifier(key) for key in ("medicine", "stealth")] == [2, 5]
    assert bor.resist == ("cold",)
    assert bor.defences == (Defence("resist", ("bludgeoning", "slashing"), ("magical", "silvered")),)
    axe, bow, roar = bor.attacks
    assert (axe.to_hit, axe.damage) == (5, (Damage("1d12+3", "slashing"),))
    assert (bow.ranged, bow.damage[1]) == (True, Damage("1d6", "fire"))
    assert bow.riders == (Rider(ability="con", dc=12, damage=(Damage("2d4", "poison"),)),)
    assert (roar.to_hit, roar.recharge, bor.multiattacks[0].attacks) == (None, 5, ("axe", "axe"))
    assert held(table, "Bor") == {"poisoned": None, "exhaustion": 2}


@pytest.mark.parametrize(("key", "lang"), [("party", "en"), ("party-csv", "ru")])
def test_a_whole_sheet_survives_the_partys_export(key, lang):
    ours, theirs = EventHandler(), EventHandler()
    ours.take(PARTY)
    theirs.take(ours.export(key, lang))
    assert who(theirs, "Bor") == who(ours, "Bor")


def test_importing_the_export_again_changes_no_monster():
    table = EventHandler("dnd5e", *(f"summon {kind}" for kind in ("werewolf", "ghoul", "adult-gold-dragon", "troll")))
    before = table.campaign.describe("en"), [each.attacks for each in table.campaign.world().state.characters]
    table.take(table.export("party-csv", "ru"))
    assert (table.campaign.describe("en"), [each.attacks for each in table.campaign.world().state.characters]) == before


def test_a_campaign_with_whole_sheets_is_exported_and_checked():
    table = EventHandler()
    table.take(PARTY)
    exported = table.export("campaign")
    assert files.import_file(Store(), None, exported, "").campaign.world().state == table.campaign.world().state
    table.refuses(exported.replace(b'"1d12+3"', b'"lots"'), "attacks")


def test_an_odd_figure_is_named_and_spoils_nothing_else():
    table = EventHandler("dnd5e", BOR)
    said = table.take("Name;Dex;AC;Attacks;Skills\nBor;+2;500;Axe, quite sharp;Cooking")
    assert all(words in said for words in ("“+2” was not understood", "ac (500)", "Axe, quite sharp", "“cooking”"))
    assert (who(table, "Bor").dex, who(table, "Bor").ac) == (10, None)


@pytest.mark.parametrize(
    ("file", "hp", "most"),
    [
        ("Name;Current HP\nBor;12", 12, 40),
        ("Имя;Текущие хиты;Хиты\nBor;12;50", 12, 50),
        ("Name;Current HP\nBor;30/44", 30, 44),
        ("Name;Current HP\nBor;99", 40, 40),
        ("Name;HP;Max HP\nBor;12;40", 26, 40),
    ],
)
def test_only_a_column_of_current_hp_sets_them(file, hp, most):
    table = EventHandler("dnd5e", BOR)
    table.take(file)
    table.has("Bor", hp=hp, max_hp=most)


def test_edits_to_hidden_and_temp_hp_count_but_a_player_cannot_hide():
    table = EventHandler("dnd5e", BOR)
    table.refuses("Name;Hidden\nBor;yes", "GM", viewer=Viewer(name="Tom", character="Bor"))
    assert "hidden from the players" in table.take("Name;Temp HP;Hidden\nBor;5;yes")
    table.has("Bor", temp_hp=5, hidden=True)
    table.take("Name;Temp HP;Hidden\nBor;;no")
    table.has("Bor", temp_hp=0, hidden=False)


def test_foundry_works_out_what_it_does_not_store():
    armour = gear(type={"value": "medium"}, armor={"value": 14, "dex": 2, "magicalBonus": 1})
    shield = gear(type={"value": "shield"}, armor={"value": 2}) | {"_id": "shield"}
    race = {"type": "race", "system": {"movement": {"walk": 25}}}
    blade = weapon("Blade", 8, "fin", "mgc", magicalBonus=1)
    actor = foundry_actor(armour, shield, race, blade, blade, effects=[effect("system.attributes.ac.bonus", "1")])
    actor["system"]["abilities"]["dex"] = {"value": 18, "proficient": 1}
    actor["system"]["attributes"]["ac"] = {"calc": "default"}
    actor["system"]["skills"] = {"med": {"value": 2, "ability": "cha"}}
    table = EventHandler()
    table.take({"actor": actor})
    ada = who(table, "Ada")
    assert (ada.ac, ada.speed, ada.save_modifier("dex"), ada.check_modifier("medicine")) == (20, 25, 6, 7)
    assert [(each.to_hit, each.damage, each.qualities) for each in ada.attacks] == [
        (7, (Damage("1d8+5", "slashing"),), ("magical",))
    ]


def test_an_old_foundry_monster_has_its_rating_its_breath_and_its_exceptions_and_keeps_them_secret():
    bite = {"actionType": "mwak", "ability": "con", "damage": {"parts": [["2d6[fire] + @mod", "fire"]]}}
    breath = {"actionType": "save", "save": {"ability": "dex", "dc": 15, "scaling": "flat"}, "recharge": {"value": 5}}
    breath["damage"] = {"parts": [["6d6", "cold"]]}
    items = [{"name": "Bite", "type": "weapon", "system": bite}, {"name": "Breath", "type": "feat", "system": breath}]
    traits = {"di": {"value": ["slashing", "poison"], "bypasses": ["mgc", "sil"]}}
    actor = foundry_actor(type="npc", items=items, hp={"value": 47, "max": 47}, traits=traits)
    actor["system"]["details"] = {"cr": 9}
    table = EventHandler()
    table.take(actor)
    ada = who(table, "Ada")
    assert (ada.save_bonus, ada.attacks[0].to_hit, ada.attacks[0].damage) == (6, 6, (Damage("2d6+2", "fire"),))
    assert (ada.attacks[1].riders[0].dc, ada.attacks[1].recharge) == (15, 5)
    seen = table.campaign.log(viewer=Viewer(name="Tom"))
    assert "47" not in json.dumps([note.say("en") for record in seen for note in record.notes])
    for line in ("hit Ada 9 slashing", "hit Ada 9 poison --magical", "hit Ada 7 slashing --silvered"):
        table.do(line)
    table.has("Ada", hp=40)


def test_a_foundry_actor_arrives_as_it_stands_and_later_keeps_its_state_here():
    spent = foundry_class(2, "d6", ("avg", "avg"), old=True)
    spent["system"]["hitDiceUsed"] = 1
    over = effect("system.traits.dr.value", "fire", duration={"expired": True}, statuses=["blinded"])
    actor = foundry_actor(foundry_class(), spent, effects=[over, {"statuses": ["paralyzed", "flying"]}])
    actor["system"]["attributes"]["exhaustion"] = 2
    table = EventHandler()
    assert "flying" in table.take(actor)
    table.has("Ada", hit_dice=4, resist=[])
    assert (who(table, "Ada").smaller_spent, held(table, "Ada")) == ((6,), {"paralysed": None, "exhaustion": 2})
    table.do("lift Ada paralysed")
    assert "though the file says Paralysed" in table.take(actor)
    assert held(table, "Ada") == {"exhaustion": 2}


@pytest.mark.parametrize(
    ("status", "file"),
    [
        ("dead", foundry_actor(hp={"value": 0}, effects=[{"statuses": ["dead"]}])),
        ("stable", foundry_actor(hp={"value": 0}, effects=[{"statuses": ["unconscious"]}])),
        ("dead", long_story_short("Ada", vitality={"hp-current": 0}, conditions=[], exhaustion=6)),
    ],
)
def test_the_dead_arrive_dead_and_the_fallen_can_wake(status, file):
    table = EventHandler()
    table.take(file)
    table.has("Ada", status=status)
    assert "unconscious" not in held(table, "Ada")


def test_long_story_short_brings_figures_and_weapons():
    def armed(name, damage, **more):
        return {"name": {"value": name}, "dmg": {"value": damage}, "mod": {"value": "+0"}, "isProf": True} | more

    weapons = [
        armed("Длинный лук", "1к8 + [CHA]", ability="cha", modBonus={"value": 1}),
        armed("Уголёк", "2d6+1 рубящего + 1d4 огнём", mod={"value": "+9"}),
        armed("Взгляд", "очень больно"),
    ]
    vitality = {"ac": 15, "shield": True, "speed": 25, "hp-dice-current": 2}
    table = EventHandler()
    said = table.take(long_story_short(vitality=vitality, weaponsList=weapons, skills={"persuasion": {"isProf": 2}}))
    bor = who(table, "Бор")
    assert (bor.ac, bor.speed, bor.hit_dice, bor.check_modifier("persuasion")) == (17, 25, 2, 10)
    assert [(each.to_hit, each.ranged, each.damage) for each in bor.attacks] == [
        (8, True, (Damage("1d8+4", "piercing"),)),
        (9, False, (Damage("2d6+1", "slashing"), Damage("1d4", "fire"))),
    ]
    assert "attacks that were not read: Взгляд" in said
