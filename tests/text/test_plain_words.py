"""Only a terminal says what to type, and generated Russian reads as written Russian does."""

import ast
import re
from pathlib import Path

import pytest
from bringing import EventHandler
from saying import says

import feldsher
from feldsher import Campaign, Refusal
from feldsher.cli import drawing
from feldsher.core.effects.holding import LIFTED
from feldsher.core.parsing.line import parse
from feldsher.core.world import World
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.bestiary.finding import shipped
from feldsher.games.dnd5e.model.attacks import Defence
from feldsher.games.dnd5e.model.character import State
from feldsher.games.dnd5e.views.sheet import card
from feldsher.house_rules.editing import change_rules
from feldsher.house_rules.rulebook import changes_in_words, default_world, house_rules

FOR_TYPING = re.compile(r"--[a-z]|\w=|[a-z] = |[a-z]\.[a-z{]|допишите|командой|команда «|словом «|[Uu]se “|with “[a-z]")
MIA = "add Мия --hp 60 --con 14 --level 5 --hit-die d12 --ac 15"


def russian(*lines):
    campaign = Campaign.new("Вечер", "dnd5e", lang="ru")
    for line in lines:
        campaign.do(line)
    return campaign


def test_no_phrase_of_the_log_says_what_to_type():
    """A phrase that is also a refusal may, between ⟨ and ⟩."""
    sources = (ast.parse(path.read_text(encoding="utf-8")) for path in Path(feldsher.__file__).parent.rglob("*.py"))
    calls = (node for tree in sources for node in ast.walk(tree) if isinstance(node, ast.Call))
    phrases = [call for call in calls if getattr(call.func, "id", "") in ("Phrase", "Predicate")]
    words = [each.value for call in phrases for each in call.args[:2] if isinstance(each, ast.Constant)]
    assert len(words) > 400
    assert [each for each in words if FOR_TYPING.search(re.sub("⟨.*?⟩", "", each))] == []


def test_an_overruled_refusal_is_logged_without_its_advice():
    campaign = Campaign.new("Detroit", "demon")
    for line in ("add Vic", "hit Vic 1 lethal", "wait 2h"):
        campaign.do(line)
    with pytest.raises(Refusal, match="too late for first aid: use “admit”"):
        campaign.do("first-aid 5 Vic --kit car")
    assert "too late for first aid. [M1]" in campaign.do("first-aid 5 Vic --kit car --force", seed=1).text


def test_the_terminal_still_says_how_to_take_what_was_passed_over(feldsher):
    feldsher("new Marsh --system dnd5e")
    for line in ("add Bor --class barbarian:5 --hp 50 --con 14 --ac 14", "arm Bor greataxe", "summon wight"):
        feldsher(line)
    assert says(feldsher("attack Bor Wight --dice 2"), drawing.TO_CHOOSE)
    assert says(feldsher("attack Wight Bor --with longsword --dice 2"), drawing.TO_COUNT)
    assert not says(feldsher("log"), drawing.TO_CHOOSE, drawing.TO_COUNT)


def test_a_change_of_rules_gives_values_in_words():
    world = default_world("dnd5e")
    changes = change_rules(world, {"attacks.critical": "max-plus-roll", "pain.mild": "1d6", "excess.deadly": "1-3"})
    told = [each.ru for each in changes_in_words(world.rules, house_rules(world.game, changes.changes))]
    assert [each.partition("» — ")[2] for each in told] == [
        "теперь 1–3, а было 1–2",
        "теперь 1к6, а было 1к4",
        "теперь кости плюс их максимум, а было кости дважды",
    ]


def handout(game, **rules):
    return EventHandler(game, rules=rules).export("handout", "ru").decode().partition("</style>")[2]


@pytest.mark.parametrize("game", ["dnd5e", "demon"])
def test_the_handout_has_no_advice_for_the_gm_and_no_switch_that_is_off(game):
    assert not re.search("[Вв]ыключ|[Вв]ключено|Игроки видят|double|останавливает отсчёт|покоя заживает", handout(game))


