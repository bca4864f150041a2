"""Lines as people speak them: cases, lists and slips."""

import subprocess
import sys

import pytest
from evenings import play

from feldsher.core.parsing.line import build, split
from feldsher.games import GAMES
from feldsher.games.demon.actions.attacks import Shoot
from feldsher.games.demon.actions.party import Set
from feldsher.play import catalog
from feldsher.play.permissions import Viewer
from feldsher.storage.store import Store
from feldsher.text import Refusal
from feldsher.text.spelling import names_meant

MONSTERS = "Шнырь, Маша, Лев, Пётр Железный, Старый Том, Александр, Александра, Злой Волк 1, Злой Волк 2"


@pytest.fixture
def campaigns():
    made = {game.key: catalog.create_demo(Store(), "партия", game.key, "ru") for game in GAMES}
    for name in MONSTERS.split(", "):
        assert play(made["dnd5e"], f'add "{name}" --monster --hp 30')
    assert play(made["demon"], 'предмет "Старый обрез" вид обрез')
    return made


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Шнырь", "Шныря Шнырю Шнырём Шныре"),
        ("Маша", "Маши Маше Машу Машей"),
        ("Мия", "Мии Мие Мию Мией"),
        ("Торвальд", "Торвальда Торвальду Торвальдом Торвальде"),
        ("Лев", "Льва Льву Львом Льве"),
        ("Павел", "Павла Павлу Павлом"),
        ("Заяц", "Зайца Зайцу Зайцем"),
        ("Воробей", "Воробья Воробью"),
        ("Андрей", "Андрея Андрею Андреем"),
        ("Василий", "Василия Василию Василием Василии"),
        ("Илья", "Ильи Илье Илью Ильёй"),
        ("Михаил", "Михаила Михаилу"),
        ("Иванов", "Иванова Иванову Ивановым"),
        ("Рысь", "Рыси Рысью"),
        ("Светлана", "Светлане Светлану Светланой"),
        ("Рыжая", "Рыжей Рыжую"),
        ("Док", "Дока Доку"),
        ("Жан-Люк", "Жан-Люку Жану-Люку"),
    ],
)
def test_a_name_is_known_in_every_case(name, forms):
    others = ["Шнур", "Миша", "Мила", "Лена", "Иван", "Тор", "Докер"]
    assert [form for form in forms.split() if names_meant(form, [name, *others]) != [name]] == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Боря", "Бор"), ("Бору", "Боря"), ("Борис", "Бор"), ("Шныр", "Шнырь"), ("Анна", "Аня"), ("Адам", "Адель")],
)
def test_another_name_is_not_a_case_of_this_one(typed, name):
    assert names_meant(typed, [name]) == []


@pytest.mark.parametrize(
    ("system", "typed", "meant"),
    [
        ("dnd5e", "урон Шнырю 5 колющего", "hit Шнырь 5 piercing"),
        ("dnd5e", "урон Гоблину 2 5 огня", 'hit "Гоблин 2" 5 fire'),
        ("dnd5e", "урон Петру Железному 3 силовым полем", 'hit "Пётр Железный" 3 force'),
        ("dnd5e", "урон Александром 3 льда", "hit Александр 3 cold"),
        ("dnd5e", "урон Льву 3 яд и Злым Волкам", 'hit Лев 3 poison --also "Злой Волк 1" --also "Злой Волк 2"'),
        (
            "dnd5e",
            "урон Бору 3 яд и Маше, Старому Тому крит",
            'hit Бор 3 poison --crit --also Маша --also "Старый Том"',
        ),
        (
            "dnd5e",
            'hit Бор 3 fire, 2 cold --half "Старый Том",Лев',
            'hit Бор 3 fire 2 cold --half "Старый Том" --half Лев',
        ),
        (
            "dnd5e",
            "задать Бор сопр яд, сила,звук, хиты 3",
            "set Бор --hp 3 --resist poison --resist force --resist thunder",
        ),
        ("dnd5e", "задать Бор жетоны 1 яд, 2 огня", "set Бор --tokens 1 poison --tokens 2 fire"),
        ("dnd5e", "убрать Машу, Льва", "remove Маша Лев"),
        ("dnd5e", "эффект Бору отравленного", "effect Бор poisoned"),
        (
            "demon",
            "выстрел Гриф Вику из тяжёлого пистолета дистанция 5",
            "shoot Гриф Вик --with heavy-pistol --range 5",
        ),
        ("demon", "выстрел Гриф Доку из Старого обреза дистанция 5", 'shoot Гриф Док --with "Старый обрез" --range 5'),
        ("demon", "предмет Старый обрез патроны 1", 'item "Старый обрез" --shells 1'),
        ("demon", "раунд --calm Вик,Док", "round --calm Вик --calm Док"),
    ],
)
def test_a_spoken_line_is_understood(campaigns, system, typed, meant):
    campaign = campaigns[system]
    assert campaign.read(split(typed)) == campaign.read(split(meant))


