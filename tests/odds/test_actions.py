"""The odds of actions: against the whole party enumerated at once, against seeded play, and what they advise."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from evenings import A_CALLED_RULE, WAYS_TO, new_campaign, play, random_line
from tables import Table

from feldsher import Refusal, chances, odds
from feldsher.core.parsing.line import split
from feldsher.dice.chances.exact import ExactDice
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.play.permissions import Viewer
from feldsher.play.visibility import seen_by
from feldsher.text import LANGUAGES

BOR = "add Bor --hp 20 --con 14 --level 5 --hit-die d12 --con-save"
MIA = "add Mia --hp 9 --con 8 --level 2 --hit-die d6"
DOC = "add Doc --dexterity 3 --intelligence 3 --medicine 2"
BLEEDER = ("add Vic", "hit Vic 6 lethal")

SCENES = {
    "a fireball": ("dnd5e", [BOR, MIA, "set Mia --wounds 3"], "hit Bor 4d8 fire --also Mia --crit"),
    "the next turn": ("dnd5e", [BOR, MIA, "hit Bor 14 cold", "hit Mia 12 fire", "turn Bor|1,1"], "next --bonus 1d4"),
    "the end of a combat": ("dnd5e", [BOR, "token Bor fire --count 3", "hit Bor 15 fire"], "end-combat"),
    "two dying": ("dnd5e", [BOR, MIA, "set Bor --hp 0 --failures 1", "set Mia --hp 0 --successes 2"], "wait 18s"),
    "a night": ("dnd5e", [MIA, "set Mia --hp 0"], "downtime 1d"),
    "a shot": ("demon", [DOC, "add Vic --armour 2"], "shoot Doc Vic --with shotgun --range 9 --dodge 2"),
    "two bleeders": (
        "demon",
        [*BLEEDER, "add Zed", "hit Zed 5 lethal", "set Zed --woken"],
        "wait 9s --active Zed --active Vic",
    ),
    "first aid while another bleeds": (
        "demon",
        [DOC, *BLEEDER, "add Zed", "hit Zed 7 lethal", "wait 15m"],
        "first-aid Doc Vic --kit car",
    ),
    "a doctor who bleeds": (
        "demon",
        [DOC, "add Vic", "hit Vic 1 lethal", "admit Vic --doctor Doc --care village", "wait 23h", "hit Doc 5 lethal"],
        "wait 1h",
    ),
    "a doctor's last point of Willpower": (
        "demon",
        [
            f"{DOC} --willpower-points 1",
            *(
                f"{verb} {name} {rest}"
                for name in ("Vic", "Zed")
                for verb, rest in (("add", ""), ("hit", "1 lethal"), ("admit", "--doctor Doc --care home"))
            ),
        ],
        "wait 1d --willpower",
    ),
}
FACTS = {
    "dead": lambda was, now: now.dead,
    "unconscious": lambda was, now: now.status not in ("conscious", "dead"),
    "doomed": lambda was, now: getattr(now, "dies_in", None),
    "wound": lambda was, now: hasattr(now, "hp") and len(now.wounds) > len(was.wounds),
    "injury": lambda was, now: hasattr(now, "hp") and len(now.injuries) > len(was.injuries),
    "discharged": lambda was, now: getattr(was, "stay", None) and not now.stay and not now.dead,
    "complication": lambda was, now: getattr(now, "complications", None),
}


def scene(system, lines, line, rules=None):
    table = Table(system, rules=rules)
    for each in lines:
        typed, _, faces = each.partition("|")
        table(typed, *map(int, filter(None, faces.split(","))))
    door = table.campaign._campaign
    return door.world(), door.read(split(line)).command


def fates(world, action, **more):
    return odds.chances(world, action, advice=False, **more).exact("en")["chances"]


@pytest.mark.parametrize("name", SCENES)
def test_one_character_at_a_time_is_the_same_as_all_at_once_with_nothing_forgotten(name):
    world, action = scene(*SCENES[name])
    whole, ours = ExactDice().distribution(action.play, world.rules, world.state), fates(world, action)
    assert any(0 < chance < 1 for each in ours.values() for chance in each.values())
    for was in world.state.characters:
        for key, holds in FACTS.items() if was.name in ours else ():
            assert ours[was.name].get(key, 0) == whole.chance(lambda state: holds(was, state[was.name])), key  # noqa: B023


@pytest.mark.parametrize("name", SCENES)
def test_seeded_play_comes_out_as_the_odds_say(name):
    (world, action), plays, source, seen = scene(*SCENES[name]), 250, Digital(1), Counter()
    for _ in range(plays):
        state = action.play(RecordedDice(source), world.rules, world.state)
        seen.update(
            (was.name, key)
            for was in world.state.characters
            for key, holds in FACTS.items()
            if holds(was, state[was.name])
        )
    for who, chances_ in fates(world, action).items():
        for key in FACTS:
            chance = float(chances_.get(key, 0))
            assert abs(seen[who, key] - plays * chance) <= 4 * (plays * chance * (1 - chance)) ** 0.5, (who, key)


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_every_action_has_odds_and_is_refused_only_as_it_would_be_in_play(system):
    """Each is tried until it is taken in a state that allows it, and then in whatever state an evening comes to."""
    rng, prepared = random.Random(4), new_campaign(system, rules=A_CALLED_RULE)
    for action in (action for action in prepared.game.actions if action.typed):
        verb, start = action.verb.name.en, prepared.last()
        for line in WAYS_TO[system].get(verb, ()):
            assert play(prepared, line), line
        lines = (random_line(prepared, rng, actions=[action]) for _ in range(200))
        assert any(odds_agree_with_play(prepared, line) for line in lines), verb
        for _ in range(prepared.last() - start):
            assert play(prepared, "undo")
    evening = new_campaign(system)
    play(evening, f"set {evening.world().state.characters[-1].name} --hidden")
    assert sum(odds_agree_with_play(evening, random_line(evening, rng)) for _ in range(80)) > 20


def odds_agree_with_play(campaign, line):
    """True if the line has odds, and then it is played too."""
    try:
        report = odds.of_request(campaign.world(), campaign.read(split(line)))
    except odds.TooHard:
        return False
    except Refusal:
        assert play(campaign, line, len(line)) is None, line
        return False
    assert all(report.lines(lang) and report.csv(lang) is not None for lang in LANGUAGES)
    assert play(campaign, line, len(line)), line
    for name, chances_ in report.exact("en")["chances"].items():
        assert {"dead", "unconscious", "bleeding" if campaign.system == "demon" else "doomed"} <= chances_.keys()
        assert chances_["dead"] != (not campaign.world().state[name].dead), line
    return True


def test_only_those_whom_it_could_change_are_listed_and_nothing_is_stored():
    table = Table("dnd5e", BOR, MIA, "token Bor fire --count 5", "token Bor cold --count 3")
    before = table.campaign.show(), table.campaign.log()
    answer = table.campaign.chances("end-combat").values["chances"]
    assert list(answer) == ["Bor"] and answer["Bor"]["doomed"] == Fraction(2401, 7776)
    assert table.campaign.chances("end-combat --no-excess").values["chances"]["Bor"]["doomed"] < Fraction(1, 5)
    assert (table.campaign.show(), table.campaign.log()) == before


def test_a_bare_roll_and_a_target_with_no_sheet_give_their_outcomes():
    table = Table("demon", DOC, "hit Doc 2 lethal")
    assert table.campaign.chances("roll 2d6").values["outcomes"]["7"] == Fraction(1, 6)
    assert table.campaign.chances("roll 5 --by Doc").values["outcomes"] == chances("pool 4").values["outcomes"]
    shot = table.campaign.chances("shoot 6 2 --with rifle --range 9").values
    assert shot["outcomes"] == chances("shot --pool 6 --with rifle --range 9 --soak 2").values["outcomes"]


def test_a_refusal_stands_unless_it_is_forced():
    table = Table("demon", DOC, "add Vic", "hit Vic 2 lethal", "wait 61m")
    with pytest.raises(Refusal):
        table.campaign.chances("first-aid Doc Vic --kit car")
    assert table.campaign.chances("first-aid Doc Vic --kit car --force").values["chances"]["Vic"]["can_heal_1"]


def test_a_month_in_hospital_and_an_admission_agree_with_the_question():
    table, asked = Table("demon", DOC, *BLEEDER), chances("hospital --pool 8 --lethal 6").values
    admission = table.campaign.chances("admit Vic --doctor Doc --care modern").values
    assert admission["details"]["Vic"]["mean"] == asked["mean"]
    assert admission["chances"]["Vic"]["complication"] == asked["complication"]
    table("admit Vic --doctor Doc --care modern")
    discharged = table.campaign.chances("wait 2w").values["chances"]["Vic"]["discharged"]
    assert discharged == sum(chance for day, chance in asked["outcomes"].items() if int(day) <= 14)


def test_a_wait_too_long_to_count_to_the_end_says_how_much_it_leaves_out():
    fate = Table("demon", *BLEEDER).campaign.chances("wait 520w").values["chances"]["Vic"]
    assert fate["dead"] + fate["rest"] == 1 and 0 < fate["rest"] < Fraction(1, 10**25)


@pytest.mark.parametrize(
    ("lines", "line", "rules", "key"),
    [
        (["admit Vic --doctor 5 --care village"], "wait 1h", {"bleeding": {"held_by_care": False}}, "dead"),
        ([], "wait 1h", {"bleeding": {"calm_minutes": 10}}, "dead"),
        ([], "first-aid Zed Vic --kit car", {"dice": {"untrained": 3}}, "botch"),
        ([], "shoot Vic Zed --with rifle --range 9 --bonus 9", {"bleeding": {"more_than": 4}}, "bleeding"),
    ],
)
def test_a_campaigns_own_rules_give_its_odds(lines, line, rules, key):
    shipped, own = (fates(*scene("demon", [*BLEEDER, "add Zed", *lines], line, each)) for each in (None, rules))
    assert max(fate.get(key, 0) for fate in own.values()) != max(
        (fate.get(key, 0) for fate in shipped.values()), default=0
    )


def test_one_barrel_or_both():
    table = Table("demon", "add Gun --dexterity 3 --firearms 3", "add Vic", "item Betsy --kind sawn-off")
    near = table.campaign.chances("shoot Gun Vic --with Betsy --range 4")
    ways = near.values["tables"]["choices"]
    assert list(ways) == ["single", "single-prone", "both-barrels", "both-barrels-prone"]
    assert (
        ways["both-barrels"]["mean"]
        == chances("shot --pool 6 --strength 2 --with sawn-off --range 4 --both-barrels").values["mean"]
    )
    assert ways["single"]["dead"] == near.values["chances"]["Vic"]["dead"]
    assert "most damage on average: both barrels, prone" in near.text
    assert (
        "most damage on average: one shot, prone" in table.campaign.chances("shoot Gun Vic --with Betsy --range 8").text
    )
    table("item Betsy --shells 1")
    table("set Gun --strength 3")
    assert "tables" not in table.campaign.chances("shoot Gun Vic --with Betsy --range 4").values


def test_which_helpers_to_bring():
    table = Table("demon", DOC, *BLEEDER, "add Nina --medicine 2", "add Max", "add Olga --medicine 3")
    answer = table.campaign.chances("first-aid Doc Vic --kit car --helper Nina --helper Max")
    teams = answer.values["tables"]["choices"]
    assert teams["Nina, Max"] == teams["nobody"]
    assert teams["Olga, Nina"]["mean"] == chances("pool 7").values["mean"]
    assert "The best helpers: Olga, Nina." in answer.text


def test_which_hospital():
    table = Table("demon", DOC, "add Vic --stamina 1", "hit Vic 7 lethal", "add Zed", "hit Zed 1 aggravated")
    answer = table.campaign.chances("admit Vic --doctor Doc --care modern")
    places = answer.values["tables"]["choices"]
    assert places["home"]["dies_in_care"] > 0.99 and places["village"]["cured"] == 1
    assert "quickest cure: advanced hospital" in answer.text
    hopeless = table.campaign.chances("admit Zed --doctor Doc --care modern")
    assert hopeless.values["chances"]["Zed"]["stalls"] == 1 and "needs special care" in hopeless.text


def test_whether_to_push_through_pain():
    table = Table("dnd5e", MIA, "injure Mia fire --name Burn --pain 15")
    ways = table.campaign.chances("act Mia").values["tables"]["choices"]
    assert (ways["give-up"]["acts"], ways["push"]["acts"]) == (Fraction(1, 4), 1)
    assert ways["push"]["falls"] == Fraction(3, 4) * Fraction(2, 8)
    table("act Mia", 1)
    assert "may bring Mia down, with an injury token: 25.0%" in table.campaign.chances("push Mia").text


def test_a_wait_warns_only_of_a_death_that_can_come():
    def warnings(line):
        return [each.en for each in odds.risks(*scene("demon", [*BLEEDER, "add Zed"], line))]

    assert warnings("wait 39m") == []
    assert warnings("wait 40m") == ["Vic may die in this time: 6.2%."]
    assert [each.en for each in odds.risks(*scene("dnd5e", [MIA, "set Mia --dies-in 2"], "wait 1m"))] == [
        "Mia will die in this time."
    ]


def test_a_warning_is_as_grave_as_the_chance_even_if_that_is_too_hard_to_count():
    def warning(lines, line):
        [said] = odds.risks(*scene("demon", lines, line))
        return said.en

    assert warning(BLEEDER, "wait 1w") == "Vic will almost surely die in this time: >99.99%."
    assert warning(BLEEDER, "wait 3h").startswith("Vic will probably die")
    at_home = [DOC, "add Vic", "hit Vic 3 lethal", "hit Doc 3 lethal", "admit Vic --doctor Doc --care home"]
    assert [each.en for each in odds.risks(*scene("demon", at_home, "until-discharge"))] == [
        f"{name} will almost surely die in this time: in 100 of 100 trials." for name in ("Doc", "Vic")
    ]


def test_the_hidden_leave_no_trace_in_what_a_player_is_told():
    public = [DOC, *BLEEDER, "add Max --medicine 1"]
    hidden = ["add Spy --medicine 5 --hidden", "hit Spy 6 lethal"]
    for line in ("first-aid Doc Vic --kit car", "wait 2h"):
        plain, action = scene("demon", public, line)
        world, _ = scene("demon", public + hidden, line)
        assert "Spy" in str(odds.chances(world, action).lines("en"))
        seen = seen_by(world, Viewer(name="Vic", character="Vic"))
        assert odds.chances(seen, action) == odds.chances(plain, action)
        assert odds.risks(seen, action) == odds.risks(plain, action)


def test_a_player_cannot_ask_about_a_hidden_sheet():
    door = Table("dnd5e", f"{BOR} --hidden").campaign._campaign
    with pytest.raises(Refusal, match="There is no “Bor”"):
        odds.read_question(split("fight Bor --attacks 1 --damage 5"), door.world(Viewer(name="Kim")))


def test_first_aid_says_that_the_bleeding_lasts_only_until_its_successes_are_spent():
    table = Table("demon")
    for line in (DOC, *BLEEDER):
        table(line)
    assert "bleeding until successes are spent" in table.campaign.chances("first-aid Doc Vic --kit car").text
