"""An entry, the party or the log: as JSON, or drawn."""

import msgspec

from feldsher.cli.terminal import Terminal
from feldsher.core.lookups import Lookup
from feldsher.core.world import World
from feldsher.play.campaign import Campaign
from feldsher.play.flow import Played
from feldsher.play.lines.commands import Log
from feldsher.play.records import Record
from feldsher.text import joined


def report(terminal: Terminal, campaign: Campaign, record: Record, waited: bool = False) -> None:
    if terminal.json:
        terminal.emit(record.describe(terminal.lang))
    else:
        world = campaign.world()
        terminal.painter.result(record, Played(record, waited).aftermath(world.overview()), world)


def show(terminal: Terminal, campaign: Campaign, name: str | None) -> None:
    if terminal.json:
        terminal.emit(campaign.describe(terminal.lang, name=name))
    else:
        terminal.painter.party(campaign, name)


def listing(terminal: Terminal, world: World, asked: Lookup) -> None:
    found = asked.look(world)
    if terminal.json:
        return terminal.emit({asked.verb.name.en: found.describe(terminal.lang)})
    for each in found.found:
        terminal.say(joined([each.name, each.about], " — "), "bold" if each.lines else "")
        for line in each.lines:
            terminal.say(joined(["  ", line], ""))
    return terminal.say(found.advice, "dim")


def log(terminal: Terminal, campaign: Campaign, asked: Log) -> None:
    if asked.entry:
        records = [campaign.entry(asked.entry)]
    else:
        records = campaign.log(count=asked.count, before=asked.before, of=asked.of)
    if terminal.json:
        terminal.emit({"entries": [record.describe(terminal.lang) for record in records]})
    else:
        terminal.painter.log(records, in_full=asked.entry is not None)


def recap(terminal: Terminal, campaign: Campaign, send: bool = False) -> None:
    from feldsher.chat.conversation import announcing
    from feldsher.play.recap import recap

    told = recap(campaign.world(), terminal.lang)
    chats = announcing.send_recap(campaign) if send else 0
    if terminal.json:
        terminal.emit({**msgspec.to_builtins(told), "sent_to": chats})
        return
    terminal.painter.recap(told)
    if chats:
        terminal.say(announcing.SENT, "dim")
