"""What came of an entry, in a line for each character."""

import re
from importlib import import_module
from pkgutil import walk_packages
from string import Formatter

import pytest
from evenings import SEEDS, SYSTEMS, new_campaign, play, play_evening, quick
from hypothesis import given
from twins import STRIKE, UNLIKE, Twins

from feldsher.games import GAMES, load_game
from feldsher.play.permissions import GM, ONLOOKER
from feldsher.text import Phrase

WIZARD = "set Mia --class wizard:5 --spell shield --spell fireball"
HANDS = "apply lay-on-hands Ada --at Bor --at Mia --amount 10"
BLAST = "hit Bor 20 fire --save dex --dc 15 --also Ada --also Goblin"


def lines_of(record, lang="ru"):
    return {each.who: " · ".join(part.text.say(lang) for part in each.parts) for each in record.results()}


def after(system, *lines, viewer=GM):
    campaign = new_campaign(system)
    for line in lines:
        assert play(campaign, line), line
    return lines_of(campaign.entry(campaign.last(), viewer))


def test_a_spell_that_is_resisted_is_no_loss_of_concentration():
    assert after("dnd5e", WIZARD, "cast Mia hold-person --at Bor --dice 20") == {"Bor": "успех"}


def test_a_count_that_runs_out_ends_in_the_death_alone():
    assert after("dnd5e", "set Ada --dies-in 3", "turn Ada", "wait 1m --yes")["Ada"] == "погибает"


def test_a_blast_has_a_line_for_each_target_and_one_for_those_who_fare_alike():
    assert after("dnd5e", "effect Ada concentrating", f"{BLAST} --dice 2,18,3,4,1") == {
        "Bor": "провал · 20 урона огнём · хиты 25/45 · риск раны",
        "Ada": "успех · сопротивление · 5 урона огнём · хиты 26/31 · теряет концентрацию",
        "Goblin 1, Goblin 2": "провал · 20 урона огнём · погибает",
    }


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["attack Bor Ada --to-hit 0 --damage 1d4 --type cold --dice 2"], {"Ada": "атака мимо"}),
        (
            ["attack Ada Bor --to-hit 0 --damage 1d4 --type cold --dice 20,1,2"],
            {"Bor": "крит: 3 урона холодом · хиты 42/45 · жетон: холод"},
        ),
        (
            [WIZARD, "attack Bor Mia --to-hit 0 --damage 1d4 --type cold --choose shield --dice 13"],
            {"Mia": "эффект «Щит» · атака мимо"},
        ),
        (
            ["summon troll", "attack Troll Bor --with multiattack --dice 2,3,15,1,1"],
            {"Bor": "атака мимо ×2 · попадание: 6 рубящего урона · хиты 39/45"},
        ),
        (
            ["summon troll", "attack Troll Goblin 1 --with multiattack --dice 15,6"],
            {"Goblin 1": "10 колющего урона · погибает"},
        ),
        (
            ["summon troll", "attack Troll Bor --with multiattack --dice 15,1,2,3"],
            {"Bor": "попадание: 5 колющего урона · хиты 40/45 · атака мимо ×2"},
        ),
        (["order Goblin --roll --dice 9"], {"Goblin 1, Goblin 2": "инициатива 9"}),
        (["set Bor --wounds 1 --bleeding", "end-combat"], {"Bor": "кровотечение прекращается"}),
        (["set Bor --wounds 1", "set Bor --no-bleeding", "end-combat"], {}),
        (
            ["set Ada --class paladin:2", "set Bor --hp 9", "set Mia --hp 9", HANDS],
            {"Bor": "лечение +10 · хиты 19/45", "Mia": "лечения не хватило"},
        ),
        (["set Mia --hp 0", "turn Mia --dice 4"], {"Mia": "спасбросок от смерти: провал 1 из 3"}),
        (["set Mia --hp 0", "heal Mia 5"], {"Mia": "лечение +5 · хиты 5/22 · приходит в себя"}),
        (["check Bor con --dice 11"], {"Bor": "итог 14"}),
        (["check Bor con --dc 15 --dice 11"], {"Bor": "итог 14, провал"}),
        (["roll 2d6+1 --dice 3,4"], {None: "выпало 8"}),
        (["turn Bor"], {}),
        (["rest short"], {}),
        (["hit Bor 2 fire", "amend 5 hit Bor 1 fire"], {"Bor": "хиты 43/45 → 44/45"}),
    ],
)
def test_what_a_line_says_in_dnd(lines, told):
    assert after("dnd5e", *lines) == told