@pytest.mark.parametrize(
    ("system", "typed", "saying"),
    [
        ("dnd5e", "урон Александру 3 яд", "Александр, Александра"),
        ("dnd5e", "урон Гоблину 3 яд", "целая группа"),
        ("dnd5e", "урон Шныр 3 яд", "Может быть, «Шнырь»"),
        ("dnd5e", "задать Бор сопр яд, калющй, звук", "«калющй»"),
        ("dnd5e", "добавить Тролль монстр хиты 84 прожорливость 10", "не понимает «прожорливость»"),
        ("dnd5e", "добавить Тролль монстр прожорливость 10 хиты 84", "не понимает «прожорливость»"),
        ("dnd5e", "добавить Тролль скорость 9000 монстр хиты 84", "9000 не годится"),
        ("demon", "добавить Лилит вид демон зелье 4", "не понимает «зелье»"),
        ("demon", "добавить Лилит демон зелье 4", "не понимает «зелье»"),
        ("demon", "добавить Лилит вид дмон", "«дмон»"),
        ("demon", "add Lilith strength 99", "99 не годится"),
    ],
)
def test_a_refusal_blames_the_word_that_is_wrong(campaigns, system, typed, saying):
    with pytest.raises(Refusal) as caught:
        campaigns[system].read(split(typed))
    assert saying in caught.value.say("ru")


@pytest.mark.parametrize(
    ("system", "typed", "made", "saying"),
    [
        ("dnd5e", "add Robot D4 --monster --hp 3", "Robot", "“D4” was read as --hit-die"),
        ("dnd5e", "add Imp 4 --monster --hp 3", "Imp", "“4” was read as --hit-die"),
        ("dnd5e", "add Cookie Monster --hp 3", "Cookie", "“Monster” was read as --monster"),
        ("demon", "добавить Лилит зелье 4", "Лилит зелье 4", "has no “зелье”"),
        ("demon", "добавить Тёмная сила ночи", "Тёмная сила ночи", "“сила” was read as part of"),
        ("demon", 'set Вик --complication "жар, озноб"', "Вик", "was read as one"),
    ],
)
def test_a_doubtful_line_keeps_its_meaning_and_says_how_it_was_read(campaigns, system, typed, made, saying):
    campaign = campaigns[system]
    record = play(campaign, typed)
    assert record.involves == (made,)
    assert saying in record.notes[0].text.en
    assert play(campaign, "amend 1 " + campaign.entry(1).line.en + " --hidden")
    assert campaign.entry(record.number).notes[0] == record.notes[0]


def test_a_plain_line_gets_no_remark(campaigns):
    for line in ("добавить Лилит демон кузня 2", 'add "Robot D4"', "add Old Tom --strength 3"):
        assert campaigns["demon"].read(split(line)).remarks == ()


@pytest.mark.parametrize(
    ("system", "typed", "saying"),
    [
        ("dnd5e", "rest long --for Бор", "Everyone rested"),
        ("dnd5e", "wait 1h --for Бор", "it changed nothing"),
        ("dnd5e", "downtime 1d --advantage", "not for the Medicine checks"),
        ("demon", "item Бетси --shells 9", "holds only 2"),
    ],
)
def test_a_flag_that_does_less_than_it_seems_says_so(campaigns, system, typed, saying):
    assert saying in play(campaigns[system], typed).notes[0].text.en


def test_a_thing_named_as_a_kind_says_so(campaigns):
    assert play(campaigns["demon"], "item Shotgun --kind heavy-pistol")
    record = play(campaigns["demon"], "shoot Гриф Вик --with shotgun --range 5")
    assert "read as the thing of that name" in record.notes[0].text.en


def test_a_form_has_no_remark_on_how_it_was_read(campaigns):
    assert play(campaigns["demon"], "item Shotgun --kind heavy-pistol")
    world = campaigns["demon"].world()
    shot = {"shooter": ["Гриф"], "target": ["Вик"], "with_": ["Shotgun"], "range": ["5"]}
    assert build(Shoot, shot, world).remarks == ()
    assert build(Set, {"name": ["Вик"], "complication": ["жар, озноб"]}, world).remarks == ()


def test_quotes_that_a_shell_leaves_in_are_no_part_of_a_name(campaigns):
    campaign = campaigns["demon"]
    assert campaign.read(["add", "«Тёмная", "сила»", "сила", "3"]).command.name == "Тёмная сила"
    assert campaign.read(["add", "Джон", "«Бык»"]).command.name == "Джон «Бык»"
    assert campaign.read(["hit", "«Вик»", "1", "lethal"]).command.name == "Вик"


def test_no_case_or_hint_gives_a_hidden_name_away(campaigns):
    campaign, player = campaigns["dnd5e"], Viewer(name="Bob", character="Бор")

    def answers():
        for typed in ("Убийцу", "Убийцам", "Убийц", "Александру", "Машу"):
            try:
                yield campaign.read(["show", typed], player)
            except Refusal as refusal:
                yield refusal.text

    before = list(answers())
    for line in ("add Убийца", "add Убийца --count 2", "add Маш"):
        assert play(campaign, f"{line} --monster --hp 3 --hidden")
    assert list(answers()) == before


def test_an_exact_line_does_not_load_the_stemmer():
    program = (
        "import sys, feldsher; c = feldsher.Campaign.new('c', 'dnd5e');"
        "c.do('добавить Бор монстр хиты 9'); c.do('урон бор 1 огнём крит'); assert 'snowballstemmer' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
