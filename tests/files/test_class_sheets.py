"""Classes, features, spells and slots, on their way in and out."""

import pytest
from bringing import EventHandler, effect, foundry_actor, foundry_class, long_story_short
from saying import says

from feldsher import files
from feldsher.games.dnd5e.actions.sheet_powers import ODD_LEVELS, ON_TOP, UNKNOWN
from feldsher.storage.store import Store

PARTY = (
    "add Mia --class wizard:5 --class warlock:3 --hp 40 --con 14 --int 18 --spell shield --spell-dc 17",
    "set Mia --spell protection-from-evil-and-good",
    "add Bor --class fighter:5 --hp 44 --con 14 --str 18 --ac 16 --feature defense --feature improved-critical",
    "arm Bor longsword --magic 1",
    "cast Mia mage-armor",
    "cast Mia misty-step",
    "apply second-wind Bor",
)
KEPT = ("classes", "features", "spells", "spell_dc", "slots", "uses", "ac", "saves")


def sheet(table, name):
    described = table.campaign.describe("en", name=name)
    return {key: sorted(value) if isinstance(value := described[key], list) else value for key in KEPT}


def who(table, name):
    return table.campaign.world().state[name]


def a_class(key, levels, die="d6"):
    item = foundry_class(levels, die, ["avg"] * levels)
    return item | {"name": key.title(), "system": item["system"] | {"identifier": key}}


@pytest.mark.parametrize(("key", "lang"), [("party", "en"), ("party-csv", "ru")])
def test_they_survive_the_partys_export(key, lang):
    ours, theirs = EventHandler("dnd5e", *PARTY), EventHandler()
    assert not says(theirs.take(ours.export(key, lang)), UNKNOWN, ODD_LEVELS)
    assert [sheet(theirs, name) for name in ("Mia", "Bor")] == [sheet(ours, name) for name in ("Mia", "Bor")]
    assert who(theirs, "Mia").uses == who(ours, "Mia").uses
    theirs.do("set Bor --level 11")
    bor = who(theirs, "Bor")
    assert [each.to_hit for each in bor.attacks] == [9, 9]
    assert [len(each.attacks) for each in bor.multiattacks] == [3, 3]
    exported = theirs.export("campaign")
    assert files.import_file(Store(), None, exported, "").campaign.world().state == theirs.campaign.world().state


def test_importing_again_brings_back_nothing_that_is_spent():
    table = EventHandler("dnd5e", *PARTY)
    exported = table.export("party-csv")
    table.do("cast Mia fly --at Bor")
    before = table.campaign.world().state.characters
    table.take(exported)
    assert table.campaign.world().state.characters == before


def test_a_new_level_or_score_in_a_file_moves_what_follows_from_it():
    table = EventHandler("dnd5e", *PARTY)
    table.take("Name;Level;Strength\nBor;9;20")
    bor = who(table, "Bor")
    assert (bor.classes, "indomitable" in bor.traits, bor.attacks[0].to_hit) == ((("fighter", 9),), True, 10)


def test_what_the_rules_lack_is_named():
    table = EventHandler()
    said = table.take(
        "Name;HP;Con;Level;Class;Spells;Slots left;Spell DC\n"
        "Ada;30;12;5;Artificer 3 / Жрец 2;Bless, Booming Blade;L1 9, L9 1, many;99\n"
        "Kit;30;12;5;Rogue 9 / Monk;;;"
    )
    assert all(words in said for words in ("Artificer, Booming Blade", "“many”", "“99”"))
    assert says(said, ODD_LEVELS)
    table.has("Ada", classes={"cleric": 2}, spells=["bless"], slots={"1": 3}, level=5)
    table.has("Kit", classes={})


def test_an_imported_weapon_keeps_its_figures_and_is_still_that_weapon():
    table = EventHandler()
    table.take("Name;HP;Con;Level;Class;Attacks\nKit;30;12;5;Rogue;Rapier +1: +9, 1d8+6 piercing")
    [rapier] = who(table, "Kit").attacks
    assert (rapier.to_hit, "finesse" in rapier.properties) == (9, True)


def test_a_foundry_caster_can_cast():
    table, names = EventHandler(), ("Fireball", "Щит / Shield", "Toll the Dead")
    actor = foundry_actor(a_class("sorcerer", 5), *({"type": "spell", "name": name, "system": {}} for name in names))
    actor["system"]["spells"] = {"spell1": {"value": 1}, "spell2": {"value": 0}, "pact": {"value": 0}}
    said = table.take(actor)
    assert "spells that were not read: Toll the Dead" in said
    table.has("Ada", spells=["fireball", "shield"], spell_dc=14, slots={"1": 1, "2": 0, "3": 2})
    assert "shield-ready" in who(table, "Ada").traits


def test_an_aura_that_the_file_may_have_counted_is_pointed_out():
    actor = foundry_actor(a_class("paladin", 6, "d10"), effects=[effect("system.bonuses.abilities.save", "3")])
    assert says(EventHandler().take(actor), ON_TOP)


def test_long_story_short_gives_the_classes():
    table = EventHandler()
    table.take(long_story_short(info={"level": {"value": 7}, "charClass": {"value": "Воин 6 / Плут 1 (Вор)"}}))
    table.has("Бор", classes={"fighter": 6, "rogue": 1})
