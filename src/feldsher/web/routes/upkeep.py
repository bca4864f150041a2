"""Backups, and the GM's own key."""

from datetime import datetime

from anyio.to_thread import run_sync
from msgspec import Struct

from feldsher.campaign.backups import Backups
from feldsher.campaign.restoring import restore
from feldsher.web import seats
from feldsher.web.routes.declaring import route
from feldsher.web.visits import Id, Visit


class Key(Struct):
    key: str


class Backup(Struct):
    number: int
    time: datetime


class Kept(Struct):
    folder: str
    backups: list[Backup]


class Restored(Struct):
    put_aside: str | None


@route("POST /key", "players")
def renew_key(visit: Visit) -> Key:
    """Replace the GM's key, which revokes the one that asked"""
    visit.room.rolls.forget(visit.seat.id)
    return Key(seats.renew_gm(visit.store).key)


@route("GET /backups", "page")
def list_backups(visit: Visit) -> Kept:
    """The automatic backups, newest first"""
    backups = Backups(visit.room.stores.path)
    listed = [Backup(number, backups.moment_of(backup)) for number, backup in enumerate(backups.listed(), 1)]
    return Kept(str(backups.folder), listed)


@route("POST /backups/{number:int}/restore", "page")
async def restore_backup(visit: Visit, number: Id) -> Restored:
    """Bring every campaign back to how a backup has it"""
    room, kept = visit.room, seats.everyone(visit.store)
    aside = await run_sync(restore, room.stores.path, number, lambda store: seats.reseat(store, kept))
    room.rolls.forget()
    return Restored(str(aside) if aside else None)
