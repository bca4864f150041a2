"""The party, the log and the help. A group sees what everyone may see, and the GM gets the rest privately."""

from collections.abc import Iterator, Sequence

from feldsher.chat.conversation import choices, effects, fighting
from feldsher.chat.conversation.context import Audience, Context
from feldsher.chat.messages import drawing
from feldsher.chat.messages.markup import MOST_BUTTONS, Line, separated
from feldsher.core.commands import Action, Command, fields_of
from feldsher.core.grouping import compact, short_order
from feldsher.core.lookups import Lookup
from feldsher.core.options import Options
from feldsher.core.parsing.line import find_verb, unknown_verb
from feldsher.core.world import World
from feldsher.games import GAMES
from feldsher.play.lines import manual
from feldsher.play.lines.commands import Log
from feldsher.play.permissions import ONLOOKER
from feldsher.play.recap import recap
from feldsher.play.visibility import masked
from feldsher.text import Text
from feldsher.text.durations import Span

MOST_LISTED = 20

ELAPSED = Text("game time {clock}", "игровое время {clock}")
TURNS = Text("Turns: {names}", "Ходы: {names}")
NOBODY_YET = Text(
    "Nobody is here yet. Send a character sheet as a file, or see “/help add”.",
    "Здесь пока никого. Пришлите лист персонажа файлом или посмотрите «/справка добавить».",
)
NO_ENTRIES = Text("There are no entries yet.", "Записей пока нет.")
WITH_ANY_ACTION = Text("With any action: {flags}", "С любым действием: {flags}")
MORE = Text(
    "“/help hit” explains one command, with examples. Russian is understood too.",
    "Подробности и примеры: «/справка урон». Английские команды тоже понимаются.",
)


def show(context: Context, name: str | None) -> None:
    seen, whole = context.campaign.world(context.reader), context.campaign.world(context.viewer)
    unseen = set(whole.state.names()) - set(seen.state.names())
    secret = unseen | (masked(whole) if seen.for_players and context.viewer.gm else set())
    if name is None:
        _party(context, seen, None, "here")
        if secret:
            _party(context, whole, secret, "asker")
        return
    if name not in unseen:
        _sheet(context, seen, name, "here")
    if name in secret:
        _sheet(context, whole, name, "asker")


def log(context: Context, asked: Log) -> None:
    campaign = context.campaign
    if asked.entry:
        record = campaign.entry(asked.entry, context.viewer)
        if here := campaign.seen(asked.entry, context.reader):
            context.say(drawing.in_full(here))
        if record != here:
            context.say(drawing.in_full(record), to="asker")
        return
    if asked.of and asked.of not in campaign.world(context.reader).state.names():
        # Even "no entries" in the group would show that there is someone of that name.
        whole = campaign.log(context.viewer, asked.count, asked.before, of=asked.of)
        context.say(map(drawing.title, whole) if whole else [[NO_ENTRIES]], to="asker")
        return
    seen, whole = (
        campaign.log(each, asked.count, asked.before, of=asked.of) for each in (context.reader, context.viewer)
    )
    context.say(map(drawing.title, seen) if seen else [[NO_ENTRIES]])
    if unseen := [record for record in whole if not record.public and context.reader is ONLOOKER]:
        context.say(map(drawing.title, unseen), to="asker")


def tell_recap(context: Context, to: Audience) -> None:
    told = recap(context.campaign.world(), context.lang)
    lines: list[Line] = [separated([(context.table.title, "bold"), told.title])]
    for each in told.characters:
        lines += [[], [(each.name, "bold"), f" {each.state}"]]
        for trouble in each.troubles:
            lines += [["› ", (trouble.title, "italic")], *([line] for line in (*trouble.hinders, *trouble.mends))]
    context.say([*lines, *([[], [told.others]] if told.others else [])], to=to, titled=True)


