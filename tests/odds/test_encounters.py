"""Encounters and shoot-outs, against the actions that a GM would type: counted with plain dice, and really played."""

from collections import Counter
from dataclasses import replace as with_values
from fractions import Fraction
from functools import partial
from itertools import cycle
from math import sqrt

import pytest
from msgspec.structs import replace
from saying import says
from tables import Table

from feldsher import Refusal, chances, odds
from feldsher.core.parsing.line import split
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.health.severity import Fate
from feldsher.games.dnd5e.model.attacks import Attack, Damage, Multiattack, Rider
from feldsher.games.dnd5e.model.character import Character, StatBlock
from feldsher.games.dnd5e.odds.encounters import OPENS, EncounterOdds, Foe
from feldsher.house_rules.rulebook import house_rules
from feldsher.odds.asking import work_out, work_out_each
from feldsher.play.lines.reading import read_line
from feldsher.text import as_text

BOR = "add Bor --hp 55 --con 16 --level 5 --hit-die d12 --ac 15 --con-save"
MIA = "add Mia --hp 27 --con 12 --level 5 --hit-die d6 --ac 12"
EXACT = odds.Asking(estimate="never")
FIGURES = {
    "death": lambda c: c.dead or bool(c.dies_in),
    "injury": lambda c: not (c.dead or c.dies_in) and bool(c.injuries),
    "maimed": lambda c: not (c.dead or c.dies_in) and any(injury.maiming for injury in c.injuries),
    "unconscious": lambda c: not c.dead and not c.conscious,
}
# So little is left to chance that dice which take no shortcut can follow two heroes at once.
SMALL = {
    "severity": {
        str(tokens): {"dice": "1d2", "rows": [{"roll": 1, "severity": worst, **how}, {"roll": 2, "severity": "death"}]}
        for tokens, worst, how in [(n, "light", {"test": "save" if n == 1 else "bare"}) for n in range(1, 5)]
    },
    "injuries": {
        kind: [{"roll": f"1-{worst}", "name": "Lost", "maiming": True}, {"roll": f"{worst + 1}+", "name": "Sore"}]
        for kind, worst in (("piercing", 4), ("fire", 9))
    },
    "wounds": {"threshold": 4, "felled_hours": "1", "least_limit": 1},
    "dying": {"stable_hours": "1", "saves": 2},
    "excess": {"enabled": False},
    "effects": {"bless": {"bonus": {"save": 4}}},
}
BLOODIED = {"when": "damage", "if": "hp < 5 and hp > 1", "then": ["token fire"]}
BLIND = {
    "shock": {"when": "damage", "if": "hp > 0 and damage > 3", "roll": "con save", "dc": 12, "failure": ["token fire"]},
    "crash": {"when": "ends rage", "roll": "dex save", "dc": 8, "failure": ["set --dead"]},
}


def attack(key, **values):
    return Attack(key=key, name=as_text(key), **values)


BURNS = Rider(ability="con", dc=12, damage=(Damage("2", "fire"),), effects=("poisoned",))
IMP = Character(
    name="Imp",
    monster=True,
    hp=9,
    max_hp=9,
    attacks=(
        attack("bite", to_hit=30, damage=(Damage("1d2+3", "piercing"),)),
        attack("sting", to_hit=30, damage=(Damage("3", "piercing"), Damage("2", "fire")), riders=(BURNS,)),
        attack("breath", riders=(Rider(ability="dex", dc=11, damage=(Damage("1d2*3", "fire"),)),)),
    ),
    multiattacks=(Multiattack(attacks=("bite", "sting")),),
)


def world_of(table):
    return table.campaign._campaign.world()


def typed(world, foe, attacks, rounds, opening=None):
    """O1 as the lines that a GM would type, each with whom it is aimed at."""
    heroes = [c.name for c in world.state.characters if not c.monster]
    in_turn, lines = cycle(heroes), []
    for number in range(rounds):
        if opening and not number:
            lines.append((f"attack {foe} {' --also '.join(heroes)} --with {opening}", None))
        else:
            lines += [(f"attack {foe} {hero} --with {key}", hero) for key, hero in zip(attacks, in_turn, strict=False)]
        lines += [("end-turn", None), *((f"turn {hero}", hero) for hero in heroes), ("end-turn", None)]
    lines.append(("end-combat", None))
    return [(read_line(split(line), world, world.game.actions, ()).command, hero) for line, hero in lines]


def take(world, merciless, action, hero, dice, state):
    if hero and (state[hero].dead or (action.verb.name.en == "attack" and not (merciless or state[hero].conscious))):
        return state
    return action.apply(dice, with_values(world, state=state)).state


