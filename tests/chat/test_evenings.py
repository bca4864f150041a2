"""A whole evening of each game on each service, over a bad line, checked against the same evening at a terminal."""

import json
import random

import pytest
from chat.drivers import ANN, BEN, GM, Heard
from chat.loopback import User
from evenings import random_line
from tables import Table

from feldsher.play.permissions import Viewer

SHEET = {
    "name": {"value": "Bor"},
    "info": {"level": {"value": "5"}},
    "stats": {"con": {"score": 14}},
    "saves": {"con": {"isProf": True}},
    "vitality": {"hit-die": {"value": "d12"}, "hp-max": {"value": 40}, "hp-current": {"value": 40}},
}
SHEET_FILE = json.dumps({"jsonType": "character", "data": json.dumps(SHEET)}).encode()


class Evening:
    """Every update comes twice, the bot is restarted now and then, and one send is told to wait."""

    def __init__(self, driver, system):
        self.driver, self.terminal, self.steps = driver, Table(system), 0

    def __call__(self, user, step, told, as_typed=None):
        """`step` is a line, or a button's label in brackets. `as_typed` is the line that a terminal would need."""
        self.steps += 1
        if self.steps % 10 == 0:
            self.driver.restart()
        if self.steps == 8:
            self.driver.server.failures.append(429)
        heard = self.driver.press(user, step[1:-1]) if step[0] == "[" else self.driver.say(user, step)
        assert told in heard.seen_by(user)
        assert not self.driver.again().public
        if line := step if as_typed is None else as_typed:
            self.terminal.campaign.do(line)
        return heard

    def check(self, name):
        assert self.driver.campaign(name).describe("en") | {"campaign": "test"} == self.terminal.campaign.show()
        assert not self.driver.server.failures


def test_an_evening_of_dnd(driver):
    play = Evening(driver, "dnd5e")
    play(GM, "new Saltmarsh dnd5e", "The GM: Greta", "")
    play(GM, "add Bor --hp 40 --con 14 --level 5 --hit-die d12 --con-save", "Bor joins")
    play(GM, "add Mia hp 22 con 10 level 4 hit-die d6", "Mia joins")
    play(GM, "add Goblin monster hp 7 count 2", "the campaign")
    play(GM, "add Assassin monster hp 30 hidden", "not shown to the table")
    play(ANN, "claim Bor", "played by Ann", "")
    play(BEN, "claim Mia", "played by Ben", "")
    play(GM, "order Goblin Mia Bor", "The order of turns")
    play(GM, "next", "Goblin 1 starts a turn")
    play(ANN, "hit Bor 16 piercing crit", "a confirmation save at DC 14")
    play(GM, "next dice 3", "an open wound")
    play(GM, "hit Goblin 1 4d6 fire also Goblin half Bor dice 3,4,4,5", "HP 16/40")
    play(GM, "next", "Mia starts a turn")
    play(GM, "amend 7 hit Bor 12 piercing crit", "HP 20/40")
    assert "Assassin" not in driver.server.said_in(-100)
    play(GM, "reveal Assassin", "is revealed")
    play(GM, "hit Mia 23 poison crit", "Mia: dying")
    play(GM, "[Mia: Stabilise with a kit]", "stabilise Mia --kit", "stabilise Mia --kit")
    play(GM, "[↩ Undo]", "undo", "undo")
    play(GM, "turn Mia dice 16,7", "death save")
    play(BEN, "heal Mia 2d4+2 magic 0 dice 3,2", "comes to")
    play(GM, "end-combat dice 3,3,4,4,9,5,4,4,1,6", "Poisoner's colic")
    play(BEN, "act Mia odds", "Odds: act Mia", "")
    play(GM, "heal Mia 15", "HP 22/22")
    play(BEN, "act Mia dice 8", "may push through")
    play(ANN, "[Mia: Push through]", "only for your own", "")
    pushed = play(BEN, "[Mia: Push through]", "pushes through", "")
    play.terminal("push Mia", int(pushed.public.partition("d8 [")[2][0]))
    play(ANN, "show Mia", "Pain: a DC 15", "")
    play(GM, "downtime 3w medicine 5 seed 1", "Time moves on by three weeks")
    play.check("Saltmarsh")