def test_a_caster_has_no_line_for_the_casting():
    assert list(after("dnd5e", WIZARD, "cast Mia fireball --at Bor")) == ["Bor"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("hit Vic 3 lethal --no-soak", {"Vic": "3 леталки · ячейки 3/7, штраф −1 · кровотечение"}),
        ("roll 3 --by Doc --dice 7,8,2", {"Doc": "2 успеха"}),
        ("roll 3 --by Doc --dice 1,2,2", {"Doc": "ботч"}),
        ("end-scene", {}),
    ],
)
def test_what_a_line_says_in_demon(line, told):
    assert after("demon", line) == told


def test_a_long_stay_is_one_short_line():
    told = after("demon", "set Vic --lethal 6", "admit Vic --doctor Doc --care modern", "wait 10w")
    assert list(told) == ["Vic"] and told["Vic"].endswith("выписывается") and len(told["Vic"]) < 150


def test_a_viewer_with_no_title_reads_what_it_would_have_said():
    lines = "add Imp --monster --hp 9 --count 2 --hidden", "reveal Imp 1"
    campaign = new_campaign("dnd5e")
    first, _ = (play(campaign, line) for line in lines)
    assert not first.results()
    assert lines_of(campaign.entry(first.number, ONLOOKER)) == {"Imp 1": "теперь в кампании"}


@quick(8)
@given(SYSTEMS, SEEDS)
def test_no_news_is_lost_and_none_is_raw(system, seed):
    """Whatever is good, bad or due leaves something in the line of the one whom it befalls."""
    for record in play_evening(new_campaign(system), seed, corrections=False):
        results = record.results()
        with_lines = {name for each in results for name in each.names or [None]}
        assert with_lines >= {note.who for note in record.notes if note.tone in ("good", "bad", "due")}
        said = [part.text for each in results for part in each.parts]
        assert not any(re.search(r"[{}]|None", text.en + text.ru) or not text.ru for text in said)
        for note in record.notes:
            assert note.tone != "due" or note.briefs or any(note.text.en in text.en for text in said)


@quick(6)
@given(SYSTEMS, SEEDS)
def test_players_read_the_same_titles_and_results_whatever_is_hidden(system, seed):
    twins = Twins(system, seed)
    list(twins.steps(30))
    plain, haunted = (
        [(record.title, record.results()) for record in campaign.log(ONLOOKER, 200)]
        for campaign in (twins.plain, twins.haunted)
    )
    assert plain == haunted and len(plain) > 5


def test_players_cannot_tell_two_monsters_apart_by_their_results():
    goblin, troll = (after("dnd5e", *lines, f"{STRIKE} --dice 19,2", viewer=ONLOOKER) for lines in UNLIKE)
    assert goblin == troll == {"Grum": "2 рубящего урона"}


@quick(4)
@given(SEEDS)
def test_no_title_or_result_names_a_trait_that_the_players_entry_does_not(seed):
    campaign = new_campaign("dnd5e")
    for line in ("remove Goblin 1 Goblin 2", "summon troll --name Grum", "summon zombie --name Rot", "summon wolf"):
        play(campaign, line)
    world = campaign.world()
    traits = {world.rules.effects[key].name.en for c in world.state.characters for key in c.traits}
    for line in ("hit Grum 9 cold", "turn Grum", "hit Rot 22 cold", "attack Wolf Bor --using pack-tactics"):
        assert play(campaign, line, seed)
    play_evening(campaign, seed, 25)
    for record in campaign.log(ONLOOKER, 200):
        whole = " ".join([record.line.en, *(note.text.en for note in record.notes)])
        short = " ".join([record.title.en, *lines_of(record, "en").values()])
        assert not [name for name in traits if name in short and name not in whole]


def test_a_short_form_is_veiled_with_its_note():
    lines = "summon goblin --name Grum", "set Grum --feature hellish-resistance", "hit Grum 2 fire"
    assert after("dnd5e", *lines)["Grum"].startswith("сопротивление: Адское")
    assert after("dnd5e", *lines, viewer=ONLOOKER) == {"Grum": "сопротивление: ??? · 1 урона огнём"}


@pytest.mark.parametrize("system", [game.key for game in GAMES])
def test_a_short_form_has_no_blank_that_its_phrase_lacks(system):
    """Or the action would fail on the rare day that the phrase is told."""

    def blanks(text):
        return {key for words in (text.en, text.ru) for _, key, _, _ in Formatter().parse(words) if key}

    packages = (import_module(name) for name in ("feldsher.core", f"feldsher.games.{system}"))
    modules = (import_module(m.name) for each in packages for m in walk_packages(each.__path__, f"{each.__name__}."))
    phrases = {each.identity: each for module in modules for each in vars(module).values() if isinstance(each, Phrase)}
    for identity, form in load_game(system).telling.short_forms.items():
        for brief in () if callable(form) else form:
            # An injury's name is the first line of its card, and is told beside it.
            assert blanks(brief.text) <= blanks(phrases[identity]) | ({"name"} if identity == "INJURED" else set())
