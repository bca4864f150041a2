"""Who plays whom."""

from typing import Annotated

from feldsher.chat.conversation.context import ChatCommand, Context
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.chat.messages.markup import Line
from feldsher.core.commands import Verb, arg
from feldsher.core.field_types import NAME, NAME_OF_CAMPAIGN
from feldsher.core.options import Options
from feldsher.play.permissions import ONLOOKER
from feldsher.play.seating import playable
from feldsher.text import Refusal, Text, as_text, fold

TAKE_A_SEAT = Text("Players, choose your characters:", "Игроки, выберите своих персонажей:")
GM_PLAYS_ALL = Text("The GM already acts for everyone.", "Мастер и так действует за всех.")
ALREADY_SEATED = Text(
    "Your character is {character}. Only the GM can change that, with /release.",
    "Ваш персонаж — {character}. Сменить его можно, только если мастер даст команду /освободить.",
)
SEAT_TAKEN = Text("{character} already has a player: {name}.", "{character}: игрок уже есть — {name}.")
NOT_PLAYABLE = Text("{character} is not a player's character.", "{character} — не персонаж игрока.")
SEATED = Text("{character}: played by {name}", "{character}: играет {name}")
NONE_FREE = Text("No character is free. The GM can add one.", "Свободных персонажей нет. Добавить нового может мастер.")
NOT_CLAIMED = Text("{character} has no player.", "{character}: игрока и так нет.")
RELEASED = Text("{character} is free to be claimed.", "{character}: место игрока свободно.")


class ClaimCharacter(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "claim",
        "занять",
        "table",
        Text(
            "Take a character as yours, or see who plays whom",
            "Выбрать своего персонажа или узнать, кто за кого играет",
        ),
        Text("claim\nclaim Bor", "занять\nзанять Бор"),
    )
    name: Annotated[str | None, arg(NAME, "кого", "the character", "персонаж")] = None

    def run(self, context: Context, options: Options) -> None:
        if self.name is None:
            return offer_seats(context, [], NONE_FREE)
        viewer, world = context.viewer, context.campaign.world()
        if viewer.gm:
            raise Refusal(GM_PLAYS_ALL)
        if viewer.character is not None:
            raise Refusal(ALREADY_SEATED, character=viewer.character)
        for seat in context.tables.seats(context.table):
            if seat.present and seat.character == self.name:
                raise Refusal(SEAT_TAKEN, character=self.name, name=seat.name)
        if self.name not in playable(world):
            raise Refusal(NOT_PLAYABLE, character=self.name)
        context.tables.seat(context.table, context.event.person, self.name)
        return context.say([[SEATED.format(character=self.name, name=viewer.name)]], to="table")


class Release(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "release",
        "освободить",
        "table",
        Text("Take a character from their player", "Забрать персонажа у игрока"),
        Text("release Bor", "освободить Бор"),
    )
    name: Annotated[str, arg(NAME_OF_CAMPAIGN, "кого", "the character", "персонаж")]

    def run(self, context: Context, options: Options) -> None:
        context.viewer.check_gm()
        # By the seats and not by the party: a player keeps their seat after their character is removed.
        named = (seat for seat in context.tables.seats(context.table) if fold(seat.character) == fold(self.name))
        seat = max(named, key=lambda seat: seat.present, default=None)
        if seat is None:
            raise Refusal(NOT_CLAIMED, character=self.name)
        context.tables.unseat(context.table, seat.person)
        context.say([[RELEASED.format(character=seat.character)]])


def offer_seats(context: Context, lines: list[Line], if_none_is_free: Text) -> None:
    heroes = playable(context.campaign.world(ONLOOKER))
    taken = (seat for seat in context.tables.seats(context.table) if seat.present)
    players = {seat.character: seat.name for seat in taken if seat.character in heroes}
    free = [(as_text(name), ChatRequest(words=("claim", name))) for name in heroes if name not in players]
    seated = ([SEATED.format(character=character, name=name)] for character, name in players.items())
    context.say([*lines, *seated, [TAKE_A_SEAT if free else if_none_is_free]], free)
