"""Listing and restoring backups."""

import os
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

from anyio.to_thread import run_sync
from litestar.params import FromQuery, JSONBody
from msgspec import Struct

from feldsher.storage import backup_checks
from feldsher.storage.backups import Backups, occasion, recognised
from feldsher.storage.identities import Held, campaigns_in
from feldsher.storage.restoring import restore
from feldsher.text import Refusal, Text
from feldsher.web.routes.context import Context, Id, RequestContext
from feldsher.web.routes.declaring import route
from feldsher.web.routes.files import Word
from feldsher.web.views.wording import view_of

WHOLE_PATH = Text(
    "Give the folder's whole path, beginning with its disk.", "Укажите полный путь к папке, начиная с диска."
)


class KeptCampaign(Struct):
    identity: str
    name: str
    entries: int


class Backup(Struct):
    number: int
    stamp: str
    time: datetime
    kind: str
    other_computer: bool
    campaigns: list[KeptCampaign]


class BackupList(Struct, kw_only=True):
    folder: str
    second_folder: str | None
    second_in_reach: bool
    # Of the folders that are behind.
    troubles: list[str]
    remarks: list[str]
    # What to say if a damaged backup may hold more than the sound ones.
    spoiled: str | None
    # The database as it is now.
    stamp: str
    campaigns: list[KeptCampaign]
    backups: list[Backup]


class SecondFolder(Struct, forbid_unknown_fields=True):
    folder: str | None


class Restored(Struct):
    remarks: list[str]
    losses: list[str]


@route("GET /backups", "page")
async def list_backups(context: Context) -> BackupList:
    """The automatic backups, newest first
    A folder whose newest backup is damaged or behind is mended first, if it can be."""
    return await run_sync(_kept, context)


@route("PUT /backups/second-folder", "page")
def set_second_folder(context: Context, data: JSONBody[SecondFolder]) -> BackupList:
    """Keep the backups in a folder on another disk too, or with null stop"""
    # Windows puts quotes round a path that is copied from Explorer.
    typed = (data.folder or "").strip().strip('"')
    if typed and not Path(typed).is_absolute():
        raise Refusal(WHOLE_PATH)
    backup_checks.name_second_folder(context.server.stores.path, Path(typed) if typed else None)
    return _kept(context)


@route("POST /backups/{number:int}/restore", "page")
async def restore_backup(
    context: Context,
    number: Id,
    name: Word = "",
    identity: Word = "",
    stamp: Word = "",
    removing: FromQuery[int | None] = None,
) -> Restored:
    """Bring every campaign, or the one of this name or identity, back to how a backup has it
    With `stamp`, it is refused if the number has since passed to another backup.
    With `removing`, it is refused unless just so many campaigns would be removed."""
    work = partial(restore, identity=identity or None, removing=removing)
    restored = await run_sync(work, context.server.stores.path, number, name or None, stamp or None)
    return view_of(Restored, restored, context.lang)


@route("POST /backups/recover", "page")
async def recover(context: Context) -> Restored:
    """Bring back whatever has been lost, from damaged backups too"""
    return view_of(Restored, await run_sync(restore, context.server.stores.path), context.lang)


def _campaigns(held: Mapping[str, Held]) -> list[KeptCampaign]:
    return [KeptCampaign(identity, each.name, each.entries) for identity, each in held.items()]


def _kept(context: RequestContext) -> BackupList:
    path, lang = context.server.stores.path, context.lang
    backups, remarks = Backups(path), backup_checks.look_over(path)
    with context.store.reading() as db:
        stamp, present = context.store.mark().stamp, campaigns_in(db)
    moments, second = recognised(backups.listed(), present), backups.folders.second
    if any(each.foreign for each in moments):
        remarks.append(backup_checks.SHARED)
    return BackupList(
        folder=str(backups.folder),
        second_folder=str(second) if second else None,
        second_in_reach=second is not None and os.access(second, os.W_OK),
        troubles=[each.say(lang) for each in context.store.backup_troubles()],
        remarks=[each.say(lang) for each in remarks],
        spoiled=backup_checks.SOME_SPOILED.say(lang) if backup_checks.spoiled_files(backups) else None,
        stamp=stamp,
        campaigns=_campaigns(present),
        backups=[
            Backup(number, each.stamp, each.time, occasion(each, number).say(lang), each.foreign, _campaigns(each.held))
            for number, each in enumerate(moments, 1)
        ],
    )