def test_the_handout_states_the_rules_that_are_played():
    assert "Ботч — это единица без единого успеха." in handout("demon")
    changed = handout("demon", dice={"botch_on_more_ones": True}, health={"rest_heals": True})
    assert "единиц больше, чем успехов.<" in changed and "покоя заживает" in changed
    assert "подтверждения раны без учёта" in handout("dnd5e")
    bare = handout("dnd5e", wounds={"enabled": False}, pain={"push_through": False})
    assert not re.search("подтверждения раны без учёта|преодол[её]|2024", bare.partition("Травмы: ")[0])


def test_the_handout_has_only_the_effects_in_play_with_their_times_in_words():
    effects = {
        "rush": {"name": "Кураж", "lasts": "10m", "advantage": ["attack"], "no_reminder": True},
        "gloom": {"name": "Хандра", "lasts": "combat"},
    }
    rule = {"when": "day", "then": ["effect gloom"]}
    page = handout("dnd5e", effects=effects, own={"blues": rule | {"enabled": False}})
    assert "<span>преимущество на атаки</span> <span>Срок: 10 мин</span>" in page and "Хандра" not in page
    assert "Срок: до конца боя или сцены" in handout("dnd5e", effects=effects, own={"blues": rule})


@pytest.mark.parametrize(
    ("defence", "words"),
    [
        (Defence("resist", ("fire",)), "сопротивление урону огнём"),
        (Defence("resist", ("acid", "cold", "fire")), "сопротивление урону кислотой, холодом и огнём"),
        (Defence("immune", ("necrotic", "poison")), "иммунитет к некротическому урону и урону ядом"),
        (
            Defence("immune", ("cold", "necrotic", "poison")),
            "иммунитет к некротическому урону, а также урону холодом и ядом",
        ),
        (
            Defence("resist", ("bludgeoning", "piercing", "slashing"), unless=("magical", "silvered")),
            "сопротивление дробящему, колющему и рубящему урону (кроме урона от магии и серебра)",
        ),
        (Defence("resist", ("all",), only=("spell",)), "сопротивление любому урону (только от заклинаний)"),
    ],
)
def test_a_defence_names_the_damage_once(defence, words):
    assert stat_lines.defence_in_words(defence).ru == words


def test_no_stat_block_has_a_gap_or_a_stutter():
    rules = default_world("dnd5e").rules
    lines = {line for block in shipped().values() for line in card(rules, block.sheet).sheet}
    assert len(lines) > 1000
    assert [
        each.ru for each in lines if re.search(r"— *([;,)]|$)|урону, \w+ урону|\(\)|длится \d+[чмд]", each.ru)
    ] == []
    assert [each.en for each in lines if re.search(r" or *(;|$)", each.en)] == []


def test_a_failed_save_ends_concentration_and_nobody_is_said_to_lift_it():
    told = russian(MIA, "effect Мия concentrating").do("hit Мия 5 fire", dice=[1]).text
    assert "эффект «Концентрация» заканчивается" in told and not says(told, LIFTED, lang="ru")


def test_every_attack_of_the_bestiary_can_be_named_without_quotes():
    usual = default_world("dnd5e")
    for block in shipped().values():
        monster = block.sheet
        world = World(usual.game, usual.rules, State(characters=(monster,)))
        for attack in monster.attacks:
            bare = attack.name.ru.partition(" (")[0] if attack.legendary else attack.name.ru
            twins = {each.key for each in monster.attacks if each.name.ru in (bare, attack.name.ru)}
            assert parse(Attack, [monster.name, monster.name, "чем", *bare.split()], world).command.with_ in twins


def test_an_unknown_attack_of_several_words_is_refused_as_one():
    with pytest.raises(Refusal, match="no attack called “удар рогами”"):
        russian(MIA, "summon wight").do("атака wight Мия чем удар рогами")


def test_a_russian_line_names_a_complication_in_russian():
    campaign = Campaign.new("Детройт", "demon", lang="ru")
    for line in ("add Вик", "set Вик --complication что-то"):
        campaign.do(line)
    assert campaign.do("keep Вик 1 --as limp").command == "оставить Вик 1 как хромота"
