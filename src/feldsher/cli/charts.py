"""Odds, drawn in a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text as Styled

from feldsher import odds
from feldsher.cli.drawing import STYLES
from feldsher.cli.terminal import Terminal
from feldsher.core.odds_results import Figure, OddsTable, Section, plain, tabled
from feldsher.house_rules.rulebook import default_world
from feldsher.odds.report import MOST_CHARTS
from feldsher.text import Text, as_text, joined

LONGEST_BAR = 40

HOW_TO_ASK = Text(
    "Any value may be several, which makes a table: 1..6, 8/12/16 or all. “odds help QUESTION” lists a question's "
    "flags. For an action in a campaign, add --odds to it.",
    "Вместо любого значения можно задать несколько, и выйдет таблица: 1..6, 8/12/16 или «все». Подробнее о вопросе — "
    "«шансы справка ВОПРОС». К действию в кампании достаточно дописать «шансы».",
)


def draw(terminal: Terminal, report: odds.Report) -> None:
    terminal.say(report.title, "bold cyan")
    sections = report.shown(terminal.lang)
    if len(report.sections) > MOST_CHARTS:
        possible = {figure.key for section in sections for figure in odds.worth_showing(section)}
        rows = ((plain(each.who), [f for f in each.figures if f.key in possible]) for each in sections)
        _table(terminal, tabled("chances", as_text(""), as_text(""), rows))
    else:
        for section in sections:
            _section(terminal, section)
    for place, table in enumerate(report.tables):
        if place or report.sections:
            terminal.console.print()
        _table(terminal, table)
    for note in report.remarks:
        terminal.console.print(note.say(terminal.lang), style="yellow")


def show_questions(terminal: Terminal, topic: Sequence[str]) -> None:
    from feldsher.cli.pages import show_page

    lang = terminal.lang
    questions = [odds.find_question(topic)[0]] if topic else list(odds.questions())
    if terminal.json:
        terminal.emit({"questions": {each.verb.name.en: each.verb.about.say(lang) for each in questions}})
    elif topic:
        show_page(terminal, questions[0], default_world(questions[0].game))
    else:
        for question in questions:
            terminal.say(question.verb.about, "bold")
            for example in question.verb.examples.say(lang).splitlines():
                terminal.say(as_text(f"  feldsher {example}"), "cyan")
        terminal.console.print("\n" + HOW_TO_ASK.say(lang))


def _section(terminal: Terminal, section: Section) -> None:
    if section.who:
        terminal.say(as_text(section.who), "bold")
    figures = odds.worth_showing(section)
    width = max((cell_len(figure.label.say(terminal.lang)) for figure in figures), default=0)
    for figure in figures:
        label = figure.label.say(terminal.lang)
        shown = (figure.shown.say(terminal.lang), STYLES[figure.tone] if figure.value else "")
        terminal.console.print(Styled.assemble(f"  {label}{' ' * (width - cell_len(label))}  ", shown), soft_wrap=True)
    if bars := odds.chart(section):
        terminal.say(joined(["  ", section.bars_of, ":"], ""), "dim")
        _bars(terminal, bars)


def _bars(terminal: Terminal, bars: Sequence[Figure]) -> None:
    lang, tallest = terminal.lang, max(float(bar.value) for bar in bars) or 1
    width = max(len(bar.label.say(lang)) for bar in bars)
    room = max(min(LONGEST_BAR, terminal.console.width - width - 14), 5)
    for bar in bars:
        halves = round(float(bar.value) / tallest * room * 2)
        drawn = ("█" * (halves // 2) + "▌" * (halves % 2), STYLES[bar.tone] or "cyan")
        line = Styled.assemble(f"    {bar.label.say(lang):>{width}} {bar.shown.say(lang):>7} ", drawn)
        line.rstrip()
        terminal.console.print(line, soft_wrap=True)


def _table(terminal: Terminal, table: OddsTable) -> None:
    """Columns that do not fit go on in another table below, so that no number is cut short."""
    from rich import box
    from rich.table import Table as Drawn

    lang = terminal.lang
    if table.title.en:
        terminal.say(table.title, "bold")
    labels = [row.label.say(lang) for row in table.rows]
    cells = [[cell.shown.say(lang) if cell else "—" for cell in row.cells] for row in table.rows]
    first = min(max(map(cell_len, [*labels, *table.corner.say(lang).split(), ""])), terminal.console.width // 2)
    headings = [column.say(lang) for column in table.columns]
    widths = [max(map(cell_len, [*h.split(), *(row[place] for row in cells)])) for place, h in enumerate(headings)]
    pages: list[list[int]] = []
    room = 0
    for place, width in enumerate(widths):
        if width + 3 > room:
            pages.append([])
            room = terminal.console.width - first
        pages[-1].append(place)
        room -= width + 3
    for page in pages:
        drawn = Drawn(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        spare = (terminal.console.width - first - sum(widths[place] + 3 for place in page)) // (len(page) + 1)
        drawn.add_column(table.corner.say(lang), style="cyan", max_width=first + spare, overflow="fold")
        for place in page:
            drawn.add_column(headings[place], justify="right", max_width=widths[place] + spare)
        for label, row in zip(labels, cells, strict=True):
            drawn.add_row(label, *(row[place] for place in page))
        terminal.console.print(drawn)
