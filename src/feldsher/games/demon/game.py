"""The game, put together."""

from feldsher.core.actions import asking_again, notes, removing, renaming, revealing
from feldsher.core.automation import calling
from feldsher.core.commands import actions_in
from feldsher.core.world import Game
from feldsher.games.demon.actions import attacks, care, clock, effects, fight, first_aid, importing, order, party
from feldsher.games.demon.effects import lifecycle
from feldsher.games.demon.effects.wording import of_effect
from feldsher.games.demon.health import bleeding, doctors, editing
from feldsher.games.demon.model.character import State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.views import overview, sheet, short_forms
from feldsher.games.demon.views.differences import CHANGE_WORDS
from feldsher.text import Text

GAME = Game(
    key="demon",
    rules=Rules,
    state=State,
    actions=(
        *actions_in(fight, attacks, order, first_aid, care, effects, clock, party, importing),
        *actions_in(calling, renaming, notes, removing, revealing, asking_again),
    ),
    check=editing.check,
    explain_effect=lambda rules, key: of_effect(rules, key, asides=True),
    settle=lifecycle.settle_all,
    tell_consequences=doctors.tell_of_losses,
    change_words=CHANGE_WORDS,
    telling=short_forms.TELLING,
    overview=overview.overview,
    describe=sheet.describe,
    in_danger=lambda rules, state: tuple(c.name for c in state.characters if bleeding.ticking(rules, c)),
    demo_party=Text(
        """add Vic --stamina 3 --armour 1
        add Doc --dexterity 3 --intelligence 4 --medicine 3
        add Az --kind demon --stamina 3 --perception 3 --crafts 2 --forge 1
        add Gun --dexterity 3 --firearms 2
        item Betsy --kind sawn-off --owner Gun""",
        """добавить Вик выносливость 3 броня 1
        добавить Док ловкость 3 интеллект 4 медицина 3
        добавить Аз вид демон выносливость 3 восприятие 3 ремесло 2 кузня 1
        добавить Гриф ловкость 3 стрельба 2
        предмет Бетси вид обрез владелец Гриф""",
    ),
    demo_scene=Text(
        """order --roll --dice 9,2,1,6
        next
        attack Vic Gun --with knife --dice 7,3,8,2,4
        next
        shoot Gun Vic --with Betsy --range 4 --dice 7,9,2,4,5,8,6,7,10,3,2,1,5,4,3
        end-scene
        first-aid Doc Vic --kit field --dice 6,8,9,7,10,3,2,5
        spend Vic heal diagnose
        admit Vic --doctor Doc --care modern
        wait 1d --dice 6,7,8,9,10,6,7,2,3,4""",
        """порядок бросить кости 9,2,1,6
        дальше
        атака Вик Гриф ножом кости 7,3,8,2,4
        дальше
        выстрел Гриф Вик из Бетси дистанция 4 кости 7,9,2,4,5,8,6,7,10,3,2,1,5,4,3
        конец-сцены
        помощь Док Вик походная кости 6,8,9,7,10,3,2,5
        потратить Вик лечить диагноз
        госпитализировать Вик врач Док уход современный
        ждать 1д кости 6,7,8,9,10,6,7,2,3,4""",
    ),
)
