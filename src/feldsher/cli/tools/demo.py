"""A short scene of each game, through the real engine and in no file."""

from feldsher.cli.showing import report
from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import Tool
from feldsher.core.commands import Verb
from feldsher.core.options import Options
from feldsher.core.parsing.line import split
from feldsher.games import GAMES, with_games
from feldsher.play import catalog
from feldsher.storage.store import Store
from feldsher.text import Text

DEMO = Text("Demo", "Демо")
YOUR_TURN = with_games(
    "None of this was saved. For a table of your own: “feldsher serve”, or “feldsher new NAME --system {game}”.",
    "Ничего из этого не сохранено. Свой стол: «feldsher стол» или «feldsher новая НАЗВАНИЕ система {game}».",
)


class Demo(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "demo",
        "демо",
        "table",
        Text("Watch a short scene of each game", "Посмотреть по короткой сцене из каждой игры"),
        Text("demo", "демо"),
    )

    def run(self, terminal: Terminal, options: Options) -> None:
        lang, played = terminal.lang, {}
        for game in GAMES:
            with Store() as store:
                campaign = catalog.create_demo(store, DEMO.say(lang), game.key, lang)
                if not terminal.json:
                    terminal.console.rule(game.say(lang))
                for line in campaign.game.demo_scene.say(lang).splitlines():
                    record = campaign.perform(campaign.read(split(line)))
                    if not terminal.json:
                        report(terminal, campaign, record)
                        terminal.console.print()
                played[game.key] = campaign.describe(lang)
                if not terminal.json:
                    terminal.painter.party(campaign)
                    terminal.console.print()
        terminal.answer(YOUR_TURN, played)
