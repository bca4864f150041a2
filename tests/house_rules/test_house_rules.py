"""The `rules` command, and the settings behind it."""

import json
import tomllib

import pytest
from bringing import EventHandler

from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.house_rules import editing
from feldsher.house_rules.differences import value_in_words
from feldsher.house_rules.editing import reset_rules
from feldsher.house_rules.rulebook import house_rules, settings_of


@pytest.fixture
def run(feldsher, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    feldsher("new test --system dnd5e")
    return feldsher


def differences(run):
    return {each["key"]: each["value"] for each in json.loads(run("rules diff --json"))["differences"]}


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_every_single_setting_is_explained_and_its_typed_value_reads_back(system):
    desk = EventHandler(system)
    world = desk.campaign.world()
    listed = editing.settings(world)
    single = {
        f"{section}.{key}"
        for section, values in settings_of(world.rules).items()
        for key, value in values.items()
        if not isinstance(value, dict) and section != "injuries"
    }
    assert {each.key for each in listed} == single
    assert all("о" not in each.about.en and "а" not in each.about.en for each in listed)
    assert all("а" in each.about.ru or "о" in each.about.ru for each in listed)
    assert 3 <= sum(each.ask_first for each in listed) <= 6
    typed = {
        each.key: value_in_words(each.value).en if each.kind in ("switch", "numbers") else str(each.value)
        for each in listed
    }
    action = editing.change_rules(world, typed)
    [note] = desk.campaign.perform(Request(action, Options())).notes
    assert note.text.en == "The rules are already so."


def test_a_change_is_an_entry_that_takes_effect_from_now_on_and_can_be_undone(run):
    run("add Bor --hp 90 --con 10 --level 5 --hit-die d12")
    run("hit Bor 8 fire")
    assert "gives a risk” is now 8, and was 12" in run("rules set wounds.threshold 8")
    run("hit Bor 8 fire")
    assert json.loads(run("show Bor --json"))["risks"] == 1
    assert "(by default 12)" in run("rules wounds")
    run("undo 3")
    assert json.loads(run("show Bor --json"))["risks"] == 0
    assert differences(run) == {}


def test_values_as_they_are_typed_and_back_to_the_defaults(run):
    for line in ("правила задать wounds.enabled нет", "rules set PAIN.Mild 1к6 + 1", "rules set deadly 1, 12"):
        run(line)
    assert differences(run) == {"wounds.enabled": False, "pain.mild": "1d6+1", "excess.deadly": "1, 12"}
    run("rules reset pain")
    assert differences(run).keys() == {"wounds.enabled", "excess.deadly"}
    run("правила сбросить")
    assert differences(run) == {}


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("rules set wounds.treshold 3", "Did you mean “threshold”?"),
        ("rules set wounds.threshold many", "a whole number from 1 to 10000, not “many”"),
        ("rules set wounds.enabled maybe", "wounds.enabled: “maybe” is not one of these"),
        ("rules set injuries.fire 3", "more than one value"),
        ("rules set severity.4.dice d20", "severity.4: no row for 13–20"),
        ("rules injuries.steam", "no “injuries.steam”"),
        ("rules reset --odds", "no odds"),
        ("rules apply nowhere.toml", "There is no file"),
    ],
)
def test_a_wrong_setting_is_refused(run, line, saying):
    assert saying in run(line, 1)
    assert json.loads(run("log --json"))["entries"] == []


def test_rules_that_the_party_does_not_fit_are_refused():
    desk = EventHandler("demon", "add Vic", "set Vic --lethal 5")
    desk.refuses("[health]\npenalties = [0, -1]", "Vic")


def test_check_names_every_misspelt_key_and_wrong_value_at_once(run, tmp_path):
    (tmp_path / "ours.toml").write_text(
        'threshold = 9\n[wonds]\n[pain]\nmlid = "1d4"\npush_through = "да"\n'
        '[[injuries.fire]]\nroll = "1+"\nnmae = "x"\nmend = { days = 0 }\n',
        encoding="utf-8",
    )
    assert set(run("rules check ours.toml", 1).splitlines()) == {
        "threshold: there is no such setting. It belongs under [wounds].",
        "wonds: there is no such setting. Did you mean “wounds”?",
        "pain.mlid: there is no such setting. Did you mean “mild”?",
        "pain.push_through: this must be true or false, not “да”.",
        "injuries.fire, row 1, nmae: there is no such setting. Did you mean “name”?",
        "injuries.fire, row 1, name: this is missing.",
        "injuries.fire, row 1, mend.days: this must be a whole number from 1 to 10000, not 0.",
    }


def test_check_finds_gaps_overlaps_unreachable_rows_and_loops(run, tmp_path):
    (tmp_path / "ours.toml").write_text(
        '[excess]\ndeadly = "13"\n[severity.4]\nrows = [{ roll = "1-5", severity = "escalation" },\n'
        '{ roll = "5-9", severity = "light" }, { roll = "15+", severity = "death" }]\n'
    )
    assert run("rules check ours.toml", 1).splitlines() == [
        "excess.deadly: 13 can never be rolled, for the roll gives 1–12.",
        "severity.4: no row for 10–12.",
        "severity.4: more than one row for 5.",
        "severity.4: 15+ can never be rolled, for the roll gives 1–12.",
        "severity.4: the last table cannot escalate, for it would roll on itself without end.",
    ]
    assert "No gaps" in run("rules check")


