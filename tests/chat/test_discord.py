"""What is particular to Discord: slash commands, suggestions, and the three seconds."""

import random

import pytest
from chat.discord_stand_in import size
from chat.drivers import ANN, GM, GROUP, OTHER_GROUP
from chat.loopback import User, wait_until
from evenings import new_campaign, random_line

from feldsher.chat.discord.slash import MORE, slashes
from feldsher.core.commands import fields_of
from feldsher.core.field_types import SWITCH
from feldsher.core.parsing.line import split
from feldsher.games import GAMES, load_game
from feldsher.text import Refusal


def test_every_action_is_a_command_in_both_languages(discord):
    declared, aid = discord.server.commands, "care-demon first-aid"
    actions = {action for game in GAMES for action in load_game(game.key).actions if action.typed}
    assert actions <= {slashes()[name].command for name in declared}
    russian = {name: declared[name]["name_localizations"]["ru"] for name in ("hit-dnd5e", "hit-demon", aid)}
    assert russian == {"hit-dnd5e": "урон-днд", "hit-demon": "урон-демон", aid: "помощь"}


def test_the_commands_leave_room_for_more(discord):
    top = discord.server.top_level
    assert len(top) <= 70 and max(map(size, top)) <= 7000
    assert {"cast", "attack-dnd5e", "next", "spells", "answer", "show"} <= {each["name"] for each in top}


def test_spells_and_choices_are_suggested_and_taken_as_options(discord):
    suggested = discord.suggested
    discord.say(GM, "new Saltmarsh dnd5e")
    discord.use(
        GM,
        "party-dnd5e add",
        name="Mia",
        hp="38",
        con=14,
        ac=12,
        spell="shield, magic missile",
        **{"class": "wizard:7"},
    )
    discord.say(GM, "summon ogre")
    assert suggested(GM, "cast", "what", "fireb")[0] == "fireball"
    assert "огненный шар" in map(str.lower, suggested(GM, "cast", "what", "огнен ш"))
    assert suggested(GM, "party-dnd5e set", "spell", "shield, fireb")[0] == "shield, fireball"
    assert "shield" in suggested(GM, "party-dnd5e set", "always", "shi")
    assert "shield" in suggested(GM, "attack-dnd5e", "choose", "shi")
    assert "cast Mia fireball" in suggested(GM, "do", "line", "cast Mia fireb")
    assert "set Mia --spell fireball" in suggested(GM, "do", "line", "set Mia --spell fireb")
    assert suggested(GM, "answer", "reply", "n") == ["no", "never"]
    discord.use(GM, "cast", name="Mia", what="magic missile", at="Ogre", slot=2, dice="1,1,1,1")
    discord.use(GM, "attack-dnd5e", name="Ogre", target="Mia", choose="shield", dice="7", **{"with": "greatclub"})
    mia, ogre = (discord.campaign("Saltmarsh").describe("en", name=name) for name in ("Mia", "Ogre"))
    assert (ogre["hp"], mia["hp"], mia["slots"]["1"], mia["slots"]["2"]) == (51, 38, 3, 2)


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_filled_options_mean_what_the_typed_line_does(system):
    campaign, rng, tried = new_campaign(system), random.Random(1), set()
    world, by_command = campaign.world(), {slash.command: slash for slash in slashes().values()}
    for _ in range(500):
        try:
            action = campaign.read(split(random_line(campaign, rng, world))).command
        except Refusal:
            continue
        slash, given = by_command[type(action)], {}
        for field in fields_of(type(action)):
            value = getattr(action, field.key)
            if value == field.default and not field.required:
                continue
            written = [field.kind.write(each, "en").strip('"') for each in (value if field.many else [value])]
            if field in slash.fields:
                given[field.name.en] = value if field.kind is SWITCH else ", ".join(written)
            else:
                given[MORE.key] = given.get(MORE.key, "") + "".join(f' "--{field.name.en}={w}"' for w in written)
        assert campaign.read(slash.words(given)).command == action
        tried.add(type(action))
    assert len(tried) > 20


def test_options_take_lists_dice_and_the_rest(discord):
    discord.use(GM, "new", name="Salt marsh", system="dnd5e", demo=True)
    heard = discord.use(
        GM, "hit-dnd5e", name="mia", damage="1d6 fire, 2 cold", also="Goblin 1, Ada", crit=False, dice="3"
    )
    assert 'hit Mia 1d6 fire 2 cold --also "Goblin 1" --also Ada' in heard.public.replace(" d6", " 1d6")
    discord.use(GM, "party-dnd5e set", name="Bor", hp=9, more="--resist cold")
    assert "amend 8" in discord.use(GM, "amend", entry=8, words="hit Mia 1 fire").public
    described = discord.campaign("Salt marsh").describe
    assert (described("en", name="Bor")["resist"], described("en", name="Mia")["hp"]) == (["cold"], 21)
    assert "belongs to Demon" in discord.use(GM, "fight-demon reload", item="Betsy").private(GM)


