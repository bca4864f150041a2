"""Taking the answer to a choice, by a button or in words, and going on with the action, whoever sent it."""

from typing import Annotated

from feldsher.chat.conversation import playing, questions
from feldsher.chat.conversation.choices import OUT_OF_DATE
from feldsher.chat.conversation.context import ChatCommand, Context
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.core.commands import Action, Verb, arg
from feldsher.core.field_types import REST
from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.dice.choices import REPLIES
from feldsher.play import flow
from feldsher.play.campaign import Stale
from feldsher.play.pending import Pending
from feldsher.play.permissions import Forbidden
from feldsher.storage.chat_events import Person
from feldsher.text import Refusal, Text

NOT_ASKED = Text("No choice is wanted from you.", "От вас сейчас не ждут выбора.")
NOT_YOURS = Text(
    "That is for the character's player or the GM to answer.", "На это отвечает игрок этого персонажа или мастер."
)
SEVERAL = Text("Several choices are open, so answer by a button.", "Вопросов несколько, поэтому ответьте кнопкой.")


class AnswerChoice(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "answer",
        "ответ",
        "table",
        Text(
            "Answer a question such as “use Shield?”, or see it again",
            "Ответить на вопрос вроде «применить Щит?» или повторить его",
        ),
        Text("answer yes\nanswer 2\nanswer never\nanswer", "ответ да\nответ 2\nответ никогда\nответ"),
    )
    reply: Annotated[
        tuple[str, ...],
        arg(REST, "ответ", "yes, no, always, never or a slot's level", "да, нет, всегда, никогда или уровень ячейки"),
    ] = ()

    def run(self, context: Context, options: Options) -> None:
        if not (listed := questions.open_to(context)):
            raise Refusal(NOT_ASKED)
        # Even a refusal would tell the group that the GM is being asked.
        context.sensitive = True
        if not self.reply:
            return questions.ask(context, listed)
        # The GM's words are first of all for what no player is asked.
        pending, *others = [each for each in listed if not each.player_for(each.want)] or listed
        if others:
            context.say([[SEVERAL]], to=context.discreetly)
            return questions.ask(context, listed)
        # “slot 2”, as its button reads.
        return _go_on(context, pending, self.reply[-1] if self.reply[-1].isdigit() else " ".join(self.reply))


def is_an_answer(context: Context) -> bool:
    """Whether words that are no command answer a choice. A number is first of all for a roll."""
    said = " ".join(context.event.words)
    if not (REPLIES.find(said) or (said.isdigit() and not playing.roll_wanted(context))):
        return False
    return bool(questions.open_to(context))


def press(context: Context, asked: ChatRequest) -> None:
    pending = next((each for each in questions.open_at(context) if questions.key(each) == asked.choice), None)
    if pending is None:
        raise Stale(OUT_OF_DATE)
    if not flow.may_answer(pending, context.sender):
        raise Forbidden(NOT_YOURS)
    context.sensitive = True
    questions.mark_answered(context, pending, asked.answer, asked.private)
    _go_on(context, pending, asked.answer)


def _go_on(context: Context, pending: Pending, said: str) -> None:
    """What follows is drawn for whoever sent the action, who may still have dice to roll."""
    campaign = context.campaign
    others, last = [each for each in questions.open_at(context) if each.id != pending.id], campaign.last()
    flow.answer(campaign, context.sender, pending.id, pending.step, said)
    with context.on_behalf_of(Person(context.person_of(pending.sender), pending.viewer.name, context.lang)) as theirs:
        theirs.mind_secrets(Request(pending.command, pending.options))
        if campaign.last() > last:
            waited = isinstance(pending.command, Action) and pending.command.waits
            playing.report(theirs, flow.Played(campaign.entry(campaign.last(), theirs.viewer), waited))
        elif (now := flow.pending_of(campaign, theirs.sender)) and now.choosers is None:
            _hand_back(theirs, now)
        elif now:
            playing.draw(theirs, flow.NeedsRoll(now))
    questions.ask_the_new(context, others)


def _hand_back(theirs: Context, pending: Pending) -> None:
    """It was refused after another's answer, and the reason is for its sender to read."""
    try:
        playing.draw(theirs, flow.resume(theirs.campaign, pending))
    except flow.Abandoned as refusal:
        theirs.say([[refusal.text]], to=theirs.discreetly)