def test_a_file_is_written_and_checked_with_no_campaign(feldsher, tmp_path):
    path = tmp_path / "наши.toml"
    feldsher(["rules", "write", str(path), "--system", "demon", "--lang", "ru"])
    assert "# ★ H4. В покое" in path.read_text(encoding="utf-8")
    assert json.loads(feldsher(["rules", "check", str(path), "--json"])) == {"system": "demon", "faults": []}
    assert "already exists" in feldsher(["rules", "write", str(path), "--system", "demon"], 1)


LAST = {"dice": "1d2", "rows": [{"roll": "1-2", "severity": "light", "test": "save"}]}
SCARS = [{"roll": "1+", "name": {"en": 'A "scar"', "ru": "Шрам"}, "text": "a\\b", "mend": {"days": 2}}]
LASER = {"damage": 9, "range": 5, "shells": 1, "name": "Лазер"}


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(
    ("system", "changes"),
    [
        ("dnd5e", {}),
        ("dnd5e", {"wounds": {"enabled": False}, "severity": {"3": LAST, "4": False}, "injuries": {"cold": SCARS}}),
        ("dnd5e", {"severity": {"5": LAST}}),
        (
            "demon",
            {
                "health": {"penalties": [0, -3]},
                "weapons": {"rifle": False, "луч 2": LASER, "shotgun": {"recoil": False, "also": ""}},
            },
        ),
    ],
)
def test_the_starter_file_gives_the_rules_in_force_and_reset_gives_the_defaults(system, changes, lang):
    desk = EventHandler(system, rules=changes)
    game, written = desk.campaign.game, desk.export("rules", lang).decode()
    assert settings_of(house_rules(game, tomllib.loads(written))) == settings_of(desk.rules)
    desk.campaign.perform(Request(reset_rules(desk.campaign.world(), None), Options()))
    assert settings_of(desk.rules) == settings_of(house_rules(game))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_rules_file_as_notepad_saves_it(run, tmp_path, encoding):
    (tmp_path / "ours.txt").write_bytes('# да\r\n[[injuries.fire]]\r\nroll = "1+"\r\nname = "Ёж"\r\n'.encode(encoding))
    for line in ("rules apply ours.txt", "rules reset", "import ours.txt", "new other --system dnd5e --rules ours.txt"):
        run(line)
        assert differences(run) == ({} if "reset" in line else {"injuries.fire": [{"roll": "1+", "name": "Ёж"}]})


def test_broken_toml_and_the_other_games_rules_are_refused():
    desk = EventHandler()
    desk.refuses("[pain]\nmild = “1d6”", "at line 2, “mild = “1d6””")
    desk.refuses('[severity.1]\nrows = [{ roll = "1"', "may have been cut off")
    desk.refuses("[hospital]\ndifficulty = 7", "This file is for Demon")


@pytest.mark.parametrize(
    "pasted", ["```toml\r\n[wounds]\r\nthreshold = 9\r\n```\r\n", "[wounds]\n\xa0threshold\xa0=\xa09 # мягче\n"]
)
def test_rules_copied_from_a_chat_or_a_word_processor_are_read(pasted):
    desk = EventHandler()
    desk.take(pasted)
    assert desk.rules.wounds.threshold == 9


def test_effects_are_listed_in_words_changed_by_key_and_written_briefly(feldsher, tmp_path):
    own, written = tmp_path / "own.toml", tmp_path / "written.toml"
    own.write_text('[effects.fever]\nname = "Fever"\nlasts = "3d"\ndisadvantage = ["con save"]', encoding="utf-8")
    feldsher(["new", "A", "--system", "dnd5e", "--rules", str(own)])
    assert "Fever (3d): disadvantage on Constitution saves" in feldsher("rules effects")
    for line in (
        "effects.rage.resist none",
        "effects.poisoned.disadvantage attack, save",
        "effects.bane.bonus.check 1",
    ):
        feldsher(f"rules set {line}")
    assert "effects.poisoned.disadvantage: attack, check → attack, save" in feldsher("rules diff")
    assert "2014, 2024" in feldsher("rules set rest.edition 2020", code=1)
    feldsher("rules set rest.edition 2024")
    feldsher(["export", str(tmp_path / "handout.html")])
    handout = (tmp_path / "handout.html").read_text(encoding="utf-8")
    assert ("Fever" in handout, "Petrified" in handout) == (True, False)
    feldsher(["rules", "write", str(written)])
    assert not {"[effects.bless]", "kills = false"} & set(written.read_text(encoding="utf-8").splitlines())
    differences = feldsher("rules diff --json")
    feldsher("rules reset")
    assert '"differences": []' in feldsher("rules diff --json")
    feldsher(["new", "B", "--system", "dnd5e", "--rules", str(written)])
    assert feldsher("rules diff --json") == differences


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("эффекты", "effects"),
        ("свои", "own"),
        ("свои-таблицы", "tables"),
        ("Раны", "wounds"),
        ("раны.threshold", "wounds.threshold"),
        ("травмы", "injuries"),
        ('"при смерти"', "dying"),
        ("injury-tokens", "tokens"),
    ],
)
def test_a_section_is_found_by_its_heading_in_either_language(run, typed, key):
    assert run(f"правила {typed} --json") == run(f"rules {key} --json")