def test_suggestions_are_of_this_chat_and_of_what_the_asker_may_see(discord):
    suggested = discord.suggested
    assert suggested(GM, "hit-dnd5e", "name", "") == []
    assert suggested(GM, "new", "system", "дем") == ["demon"]
    discord.say(GM, "new Saltmarsh dnd5e --demo")
    discord.say(GM, "add Assassin --monster --hp 30 --hidden")
    assert suggested(GM, "hit-dnd5e", "name", "a") == ["Ada", "Assassin", "Mia"]
    assert suggested(ANN, "hit-dnd5e", "name", "a") == ["Ada", "Mia"]
    assert suggested(ANN, "do", "line", "hit A") == ["hit A", "hit Ada"]
    assert suggested(GM, "hit-dnd5e", "name", "a", OTHER_GROUP) == []
    assert suggested(GM, "hit-dnd5e", "also", "Bor, gob") == ["Bor, Goblin 1", "Bor, Goblin 2"]
    assert suggested(User(1, "Гоша", "ru"), "hit-dnd5e", "damage", "2к6 ого") == ["2к6 огонь"]
    assert suggested(GM, "party-dnd5e set", "more", "--resist co") == ["--resist co", "--resist cold"]
    assert suggested(GM, "amend", "words", "hit B") == ["hit B", "hit Bor"]
    assert suggested(GM, "help", "topic", "stau") == ["stau", "staunch"]
    assert suggested(GM, "shoot", "with", "") == []
    assert suggested(GM, "summon", "kind", "red you") == ["young-red-dragon"]
    assert suggested(GM, "monsters", "words", "трол") == ["Тролль"]
    discord.say(GM, "add Rat --monster --hp 1 --count 40")
    assert len(suggested(GM, "show", "name", "rat")) == 25


@pytest.mark.parametrize("line", ["roll d20", "roll d20 --secret"])
def test_a_slow_answer_is_deferred_and_keeps_its_audience(discord, monkeypatch, line):
    monkeypatch.setattr("feldsher.chat.discord.client.DEFER_AFTER", 0.02)
    discord.say(GM, "new Saltmarsh dnd5e")
    payload = discord.server.command(-100, GM, "do", line=line)
    with discord.store.writing():  # another program holds the file
        discord.deliver(payload)
        wait_until(lambda: discord.server.asked[payload["token"]].responded)
    wait_until(lambda: "#1 roll" in discord.server.messages[-1].text)
    assert discord.server.messages[-1].only_for == (GM.id if "secret" in line else None)
    assert "↩ Undo" in discord.server.messages[-1].buttons


def test_a_lapsed_interaction_is_answered_in_the_channel_or_in_private(discord):
    discord.say(GM, "new Saltmarsh dnd5e")

    def late(line):
        payload = discord.server.command(-100, GM, "do", line=line)
        discord.server.asked[payload["token"]].began -= 4
        discord.deliver(payload)
        return discord.hear()

    assert "#1 roll" in late("roll d20").public
    assert [each.chat for each in late("roll d20 --secret")] == [GM.id]
    discord.server.closed_to_strangers.add(GM.id)
    assert late("roll d20 --secret").public.startswith("I have a private answer")
    assert "#3 roll" in discord.say(GM, "start", GM.id).private(GM)


def test_an_event_that_cannot_be_parsed_costs_no_other(discord, caplog):
    discord.deliver({"type": 2})
    assert "The GM: Greta" in discord.say(GM, "new Saltmarsh dnd5e").public
    assert "could not be read" in caplog.text and discord.server.gateway.identified == 1


def test_a_dropped_connection_is_resumed_through_an_outage(discord):
    gateway = discord.server.gateway
    discord.say(GM, "new Saltmarsh dnd5e")
    gateway.refusals = 5
    discord.server.background.run(gateway.close(4000))
    wait_until(lambda: gateway.resumed)
    assert "#1 roll" in discord.say(GM, "roll d20").public
    assert (gateway.identified, len(discord.said)) == (1, 1)


def test_a_first_connection_that_fails_is_tried_again(discord):
    discord.server.gateway.refusals = 2
    discord.restart()
    assert "The GM: Greta" in discord.say(GM, "new Saltmarsh dnd5e").public


def test_a_thread_plays_its_channels_campaign_until_it_has_its_own(discord):
    thread = -300
    discord.server.threads[thread] = GROUP
    discord.say(GM, "new Saltmarsh dnd5e --demo")
    discord.say(ANN, "claim Bor")
    hit = discord.say(ANN, "hit Bor 5 fire", thread)
    assert "HP 45 → 40" in hit.public and {each.chat for each in hit} == {thread}
    assert "HP 40/45 → 45/45" in discord.press(ANN, "↩ Undo").public
    secret = discord.say(GM, "roll d20 --secret", thread)
    assert "#10 roll" in secret.private(GM) and not secret.public
    discord.say(GM, "new Detroit demon --demo", thread)
    assert "Doc" in discord.say(ANN, "show", thread).public and "Bor" in discord.say(ANN, "show").public


def test_options_that_do_not_fit_are_the_rarer_ones():
    def options(name):
        return {field.name.en for field in slashes()[name].fields}

    assert options("party-dnd5e add") >= {"name", "hp", "ac", "level", "resist", "monster", "hidden", "dice", "more"}
    assert options("party-dnd5e set") >= {"hp", "max-hp", "temp-hp", "tokens", "wounds", "dead", "secret", "more"}
    assert options("party-dnd5e add") >= {"class", "feature", "spell"}
    assert options("party-dnd5e set") >= {"class", "feature", "spell", "slots", "uses", "always", "never", "ask"}
    assert options("party-demon add") >= {"kind", "wits", "medicine", "willpower-points", "hidden", "more"}
    assert options("party-demon set") >= {"lethal", "bleeding", "dead", "stamina", "more"}
