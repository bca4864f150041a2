"""The log reads as a GM speaks: whole sentences, with each word in the form that it needs."""

import pytest

from feldsher import Campaign, Refusal
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.house_rules.editing import change_rules, settings
from feldsher.house_rules.rulebook import changes_in_words, default_world, house_rules
from feldsher.text import Text
from feldsher.text.durations import DAY, HOUR, MINUTE, WEEK, Span


def table(game, *lines, lang="ru"):
    campaign = Campaign.new("Вечер", game, lang=lang)
    for line in lines:
        campaign.do(line)
    return campaign


def dnd(lang="ru"):
    return table("dnd5e", "add Мия --hp 60 --con 14 --level 5 --hit-die d12 --ac 15", lang=lang)


@pytest.mark.parametrize(
    ("seconds", "form", "en", "ru"),
    [
        (4 * WEEK - HOUR, "roughly", "four weeks", "четыре недели"),
        (HOUR + MINUTE, "roughly", "an hour", "час"),
        (WEEK, "accusative", "a week", "неделю"),
        (WEEK, "nominative", "a week", "неделя"),
        (2 * MINUTE, "nominative", "two minutes", "две минуты"),
        (2 * DAY, "nominative", "two days", "два дня"),
        (HOUR + 21 * MINUTE, "accusative", "1 hour 21 minutes", "1 час 21 минуту"),
        (0, "nominative", "0 minutes", "0 минут"),
        (HOUR - 3, "", "59 min", "59 мин"),
        (22 * DAY + HOUR, "", "22 days 1 h", "22 дня 1 ч"),
    ],
)
def test_times_are_said_as_people_say_them(seconds, form, en, ru):
    assert Text(*[f"{{span:{form}}}"] * 2).format(span=Span(seconds)) == Text(en, ru)


def test_damage_types_decline():
    forms = Text("", "{type:nominative}, {type:genitive}, {type:dative}")
    assert [forms.format(type=DAMAGE_TYPES[key]).ru for key in ("piercing", "psychic", "fire")] == [
        "колющий урон, колющего урона, колющему урону",
        "психический урон, психического урона, психическому урону",
        "урон огнём, урона огнём, урону огнём",
    ]


@pytest.mark.parametrize(
    ("flags", "done", "undone"),
    [
        (
            "--resist bludgeoning",
            "Мия получает сопротивление дробящему урону",
            "Мия теряет сопротивление дробящему урону",
        ),
        ("--no-reaction", "Мия теряет реакцию", "Мия снова может использовать реакцию"),
        ("--hp 9 --dex 16", "Мия: хиты 60/60 → 9/60; Ловкость 10 → 16", "Мия: хиты 9/60 → 60/60; Ловкость 16 → 10"),
    ],
)
def test_a_change_of_sheet_and_its_undoing_are_sentences(flags, done, undone):
    campaign = dnd()
    assert (campaign.do(f"set Мия {flags}").text, campaign.do("undo").text) == (done, undone)


def test_a_wound_at_once_names_the_double_threshold():
    assert "урон 49, двойной порог 28 — сразу рана" in dnd().do("hit Мия 49 cold").text


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_name_is_never_followed_by_two_colons(lang):
    campaign = dnd(lang)
    lines = ["effect Мия rage", "turn Мия", "hit Мия 6d6 slashing --crit --save dex --dc 30", "end-combat", "wait 1d"]
    told = [each for line in lines for each in campaign.do(line, seed=1).text.splitlines() if each.startswith("Мия")]
    assert len(told) > 8
    assert [each for each in told if each.startswith("Мия: ") and each.count(": ") > 1] == []


def test_a_diagnosis_gives_what_a_medic_would_say_and_a_card_says_how_one_bleeds_in_a_fight():
    campaign = table("demon", "add Вик --stamina 3", "add Док --dexterity 3 --medicine 3", "order Вик Док", "next")
    campaign.do("shoot 1 Вик --with heavy-pistol --range 10", dice=[7, 7, 7, 7, 7, 2])
    assert "теряет кровь каждый раунд" in [
        fact.text.ru for fact in campaign._campaign.world().overview().cards[0].facts
    ]
    campaign.do("end-scene")
    campaign.do("first-aid Док Вик --kit car", dice=[7, 7, 2, 2, 2, 2])
    told = campaign.do("spend Вик stabilise diagnose").text
    assert "скорой: огнестрельное, состояние тяжёлое, в сознании [M7]" in told


def test_willpower_that_is_wanted_is_a_number():
    campaign = table("demon", "add Вик", "set Вик --willpower-points 0")
    with pytest.raises(Refusal, match=r"this needs 1\."):
        campaign.do("roll dexterity --by Вик --willpower")


@pytest.mark.parametrize("game", ["dnd5e", "demon"])
def test_every_switch_is_told_by_its_label(game):
    world = default_world(game)
    switches = [each for each in settings(world) if each.kind == "switch"]
    changes = change_rules(world, {each.key: not each.value for each in switches}).changes
    told = changes_in_words(world.rules, house_rules(world.game, changes))
    for switch, sentence in zip(switches, told, strict=True):
        opening, label = sentence.ru.removesuffix("»").split(" правило «")
        assert opening == ("Выключено" if switch.value else "Включено")
        assert switch.about.ru.startswith(label)


def test_a_line_and_a_roll_can_be_read_without_the_sheet():
    t = Campaign.new("Marsh", "dnd5e", lang="ru")
    for line in ("add Бор --hp 20 --con 10 --level 1 --hit-die d10 --ac 10", "summon goblin", "effect Бор poisoned"):
        t.do(line)
    assert t.do("lift Бор poisoned").command == "снять Бор Отравление"
    assert "рубящий урон: к6 [6] +2 → 8" in t.do("attack goblin Бор", dice=[15, 6]).text
