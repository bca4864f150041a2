"""Duplicates, failures, restarts, floods, and text that must stay text."""

import re
import time

import pytest
from chat.drivers import BEN, GM, GROUP, OTHER_GROUP, STRANGER
from chat.loopback import User, wait_until

from feldsher.chat.delivery import dispatcher
from feldsher.storage.chat_events import Event, Person
from feldsher.storage.chat_messages import MessageStore


def test_an_update_delivered_twice_applies_once_across_a_restart(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    assert not driver.again()
    for step in (lambda: driver.say(GM, "hit Bor 1d6 fire"), lambda: driver.press(GM, "↩ Undo")):
        step()
        assert not driver.again()
        driver.restart()
        assert not driver.again().public
    assert driver.campaign("Saltmarsh").last() == 9


def test_a_failed_send_is_retried_with_the_same_roll(driver):
    driver.say(GM, "new Saltmarsh dnd5e")
    driver.server.failures += [502, 429]
    [message] = driver.say(GM, "roll 10d100")
    [record] = driver.campaign("Saltmarsh").log()
    assert not driver.server.failures and record.notes[0].text.en in message.text


def test_an_answer_not_yet_sent_survives_a_restart(driver):
    driver.say(GM, "new Saltmarsh dnd5e")
    driver.server.down.add(GROUP)
    driver.write(GM, "roll 10d100")
    [record] = wait_until(driver.campaign("Saltmarsh").log)
    driver.stop()
    driver.server.drain()
    driver.server.down.clear()
    driver.start()
    [message] = driver.hear()
    assert record.notes[0].text.en in message.text and driver.campaign("Saltmarsh").last() == 1
    driver.restart()
    assert not driver.hear()


@pytest.mark.parametrize(("age", "answer", "entries"), [(60, "#1 roll", 1), (20 * 3600, "have skipped", 0)])
def test_a_command_stored_but_not_yet_played_is_played_after_a_restart_unless_old(driver, age, answer, entries):
    driver.say(GM, "new Saltmarsh dnd5e")
    driver.stop()
    with driver.store.reading() as db:
        bot, chat = db.execute("SELECT bot, chat FROM chat_tables").fetchone()
    person = Person(str(GM.id), GM.name, "en")
    event = Event(key="left", chat=chat, person=person, words=("roll", "d20"), sent=time.time() - age)
    MessageStore(driver.store, bot).accept([event])
    driver.start()
    assert answer in driver.hear().public
    driver.restart()
    assert not driver.hear() and driver.campaign("Saltmarsh").last() == entries


def test_a_chat_that_cannot_be_written_to_holds_up_no_other(driver):
    driver.say(GM, "new One dnd5e")
    driver.say(BEN, "new Two dnd5e", OTHER_GROUP)
    driver.server.down.add(GROUP)
    driver.write(GM, "roll d20")
    driver.write(BEN, "roll d20", OTHER_GROUP)
    wait_until(lambda: "d20" in driver.server.said_in(OTHER_GROUP))
    assert "d20" not in driver.server.said_in(GROUP)
    driver.server.down.clear()
    assert "#1 roll" in driver.hear().public


def test_a_flood_takes_turns_with_other_chats_and_is_answered_in_order(telegram, monkeypatch):
    monkeypatch.setattr(dispatcher, "LONGEST_QUEUE", 80)
    telegram.say(GM, "new One dnd5e")
    telegram.say(BEN, "new Two dnd5e", OTHER_GROUP)
    telegram.stop()
    for _ in range(99):
        telegram.write(GM, "roll d20")
    telegram.write(BEN, "roll d20", OTHER_GROUP)
    telegram.start()
    heard = telegram.hear()
    before = heard[: [each.chat for each in heard].index(OTHER_GROUP)]
    assert sum(each.text.count(" roll ") for each in before) < 20
    assert re.findall("#([0-9]+) roll", telegram.server.said_in(GROUP)) == [str(n) for n in range(1, 81)]
    assert telegram.server.said_in(GROUP).count("Too much at once") == 1
    assert "#81" in telegram.say(GM, "roll d20").public


def test_long_output_is_split_between_lines_and_loses_nothing(driver):
    driver.say(GM, "new Horde dnd5e")
    driver.say(GM, "add 🐉_Skeleton_<&>_🐉 --hp 7 --con 10 --level 1 --hit-die d6 --count 100")
    heard = driver.say(GM, "hit 🐉_Skeleton_<&>_🐉 1 2 fire --also 🐉_Skeleton_<&>_🐉")
    assert len(heard) > 1 and [bool(each.buttons) for each in heard] == [False] * (len(heard) - 1) + [True]
    found = re.findall("^🐉_Skeleton_<&>_🐉 ([0-9]+) takes 2 ", heard.public, re.MULTILINE)
    assert found == [str(n) for n in range(1, 101)]


def test_output_past_ten_messages_says_that_it_was_cut(discord):
    discord.say(GM, "new Horde dnd5e")
    discord.say(GM, f"add {'Я' * 50} --monster --hp 7 --count 200")
    heard = discord.say(GM, f"hit {'Я' * 50} 1 2 fire --also {'Я' * 50} --secret")
    assert len(heard) == 10 and "The rest is left out" in heard[-1].text and heard[-1].buttons


NAMES = ["@everyone", "<b>Bob</b> &amp;", "<@123> @here", "**a** _b_ ~~c~~ `d` ||e||", "# [x](http://a.b) \\"]


def test_names_stay_text_and_ping_nobody(driver):
    player = User(7, "@admin <i>")
    assert "<u>@everyone" in driver.say(GM, 'new "<u>@everyone" demon').public
    for name in NAMES:
        assert f"{name} joins the campaign" in driver.say(GM, f'add "{name}"').public
        assert f"{name}: played by @admin <i>" in driver.say(player, f'claim "{name}"').public
        assert name in driver.say(player, f'show "{name}!"').seen_by(player)
        driver.say(GM, f'remove "{name}"')


@pytest.mark.parametrize("limit", [2000, 4096])
def test_one_endless_line_is_split_too(limit):
    from feldsher.chat.messages.markup import Dialect, length

    dialect = Dialect(lambda words, style: f"<{words}>", limit, 0, None)
    messages = dialect.messages([[("😀" * 5000, "bold")], ["end"]], "en")
    assert all(length(each) <= limit for each in messages)
    assert re.sub(r"[<>\n]", "", "".join(messages)) == "😀" * 5000 + "end"


def test_an_answer_that_its_chat_refuses_goes_to_the_asker_in_private(driver):
    driver.say(GM, "new Saltmarsh dnd5e --demo")
    driver.server.closed.add(GROUP)
    heard = driver.say(GM, "hit Bor 5 fire", GM.id)
    assert not heard.public and heard.private(GM).count("I cannot write in the chat") == 1
    assert "HP 45 → 40" in heard[-1].text and "undo 8" in driver.press(GM, "↩ Undo").private(GM)
    driver.server.closed.clear()
    driver.restart()
    assert not driver.hear()


def test_a_refused_answer_waits_for_an_asker_who_has_not_written_to_the_bot(telegram):
    telegram.say(GM, "new Saltmarsh dnd5e --demo")
    telegram.server.closed.add(GROUP)
    assert not telegram.say(STRANGER, "claim Bor")
    heard = telegram.say(STRANGER, "start", STRANGER.id).private(STRANGER)
    assert "TOPIC_CLOSED" in heard and "Bor: played by Sam" in heard
