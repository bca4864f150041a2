"""A choice in the middle of an action: who is asked, where, and what they are shown."""

from collections.abc import Collection, Iterable

from feldsher.chat.conversation.context import Audience, Context
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.chat.messages import drawing
from feldsher.chat.messages.markup import Line
from feldsher.dice.asking import CHOICE_WANTED, hint, read_reply, replies
from feldsher.dice.choices import REPLIES
from feldsher.play import flow, waiting
from feldsher.play.pending import Pending
from feldsher.play.permissions import ONLOOKER
from feldsher.play.visibility import notes_for
from feldsher.text import Text, as_text

# Of a long action, only the last few lines lead up to what is wanted.
NOTES_BEFORE = 6

FOR_A_PLAYER = Text("For {player}, or the GM.", "Отвечает {player} или мастер.")
FOR_THE_GM = Text("For the GM.", "Отвечает мастер.")
HOW_TO_ANSWER = Text(" Press, or type /answer and {hint}.", " Нажмите кнопку или напишите /ответ и слово: {hint}.")
GMS_WORD = Text("The action waits for the GM's word.", "Действие ждёт: слово за мастером.")
GIVEN_UP = Text(
    "Your earlier action was still waiting for an answer, and has been given up: ",
    "Ваше прошлое действие так и не дождалось ответа и отменено: ",
)


def key(pending: Pending) -> tuple[str, str]:
    """Not by its step, which also grows when the same question comes up again."""
    assert pending.wanted
    return pending.id, pending.wanted[0]


def open_at(context: Context) -> list[Pending]:
    """This table's actions that wait for a choice, with their secrets in them."""
    return [each for each in waiting.listed(context.campaign) if each.want.question and context.person_of(each.sender)]


def open_to(context: Context) -> list[Pending]:
    """Those that this person may answer."""
    return [each for each in open_at(context) if flow.may_answer(each, context.sender)]


def ask_the_new(context: Context, before: Collection[Pending]) -> None:
    asked = set(map(key, before))
    ask(context, (each for each in open_at(context) if key(each) not in asked))


def ask(context: Context, questions: Iterable[Pending]) -> None:
    gm, elsewhere = context.viewer.gm, context.event.private and context.table.chat != context.event.chat
    for pending in questions:
        if public := _is_public(pending) and not (gm and elsewhere and not pending.player_for(pending.want)):
            _put(context, pending, "table")
        if not (public or gm):
            _put(context, pending, "gm")
            if context.person_of(pending.sender) == context.event.person.id:
                context.say([[GMS_WORD]], to="asker")
        elif not public or (elsewhere and flow.may_answer(pending, context.sender)):
            _put(context, pending, "asker")


def mark_answered(context: Context, pending: Pending, said: str, private: bool) -> None:
    """The question's message gives way to its answer, and so loses its buttons."""
    assert pending.want.question
    answer = read_reply(pending.want, said)
    terms = {term.key: term for term in (*REPLIES, *replies(pending.want.question))}
    words = as_text(terms.get(said) or terms[str(answer.level)])
    line: Line = [
        CHOICE_WANTED.format(want=pending.want),
        " ",
        (words, "bold"),
        " · ",
        (context.event.person.name, "italic"),
    ]
    context.say([line], to="asker" if private else "here", rewrites=True)


def tell_if_given_up(context: Context, before: Iterable[Pending]) -> None:
    """A sender has one waiting action, so a second takes the place of the first."""
    mine = [each for each in before if context.person_of(each.sender) == context.event.person.id and not each.stands]
    for earlier in mine:
        if all(each.id != earlier.id for each in waiting.listed(context.campaign)):
            line = earlier.command.line(context.campaign.world(context.viewer))
            context.say([[GIVEN_UP, (line, "italic")]], to="asker" if context.viewer.gm else "here")


def _is_public(pending: Pending) -> bool:
    """A player's own choice is, and so is that of a hero with no player in an action of the GM's."""
    want = pending.want
    assert want.question
    if want.question.secret or not pending.is_seen(want):
        return False
    return pending.may_choose(want) or pending.player_for(want) is not None


def _put(context: Context, pending: Pending, to: Audience) -> None:
    world, want = context.campaign.world(), pending.want
    assert want.question
    lines: list[Line] = []
    if to == "gm" or (to == "asker" and context.viewer.gm):
        lines, notes = [[(pending.command.line(world), "italic")]], pending.notes
    else:
        # The line as it was typed may name someone hidden, and so may a note that is about nobody.
        notes = notes_for(world, ONLOOKER, tuple(note for note in pending.notes if note.who))
    person = context.person_of(pending.player_for(want))
    player = next((seat.name for seat in context.tables.seats(context.table) if seat.person == person), None)
    whose = FOR_A_PLAYER.format(player=player) if player else FOR_THE_GM
    lines += drawing.notes(notes[-NOTES_BEFORE:])
    lines += [["❓ ", (CHOICE_WANTED.format(want=want), "bold")], [whose, HOW_TO_ANSWER.format(hint=hint(want))]]
    question, private = f"choice {pending.id}", to != "table"
    buttons = [
        (as_text(term), ChatRequest(choice=key(pending), answer=term.key, question=question, private=private))
        for term in replies(want.question)
    ]
    context.say(lines, buttons, to)
