"""The house rules, setting by setting."""

from litestar.params import JSONBody
from msgspec import Struct

from feldsher.games import GAMES
from feldsher.house_rules import editing
from feldsher.house_rules.rulebook import default_world
from feldsher.text import Lang, Term
from feldsher.web.routes.context import Context
from feldsher.web.routes.declaring import route
from feldsher.web.schemas import Outcome, RulesChange, Setting
from feldsher.web.server import odds_jobs
from feldsher.web.views.odds import Drawn
from feldsher.web.views.wording import view_of


class GameView(Struct, kw_only=True):
    system: str
    name: str
    settings: list[Setting]


@route("GET /games", "page")
def list_games(context: Context) -> list[GameView]:
    """The games, each with the house rules to ask about first"""
    return [_game(game, context.lang) for game in GAMES]


@route("GET ~/rules", "rules", players=True)
def read_rules(context: Context) -> list[Setting]:
    """The settings in force, with their explanations"""
    return [_setting(each, context.lang) for each in editing.settings(context.campaign.world(context.viewer))]


@route("POST ~/rules", "rules")
def change_rules(context: Context, data: JSONBody[RulesChange]) -> Outcome:
    """Change settings from now on, as an entry that can be undone"""
    world = context.campaign.world()
    with editing.by_labels(world):
        return context.perform(editing.change_rules(world, data.settings), data.id)


@route("POST ~/rules/effects", "page")
async def compare_rules(context: Context, data: JSONBody[RulesChange]) -> Drawn:
    """The odds before and after a change, which is not made"""
    world = context.campaign.world()
    with editing.by_labels(world):
        changes = editing.change_rules(world, data.settings).changes
        return await context.server.odds_pool.ask(context.seat.id, odds_jobs.effects, world, changes, context.lang)


def _game(game: Term, lang: Lang) -> GameView:
    first = [_setting(each, lang) for each in editing.settings(default_world(game.key)) if each.ask_first]
    return GameView(system=game.key, name=game.say(lang), settings=first)


def _setting(setting: editing.LabelledSetting, lang: Lang) -> Setting:
    names = [setting.in_words(choice).say(lang) for choice in setting.choices]
    return view_of(Setting, setting, lang, clause=setting.clause or None, choice_names=names)
