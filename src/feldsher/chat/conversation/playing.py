"""Handing a chat's request to the flow of play, and drawing what comes out of it."""

from contextlib import suppress

from msgspec.structs import replace

from feldsher.chat.conversation import choices, effects, fighting, jobs, questions, showing
from feldsher.chat.conversation.context import Audience, Context
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.chat.messages import drawing
from feldsher.chat.messages.markup import Line
from feldsher.core.commands import Action
from feldsher.core.grouping import compact
from feldsher.core.lookups import Lookup
from feldsher.core.parsing.line import Request
from feldsher.dice.asking import ALL_DIGITAL, WANTED, hint
from feldsher.play import flow
from feldsher.play.lines.commands import Log, Recap, Redo, Show, Undo
from feldsher.play.pending import Pending
from feldsher.play.permissions import GM, ONLOOKER, Forbidden, Viewer
from feldsher.text import Refusal, Text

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


def submit(context: Context, asked: ChatRequest, request: Request) -> None:
    command, options = request.command, request.options
    request = request.with_options(force=options.force or asked.forced, yes=options.yes or asked.sure)
    if not (shows := isinstance(command, Show | Log | Recap | Lookup)):
        _check(context, request)
    if asked.pieces is not None and isinstance(command, Action):
        return choices.build_up(context, asked, command)
    if shows or options.odds:
        return _submit(context, asked, request)
    before = questions.open_at(context)
    for played in flow.finish_standing(context.campaign, context.viewer):
        report(context, played)
    questions.ask_the_new(context, before)
    before, finished = questions.open_at(context), bool(context.replies)
    try:
        _submit(context, asked, request)
    except Refusal as refusal:
        if not finished:
            raise
        raise flow.Abandoned(refusal) from None
    questions.tell_if_given_up(context, before)
    return questions.ask_the_new(context, before)


def _submit(context: Context, asked: ChatRequest, request: Request) -> None:
    match flow.submit(context.campaign, request, context.sender, context.event.key):
        case Show(name=name):
            showing.show(context, name)
            questions.ask(context, [] if name else questions.open_to(context))
        case Log() as log:
            showing.log(context, log)
        case Recap(send=send):
            showing.tell_recap(context, "table" if send else "here")
        case Lookup() as lookup:
            showing.listing(context, lookup)
        case flow.Chances(world, tried):
            lines = context.in_worker("odds", jobs.chances, world, tried, context.lang)
            context.say(drawing.figures(lines), to=context.discreetly)
        case flow.NeedsConfirmation(risks):
            campaign = context.campaign
            line = request.command.line(campaign.world(context.viewer))
            warning: list[Line] = [[(line, "bold")], ["❗ ", DEADLY], *([risk] for risk in risks)]
            sure = replace(asked, at=campaign.last(), about=None, sure=True)
            context.ask("wait", warning, [(WAIT_ANYWAY, sure), (CANCEL, ChatRequest(cancels=True))], context.discreetly)
        case flow.Played() | flow.NeedsRoll() as result:
            draw(context, result)


def roll_wanted(context: Context) -> Pending | None:
    pending = flow.pending_of(context.campaign, context.sender)
    return None if pending is None or pending.want.question else pending


def cancel(context: Context, id: str) -> None:
    before = questions.open_at(context)
    if played := flow.cancel(context.campaign, context.sender, id):
        report(context, played)
    questions.ask_the_new(context, before)


def answer_roll(context: Context, pending: Pending, said: str) -> None:
    context.mind_secrets(Request(pending.command, pending.options))
    before = questions.open_at(context)
    if result := flow.answer(context.campaign, context.sender, pending.id, pending.step, said):
        draw(context, result)
    questions.ask_the_new(context, before)


def _check(context: Context, request: Request) -> None:
    viewer = context.viewer
    if viewer.gm or viewer.character is not None:
        return context.campaign.check(request, viewer)
    # The log tells players apart by their characters, so someone with none has no action of their own to undo.
    with suppress(Forbidden):
        if isinstance(request.command, Action):
            return context.campaign.check(request, viewer)
    raise Forbidden(NO_CHARACTER)


def draw(context: Context, result: flow.Played | flow.NeedsRoll) -> None:
    """A choice is left to `questions`, since it may be anyone's."""
    if isinstance(result, flow.NeedsRoll):
        if not result.pending.want.question:
            _ask_for_dice(context, result.pending)
    elif not result.record.repeated:
        report(context, result)


def report(context: Context, played: flow.Played) -> None:
    """Tell the table what players see of the entry, and the GM the whole of it if that is more."""

    def tell(played: flow.Played, reader: Viewer, to: Audience) -> None:
        overview = context.campaign.world(reader).overview()
        record, after = played.record, played.aftermath(overview)
        below = [drawing.standing(card, after.turn) for card in compact(after.cards, after.turn)]
        below += map(drawing.due, after.prompts)
        lines: list[Line] = [drawing.title(record), *drawing.notes(record.account())]
        lines += [[], *below] if below else []
        label, verb = (REDO, Redo) if record.kind == "undo" else (UNDO, Undo)
        back = label, ChatRequest(words=(verb.verb.name.en,), at=record.number)
        counting = effects.counting(context.campaign, record)
        buttons = [*choices.buttons(after.prompts, record.number), *fighting.movers_attacks(after, after.cards)]
        context.say(lines, [*buttons, *counting, *fighting.going_on(overview, record.number, record), back], to)

    campaign, record = context.campaign, played.record
    if seen := campaign.seen(record.number, ONLOOKER):
        tell(flow.Played(seen, played.waited), ONLOOKER, "table")
    if not (seen and record.public) or (context.event.private and context.table.chat != context.event.chat):
        tell(played, context.viewer, "asker")
    elif context.viewer.gm:
        fighting.prompt_the_gm(context, record)
    if not context.viewer.gm and not (whole := campaign.entry(record.number)).public:
        tell(flow.Played(whole, played.waited), GM, "gm")


def _ask_for_dice(context: Context, pending: Pending) -> None:
    roll = ChatRequest(roll=(pending.id, pending.step))
    buttons = [(ROLL_THIS, roll), (ROLL_THE_REST, replace(roll, answer=ALL_DIGITAL))]
    if not pending.stands:
        buttons.append((CANCEL, replace(roll, cancels=True)))
    lines: list[Line] = [
        [(pending.command.line(context.campaign.world(context.viewer)), "italic")],
        *drawing.notes(pending.notes[-questions.NOTES_BEFORE :]),
        [(WANTED.format(want=pending.want), "bold")],
        [HOW_TO_ANSWER.format(hint=hint(pending.want))],
    ]
    secret = context.viewer.gm and not all(note.is_open for note in pending.notes)
    context.ask(f"dice {context.event.person.id}", lines, buttons, "asker" if secret else context.discreetly)
