"""The keys in the links: one for the GM, and one for each player's seat."""

import secrets
from functools import cache
from hmac import compare_digest

from msgspec import Struct

from feldsher.core.field_types import NAME
from feldsher.play import waiting
from feldsher.play.campaign import Campaign
from feldsher.play.flow import Sender
from feldsher.play.permissions import GM, Forbidden, Viewer
from feldsher.play.seating import Cast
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
    with store.reading() as db:
        seats = db.execute("SELECT id, secret FROM seats").fetchall()
        found = [id for id, each in seats if compare_digest(each.encode(), secret)]
        return _select(store, "id = ?", found[0])[0] if found else None


def secret_of(key: str) -> str:
    return key.partition(".")[2]


def of_gm(store: Store) -> Seat:
    with store.writing():
        return next(iter(_select(store, "campaign IS NULL")), None) or _insert(store, None)


def renew_gm(store: Store) -> Seat:
    with store.writing() as db:
        waiting.forget(store, of_gm(store).sender.id)
        db.execute("DELETE FROM seats WHERE campaign IS NULL")
        return of_gm(store)


def players(campaign: Campaign) -> list[Seat]:
    return _select(campaign.store, "campaign = ? ORDER BY id", campaign.id)


def player(campaign: Campaign, id: int) -> Seat:
    for seat in _select(campaign.store, "campaign = ? AND id = ?", campaign.id, id):
        return seat
    raise Refusal(NO_SUCH_PLAYER)


def free(campaign: Campaign) -> list[str]:
    """The characters whom a player could claim. They are taken from what a player sees, so none is hidden."""
    taken = {seat.character for seat in players(campaign)}
    return [card.name for card in campaign.world(GUEST).overview().cards if card.playable and card.name not in taken]


def invite(campaign: Campaign, character: str | None) -> Seat:
    with campaign.store.writing():
        if len(players(campaign)) >= MOST_PLAYERS:
            raise Refusal(TOO_MANY, most=MOST_PLAYERS)
        return assign(campaign, _insert(campaign.store, campaign.id).id, character)


def assign(campaign: Campaign, id: int, character: str | None) -> Seat:
    with campaign.store.writing() as db:
        name = None if character is None else NAME.read(character, campaign.world(GUEST))
        if name not in (None, player(campaign, id).character, *free(campaign)):
            raise Refusal(NOT_FREE, name=name)
        if name != (seat := player(campaign, id)).character:
            waiting.forget(campaign.store, seat.sender.id)
        identity = campaign.world().state.identities().get(name)
        db.execute("UPDATE seats SET identity = ?, character = ? WHERE id = ?", (identity, name, id))
        return player(campaign, id)


def claim(campaign: Campaign, id: int, character: str) -> Seat:
    with campaign.store.writing():
        if (seat := player(campaign, id)).displaced or seat.character not in (None, character):
            raise Refusal(ALREADY_CLAIMED)
        return assign(campaign, id, character)


def revoke(campaign: Campaign, id: int) -> None:
    with campaign.store.writing() as db:
        waiting.forget(campaign.store, player(campaign, id).sender.id)
        db.execute("DELETE FROM seats WHERE id = ?", (id,))


def _insert(store: Store, campaign: int | None) -> Seat:
    secret = secrets.token_urlsafe(18)
    with store.writing() as db:
        added = db.execute("INSERT INTO seats (secret, campaign) VALUES (?, ?)", (secret, campaign))
        return Seat(added.lastrowid or 0, secret, campaign, None)


def _select(store: Store, where: str, *values: object) -> list[Seat]:
    with store.reading() as db:
        cast, found = cache(lambda campaign: Cast(Repository(db, campaign))), []
        query = f"SELECT id, secret, campaign, identity, character FROM seats WHERE {where}"
        for id, secret, campaign, identity, name in db.execute(query, values).fetchall():
            part = cast(campaign).part(identity, name) if identity else None
            if part and not part.displaced:
                found.append(Seat(id, secret, campaign, part.name, part.present))
            else:
                found.append(Seat(id, secret, campaign, None, displaced=part is not None))
        return found
