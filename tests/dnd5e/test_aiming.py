"""What a screen asks for before a spell is cast must be what casting it wants."""

from fractions import Fraction

import pytest
from msgspec.structs import replace
from tables import Table

from feldsher.core.targets import Targets, targets
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.actions.casting import Cast
from feldsher.games.dnd5e.powers.library import shipped_names
from feldsher.text import Refusal

MIA = "add Mia --class wizard:20 --hp 900 --con 10 --int 18 --ac 12"
ORC = "add Orc --monster --hp 9000 --ac 10"


def world_of(t):
    return t.campaign._campaign.world()


def aiming(world, spell, **more):
    return Cast(name="Mia", what=spell, **more).aiming(world.rules, world.state)


def goes_ahead(world, cast):
    try:
        cast.apply(RecordedDice(Digital(1)), world)
    except Refusal:
        return False
    return True


def test_every_spell_is_asked_for_as_it_is_cast():
    world = world_of(Table("dnd5e", MIA, ORC))
    for key in shipped_names():
        cast, asked = Cast(name="Mia", what=key), aiming(world, key)
        assert goes_ahead(world, cast) == asked.optional, key
        assert asked.optional or asked.side != "nobody", key
        if asked.rolls:
            assert goes_ahead(world, replace(cast, at=("Orc",) * asked.rolls)), key
            assert not goes_ahead(world, replace(cast, at=("Orc",) * (asked.rolls + 1))), key


def test_only_slots_that_are_left_are_offered_and_a_lone_higher_one_is_shown():
    t = Table("dnd5e", "add Mia --class wizard:7 --hp 30 --con 10", ORC)

    def slots():
        return [each.key for each in aiming(world_of(t), "fireball").choices.get("slot", ())]

    assert slots() == ["3", "4"]
    t("set Mia --slots 0 3")
    assert slots() == ["4"]
    t("set Mia --slots 0 4")
    assert slots() == []
    assert aiming(world_of(t), "magic-missile", slot=2).rolls == 4


@pytest.mark.parametrize(
    ("spell", "offered"),
    [
        ("fireball", Targets(("Orc",), ("Bor", "Mia"))),
        ("cure-wounds", Targets(("Mia", "Bor"), ("Orc",))),
        ("revivify", Targets(("Kit", "Imp"), ())),
        ("misty-step", Targets((), ())),
    ],
)
def test_a_spell_offers_the_side_that_it_is_for(spell, offered):
    hero = "--hp 9 --con 10 --level 1 --hit-die d8"
    dead = "add Imp --monster --hp 1", f"add Kit {hero}", "set Imp --dead", "set Kit --dead"
    world = world_of(Table("dnd5e", MIA, ORC, f"add Bor {hero}", *dead))
    assert targets(world.overview(), "Mia", aiming(world, spell)) == offered


def test_a_harmful_spells_odds_say_whether_it_fells():
    t = Table("dnd5e", "add Mia --class wizard:1 --hp 9 --con 10", "add Imp --monster --hp 7 --ac 10")
    assert t.campaign.chances("cast Mia magic-missile --at Imp").values["chances"]["Imp"]["felled"] == Fraction(63, 64)


def test_what_is_spent_stays_on_the_card_and_is_not_offered_as_ready():
    t = Table("dnd5e", "add Mia --class wizard:1 --hp 900 --con 10 --spell shield --spell light", "summon hell-hound")
    t("set Mia --slots 0 1")
    t("attack Hell Hound Mia --with fire-breath", *[1] * 7)
    mia, hound = world_of(t).overview().cards
    spells = {each.label.en: each.spent for group in mia.powers if group.key == "spells" for each in group.shortcuts}
    assert spells == {"Light": False, "Shield": True}
    assert [(each.label.en, each.spent) for each in hound.attacks] == [("Bite +5", False), ("Fire Breath", True)]
    assert [each.label.en for each in hound.ready_attacks] == ["Bite +5"]
