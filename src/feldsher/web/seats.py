"""The keys in the links: one for the GM, and one for each player's seat."""

import secrets
from functools import cache
from hmac import compare_digest

from msgspec import Struct

from feldsher.core.field_types import NAME
from feldsher.play.campaign import Campaign
from feldsher.play.flow import Sender
from feldsher.play.permissions import GM, Forbidden, Viewer
from feldsher.play.seating import Cast, playable
from feldsher.storage import links, pending
from feldsher.storage.links import Link
from feldsher.storage.repository import Repository
from feldsher.storage.store import Store
from feldsher.text import Refusal, Text

MOST_PLAYERS = 30
GUEST = Viewer(name="?")

TOO_MANY = Text(
    "A campaign has at most {most} players' links. Revoke one first.",
    "Ссылок для игроков может быть не больше {most}. Сначала отзовите лишнюю.",
)
CLAIM_FIRST = Text("Choose your character first.", "Сначала выберите своего персонажа.")
NO_SUCH_PLAYER = Text("There is no such player's link.", "Такой ссылки для игрока нет.")
NOT_FREE = Text("“{name}” cannot be chosen: pick another character.", "Персонаж «{name}» недоступен: выберите другого.")
ALREADY_CLAIMED = Text(
    "You already have a character. Only the GM can change that.",
    "У вас уже есть персонаж. Сменить его может только мастер.",
)


class Seat(Struct, frozen=True):
    id: int
    secret: str
    # None for the GM.
    campaign: int | None
    # None until one is claimed, and while someone else has the name of one who has left.
    character: str | None
    # False while that character is out of the campaign.
    present: bool = False
    # True while someone else has the name of its character, who has left. Only the GM can then give it another.
    displaced: bool = False

    @property
    def key(self) -> str:
        return f"{self.id}.{self.secret}"

    @property
    def gm(self) -> bool:
        return self.campaign is None

    @property
    def viewer(self) -> Viewer:
        if self.gm:
            return GM
        if self.character is None:
            return GUEST
        return Viewer(name=self.character, character=self.character if self.present else None)

    @property
    def sender(self) -> Sender:
        return Sender(self.viewer, f"web {self.id}")

    def check_claimed(self) -> None:
        if not self.gm and self.character is None:
            raise Forbidden(CLAIM_FIRST)

    def request_key(self, id: str | None) -> str | None:
        """The log's key for a request with this id. Two seats may use the same id."""
        return f"web {self.id} {id}" if id else None


def find(store: Store, key: str) -> Seat | None:
    """By its secret alone, since a restore gives a seat another id if its own has been taken."""
    secret = secret_of(key).encode()
    with store.reading():
        found = [link for link in links.listed(store) if compare_digest(link.secret.encode(), secret)]
        return next(iter(_seats(store, found)), None)


def secret_of(key: str) -> str:
    return key.partition(".")[2]


def of_gm(store: Store) -> Seat:
    with store.writing():
        return next(iter(_seats(store, links.of_campaign(store, None))), None) or _insert(store, None)


def renew_gm(store: Store) -> Seat:
    with store.writing():
        for seat in _seats(store, links.of_campaign(store, None)):
            _revoke(store, seat)
        return _insert(store, None)


def players(campaign: Campaign) -> list[Seat]:
    with campaign.store.reading():
        return _seats(campaign.store, links.of_campaign(campaign.store, campaign.id))


def player(campaign: Campaign, id: int) -> Seat:
    for seat in players(campaign):
        if seat.id == id:
            return seat
    raise Refusal(NO_SUCH_PLAYER)


def free(campaign: Campaign) -> list[str]:
    """The characters whom a player could claim. They are taken from what a player sees, so none is hidden."""
    taken = {seat.character for seat in players(campaign)}
    return [name for name in playable(campaign.world(GUEST)) if name not in taken]


def invite(campaign: Campaign, character: str | None) -> Seat:
    with campaign.store.writing():
        if len(players(campaign)) >= MOST_PLAYERS:
            raise Refusal(TOO_MANY, most=MOST_PLAYERS)
        return assign(campaign, _insert(campaign.store, campaign.id).id, character)


def assign(campaign: Campaign, id: int, character: str | None) -> Seat:
    with campaign.store.writing():
        name = None if character is None else NAME.read(character, campaign.world(GUEST))
        if name not in (None, player(campaign, id).character, *free(campaign)):
            raise Refusal(NOT_FREE, name=name)
        if name != (seat := player(campaign, id)).character:
            pending.forget(campaign.store, seat.sender.id)
        identity = campaign.world().state.identities().get(name)
        links.assign(campaign.store, id, identity, name)
        return player(campaign, id)


def claim(campaign: Campaign, id: int, character: str) -> Seat:
    with campaign.store.writing():
        if (seat := player(campaign, id)).displaced or seat.character not in (None, character):
            raise Refusal(ALREADY_CLAIMED)
        return assign(campaign, id, character)


def revoke(campaign: Campaign, id: int) -> None:
    with campaign.store.writing():
        _revoke(campaign.store, player(campaign, id))


def _revoke(store: Store, seat: Seat) -> None:
    pending.forget(store, seat.sender.id)
    links.revoke(store, seat.id)


def _insert(store: Store, campaign: int | None) -> Seat:
    secret = secrets.token_urlsafe(18)
    return Seat(links.add(store, secret, campaign), secret, campaign, None)


def _seats(store: Store, rows: list[Link]) -> list[Seat]:
    with store.reading() as db:
        cast, found = cache(lambda campaign: Cast(Repository(db, campaign))), []
        for id, secret, campaign, identity, name in rows:
            part = cast(campaign).part(identity, name) if identity and name else None
            if part and not part.displaced:
                found.append(Seat(id, secret, campaign, part.name, part.present))
            else:
                found.append(Seat(id, secret, campaign, None, displaced=part is not None))
        return found
