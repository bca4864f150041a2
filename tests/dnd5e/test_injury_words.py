"""A severity only chooses the injury roll, so nothing that a person reads gives it as the injury's own."""

import re

import pytest
from bringing import EventHandler
from msgspec.structs import replace

from feldsher.dice.ranges import read_ranges
from feldsher.games.dnd5e.health.severity import injury_at
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.games.dnd5e.views.sheet import card
from feldsher.house_rules.rulebook import default_world
from feldsher.play.recap import recap

GRADES = {"en": r"\b(light|moderate|severe|extreme)\b", "ru": "лёгкая|средняя|тяжёлая|экстремальная"}


@pytest.mark.parametrize("kind", [each.key for each in DAMAGE_TYPES])
def test_every_row_reads_the_same_whatever_severity_led_to_it(kind):
    rules, hero = default_world("dnd5e").rules, Character(name="Mia", hp=9, max_hp=9)
    for row in rules.injuries[kind]:
        total = read_ranges(row.roll)[0].start
        injuries = [injury_at(rules, kind, total, each) for each in ("light", "moderate", "severe", "extreme")]
        [[detail]] = {card(rules, replace(hero, injuries=(each,))).details for each in injuries}
        assert detail.title.ru.endswith(", увечье)") == (total <= 4)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_weeks_of_pain_from_an_easy_roll_are_nowhere_called_light(lang):
    desk = EventHandler("dnd5e", "add Mia --hp 30 --con 10 --level 3 --hit-die d8", "hit Mia 1 fire --crit")
    desk.do("end-combat --dice 3,3,3,3,6,5")
    world = desk.campaign.world()
    [injury] = world.state["Mia"].injuries
    assert (injury.severity, injury.pain, injury.mend.days) == ("light", 15, 28)
    told = [
        "\n".join(note.say(lang) for note in desk.campaign.log()[-1].notes),
        str(recap(world, lang)),
        desk.export("record-page", lang, subject="Mia").decode().partition("</style>")[2],
        desk.export("record", lang, subject="Mia").decode(),
    ]
    for words in told:
        assert injury.name.say(lang) in words
        assert not re.search(GRADES[lang], words)
    assert {"en": "the injury roll is an easy one", "ru": "бросок травмы будет лёгким"}[lang] in told[0]
