"""Playing an action from a chat: the risk of a wait, real dice, and the result."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from feldsher.campaign.commands import Redo, Undo
from feldsher.campaign.records import Record
from feldsher.campaign.viewers import GM, Forbidden, Viewer
from feldsher.chat import choices, drawing, orders, slow
from feldsher.chat.markup import Line
from feldsher.chat.orders import Order
from feldsher.chat.visit import ONLOOKER, Audience, Button, Visit
from feldsher.dice.asking import ALL_DIGITAL, Asked, DiceWanted, hint
from feldsher.game.commands import Action, Command
from feldsher.game.line import Request
from feldsher.game.options import ASK
from feldsher.text import Text

# Of a long action, only the last few lines lead up to the roll that is wanted.
NOTES_BEFORE_A_ROLL = 6

UNDO = Text("↩ Undo", "↩ Отменить")
REDO = Text("↪ Redo", "↪ Вернуть")
NO_CHARACTER = Text(
    "You have no character here yet: take one with /claim.",
    "У вас здесь ещё нет персонажа: выберите его командой /занять.",
)
DEADLY = Text("This wait could kill.", "Это ожидание может стоить жизни.")
WAIT_ANYWAY = Text("Let the time pass", "Всё равно ждать")
CANCEL = Text("Cancel", "Отмена")
HOW_TO_ANSWER = Text("Answer with /dice and {hint}.", "Ответьте командой /кости и укажите {hint}.")
ROLL_THIS = Text("🎲 Roll it for me", "🎲 Брось за меня")
ROLL_THE_REST = Text("🎲 Roll all the rest", "🎲 Брось всё остальное")


def play(visit: Visit, order: Order, request: Request) -> None:
    campaign, viewer = visit.campaign, visit.viewer
    command, options = request.command, replace(request.options, force=request.options.force or order.forced)
    request = Request(command, options)
    _check(visit, request)
    if isinstance(command, Action):
        if order.pieces is not None:
            return choices.build_up(visit, order, command)
        if options.odds:
            return _show_odds(visit, command, options.force)
        if command.waits and not (options.yes or order.sure) and _asked_first(visit, order, command):
            return None
    if options.dice == ASK and order.seed is None:
        order = replace(order, seed=secrets.randbits(63) if options.seed is None else options.seed)
    source = None if order.seed is None else Asked(order.answers, order.seed)
    try:
        record = campaign.perform(request, viewer, source, key=visit.event.key)
    except DiceWanted as wanted:
        return _ask_for_dice(visit, order, command, wanted)
    if not record.repeated:
        report(visit, record, all_prompts=isinstance(command, Action) and command.waits)
    return None


def report(visit: Visit, record: Record, all_prompts: bool = False) -> None:
    """Tell the table, or if the entry is closed, only the GM and whoever played it."""

    def tell(record: Record, reader: Viewer, to: Audience) -> None:
        overview = visit.campaign.world(reader).overview()
        spoken_of = {note.who for note in record.notes}
        cards = [drawing.standing(card, overview.turn) for card in overview.cards if card.name in spoken_of]
        prompts = [each for each in overview.prompts if all_prompts or each.blocks or each.who in record.involves]
        lines: list[Line] = [drawing.title(record), *drawing.notes(record.account())]
        lines += [[]] * bool(cards or prompts) + cards + [drawing.due(prompt) for prompt in prompts]
        label, verb = (REDO, Redo) if record.kind == "undo" else (UNDO, Undo)
        back = label, Order(words=(verb.verb.name.en,), at=record.number)
        visit.say(lines, [*choices.buttons(prompts, record.number), back], to)

    if record.public:
        tell(record, ONLOOKER, "table")
    if not record.public or (visit.event.private and visit.table.chat != visit.event.chat):
        tell(record, visit.viewer, "asker")
    if not record.public and not visit.viewer.gm:
        tell(visit.campaign.entry(record.number), GM, "gm")


def dice_question(visit: Visit) -> str:
    """A person is asked for one roll at a time. The name is also the token under which that action waits."""
    return f"dice {visit.table.id} {visit.event.person.id}"


def _check(visit: Visit, request: Request) -> None:
    viewer = visit.viewer
    if viewer.gm or viewer.character is not None:
        return visit.campaign.check(request, viewer)
    # The door tells players apart by their characters, so someone with none has no action of their own to undo.
    with suppress(Forbidden):
        if isinstance(request.command, Action):
            return visit.campaign.check(request, viewer)
    raise Forbidden(NO_CHARACTER)


def _show_odds(visit: Visit, action: Action, forced: bool) -> None:
    world = visit.campaign.world(visit.viewer)
    lines = visit.slowly("odds", slow.chances, slow.packed(world), action, forced, visit.lang)
    visit.say(drawing.figures(lines), to=visit.discreetly)


def _asked_first(visit: Visit, order: Order, wait: Action) -> bool:
    at, world = visit.campaign.last(), visit.campaign.world(visit.viewer)
    if not world.game.in_danger(world.rules, world.state):
        return False
    risks = visit.slowly(("risks", at), slow.risks, slow.packed(world), wait)
    if risks:
        asked = _pending(visit, order, f"wait {visit.table.id}")
        buttons = [(WAIT_ANYWAY, replace(asked, sure=True)), _cancel(asked)]
        lines: list[Line] = [[(wait.line(world), "bold")], ["❗ ", DEADLY], *([risk] for risk in risks)]
        visit.say(lines, buttons, visit.discreetly)
    return bool(risks)


def _ask_for_dice(visit: Visit, order: Order, command: Command, wanted: DiceWanted) -> None:
    question = dice_question(visit)
    asked = replace(_pending(visit, order, question), sure=True, table=visit.table.id)
    orders.keep(visit.tables.store, asked, question)
    buttons = [
        (ROLL_THIS, replace(asked, answers=(*asked.answers, ""))),
        (ROLL_THE_REST, replace(asked, answers=(*asked.answers, ALL_DIGITAL))),
        _cancel(asked),
    ]
    lines: list[Line] = [
        [(command.line(visit.campaign.world(visit.viewer)), "italic")],
        *drawing.notes(wanted.notes[-NOTES_BEFORE_A_ROLL:]),
        [(wanted.text, "bold")],
        [HOW_TO_ANSWER.format(hint=hint(wanted.want))],
    ]
    visit.say(lines, buttons, visit.discreetly)


def _pending(visit: Visit, order: Order, question: str) -> Order:
    """The order as it waits for this person's answer, in place of any earlier question of the kind."""
    orders.close(visit.tables.store, question)
    return replace(order, at=visit.campaign.last(), about=None, owner=visit.event.person.id, question=question)


def _cancel(asked: Order) -> Button:
    return CANCEL, Order(cancels=True, owner=asked.owner, question=asked.question)
