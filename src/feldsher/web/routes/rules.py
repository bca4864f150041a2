"""The house rules, setting by setting."""

from typing import Any

from litestar.params import JSONBody

from feldsher import files
from feldsher.campaign.rulebook import default_world
from feldsher.game.line import Request
from feldsher.game.options import Options
from feldsher.games import GAMES
from feldsher.text import Lang
from feldsher.web import reckoning
from feldsher.web.routes.declaring import route
from feldsher.web.shapes import Outcome, RulesChange, Setting
from feldsher.web.visits import Visit


@route("GET /games", "page")
def list_games(visit: Visit) -> list[dict[str, Any]]:
    """The games, each with the house rules to ask about first"""
    return [
        {
            "system": game.key,
            "name": game.say(visit.lang),
            "settings": [
                _setting(each, visit.lang) for each in files.settings(default_world(game.key)) if each.ask_first
            ],
        }
        for game in GAMES
    ]


@route("GET ~/rules", "rules", players=True)
def read_rules(visit: Visit) -> list[Setting]:
    """The settings in force, with their explanations"""
    return [_setting(each, visit.lang) for each in files.settings(visit.campaign.world(visit.viewer))]


@route("POST ~/rules", "rules")
def change_rules(visit: Visit, data: JSONBody[RulesChange]) -> Outcome:
    """Change settings from now on, as an entry that can be undone"""
    request = Request(files.change_rules(visit.campaign.world(), data.settings), Options())
    record = visit.campaign.perform(request, key=visit.once(data.id))
    return Outcome(entry=record.describe(visit.lang), repeated=record.repeated)


@route("POST ~/rules/effects", "page")
async def compare_rules(visit: Visit, data: JSONBody[RulesChange]) -> dict[str, Any]:
    """The odds before and after a change, which is not made"""
    changes = files.change_rules(visit.campaign.world(), data.settings).changes
    return await visit.room.reckoner.ask(visit, reckoning.effects, changes)


def _setting(setting: files.Setting, lang: Lang) -> Setting:
    return Setting(
        key=setting.key,
        section=setting.section.say(lang),
        about=setting.about.say(lang),
        clause=setting.clause or None,
        kind=setting.kind,
        least=setting.least,
        most=setting.most,
        default=setting.default,
        value=setting.value,
    )