def test_an_evening_of_demon_in_russian(driver):
    gm, anya = User(1, "Гоша", "ru"), User(2, "Аня", "ru")
    play = Evening(driver, "demon")
    play(gm, "новая Детройт демон", "Мастер: Гоша", "")
    play(gm, "добавить Вик выносливость 3 броня 1", "теперь в кампании")
    play(gm, "добавить Док ловкость 3 интеллект 4 медицина 3", "теперь в кампании")
    play(gm, "добавить Аз демон ловкость 3 стрельба 2 восприятие 3 ремесло 2 кузня 1", "теперь в кампании")
    play(gm, "предмет Бетси вид обрез владелец Аз", "Бетси")
    play(anya, "занять", "выберите своих", "")
    play(anya, "[Док]", "Док: играет Аня", "")
    play(gm, "улучшить аз бетси кости 7,8,2,4,5", "улучшение до конца сцены")
    play(gm, "выстрел 6 вик из тяжёлый револьвер дистанция 10 кости 7,9,2,4,5,3,8,6,7,10,3,2,1,4", "теряет кровь")
    play(gm, "выстрел аз 2 из бетси дистанция 4 дуплет зерно 3", "патроны кончились")
    play(gm, "[Бетси: Перезарядить]", "патронов 2 из 2", "перезарядить Бетси")
    play(gm, "раунд кости 2,3,4", "теряет кровь")

    play(gm, "ждать 3ч", "Вик: риск умереть", "")
    play(anya, "[Всё равно ждать]", "чужая кнопка", "")
    play(gm, "[Отмена]", "ничего не сделано", "")
    play(gm, "[Всё равно ждать]", "устарела", "")
    play(gm, "ждать 3ч зерно 1", "может стоить жизни", "")
    play(gm, "[Всё равно ждать]", "Проходит три часа", "ждать 3ч зерно 1")
    play(gm, "[↩ Отменить]", "отменить", "отменить")

    play(anya, "помощь док вик походная кости спросить", "Бросьте 8к10", "")
    play(anya, "кости ботч", "мастер выбирает последствие", "помощь док вик походная кости 1,2,2,2,2,2,2,2")
    play(anya, "[Вик: заражение]", "только мастер", "")
    play(gm, "[Вик: заражение]", "неприятность Вик заражение", "неприятность Вик заражение")
    play(gm, "отменить", "отменить")
    play(gm, "отменить", "отменить")
    play(anya, "помощь док вик походная кости 6,8,9,7,10,6,2,5", "можно потратить 6 успехов")
    menu = play(anya, "[Вик: Выбрать по одному…]", "потратить-успехи Вик ничего", "")
    assert play(anya, "[+ лечить и заодно остановить кровь (5)]", "потратить-успехи Вик лечить", "")[0].id == menu[0].id
    play(anya, "[Заново]", "потратить-успехи Вик ничего", "")
    play(anya, "[+ лечить и заодно остановить кровь (5)]", "потратить-успехи Вик лечить", "")
    play(anya, "[+ диагноз (1)]", "потратить-успехи Вик лечить диагноз", "")
    play(anya, "[✓ Готово]", "перевозить можно", "потратить вик лечить диагноз")
    play(anya, "[Вик: лечить, диагноз]", "устарела", "")

    play(gm, "госпитализировать вик врач док уход деревенский", "начинает лечение")
    play(anya, "шансы пул 2 сложность 6", "%", "")
    play(gm, "простой 2н зерно 5", "выписывается")
    play(gm, "конец сцены", "улучшение рассеивается")
    play.check("Детройт")


def test_files(driver):
    driver.say(GM, "new Saltmarsh dnd5e")
    assert "Only the GM can take it in" in driver.send_file(ANN, "bor.json", SHEET_FILE).public
    assert "somebody else's" in driver.press(ANN, "Take it in").private(ANN)
    assert "HP 40/40" in driver.press(GM, "Take it in").public
    assert "out of date" in driver.press(GM, "Take it in").private(GM)
    driver.say(ANN, "claim Bor")
    driver.say(ANN, "hit Bor 5 fire")
    assert "HP 43/48" in driver.send_file(ANN, "bor.json", SHEET_FILE.replace(b"40", b"48")).public
    assert not driver.again()

    assert driver.send_file(GM, "cat.png", b"\x89PNG\r\n\x1a\n\0\0").seen_by(GM)
    assert driver.campaign("Saltmarsh").last() == 3
    table = b"d20,Name,Effect\n1-9,Scorched,Hurts\n10+,Singed,Stings\n"
    assert len(driver.send_file(GM, "ours.csv", table)[-1].buttons) > 5
    assert "#4" in driver.press(GM, "fire").public
    assert driver.send_file(GM, "foes.csv", "Name,HP\nЁж,9\n".encode("cp1251"))[-1].buttons
    assert "Windows-1251" in driver.press(GM, "as monsters").seen_by(GM)
    assert driver.send_file(GM, "foes.csv", "Name,HP\nBor Ironhand,50\nЁжж,30\n".encode())[-1].buttons
    driver.press(GM, "Yes, update “Bor”")
    assert "in the file the name is “Ёжж”" in driver.press(GM, "Yes, update “Ёж”").seen_by(GM)


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_random_lines_and_presses_are_all_answered_and_keep_the_secret(discord, system, steps=80, seed=1):
    rng = random.Random(seed)
    discord.say(GM, f"new Fuzz {system} --demo")
    discord.say(ANN, "claim Bor" if system == "dnd5e" else "claim Doc")
    discord.say(GM, "add Lurker --hidden" + " --monster --hp 500" * (system == "dnd5e"))
    campaign = discord.campaign("Fuzz")
    for _ in range(steps):
        user = rng.choice([GM, GM, ANN])
        offered = [each for each in discord.server.messages[-3:] if each.buttons and each.only_for in (None, user.id)]
        if offered and rng.random() < 0.3:
            heard = discord.press(user, rng.choice(list(offered[-1].buttons)), Heard(offered))
        else:
            world = campaign.world(Viewer(name="", gm=user is GM))
            line = rng.choice([random_line(campaign, rng, world)] * 8 + ["show", "log"])
            if "Lurker" in line and line.startswith(("reveal", "set")):
                continue
            heard = discord.say(user, f"{line} --seed {rng.getrandbits(16)}" if user is GM else line)
        assert heard.seen_by(user)
        assert "Lurker" not in heard.seen_by(ANN)
