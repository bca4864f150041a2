"""Help in the terminal, and what happens before there is a campaign."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from feldsher.cli.pages import WITH_ANY_ACTION, show_page, show_table
from feldsher.cli.terminal import Terminal, no_campaign
from feldsher.cli.tools import tools
from feldsher.cli.tools.odds import OddsTool
from feldsher.core.commands import Command, fields_of
from feldsher.core.options import Options
from feldsher.core.parsing.line import find_verb, unknown_verb
from feldsher.games import ALL_TITLES, FOR_PLAIN_DICE, GAMES, load_game, with_games
from feldsher.play import catalog
from feldsher.play.lines import manual
from feldsher.play.lines.commands import COMMANDS
from feldsher.storage.store import Store
from feldsher.text import Refusal, Term, Text, joined

INTRO = Text(
    "Feldsher: wounds, injuries and medicine for {games}.",
    "Фельдшер: раны, травмы и медицина для {games}.",
).format(games=ALL_TITLES)
FIRST_STEPS = with_games(
    "Start with “feldsher demo”, “feldsher serve” or “feldsher new NAME --system {game}|{other_game}”.",
    "Начните с «feldsher демо», «feldsher стол» или «feldsher новая НАЗВАНИЕ система {game}» (либо «{other_game}»).",
)
MORE = Text(
    "“help COMMAND” gives its flags and examples. Russian is understood too, and flags need no dashes.",
    "Подробности и примеры: «справка КОМАНДА». Английские команды тоже понимаются.",
)
IN_EACH_GAME = Text("In a campaign of each game", "В кампании по каждой игре")
EVERYWHERE = (
    (
        Text("--campaign NAME", "--кампания НАЗВАНИЕ"),
        Text("another campaign, this once", "другая кампания, только на этот раз"),
    ),
    (Text("--lang ru|en", "--язык ru|en"), Text("the language of the output", "язык вывода")),
    (Text("--json", "--json"), Text("one JSON object, for programs", "один объект JSON, для программ")),
)


def show_help(terminal: Terminal, topic: str | None) -> None:
    world = None
    with suppress(Refusal):  # help must work even when the database does not
        campaign = terminal.campaign_if_any()
        world = campaign.world() if campaign else None
    games = [world.game] if world else [load_game(game.key) for game in GAMES]
    actions = {GAMES[game.key]: [*(each for each in game.actions if each.typed), *game.lookups] for game in games}
    shared = (*COMMANDS, *tools())
    if topic is None:
        own = actions.pop(GAMES[world.game.key]) if world else []
        _contents(terminal, [*shared, *own], actions)
        return
    if (asked := find_verb(topic.split(), [OddsTool])) and asked[1]:
        from feldsher.cli.charts import show_questions

        show_questions(terminal, asked[1])
        return
    groups: dict[Text | None, Sequence[type[Command]]] = {None: shared}
    groups |= actions.items()
    found = {title: each[0] for title, known in groups.items() if (each := find_verb(topic.split(), known))}
    if not found:
        raise unknown_verb(topic, [*shared, *(action for known in actions.values() for action in known)])
    if terminal.json:
        pages = [manual.page(command, world) for command in found.values()]
        terminal.emit({"usage": [page.usage.say(terminal.lang) for page in pages]})
        return
    for title, command in found.items():
        if title and not world:
            terminal.say(title, "bold underline")
        show_page(terminal, command, world)


def without_a_campaign(terminal: Terminal, words: Sequence[str]) -> None:
    """Plain dice need no campaign. They are rolled in one that is thrown away."""
    games = [load_game(game.key) for game in GAMES]
    known = [*COMMANDS, *(command for game in games for command in (*game.actions, *game.lookups))]
    found = find_verb(words, known)
    if found is None:
        raise unknown_verb(words[0], [*known, *tools()])
    if found[0].verb.name.en != "roll":
        raise no_campaign()
    with Store() as store:
        campaign = catalog.create(store, "roll", FOR_PLAIN_DICE)
        record = campaign.perform(campaign.read(words))
    if terminal.json:
        terminal.emit(record.describe(terminal.lang) | {"entry": None})
    else:
        terminal.painter.notes(record.notes, indent=0)


def _contents(
    terminal: Terminal, commands: Sequence[type[Command]], games: Mapping[Term, Sequence[type[Command]]]
) -> None:
    if terminal.json:
        terminal.emit({"commands": {each.verb.name.en: each.verb.about.say(terminal.lang) for each in commands}})
        return
    terminal.say(INTRO, "bold")
    for title, members in manual.contents(commands):
        show_table(terminal, title, [(each.verb.name, each.verb.about) for each in members])
    show_table(
        terminal, IN_EACH_GAME, [(game, joined(each.verb.name for each in known)) for game, known in games.items()]
    )
    show_table(terminal, WITH_ANY_ACTION, [*map(manual.explained, fields_of(Options)), *EVERYWHERE])
    terminal.console.print()
    terminal.say(joined([FIRST_STEPS, MORE], "\n") if games else MORE)
