"""From an event to its replies: reading the line or the button, and the commands that lead to other work."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated

from msgspec.structs import replace

from feldsher.campaign.commands import COMMANDS, Amend, Help, Log, Show, Undo
from feldsher.campaign.door import MOVED_ON, Stale
from feldsher.campaign.viewers import Forbidden
from feldsher.chat import choices, commands, drawing, looking, orders, playing, seating, slow
from feldsher.chat.importing import Import
from feldsher.chat.orders import Order
from feldsher.chat.visit import ONLOOKER, ChatCommand, Unmeant, Visit
from feldsher.game.commands import Command, Verb, arg
from feldsher.game.kinds import REST
from feldsher.game.line import Request, find_verb, parse, unknown_verb
from feldsher.game.options import Options
from feldsher.games import GAMES, load_game
from feldsher.text import Refusal, Text, fold

ANONYMOUS = Text(
    "I cannot tell who is writing. Write as yourself, and not as the group or a channel.",
    "Непонятно, кто пишет. Пишите от своего имени, а не от имени группы или канала.",
)
NOT_YOUR_BUTTON = Text("That button is somebody else's.", "Это чужая кнопка.")
CANCELLED = Text("Cancelled. Nothing was done.", "Отменено, ничего не сделано.")
NOT_ASKED = Text(
    "No roll is wanted from you. To use real dice, add “dice ask” to an action.",
    "От вас сейчас не ждут броска. Чтобы бросать свои кости, добавьте к действию «кости спросить».",
)


class Dice(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "dice",
        "кости кубы кубики",
        "table",
        Text("Say what came up, when asked for a roll", "Сказать, что выпало, когда бот ждёт броска"),
        Text("dice 14\ndice 3 successes", "кости 14\nкости 3 успеха"),
    )
    rolled: Annotated[
        tuple[str, ...], arg(REST, "выпало", "the faces, a total or successes", "грани, сумма или успехи")
    ]

    def run(self, visit: Visit, options: Options) -> None:
        asked = orders.find(visit.tables.store, playing.dice_question(visit))
        if asked is None:
            raise Refusal(NOT_ASKED)
        if asked.at != visit.campaign.last():
            orders.close(visit.tables.store, playing.dice_question(visit))
            return visit.say([[MOVED_ON]])
        return _carry_out(visit, replace(asked, answers=(*asked.answers, " ".join(self.rolled))))


class Odds(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "odds",
        "шансы",
        "odds",
        Text("The exact chances of an action, or of a pool or a shot", "Точные шансы действия, пула или выстрела"),
        Text("odds pool 6 --difficulty 7\nodds wait 1h", "шансы пул 6 сложность 7\nшансы ждать 1ч"),
    )
    question: Annotated[tuple[str, ...], arg(REST, "вопрос", "an action or a question", "действие или вопрос")]

    def run(self, visit: Visit, options: Options) -> None:
        from feldsher.odds import QUESTIONS

        action = find_verb(self.question, visit.campaign.game.actions) if visit.at else None
        # `first-aid` is both: with names it is the action.
        if action and (not find_verb(self.question, QUESTIONS) or _names_someone(visit, action[1])):
            return _carry_out(visit, Order(words=(*self.question, "--odds")))
        world = slow.packed(visit.campaign.world(ONLOOKER)) if visit.at else None
        return visit.say(drawing.figures(visit.slowly("odds", slow.answer, world, self.question, visit.lang)))


@cache
def own_commands() -> tuple[type[ChatCommand], ...]:
    modules = [commands.__name__, seating.__name__, Import.__module__, __name__]
    return tuple(sorted(ChatCommand.__subclasses__(), key=lambda command: modules.index(command.__module__)))


@cache
def all_commands() -> tuple[type[Command], ...]:
    """All that can be typed in a campaign of any game."""
    actions = (action for game in GAMES for action in load_game(game.key).actions if action.typed)
    return tuple(dict.fromkeys((*COMMANDS, *actions, *own_commands())))


def commands_at(visit: Visit) -> tuple[type[Command], ...]:
    return (*(visit.campaign.commands if visit.at else [Help]), *own_commands())


def answer(visit: Visit) -> None:
    event = visit.event
    if not event.person.id:
        raise Refusal(ANONYMOUS) if event.manner == "direct" else Unmeant
    if event.pressed:
        return _press(visit, event.pressed)
    words = event.words
    if event.upload and not find_verb(words, [Import]):
        words = ("import",)
    elif fold(" ".join(words)) in ("", "помощь"):  # with more words, it is first aid
        words = ("help",)
    elif not find_verb(words, all_commands()) and visit.at and _is_asked_for_dice(visit):
        words = ("dice", *words)
    if event.manner == "direct":
        return _carry_out(visit, Order(words=words, upload=event.upload))
    return _overhear(visit, Order(words=words, upload=event.upload))


def _overhear(visit: Visit, order: Order) -> None:
    """«Дальше пойдём лесом» is not a mistyped command. A line with a number or a name in it is."""
    if visit.at is None and not find_verb(order.words, own_commands()):
        raise Unmeant
    if not find_verb(order.words, all_commands()):
        raise Unmeant
    try:
        _carry_out(visit, order)
    except Refusal as refusal:
        understood = visit.understood and not isinstance(refusal, Forbidden)
        numbered = re.search("[0-9]", " ".join(order.words))
        if understood or numbered or (visit.at and _names_someone(visit, order.words)):
            raise
        raise Unmeant from None


def _press(visit: Visit, token: str) -> None:
    tables, event = visit.tables, visit.event
    order = orders.find(tables.store, token)
    if order is None:
        raise Stale(choices.OUT_OF_DATE)
    if order.table is not None:
        reachable = tables.of_person(event.person.id) if event.private else [tables.open_in(event.chat)]
        table = next((each for each in reachable if each and each.id == order.table), None)
        if table is None:
            raise Stale(choices.OUT_OF_DATE)
        visit.at = table
    elif tables.address(order.chat or "") != tables.address(event.chat):
        raise Stale(choices.OUT_OF_DATE)
    if order.owner not in (None, event.person.id):
        raise Forbidden(NOT_YOUR_BUTTON)
    choices.check_fresh(visit, order)
    _carry_out(visit, order)


def _carry_out(visit: Visit, order: Order) -> None:
    visit.order = order
    if order.question:
        orders.close(visit.tables.store, order.question)
    if order.cancels:
        return visit.say([[CANCELLED]], rewrites=True)
    request = _read(visit, order)
    command = request.command
    if request.options.secret or getattr(command, "hidden", False):
        visit.harmless = False
    if isinstance(command, Help):
        return _explain(visit, command.topic)
    visit.understood = not isinstance(command, Dice | Odds)
    if isinstance(command, ChatCommand):
        return command.run(visit, request.options)
    if isinstance(command, Show):
        return looking.show(visit, command.name)
    if isinstance(command, Log):
        return looking.log(visit, command)
    return playing.play(visit, order, request)


def _read(visit: Visit, order: Order) -> Request:
    if order.action:
        return Request(choices.action_of(order, visit.campaign.world()), Options())
    own: list[type[Command]] = [*own_commands(), Help]
    if found := find_verb(order.words, own):
        return parse(*found, visit.campaign.world(visit.reader) if visit.at else None)
    if visit.at is None and not find_verb(order.words, all_commands()):
        raise unknown_verb(order.words[0], own)
    # An old entry may name someone who left the campaign unrevealed.
    if (verb := find_verb(order.words, COMMANDS)) and verb[0] in (Amend, Undo) and verb[1]:
        visit.harmless = False
    return visit.campaign.read(order.words, visit.viewer, own_commands())


def _explain(visit: Visit, topic: str | None) -> None:
    words = (topic or "").lstrip("/").split()
    if about_odds := find_verb(words, [Odds]):
        from feldsher.odds import QUESTIONS

        if about_odds[1]:
            return looking.explain(visit, about_odds[1], QUESTIONS)
        return looking.explain(visit, words, [Odds], QUESTIONS)
    return looking.explain(visit, words, commands_at(visit))


def _is_asked_for_dice(visit: Visit) -> bool:
    return orders.find(visit.tables.store, playing.dice_question(visit)) is not None


def _names_someone(visit: Visit, words: Sequence[str]) -> bool:
    line = f" {fold(' '.join(words))} "
    return any(f" {fold(name)} " in line for name in visit.campaign.world(visit.viewer).state.names())
