"""A table's own rules to print: a rules sheet in two columns, and then the long tables."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from feldsher.core.automation.needs import with_needs
from feldsher.core.effects.definitions import lasting_of, name_of
from feldsher.core.effects.holding import lasting_in_words
from feldsher.core.effects.keys import for_players
from feldsher.core.world import World
from feldsher.files.paper import html, page
from feldsher.formats.game_files import Chart, ChartCell
from feldsher.games import GAMES
from feldsher.house_rules.editing import LabelledSetting, in_force, own_effects
from feldsher.house_rules.own import in_play
from feldsher.house_rules.rulebook import default_world
from feldsher.text import Lang, Text, joined

# A chart with more columns than this stands across the whole sheet.
MOST_IN_A_COLUMN = 5

TITLE = Text("{name}: house rules", "{name}: домашние правила")
SETTINGS = Text("Rules and numbers", "Правила и числа")
OWN_EFFECTS = Text("This table's own effects", "Свои эффекты")
OWN_RULES = Text("This table's own rules", "Свои правила")
LASTS = Text("Lasts: {lasts}", "Срок: {lasts}")
USUALLY = Text("usually {value}", "обычно {value}")
EXACT = Text(
    "{game}. Every chance is exact for these rules, and rounded only to be shown.",
    "{game}. Все шансы точно посчитаны по этим правилам и округлены только для печати.",
)


def handout(name: str, world: World, charts: Iterable[Chart], lang: Lang) -> str:
    own = [[_effect(world, key)] for key in _effects_in_play(world)]
    played = in_play(world, default_world(world.game.key).rules)
    rules: list[list[ChartCell]] = [[[each.name, each.words, each.about]] for each in played]
    every = list(charts)
    if rules:
        every.insert(0, Chart(OWN_RULES, "", [], rules))
    if own:
        every.append(Chart(OWN_EFFECTS, "", [], own))

    def charts_that_are(kind: str) -> list[str]:
        return [_chart(chart, lang) for chart in every if _kind(chart) == kind]

    body = ['<div class="sheet">', *charts_that_are("narrow"), "</div>", *charts_that_are("wide")]
    body.append(f'<div class="sheet">\n<h2>{html(SETTINGS, lang)}</h2>')
    for section, listed in groupby(filter(_is_a_rule, in_force(world)), lambda each: each.section):
        rows = (_setting(each, lang) for each in listed)
        body += [f"<section>\n<h3>{html(section, lang)}</h3>\n<table>", *rows, "</table>\n</section>"]
    body += ["</div>", *charts_that_are("long")]
    return page(TITLE.format(name=name), EXACT.format(game=GAMES[world.game.key]), body, lang)


def _effects_in_play(world: World) -> list[str]:
    """The table's own, but for those that are there for a rule that is off."""
    on, off = (
        with_needs(world.rules, [("own", key) for key, rule in world.rules.own.items() if rule.enabled == enabled])
        for enabled in (True, False)
    )
    return [key for key in own_effects(world) if ("effects", key) in on or ("effects", key) not in off]


def _effect(world: World, key: str) -> ChartCell:
    effects = {**world.rules.effects, key: for_players(world.rules.effects[key])}
    words = world.game.explain_effect(replace(world.rules, effects=effects), key)
    return [name_of(effects, key), words, LASTS.format(lasts=lasting_in_words(lasting_of(effects, key)))]


def _kind(chart: Chart) -> str:
    return "long" if chart.long else "wide" if len(chart.headings) > MOST_IN_A_COLUMN else "narrow"


def _chart(chart: Chart, lang: Lang) -> str:
    lines = [f'<section class="{_kind(chart)}">', f"<h2>{html(chart.title, lang)}</h2>"]
    if chart.about:
        lines.append(f"<p><small>{html(chart.about, lang)}</small></p>")
    lines.append("<table>\n<thead><tr>" + "".join(_cell(each, lang, "th") for each in chart.headings) + "</tr></thead>")
    lines += ["<tr>" + "".join(_cell(each, lang) for each in row) + "</tr>" for row in chart.rows]
    return "\n".join([*lines, "</table>\n</section>"])


def _cell(content: ChartCell, lang: Lang, tag: str = "td") -> str:
    if isinstance(content, Text | str):
        return f"<{tag}>{html(content, lang)}</{tag}>"
    title, *passages = (html(each, lang) for each in content)
    return f'<td class="words"><b>{title}</b>' + "".join(f" <span>{each}</span>" for each in passages if each) + "</td>"


def _is_a_rule(each: LabelledSetting) -> bool:
    """A switch that is off is one only if something else is played in its place."""
    return each.label.for_players and (each.value is not False or False in dict(each.label.stated))


def _setting(each: LabelledSetting, lang: Lang) -> str:
    """What the label of a switch or a choice goes on to say is about its other values."""
    about = each.about
    if each.kind in ("switch", "choice"):
        about = dict(each.label.stated).get(each.value) or joined([each.label.gist, "."], "")
    if each.kind == "switch":
        return f'<tr><td class="words" colspan="2">{html(about, lang)}</td></tr>'
    default = USUALLY.format(value=each.in_words(each.default))
    usually = f" <small>({html(default, lang)})</small>" if each.changed else ""
    return f'<tr><td class="words">{html(about, lang)}</td><td><b>{html(each.shown, lang)}</b>{usually}</td></tr>'