def without_total(fate):
    """The one thing that the plain dice forget, to be quick."""
    return replace(fate, injury=fate.injury and replace(fate.injury, total=None))


def figures_of(section):
    return {each.who: {figure.key: figure.value for figure in each.figures} for each in (*section.members, section)}


@pytest.mark.parametrize(
    ("lines", "rounds", "opens", "merciless", "rules"),
    [
        (["remove Mia", "set Bor --max-hp 19 --hp 17 --resist fire"], 2, None, False, {}),
        (["remove Bor", "set Mia --hp 3", "temp Mia 2"], 1, None, True, {}),
        ([], 1, "breath", False, {}),
        (["effect Mia bless --held-by Bor"], 1, None, False, {}),
        (["effect Bor bless --held-by Mia", "effect Mia bless --held-by Bor"], 1, "breath", False, {}),
        (["remove Mia"], 1, None, True, {"own": {"bloodied": BLOODIED}}),
        (["effect Mia bless --held-by Bor", "effect Mia rage --lasts combat"], 1, "breath", False, {"own": BLIND}),
        (["remove Mia", 'effect Bor rage --lasts "1 round"'], 2, None, False, {"own": BLIND}),
        (
            ["remove Mia", "effect Bor frail"],
            1,
            None,
            True,
            {"effects": {"frail": {"name": "Frail", "rules": [BLOODIED]}}},
        ),
    ],
    ids=[
        "two types",
        "merciless",
        "a shared roll",
        "a held spell",
        "two holders",
        "an own rule",
        "blind rules after a blast",
        "blind rules",
        "an effect's rule",
    ],
)
def test_an_encounter_is_what_its_actions_come_to(lines, rounds, opens, merciless, rules):
    heroes = [
        "add Bor --hp 8 --con 10 --level 1 --hit-die d6 --ac 9",
        "add Mia --hp 6 --con 8 --level 1 --hit-die d6 --ac 9",
    ]
    world = world_of(Table("dnd5e", *heroes, *lines, rules=SMALL | rules))
    world = with_values(world, state=world.state.adding(IMP))
    foe = Foe(StatBlock(key="imp", name=as_text("Imp"), sheet=IMP))
    question = EncounterOdds(foe=(foe,), rounds=rounds, opens=opens, merciless=merciless).within(world)

    dice, states = ExactDice(Budget(600), {Fate: without_total}), Distribution({world.state: 1}, 1)
    for action, hero in typed(world, "Imp", ("bite", "sting"), rounds, opens):
        states = dice.advanced(states, partial(dice.distribution, partial(take, world, merciless, action, hero)))
    names = [hero.name for hero in question.heroes]
    wanted = {
        who: {key: states.chance(lambda state: any(holds(state[n]) for n in group)) for key, holds in FIGURES.items()}  # noqa: B023
        for who, group in [*((name, [name]) for name in names), (None, names)]
    }
    assert figures_of(work_out(question, world.rules, EXACT)) == wanted
    assert 0 < wanted[None]["maimed"] < wanted[None]["injury"] < 1


def test_really_playing_it_comes_out_as_the_exact_odds_say():
    plays, table = 400, Table("dnd5e", BOR, MIA, "summon troll")
    exact = chances("encounter --foe troll --rounds 2", campaign=table.campaign).values
    world, source, counts = world_of(table), Digital(16), Counter()
    actions = typed(world, "Troll", ("bite", "claw", "claw"), 2)
    for _ in range(plays):
        state, dice = world.state, RecordedDice(source)
        for action, hero in actions:
            state = take(world, False, action, hero, dice, state)
        met = {(name, key) for name in ("Bor", "Mia") for key, holds in FIGURES.items() if holds(state[name])}
        counts.update(met | {(None, key) for _, key in met})
    for who, figures in [*exact["chances"].items(), (None, exact["party"])]:
        for key, share in figures.items():
            assert abs(counts[who, key] - plays * share) <= 3 * sqrt(plays * share * (1 - share)) + 1, (who, key)
    assert counts[None, "unconscious"] > plays / 4


def test_named_heroes_go_in_the_order_of_adding_and_fights_begin_fresh():
    table = Table("dnd5e", BOR, "add Ada --hp 9 --con 10 --level 1 --hit-die d8", MIA, "summon goblin")
    ask = partial(chances, campaign=table.campaign)
    once = ask("encounter Mia Bor --foe goblin --rounds 1").values
    assert (once["chances"]["Bor"]["injury"] > 0, once["chances"]["Mia"]["injury"]) == (True, 0)
    thrice = ask("стычка Bor Mia враг гоблин раунды 1 боёв 3").values
    assert thrice["party"] == {key: 1 - (1 - share) ** 3 for key, share in once["party"].items()}
    for line, saying in [
        ("--foe goblin:2", "Ada has no AC"),
        ("Goblin --foe goblin", "monster"),
        ("Bor --foe ogre --opens breath", "greatclub|Greatclub"),
        ("Bor --foe goblin:0", "from 1 to 100"),
    ]:
        with pytest.raises(Refusal, match=saying):
            ask(f"encounter {line} --rounds 1")
    with pytest.raises(Refusal, match="nobody to fight"):
        chances("encounter --foe ogre --rounds 1")