def listing(context: Context, asked: Lookup) -> None:
    """The GM's goes to them alone, since it holds figures that players may not know."""
    found = asked.look(context.campaign.world(context.viewer)).at_most(MOST_LISTED)
    lines: list[Line] = []
    for each in found.found:
        lines += [[(each.name, "bold"), " — ", each.about], *([line] for line in each.lines)]
    context.say([*lines, [(found.advice, "italic")]], to="asker" if context.viewer.gm else "here")


def explain(
    context: Context, topic: Sequence[str], commands: Sequence[type[Command]], parts: Sequence[type[Command]] = ()
) -> None:
    """`parts` are what may follow the command, each with a page of its own."""
    if not topic:
        context.say([*_contents(commands), [context.advice]])
    elif found := find_verb(topic, commands):
        page = _page(found[0], context.campaign.world(ONLOOKER) if context.at else None)
        context.say([*page, [], *(_defined(each.verb.name, each.verb.about) for each in parts)])
    else:
        raise unknown_verb(topic[0], commands)


def _party(context: Context, world: World, only: set[str] | None, to: Audience) -> None:
    overview = world.overview()
    facts = [GAMES[world.game.key], ELAPSED.format(clock=Span(world.state.clock)), *(f.text for f in overview.facts)]
    lines: list[Line] = [separated([(context.table.title, "bold"), *facts])]
    if overview.order:
        lines += [[TURNS.format(names=list(short_order(overview.order, overview.turn)))]]
    cards = [card for card in overview.cards if only is None or card.name in only]
    for card in compact(cards, overview.turn):
        lines += [drawing.standing(card, overview.turn, defence=True)]
        lines += [["› ", detail.title] for detail in card.details]
    lines += [drawing.thing(thing) for thing in overview.things if only is None or thing.key in only]
    if not overview.cards:
        lines += [[NOBODY_YET]]
    prompts = [prompt for prompt in overview.prompts if only is None or prompt.who in only]
    at = context.campaign.last()
    buttons = [*choices.buttons(prompts, at), *fighting.movers_attacks(overview, cards)]
    buttons += fighting.going_on(overview, at)
    buttons += effects.opening(world, cards, min(MOST_BUTTONS - len(buttons), effects.LIKELY))
    context.say([*lines, *map(drawing.due, prompts)], buttons, to, titled=True)


def _sheet(context: Context, world: World, name: str, to: Audience) -> None:
    overview = world.overview()
    cards = [card for card in overview.cards if card.name == name]
    lines = [line for card in cards for line in drawing.sheet(card, overview.turn)]
    lines += [drawing.thing(thing) for thing in overview.things if thing.key == name]
    prompts = [prompt for prompt in overview.prompts if prompt.who == name]
    buttons = [
        *choices.buttons(prompts, context.campaign.last()),
        *(button for card in cards for button in (*fighting.attacks(card), *fighting.rolls(card))),
        *(button for card in cards for button in effects.lifting(world, card)),
        *effects.opening(world, cards),
    ]
    context.say([*lines, *map(drawing.due, prompts)], buttons, to)


def _contents(commands: Sequence[type[Command]]) -> Iterator[Line]:
    for title, members in manual.contents(commands):
        yield [(title, "bold")]
        yield from (_defined(_as_typed(each.verb.name), each.verb.about) for each in members)
        yield []
    yield [MORE]


def _page(command: type[Command], world: World | None) -> Iterator[Line]:
    page = manual.page(command, world)
    yield [(_as_typed(page.usage), "bold")]
    yield [page.about]
    yield from (_defined(typed, about) for typed, about in page.fields)
    if issubclass(command, Action):
        yield [(WITH_ANY_ACTION.format(flags=[field.name for field in fields_of(Options)]), "italic")]
    yield []
    for en, ru in zip(page.examples.en.splitlines(), page.examples.ru.splitlines(), strict=False):
        yield [(_as_typed(Text(en, ru)), "code")]


def _defined(typed: Text, about: Text) -> Line:
    return [(typed, "code"), " — ", about]


def _as_typed(line: Text) -> Text:
    return Text(f"/{line.en}", line.ru)
