"""Play in the API's terms: JSON to the flow of play, and its results back. No server is needed for any of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from feldsher import odds
from feldsher.core.lookups import Lookup
from feldsher.core.parsing.line import find_verb, split
from feldsher.play import flow
from feldsher.play.campaign import Campaign
from feldsher.play.lines.commands import Help, Log, Recap, Show
from feldsher.play.pending import THE_GM
from feldsher.play.permissions import Viewer
from feldsher.play.seating import playable
from feldsher.text import Lang, Refusal, Text, fold
from feldsher.web import preferences, requests, seats
from feldsher.web.schemas import Outcome, Play
from feldsher.web.seats import Seat
from feldsher.web.views import lines
from feldsher.web.views.rolls import roll_view

RISKY = Text("Someone could die while this time passes.", "За это время кто-то может погибнуть.")


class Risky(Refusal):
    """The API asks for confirmation with a refusal, which the caller answers by sending `yes`."""

    def __init__(self, risks: Sequence[Text]) -> None:
        super().__init__(RISKY)
        self.risks = risks


def play(campaign: Campaign, seat: Seat, data: Play, lang: Lang, risks: flow.Risks) -> Outcome:
    seat.check_claimed()
    request = requests.read(campaign, seat.viewer, data)
    request = request.with_options(force=request.options.force or data.force, yes=request.options.yes or data.yes)
    world, linked = campaign.world(), _linked(campaign)
    heroes, open_to_players = playable(world), {c.name for c in world.state.characters if not c.kept_for_the_gm}
    # Nobody waits for a link to one of the GM's own characters, unless its holder is the one who acts.
    choosers = {name: id for name, id in linked.items() if name in open_to_players or id == seat.sender.id}
    ask, players = data.ask, dict.fromkeys(heroes, THE_GM) | choosers
    if not seat.gm and preferences.who_rolls(campaign) == "nobody":
        # Only the GM's choice lets one player's action ask another for a roll.
        players = {name: id for name, id in players.items() if id == seat.sender.id}
    elif not seat.gm and ask == "nobody":
        ask = "players"
    sender = replace(seat.sender, ask=ask, players=players, choosers=choosers if data.choices else None, risks=risks)
    result = flow.play(campaign, request, sender, seat.request_key(data.id))
    if isinstance(result, flow.NeedsConfirmation):
        raise Risky(result.risks)
    return outcome(campaign, result, seat, lang)


def _linked(campaign: Campaign) -> dict[str, str]:
    """By character, the sender who has their link."""
    senders = (each.sender for each in seats.players(campaign))
    return {each.viewer.character: each.id for each in senders if each.viewer.character and each.id}


def reading(campaign: Campaign, viewer: Viewer, line: str, lang: Lang) -> lines.Reading | None:
    """What a typed line asks to see. None if it is one to play."""
    first, *rest = split(line) or ["help"]
    if fold(first) in ("odds", "шансы"):
        asked, world = line.strip()[len(first) :], campaign.world(viewer)
        return lines.ShowChances(asked) if odds.is_action(rest, world.game.actions, world) else lines.ShowAnswer(asked)
    match flow.to_show(campaign, campaign.read([first, *rest], viewer), viewer):
        case Show(name=name):
            return lines.ShowSheet(name)
        case Log(entry=entry, of=of):
            return lines.ShowLog(entry, of)
        case Recap(send=send):
            return lines.ShowRecap(send)
        case Help(topic=topic):
            found = find_verb(split(topic or ""), campaign.commands)
            return lines.ShowHelp(found[0].verb.name.en if found else None)
        case Lookup() as lookup:
            return lines.listing(lookup.look(campaign.world(viewer)), lang)
        case flow.Chances():
            return lines.ShowChances(line)
    return None


def outcome(campaign: Campaign, result: flow.Played | flow.NeedsRoll | None, seat: Seat, lang: Lang) -> Outcome:
    if isinstance(result, flow.Played):
        return Outcome(entry=result.record.describe(lang), repeated=result.record.repeated)
    if result is None:
        return Outcome()
    wanted = roll_view(result.pending, seat, lang, campaign.world(seat.viewer))
    return Outcome(choice=wanted) if result.pending.want.question else Outcome(roll=wanted)
