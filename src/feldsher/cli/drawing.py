"""Cards, entries and prompts, drawn in a terminal. Colour only repeats what signs and words already say."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as Styled

from feldsher.core.actions.turn_order import starts_turn
from feldsher.core.cards import Card, Detail, Fact, Meter, Overview, Prompt
from feldsher.core.grouping import compact, short_order, told_once
from feldsher.core.world import World
from feldsher.dice.record import PASSED_OVER, Note
from feldsher.games import GAMES
from feldsher.play.campaign import Campaign
from feldsher.play.recap import PartyRecap
from feldsher.play.records import Record, when
from feldsher.text import Lang, Text, Tone, joined
from feldsher.text.durations import Span

BAR = 12
STYLES: dict[Tone, str] = {"plain": "", "routine": "dim", "good": "green", "bad": "red", "due": "yellow"}

HEADING = Text("{name} · {game} · game time {clock}", "{name} · {game} · игровое время {clock}")
ORDER = Text("Order: {names}", "Порядок: {names}")
ATTACKS = Text("attacks: {attacks}", "атаки: {attacks}")
EMPTY = Text(
    "Nobody is here yet. “help add” shows how to add a character.",
    "Здесь пока никого. Как добавить персонажа, покажет «справка добавить».",
)
EMPTY_LOG = Text("The log is empty.", "Журнал пуст.")
STRUCK = Text("struck out", "вычеркнуто")
AMENDED = Text("as amended by entry {number}", "с учётом записи {number}")
FIRST_PLAYED = Text("as first played", "как было сначала")

TO_COUNT = Text(
    "To count a circumstance, add --using and its name.", "Чтобы учесть условие, допишите «учитывая» и его название."
)
TO_CHOOSE = Text(
    "To take a choice, add --choose and its name.", "Чтобы использовать возможность, допишите «выбрать» и её название."
)
IN_FULL = Text("To see it, type “log {number}”.", "Чтобы её открыть, наберите «журнал {number}».")


def _typing_hints(record: Record) -> Iterator[Text]:
    """The log itself is read on pages too, so it never says what to type."""
    if any(note.offer for note in record.notes):
        yield TO_COUNT
    if any(note.tells(PASSED_OVER) for note in record.notes):
        yield TO_CHOOSE
    if record.account() is not record.notes:
        yield IN_FULL.format(number=record.number)


class Painter:
    def __init__(self, console: Console, lang: Lang) -> None:
        self.console, self.lang = console, lang

    def result(self, record: Record, aftermath: Overview, world: World) -> None:
        """What happened, how those involved now stand, and what waits for a decision."""
        self._title(record)
        self.notes(record.account())
        for hint in _typing_hints(record):
            self._line((hint, "dim"), indent=2)
        self._cards(aftermath.cards, aftermath, brief=True)
        for card in aftermath.cards:
            if card.name == aftermath.turn and starts_turn(record.notes, card.name):
                self._attacks(card, named=card is not aftermath.cards[-1])
        self.prompts(aftermath.prompts, world)

    def party(self, campaign: Campaign, name: str | None = None) -> None:
        world = campaign.world()
        overview = world.overview()
        cards = [card for card in overview.cards if name in (None, card.name)]
        if name is None:
            self._heading(campaign, world.state.clock, overview)
            if not cards:
                self._line((EMPTY, ""))
        self._cards(cards, overview, in_full=name is not None)
        for thing in overview.things:
            if name in (None, thing.key):
                self._line((thing.title, "bold"), ("  ", ""), *self._facts(thing.lines))
        self.prompts([prompt for prompt in overview.prompts if name in (None, prompt.who)], world)

    def opening(self, campaign: Campaign, told: PartyRecap) -> None:
        """The recap, and then what only the GM sees: the hidden who are hurt, and what waits for a decision."""
        world = campaign.world()
        overview = world.overview()
        self._heading(campaign, world.state.clock, overview)
        self.recap(told)
        self._cards([card for card in overview.cards if card.hidden and card.hurt], overview)
        self.prompts(overview.prompts, world)

    def recap(self, told: PartyRecap) -> None:
        self._line((told.title, "bold"))
        for each in told.characters:
            self._line((each.name, "bold"), (f"  {each.state}", ""), indent=2)
            for trouble in each.troubles:
                self._line((trouble.title, "bold"), indent=4)
                for line in trouble.hinders:
                    self._line((line, ""), indent=7)
                for line in trouble.mends:
                    self._line((line, "green"), indent=7)
        if told.others:
            self._line((told.others, ""), indent=2)

    def log(self, records: Sequence[Record], in_full: bool = False) -> None:
        if not records:
            self._line((EMPTY_LOG, ""))
        for record in records:
            self._title(record, signed=True)
            if in_full or not record.struck:
                self.notes(record.notes if in_full else record.account())
            if record.original and (in_full or record.original.line != record.line):
                self._line((FIRST_PLAYED, "dim"), (": ", "dim"), (record.original.line, "dim strike"), indent=2)
                self.notes(record.original.notes if in_full else (), indent=4)

    def notes(self, notes: Iterable[Note], indent: int = 2) -> None:
        """Printed all at once, since a long wait tells hundreds."""
        lines: list[Styled] = []
        width = self.console.width
        for note in told_once(notes):
            time = when(note)
            lines += self._wrapped(
                width,
                (joined([time, " · "], "") if time else "", "dim"),
                (note.lead, "bold"),
                (note.text, STYLES[note.tone] if "\n" not in note.text.en else ""),
                (f" [{note.clause}]" if note.clause else "", "dim"),
                indent=indent,
            )
        self._print(lines)

    def prompts(self, prompts: Iterable[Prompt], world: World) -> None:
        for prompt in prompts:
            lines = joined((choice.action.line(world) for choice in prompt.choices), " | ")
            self._line(
                (f"? {prompt.who}: ", "bold yellow"),
                (prompt.text, "yellow"),
                (" → " if prompt.choices else "", "dim"),
                (lines, "cyan"),
            )

    def _heading(self, campaign: Campaign, clock: int, overview: Overview) -> None:
        heading = HEADING.format(name=campaign.name, game=GAMES[campaign.system], clock=Span(clock))
        self._line((joined([heading, *(fact.text for fact in overview.facts)], " · "), "bold"))
        if overview.order:
            self._line((ORDER.format(names=list(short_order(overview.order, overview.turn))), "dim"))

    def _title(self, record: Record, signed: bool = False) -> None:
        marks: list[Text | str] = [record.signature] if signed else []
        if record.audience:
            marks.append(record.audience)
        if record.struck:
            marks.append(STRUCK)
        if record.amended_by:
            marks.append(AMENDED.format(number=record.amended_by))
        after = joined(["  (", joined(marks), ")"], "") if marks else ""
        self._line(
            (f"#{record.number} ", "dim"), (record.line, "dim strike" if record.struck else "bold cyan"), (after, "dim")
        )

    def _cards(self, cards: Sequence[Card], overview: Overview, brief: bool = False, in_full: bool = False) -> None:
        cards = list(compact(cards, overview.turn))
        width = max((cell_len(card.name) for card in cards), default=0)
        for card in cards:
            moves, listed = card.name == overview.turn, not (brief or in_full)
            facts = [Fact("health", card.health), *card.marks, *card.facts]
            if listed:
                facts += (Fact("defence", text) for text in card.defence)
            if not brief:
                facts.append(Fact("about", card.about, "routine"))
            self._line(
                ("» " if moves else "", "yellow"),
                (card.name + " " * (width - cell_len(card.name) + 2), "bold"),
                *(_bar(card.meter) if card.meter else _boxes(card)),
                (" " if card.meter or card.boxes else "", ""),
                *self._facts(facts),
                indent=0 if moves else 2,
            )
            if listed:
                self._attacks(card)
            for line in card.sheet if in_full else ():
                self._line((line, ""), indent=4)
            for detail in () if brief else (*card.details, *(card.history if in_full else ())):
                self._detail(detail, in_full)

    def _attacks(self, card: Card, named: bool = False) -> None:
        """Only those that name a weapon or an attack on the sheet."""
        if attacks := [each.label for each in card.ready_attacks if "with_" in each.given]:
            self._line((f"{card.name}: " if named else "", "dim"), (ATTACKS.format(attacks=attacks), "dim"), indent=4)

    def _detail(self, detail: Detail, in_full: bool) -> None:
        self._line((detail.title, "bold"), indent=4)
        for line in detail.lines:
            if in_full or line.tone != "routine":
                self._line((line.text, STYLES[line.tone]), indent=7)

    def _facts(self, facts: Iterable[Fact]) -> list[tuple[Text | str, str]]:
        parts: list[tuple[Text | str, str]] = []
        for fact in facts:
            parts += [(" · ", "dim"), (fact.text, STYLES[fact.tone])]
        return parts[1:]

    def _line(self, *parts: tuple[Text | str, str], indent: int = 0) -> None:
        self._print(self._wrapped(self.console.width, *parts, indent=indent))

    def _print(self, lines: list[Styled]) -> None:
        if lines:
            self.console.print(Styled("\n").join(lines), soft_wrap=True)

    def _wrapped(self, width: int, *parts: tuple[Text | str, str], indent: int) -> list[Styled]:
        """One paragraph, whose further lines hang under its first."""
        line = Styled.assemble(
            *((words.say(self.lang) if isinstance(words, Text) else words, style) for words, style in parts)
        )
        width = max(width - indent - 2, 20)
        wrapped = (
            [line] if line.cell_len <= width and line.plain.isprintable() else list(line.wrap(self.console, width))
        )
        for each in wrapped:
            each.rstrip()
        return [Styled(" " * (indent + 2 if place else indent)) + each for place, each in enumerate(wrapped)]


def _bar(meter: Meter) -> list[tuple[Text | str, str]]:
    full = meter.cells(BAR)
    colour = "green" if meter.value * 2 > meter.most else "yellow" if meter.value * 4 > meter.most else "red"
    return [("█" * full, colour), ("░" * (BAR - full), "dim")]


def _boxes(card: Card) -> list[tuple[Text | str, str]]:
    return [(f"[{box.sign or ' '}]", "red" if box.mark else "dim") for box in card.boxes]
