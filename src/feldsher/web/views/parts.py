"""The parts of a screen's view at one moment. What several screens share is worked out once."""

from collections.abc import Collection, Sequence
from functools import cache

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import asdict

from feldsher.games import GAMES
from feldsher.play import catalog, flow
from feldsher.play.campaign import Campaign
from feldsher.play.permissions import GM
from feldsher.storage.store import Store
from feldsher.text import Lang
from feldsher.web import preferences, seats
from feldsher.web.views.forms import FormView, for_character, forms
from feldsher.web.views.log import EntryView, entry_view
from feldsher.web.views.rolls import WantedRoll, roll_view
from feldsher.web.views.table import TableView, table_view

LOG_PAGE = 20


class CampaignView(Struct, kw_only=True):
    id: int
    name: str
    system: str
    game: str
    # For the GM, what a migration has changed.
    news: list[str]


class SeatView(Struct, kw_only=True):
    gm: bool
    character: str | None


class PlayerView(Struct, kw_only=True):
    id: int
    character: str | None
    online: bool


class View(Struct, kw_only=True):
    """A stream's first event has all of these parts. A later one has those that changed."""

    campaign: CampaignView
    forms: list[FormView]
    log: list[EntryView]
    me: SeatView
    table: TableView
    # Those that this screen is asked for, and then those that it only waits for.
    rolls: list[WantedRoll]
    ask: preferences.Ask
    # The entry that a player could take back.
    undoable: int | None
    # For the GM, where phones can reach the table.
    addresses: list[str]
    # The characters that a player could still claim.
    free: list[str]
    players: list[PlayerView]
    # For the GM, the folders in which backups are failing.
    troubles: list[str]


class _Shared:
    """All players see the same, so there is one of these for the GM and one for them."""

    def __init__(self, campaign: Campaign, gm: bool, lang: Lang) -> None:
        viewer = GM if gm else seats.GUEST
        self.campaign, self.world = campaign, campaign.world(viewer)
        self.overview = self.world.overview()
        game = GAMES[campaign.system].say(lang)
        news = [line.say(lang) for line in campaign.news()] if gm else []
        self.about = CampaignView(id=campaign.id, name=campaign.name, system=campaign.system, game=game, news=news)
        self.forms = forms(self.world, gm, lang)
        records = (each if gm else each.for_players_pages() for each in campaign.log(viewer, LOG_PAGE))
        self.log = [entry_view(each, self.overview.aloud, lang) for each in records]


class Parts:
    def __init__(self, store: Store, online: Collection[str], addresses: Sequence[str] = ()) -> None:
        self._store, self._online, self._addresses = store, set(map(seats.secret_of, online)), addresses
        self._shared = cache(self._share)

    def for_key(self, key: str, campaign_id: int, lang: Lang) -> dict[str, bytes] | None:
        """None once the key is revoked or the campaign is gone."""
        seat = seats.find(self._store, key)
        shared = seat and seat.campaign in (None, campaign_id) and self._shared(campaign_id, seat.gm, lang)
        if not seat or not shared:
            return None
        campaign = shared.campaign
        rolls = *flow.asked_of(campaign, seat.sender), *flow.awaited_by(campaign, seat.sender)
        view = View(
            campaign=shared.about,
            forms=for_character(shared.forms, shared.world, seat.character) if seat.character else shared.forms,
            log=shared.log,
            me=SeatView(gm=seat.gm, character=seat.character),
            table=table_view(shared.world, shared.overview, seat, lang),
            rolls=[roll_view(each, seat, lang, shared.world) for each in rolls],
            ask=preferences.who_rolls(campaign),
            undoable=campaign.undoable(seat.viewer) if seat.character else None,
            addresses=list(self._addresses) if seat.gm else [],
            troubles=[each.say(lang) for each in self._store.backup_troubles()] if seat.gm else [],
            free=[] if seat.character or seat.displaced else seats.free(campaign),
            players=[
                PlayerView(id=each.id, character=each.character, online=each.secret in self._online)
                for each in (seats.players(campaign) if seat.gm else ())
            ],
        )
        return {name: encode(part) for name, part in asdict(view).items()}

    def _share(self, campaign_id: int, gm: bool, lang: Lang) -> _Shared | None:
        campaign = catalog.by_id(self._store, campaign_id)
        return _Shared(campaign, gm, lang) if campaign else None
