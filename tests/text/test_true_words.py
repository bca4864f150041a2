"""Words that could be read as saying something that is not so."""

import pytest
from evenings import new_campaign, play

from feldsher.core.commands import fields_of
from feldsher.games.demon.actions.first_aid import Spend
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.play.lines.manual import explained


def after(system, *lines):
    campaign = new_campaign(system)
    records = [play(campaign, line) for line in lines]
    assert all(records)
    return campaign.world(), records


def card_of(world, name):
    return next(card for card in world.overview().cards if card.name == name)


@pytest.mark.parametrize(("hp", "brief"), [("--hp 5", "−1 за ход"), ("--hp 0 --stable", "кровотечение")])
def test_only_one_with_hp_is_said_to_lose_them(hp, brief):
    world, _ = after("dnd5e", f"set Bor {hp} --wounds 1 --bleeding")
    assert [fact.brief.ru for fact in card_of(world, "Bor").facts if fact.key == "bleeding"] == [brief]


def test_a_rage_is_kept_up_in_silence():
    world, records = after("dnd5e", "set Bor --class barbarian:5", "turn Bor", "apply rage Bor", "hit Bor 2 fire")
    assert [each.key for each in world.state["Bor"].effects] == ["rage", "rage-stoked"]
    assert [each.brief.ru for each in card_of(world, "Bor").details if each.brief] == ["Ярость"]
    assert not any("Ярость" in note.text.ru for note in records[-1].notes)


def test_a_check_with_no_medic_says_that_it_has_no_bonus():
    world, _ = after("dnd5e", "set Bor --wounds 1 --bleeding")
    [prompt] = world.overview().prompts
    assert [choice.label.ru for choice in prompt.choices] == ["Проверка Медицины без бонуса"]


@pytest.mark.parametrize(("bought", "label"), [("none", "лечить и заодно остановить кровь"), ("stabilise", "лечить")])
def test_healing_says_that_it_stops_the_bleeding_while_there_is_any(bought, label):
    world, _ = after("demon", "hit Vic 3 lethal --no-soak", "first-aid Doc Vic --kit field --dice 7,7,7,7,7,7,7,7")
    assert label in [each.label.ru for each in Spend(patient="Vic", on=(bought,)).offers(world.rules, world.state)]


@pytest.mark.parametrize(
    ("amount", "told"),
    [("2d6", "2к6 [3 4] → 7"), ("2d6+3", "2к6 [3 4] +3 → 10"), ("2d6/2", "2к6/2: 2к6 [3 4] → 3")],
)
def test_dice_are_named_once_where_that_explains_the_total(amount, told):
    _, [record] = after("dnd5e", f"attack Bor Ada --to-hit 9 --damage {amount} --type cold --dice 15,3,4")
    [said] = [note.text.ru for note in record.notes if "[3 4]" in note.text.ru]
    assert said.removeprefix("урон холодом").lstrip(": ") == told


def test_only_help_says_what_a_bare_attack_makes():
    [field] = [each for each in fields_of(Attack) if each.key == "with_"]
    assert field.about.ru == "атака из листа"
    assert "первая одиночная, а не мультиатака" in explained(field)[1].ru
