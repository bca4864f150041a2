"""The library as a whole, against the SRD's count of spells."""

import re
from collections import Counter
from pathlib import Path

import pytest

from feldsher.core.settings import Wording
from feldsher.games.dnd5e.powers import library
from feldsher.games.dnd5e.powers.compiling import compiled
from tests.dnd5e.spells import test_high, test_low, test_middle
from tests.dnd5e.spells.casting import PARTY, new_campaign

IN_THE_SRD = dict(enumerate((24, 49, 54, 42, 31, 37, 31, 20, 16, 15)))
NAMES = library.shipped_names()
CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
LATIN = re.compile("[a-z]", re.IGNORECASE)


@pytest.fixture(scope="module")
def rules():
    with new_campaign(party=()) as campaign:
        return campaign._campaign.world().rules


@pytest.fixture(scope="module")
def spells(rules):
    return {key: library.spell(rules, key) for key in NAMES}


def test_all_319_are_there_with_the_count_of_each_level(spells):
    assert len(spells) == 319
    assert Counter(spell.level for spell in spells.values()) == IN_THE_SRD


@pytest.mark.parametrize("level", IN_THE_SRD)
def test_a_file_holds_only_the_spells_named_for_its_level(level):
    assert set(library._read(f"level-{level}")) == {key for key, (its, _) in NAMES.items() if its == level}


def test_names_texts_and_options_are_in_both_languages(spells):
    def is_in_both(words):
        if not isinstance(words, Wording):
            return False
        mixed = CYRILLIC.search(words.en) or LATIN.search(words.ru)
        return LATIN.search(words.en) and CYRILLIC.search(words.ru) and not mixed

    def read(spell):
        return spell.name, spell.text, *(each.name for each in spell.variants if each.name)

    assert [(key, words) for key, spell in spells.items() for words in read(spell) if not is_in_both(words)] == []


def test_each_is_found_by_either_name(rules):
    known = library.names(rules)
    assert [key for key, (_, name) in NAMES.items() if {known.find(name.en), known.find(name.ru)} != {key}] == []


def test_none_has_a_mistake_in_any_variant(rules, spells):
    assert [fault.say("en") for key, spell in spells.items() for fault in compiled(rules, spell, key).faults] == []


@pytest.mark.parametrize("level", IN_THE_SRD)
def test_each_can_be_cast_at_its_lowest_and_highest_slot(spells, level):
    with new_campaign((*PARTY, "set Orc --dead")) as campaign:
        for key, spell in ((key, spell) for key, spell in spells.items() if spell.level == level):
            for slot in {level, 9} if level else {0}:
                target = "Orc" if spell.raises else "Foe"
                before = campaign.show("Mia")["slots"]
                campaign.do(f"cast Mia {key} --at {target} --seed 1" + (f" --slot {slot}" if slot else ""))
                told, after = campaign.log(1)[0].text, campaign.show("Mia")["slots"]
                assert NAMES[key][1].en in told, key
                assert "skips" not in told, told
                assert after == before | ({str(slot): before[str(slot)] - 1} if slot else {}), key
                campaign.do("undo")


def test_every_spell_that_plays_anything_has_a_row(rules, spells):
    rows = ";".join(row for module in (test_low, test_middle, test_high) for row in module.ROWS)
    cast = {library.names(rules).find(typed) for typed in re.findall(r"\bcast (?:[A-Z]\w* )?([a-z][\w-]*)", rows)}
    played = {key for key, spell in spells.items() if spell.played != "none"}
    assert played - {*cast, *test_low.CANTRIPS} == set()


@pytest.mark.parametrize("folder", ["docs", "docs/ru"])
def test_the_manual_counts_how_much_is_played(spells, folder):
    page = (Path(__file__).parents[3] / folder / "spells.md").read_text(encoding="utf-8")
    counts = Counter(spell.played for spell in spells.values())
    assert re.findall(r"(?m)\| (\d+) \|$", page) == [str(counts[each]) for each in ("all", "part", "none")]
