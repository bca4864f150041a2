"""Bringing files in, and taking them away."""

from typing import Annotated, Any
from urllib.parse import quote

from anyio.to_thread import run_sync
from litestar import Request, Response
from litestar.params import FromPath, QueryParameter

from feldsher import files
from feldsher.campaign.door import Campaign
from feldsher.web.routes.campaigns import listed
from feldsher.web.routes.declaring import route
from feldsher.web.shapes import Imported
from feldsher.web.visits import Visit, Visitor

Word = Annotated[str, QueryParameter(max_length=300)]


@route("POST ~/imports", "files", players=True, request_max_body_size=files.LARGEST_FILE)
async def import_file(
    visit: Visit, request: Request[Any, Any, Any], filename: Word = "", table: Word = "", id: Word = ""
) -> Imported:
    """Import the file that is the request's body
    Its format is told from its content. `table` says which table it replaces, where that is unclear.
    A player may bring only their own character's sheet."""
    visit.check_seated()
    return await run_sync(_import, visit, visit.campaign, await request.body(), filename, table, id)


@route("POST /imports", "files", request_max_body_size=files.LARGEST_FILE)
async def import_campaign(visit: Visit, request: Request[Any, Any, Any], filename: Word = "") -> Imported:
    """Make a campaign from the export that is the request's body"""
    return await run_sync(_import, visit, None, await request.body(), filename, "", "")


@route("GET ~/exports", "files", players=True)
def list_exports(visit: Visit) -> list[dict[str, Any]]:
    """What can be downloaded"""
    return [
        {
            "key": export.key,
            "title": export.title.say(visit.lang),
            "about": export.about.say(visit.lang),
            "subjects": [{"key": term.key, "label": term.say(visit.lang)} for term in export.subjects],
            "needs_subject": export.needs_subject,
        }
        for export in files.exports(visit.campaign, visit.viewer)
    ]


@route("GET ~/exports/{export:str}", "files", players=True, media_type="application/octet-stream")
def download(visit: Visit, export: FromPath[str], subject: Word = "") -> Response[bytes]:
    """One export, as a file"""
    file = files.export(visit.campaign, export, visit.lang, visit.viewer, subject or None)
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
    return Response(file.data, media_type="application/octet-stream", headers={"content-disposition": disposition})


def _import(visit: Visitor, campaign: Campaign | None, data: bytes, filename: str, table: str, id: str) -> Imported:
    imported = files.import_file(
        visit.store,
        campaign,
        data,
        filename,
        viewer=visit.viewer,
        key=visit.once(id),
        table=table or None,
        name=visit.seat.character,
        may_create=visit.seat.gm,
    )
    if imported.record is None:
        return Imported(campaign=listed(imported.campaign, visit.lang))
    return Imported(entry=imported.record.describe(visit.lang))