def test_work_kept_between_rulebooks_changes_no_answer():
    world = world_of(Table("dnd5e", MIA))
    question = odds.read_question(split("encounter --foe goblin --rounds 2"), world).question
    changes = [{"wounds": {"threshold": 3}, "tokens": {"failed_by": 2}}, {"dying": {"saves": 1}}, SMALL, {}]
    books = [house_rules(world.game, each) for each in changes]
    together = list(work_out_each([question], books, odds.Asking()))
    assert together == [work_out(question, each, odds.Asking()) for each in books]


def test_the_promised_sizes_are_exact_on_a_budget_that_refuses_a_larger_one():
    world = world_of(Table("dnd5e", "add Kit --hp 10 --con 10 --level 1 --hit-die d8 --ac 13"))
    question = odds.read_question(split("encounter --foe rat:3 --rounds 5"), world).question
    scant = odds.Asking(seconds=0.02, estimate="never")
    assert work_out(question, world.rules, scant).estimate is None
    with pytest.raises(odds.TooHard):
        work_out(replace(question, rounds=6), world.rules, scant)


def test_a_shoot_out_is_its_shots_and_a_round():
    table = Table("demon", "add Vic --stamina 1", "add Ann --armour 1", "hit Vic 4 lethal", "add Spy --hidden")
    world = world_of(table)
    answer = chances("shoot-out --foes 2 --pool 2 --with light-pistol --range 3 --rounds 1", campaign=table.campaign)
    dice, states = ExactDice(Budget(600)), Distribution({world.state: 1}, 1)
    for line in [*(f"shoot 2 {name} --with light-pistol --range 3" for name in ("Vic", "Ann")), "round"]:
        action = read_line(split(line), world, world.game.actions, ()).command
        states = dice.advanced(states, partial(dice.distribution, partial(take, world, True, action, None)))
    assert list(answer.values["chances"]) == ["Vic", "Ann"]
    assert answer.values["chances"]["Vic"]["dead"] == states.chance(lambda state: state["Vic"].dead)
    fallen = states.chance(lambda state: any(c.status == "unconscious" for c in state.characters))
    assert answer.values["party"]["unconscious"] == fallen > Fraction(1, 20)


def test_a_heros_own_turn_ends():
    def unconscious(*lines):
        answer = chances("encounter --foe orc --rounds 2", campaign=Table("dnd5e", *lines).campaign)
        return answer.values["party"]["unconscious"]

    mia = "add Mia --hp 14 --con 10 --level 3 --hit-die d6 --ac 12"
    assert unconscious(mia, 'effect Mia rage --lasts "1 round"') == pytest.approx(0.323, abs=0.015)
    rule = {"when": "turn", "if": "not has('rage')", "then": ['effect rage --lasts "1 round"']}
    ask = partial(chances, "fight --hp 30 --con 10 --level 1 --attacks 2 --damage 10 --hit 100 --crit 0")
    assert ask(campaign=Table("dnd5e", rules={"own": {"fury": rule}}).campaign).values["hp"] == 10


def test_a_foe_opens_with_its_breath_unless_told_otherwise():
    campaign = Table("dnd5e", MIA).campaign

    def ask(line):
        return chances(f"encounter --rounds 1 --foe {line}", campaign=campaign)

    usual, spared = ask("young-red-dragon"), ask("young-red-dragon --opens none")
    assert usual.values["party"]["death"] == pytest.approx(0.51329652) and spared.values["party"]["death"] < 0.3
    assert "worst case" in usual.text and "worst case" in spared.text
    assert "opens with “Fire Breath”" in usual.text and not says(spared.text, OPENS)
    assert ask("young-red-dragon начинает нет").values == spared.values
    assert "worst case" in ask("ogre --tune wounds.threshold=9..10").text
    assert "worst case" in ask("ogre --fights 1..2").text
    # A web deals no damage. A foe that lacks the action named keeps its own opening.
    assert ask("giant-spider").values == ask("giant-spider --opens none").values
    both = ask("giant-spider --foe hell-hound --opens web").text
    assert "“Web”" in both and "“Fire Breath”" in both
