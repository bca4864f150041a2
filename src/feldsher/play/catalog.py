"""The campaigns in a file: making, finding and choosing them."""

from collections.abc import Mapping
from typing import Any

from feldsher.core.field_types import NAME_OF_CAMPAIGN, suggestion
from feldsher.core.parsing.line import split
from feldsher.games import load_game
from feldsher.house_rules.rulebook import default_world, house_rules
from feldsher.play.campaign import Campaign
from feldsher.storage import transplant
from feldsher.storage.identities import new_identity
from feldsher.storage.repository import NO_CAMPAIGN, keep_rules, pack
from feldsher.storage.store import Store
from feldsher.text import Lang, Refusal, Text, fold
from feldsher.text.spelling import excerpt, printable, unquoted

TAKEN = Text(
    "There is already a campaign called “{name}”. Open it with “use”, or choose another name.",
    "Кампания «{name}» уже есть. Откройте её командой «выбрать» или придумайте другое название.",
)
NAME_TAKEN = Text(
    "There is already a campaign called “{name}”. Choose another name.",
    "Кампания «{name}» уже есть. Придумайте другое название.",
)
NOT_FOUND = Text("There is no campaign called “{name}”.{hint}", "Кампании «{name}» нет.{hint}")
SEE_THE_LIST = Text(" “campaigns” lists them.", " Список выводит команда «кампании».")


def create(store: Store, name: str, system: str, changes: Mapping[str, Any] | None = None) -> Campaign:
    """A new campaign with its own copy of the rules. It does not become the chosen one."""
    name, game = NAME_OF_CAMPAIGN.read(name, None), load_game(system)
    rules = house_rules(game, changes) if changes else default_world(system).rules
    with store.writing() as db:
        if taken(store, name):
            raise Refusal(TAKEN, name=name)
        snapshot = pack({"rules": keep_rules(db, rules), "state": game.state()})
        db.execute(
            "INSERT INTO campaigns (name, folded, game, snapshot, identity) VALUES (?, ?, ?, ?, ?)",
            (name, fold(name), system, snapshot, new_identity()),
        )
        return find(store, name)


def create_demo(store: Store, name: str, system: str, lang: Lang, changes: Mapping[str, Any] | None = None) -> Campaign:
    """A new campaign with a ready party in it."""
    with store.writing():
        campaign = create(store, name, system, changes)
        for line in campaign.game.demo_party.say(lang).splitlines():
            campaign.perform(campaign.read(split(line)))
    return campaign


def find(store: Store, name: str) -> Campaign:
    # A name may be typed, or have been stored, with quotes around it.
    for spelt in (name, unquoted(name), f"«{name}»"):
        for campaign in _select(store, "folded = ?", fold(printable(spelt))):
            return campaign
    raise Refusal(
        NOT_FOUND, name=excerpt(name), hint=suggestion(name, [each.name for each in listed(store)], SEE_THE_LIST)
    )


def taken(store: Store, name: str) -> bool:
    return bool(_select(store, "folded = ?", fold(printable(name))))


def by_id(store: Store, id: int) -> Campaign | None:
    return next(iter(_select(store, "id = ?", id)), None)


def listed(store: Store) -> list[Campaign]:
    return _select(store, "1 ORDER BY id")


def chosen(store: Store) -> Campaign | None:
    """The terminal's default. A running table or bot holds its own handle and never looks here."""
    return next(iter(_select(store, "id = (SELECT value FROM settings WHERE key = 'chosen')")), None)


def choose(campaign: Campaign) -> None:
    with campaign.store.writing() as db:
        db.execute("INSERT OR REPLACE INTO settings VALUES ('chosen', ?)", (campaign.id,))
        put_away(campaign, False)


def rename(campaign: Campaign, name: str) -> Campaign:
    """A chat that gave it a name of its own keeps that."""
    name, store = NAME_OF_CAMPAIGN.read(name, None), campaign.store
    with store.writing() as db:
        if fold(name) != fold(campaign.name) and taken(store, name):
            raise Refusal(NAME_TAKEN, name=name)
        db.execute("UPDATE campaigns SET name = ?, folded = ? WHERE id = ?", (name, fold(name), campaign.id))
        retitle = "UPDATE chat_tables SET title = ? WHERE campaign = ? AND title = ?"
        db.execute(retitle, (name, campaign.id, campaign.name))
    return Campaign(store, campaign.id, name, campaign.system)


def put_away(campaign: Campaign, away: bool = True) -> None:
    """One that is put away is left out of lists and is not the chosen one. Its links and chats still work."""
    key = f"away {campaign.id}"
    with campaign.store.writing() as db:
        if away:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, 1)", (key,))
            db.execute("DELETE FROM settings WHERE key = 'chosen' AND value = ?", (campaign.id,))
        else:
            db.execute("DELETE FROM settings WHERE key = ?", (key,))


def is_put_away(campaign: Campaign) -> bool:
    with campaign.store.reading() as db:
        return bool(db.execute("SELECT 1 FROM settings WHERE key = ?", (f"away {campaign.id}",)).fetchone())


def delete(campaign: Campaign) -> None:
    """With its log, links and chats. A backup that is never thinned out is made first, or nothing is deleted."""
    with campaign.store.writing() as db:
        if by_id(campaign.store, campaign.id) is None:
            raise Refusal(NO_CAMPAIGN)
        campaign.store.back_up("deletion")
        transplant.remove(db, campaign.id)


def _select(store: Store, where: str, *values: object) -> list[Campaign]:
    with store.reading() as db:
        return [
            Campaign(store, *row) for row in db.execute(f"SELECT id, name, game FROM campaigns WHERE {where}", values)
        ]
