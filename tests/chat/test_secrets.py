"""What is for the GM alone never reaches the group or a player."""

import pytest
from chat.drivers import ANN, GM, GROUP, OTHER_GROUP, Heard
from evenings import PARTIES
from twins import STRIKE, UNLIKE, Twins

from feldsher.chat.conversation.playing import CANCEL


@pytest.fixture
def ambush(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    driver.say(ANN, "claim Bor")
    driver.say(GM, "add Assassin --hp 30 --con 10 --level 3 --hit-die d8 --hidden")
    yield driver
    leaks = [
        each for each in driver.server.messages if each.only_for != GM.id and "Assassin" in f"{each.raw}{each.buttons}"
    ]
    assert leaks == []


def test_all_that_names_the_hidden_goes_to_the_gm_alone(ambush):
    for line in [
        "hit Assassin 30 fire",
        "hit Asassin 3 fire",
        "show Assassin",
        "show Asasin",
        "log 8",
        "hit Assassin 1d4 fire --dice ask",
        "dice 1",
        "amend 9 hit Assassin 31 fire",
        "undo",
        "add assassin --monster --hp 3",
        "wait 1m",
        "hit Assassin 4 fire --odds",
    ]:
        heard = ambush.say(GM, line)
        assert "assassin" in heard.private(GM).lower() and not heard.public, line
    for line in ["show", "log"]:
        heard = ambush.say(GM, line)
        assert "Assassin" in heard.private(GM) and "Bor" in heard.public, line

    for line in [
        "show",
        "log",
        "log 8",
        "claim",
        "show Asasin",
        "claim Asasin",
        "hit Asasin 1 fire",
        "help hit",
        "undo",
    ]:
        for chat in (GROUP, ANN.id):
            assert ambush.say(ANN, line, chat).seen_by(ANN), line


def test_a_secret_entry_and_one_who_left_unrevealed_stay_closed(ambush):
    ambush.say(GM, "hit Assassin 3 fire")
    ambush.say(GM, "remove Assassin")
    assert "Did you mean “Assassin”" in ambush.say(GM, "amend 9 hit Asassin 4 fire").private(GM)
    assert "would no longer be possible" in ambush.say(GM, "undo 8").private(GM)
    heard = ambush.say(GM, "roll d20 --secret --dice 17")
    assert "17" in heard.private(GM) and not heard.public
    assert not ambush.press(GM, "↩ Undo").public
    assert not ambush.say(GM, "roll d20 --secret --dice ask").public


@pytest.mark.parametrize(("service", "system", "seed"), [("telegram", "dnd5e", 3), ("discord", "demon", 4)])
def test_campaigns_that_differ_only_in_what_is_hidden_sound_the_same(request, service, system, seed):
    driver, twins, heard = request.getfixturevalue(service), Twins(system, seed), ([], [])

    def say(which, user, line):
        messages = driver.say(user, line, (GROUP, OTHER_GROUP)[which])
        heard[which].extend(f"{each.text} {list(each.buttons)}" for each in messages if each.only_for != GM.id)

    for which, name in enumerate(("Plain", "Haunted")):
        say(which, GM, f"new {name} {system}")
        for line in PARTIES[system]:
            say(which, GM, line)
    for lines in twins.steps(20):
        for which, line in enumerate(lines):
            if line:
                say(which, GM, f"{line} --seed {seed} --yes")
    for which in (0, 1):
        for user in (GM, ANN):
            for line in ("show", "log", *(f"log {pair[which]}" for pair in twins.shared[-3:])):
                say(which, user, line)
        for line in ("claim", "show Wraith", "show Shade", "help hit"):
            say(which, ANN, line)
    plain, haunted = (twins.unnumbered("\n".join(heard[which]), which) for which in (0, 1))
    assert plain.splitlines() == haunted.replace("Haunted", "Plain").splitlines()
    assert len(twins.shared) > 10 and twins.haunted.last() > twins.plain.last() + 2


def test_a_cause_stays_out_of_the_group(discord):
    discord.say(GM, "new Detroit demon --demo")
    assert not discord.say(GM, "hit Vic 2 lethal --cause cleaver --dice ask").public
    heard = discord.press(GM, "🎲 Roll all the rest")
    assert "hit Vic 2 lethal" in heard.public and "cleaver" not in heard.public and "cleaver" in heard.private(GM)


def test_revealing_opens_the_entries(driver):
    driver.say(GM, "new Saltmarsh dnd5e")
    assert not driver.say(GM, "add Assassin --monster --hp 30 --hidden").public
    assert "Assassin is revealed" in driver.say(GM, "reveal Assassin").public
    assert "#1 add Assassin" in driver.say(ANN, "log").public


def test_a_players_action_that_touches_the_hidden_is_told_in_full_only_to_the_gm(driver):
    driver.say(GM, "new Detroit demon --demo")
    driver.say(ANN, "claim Doc")
    driver.say(GM, "add Lurker --hidden")
    driver.say(GM, "hit Lurker 3 lethal --no-soak")
    driver.say(GM, "wait 15m --yes")
    driver.say(GM, "hit Vic 1 lethal --no-soak")
    heard = driver.say(ANN, "first-aid Doc Vic --kit car --dice 6,6,2,2,2,2")
    assert "2 successes" in heard.public and "Lurker" not in heard.seen_by(ANN)
    assert "Lurker" in heard.private(GM)


def test_a_private_answer_waits_until_the_gm_can_be_written_to(telegram):
    telegram.server.started.clear()
    telegram.say(GM, "new Saltmarsh dnd5e")
    heard = telegram.say(GM, "add Assassin --monster --hp 30 --hidden")
    assert "send me /start" in heard.public and "Assassin" not in heard.public
    telegram.restart()
    assert not telegram.hear()
    assert "#1 add Assassin" in telegram.say(GM, "start", GM.id).private(GM)
    assert "Assassin" not in telegram.say(GM, "start", GM.id).private(GM)


def test_a_players_buttons_outlast_a_hidden_entry(ambush):
    offered = ambush.say(ANN, "hit Bor 1 fire")
    ambush.say(GM, "hit Assassin 2 fire")
    undone = ambush.press(ANN, "↩ Undo", offered)
    assert "undo" in undone.public
    ambush.say(GM, "hit Assassin 3 fire")
    group = Heard(each for each in undone if each.only_for is None)
    assert "redo" in ambush.press(ANN, "↪ Redo", group).public
    state = ambush.campaign("Saltmarsh").world().state
    assert (state["Bor"].max_hp - state["Bor"].hp, state["Assassin"].hp) == (1, 25)


def test_a_roll_that_has_met_a_monster_is_played_whatever_is_sent_next(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    driver.say(ANN, "claim Bor")
    assert "goblin" not in "".join(driver.say(GM, line).public for line in UNLIKE[0]).lower()
    assert "a miss" in driver.say(ANN, f"{STRIKE} --dice 2,8,8").public
    driver.say(ANN, f"{STRIKE.replace('1d8', '1d8+50')} --dice ask")
    assert CANCEL.en not in driver.say(ANN, "dice 9")[-1].buttons
    # The second attack is refused because the first has killed, so the first must be stored all the same.
    heard = driver.say(ANN, STRIKE).seen_by(ANN)
    assert "a hit" in heard and "Grum is dead" in heard
    assert driver.campaign("Saltmarsh").world().state["Grum"].dead


def test_a_traits_button_goes_to_the_gm_alone(telegram):
    telegram.say(GM, "new Saltmarsh dnd5e --demo")
    telegram.say(GM, "summon wolf --name Grum")
    heard = telegram.say(GM, "attack Grum Bor --dice 1")
    assert {each.only_for for each in heard if "Pack Tactics" in f"{each.text}{each.buttons}"} == {GM.id}
