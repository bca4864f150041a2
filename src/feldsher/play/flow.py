"""The one flow of play, with no transport in it: a front end carries a request in and draws what comes out.

`submit` gives `Played`, `NeedsRoll`, `NeedsChoice`, `NeedsConfirmation` or something to show, or raises a `Refusal`.
"""

import os
from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.cards import Overview
from feldsher.core.commands import Action
from feldsher.core.lookups import Lookup
from feldsher.core.options import ASK
from feldsher.core.parsing.line import Request
from feldsher.core.world import World
from feldsher.dice.asking import DiceWanted
from feldsher.dice.rolls import UNDISCLOSED
from feldsher.play import waiting
from feldsher.play.campaign import MOVED_ON, Campaign, Stale
from feldsher.play.corrections import to_try
from feldsher.play.lines.commands import Help, Log, Recap, Show
from feldsher.play.log.steps import names_in
from feldsher.play.pending import Pending, PendingDice
from feldsher.play.permissions import GM, Viewer
from feldsher.play.records import Record
from feldsher.play.visibility import meets_a_secret, notes_for, unseen_rollers, wanted_without_secrets
from feldsher.text import Refusal, Text

Risks = Callable[[World, Action], list[Text]]

NOT_WANTED = Text("That roll is no longer wanted.", "Этот бросок уже не нужен.")
STILL_WAITING = Text(
    "Your last action is still waiting for an answer. The GM can give it.",
    "Ваше прошлое действие ещё ждёт ответа. Дать его может мастер.",
)
HAS_LEFT = Text(
    "“{name}” is no longer here, so this action cannot go on.", "«{name}» здесь больше нет, и действие не состоится."
)


class Sender(Struct, frozen=True):
    """Who sends a request, and how they can be asked things. The default is a GM's program, which is never asked."""

    viewer: Viewer = GM
    # What their pending action is stored under. With none it is not stored, and the caller hands it to `resume`.
    id: str | None = None
    # Whose rolls are asked for, unless the request names its dice. `--dice ask` means everyone's.
    ask: Literal["nobody", "players", "everyone"] = "nobody"
    # By character, the senders who can be asked for that character's rolls.
    players: Mapping[str, str] = {}
    # The same for choices, whoever rolls the dice. None if not even the sender can be asked one.
    choosers: Mapping[str, str] | None = None
    # `odds.risks`, run wherever a second's work holds nobody else up. Without it, nothing is confirmed.
    risks: Risks | None = None


class Played(Struct, frozen=True):
    record: Record
    # True if time has passed, which may concern anyone.
    waited: bool = False

    def aftermath(self, overview: Overview) -> Overview:
        """Only the cards and prompts to show with the entry."""
        spoken_of, involves = {note.who for note in self.record.notes}, self.record.involves
        return replace(
            overview,
            cards=tuple(card for card in overview.cards if card.name in spoken_of),
            prompts=tuple(each for each in overview.prompts if self.waited or each.blocks or each.who in involves),
        )


class NeedsRoll(Struct, frozen=True):
    pending: Pending


class NeedsChoice(NeedsRoll, frozen=True):
    """It waits, is stored and is answered as a roll is. `pending.want.question` is what is asked."""


class NeedsConfirmation(Struct, frozen=True):
    """Someone could die of it. To go ahead, submit `confirmed`."""

    risks: list[Text]
    confirmed: Request


class Chances(Struct, frozen=True):
    """The arguments of `odds.of_request`, which may take seconds. They can be sent to another process."""

    world: World
    request: Request


# Each front end draws the party, the log and the help in its own way, so the command stands for them.
ToShow = Show | Log | Recap | Help | Lookup | Chances


class Abandoned(Refusal):
    """Refused after dice were rolled. No entry is made, but a caller's own transaction must still be committed."""

    def __init__(self, refusal: Refusal) -> None:
        # It reads just as its cause does, since the dice may have been a hidden character's.
        super().__init__(Text("{cause}", "{cause}"), cause=refusal.text)
        self.clause, self.fields, self.in_form = refusal.clause, refusal.fields, refusal.in_form


def submit(
    campaign: Campaign, request: Request, sender: Sender, key: str | None = None
) -> Played | NeedsRoll | NeedsConfirmation | ToShow:
    """Carry out any request. `key` is as in `Campaign.perform`."""
    return to_show(campaign, request, sender.viewer) or play(campaign, request, sender, key)


def to_show(campaign: Campaign, request: Request, viewer: Viewer) -> ToShow | None:
    """None if the request is one to play."""
    if isinstance(request.command, Recap) and request.command.send:
        viewer.check_gm()
    if isinstance(request.command, Show | Log | Recap | Help | Lookup):
        return request.command
    if not request.options.odds:
        return None
    campaign.check(request, viewer)
    return Chances(campaign.world(viewer), to_try(campaign, request, viewer))


def play(
    campaign: Campaign, request: Request, sender: Sender, key: str | None = None
) -> Played | NeedsRoll | NeedsConfirmation:
    """Carry out an action, an undo, a redo or an amendment, and refuse anything else."""
    options, viewer = request.options, sender.viewer
    if key and (earlier := pending_of(campaign, sender)) and earlier.key == key:
        return _needs(earlier)
    finish_standing(campaign, viewer)
    if any(_stands_for(each, viewer) for each in ([] if viewer.gm else waiting.listed(campaign))):
        raise Refusal(STILL_WAITING)
    if risks := _risks(campaign, request, sender):
        return NeedsConfirmation(risks, request.with_options(yes=True))
    ask = "everyone" if options.dice == ASK else "nobody" if options.dice else sender.ask
    if ask == "nobody" and sender.ask != "nobody" and not viewer.gm:
        ask = "players"  # a player's typed faces are for their own rolls, so a target is still asked
    # An amendment that asks for no dice asks no choice either, so its typed faces may be a later entry's.
    if ask == "nobody" and viewer.gm and (sender.choosers is None or not isinstance(request.command, Action)):
        return Played(campaign.perform(request, viewer, key=key), _waits(request.command))
    pending = Pending(
        id=os.urandom(8).hex(), command=request.command, options=options, viewer=viewer, sender=sender.id, key=key
    )
    pending = replace(pending, remarks=request.remarks, unseen=unseen_rollers(campaign.world(), request))
    if sender.choosers is not None:
        pending = replace(pending, choosers=_choosers(sender.choosers, request, pending.unseen))
    if ask == "nobody":
        return resume(campaign, replace(pending, sender=None if sender.choosers is None else sender.id))
    return resume(campaign, replace(pending, asks_sender=ask == "everyone", players=dict(sender.players)))


def _choosers(players: Mapping[str, str], request: Request, unseen: frozenset[str]) -> dict[str, str]:
    """To be offered a Counterspell is to learn that someone is casting. Only the targets of the hidden will notice."""
    if isinstance(request.command, Action) and names_in(request.command, unseen):
        return {name: players[name] for name in names_in(request.command, players)}
    return dict(players)


def resume(campaign: Campaign, pending: Pending) -> Played | NeedsRoll:
    """Play a pending action with the answers that it has.

    If the game has moved on meanwhile, it is played on the game as it now is, and each answer counts for the roll that
    it was given for. A player's digital rolls are held until they are played, so giving up and starting again changes
    none of them.
    """
    result: Played | NeedsRoll | Abandoned
    with campaign.store.writing():
        world = campaign.world()
        if (following := pending.following(world.state)) is None:
            raise Stale(MOVED_ON)
        pending, viewer = following, following.viewer
        held = {} if viewer.gm else waiting.held(campaign, viewer)
        against_a_secret = not viewer.gm and meets_a_secret(world, pending.command)
        foreseen = wanted_without_secrets(world, viewer, pending.command) if against_a_secret else None
        rolled = pending.rolled if viewer.gm else held
        dice = PendingDice(pending, rolled, against_a_secret, foreseen.want if foreseen else None)
        try:
            if pending.lost:
                raise Refusal(HAS_LEFT, name=pending.lost[0])
            request = Request(pending.command, pending.options, pending.remarks)
            record = campaign.perform(request, viewer, dice, key=pending.key)
        except DiceWanted as wanted:
            stands = pending.stands or dice.met_a_secret or (foreseen is not None and _tells(wanted, foreseen, viewer))
            # Or a player who saw that another may thwart it could give it up.
            stands |= bool(wanted.want.question) and not pending.may_choose(wanted.want)
            wants = dice.asked or dice.keys[-1], wanted.want
            pending = replace(pending, wanted=wants, notes=wanted.notes, rolled=dice.rolled, stands=stands)
            result = NeedsRoll(replace(pending, step=pending.step + 1, at=campaign.last()))
        except Refusal as refusal:
            if not pending.step and (viewer.gm or dice.rolled == held):
                raise
            result = Abandoned(refusal)
        else:
            result = Played(record, _waits(pending.command))
            for key in dice.keys:
                dice.rolled.pop(key, None)
        if not viewer.gm and dice.rolled != held:
            waiting.hold(campaign, viewer, dice.rolled)
        if pending.sender and isinstance(result, NeedsRoll):
            waiting.keep(campaign, result.pending)
        elif pending.sender and (pending.step or pending.asks_sender or pending.players):
            waiting.drop(campaign, pending.sender)
    if isinstance(result, Abandoned):
        raise result
    return _needs(result.pending) if isinstance(result, NeedsRoll) else result


def finish_standing(campaign: Campaign, viewer: Viewer) -> list[Played]:
    """Roll the rest of any action of this player's character that stands, wherever it was sent from.

    `play` begins with this, so that another action is no way to give that one up.
    """
    if viewer.gm:
        return []
    with campaign.store.writing():
        finished = [_finish(campaign, each) for each in waiting.listed(campaign) if _stands_for(each, viewer)]
    return [each for each in finished if each]


def asked_of(campaign: Campaign, sender: Sender) -> list[Pending]:
    """The stored actions that ask this sender for a roll: their own, and others' that want their character's."""
    return [_as_seen(campaign, each, sender) for each in waiting.listed(campaign) if _is_asked(each, sender)]


def awaited_by(campaign: Campaign, sender: Sender) -> list[Pending]:
    """Players' actions that wait for someone else's roll. The sender may give one up, and the GM may answer it.

    The GM also has those that stand, so that none can be left unfinished and unnoticed.
    """
    listed = waiting.listed(campaign)
    if sender.viewer.gm:
        return [each for each in listed if each.open_to_the_gm]
    return [_for_its_sender(each) for each in listed if each.waits_for_another and _is_own(each, sender)]


def pending_of(campaign: Campaign, sender: Sender) -> Pending | None:
    return next((each for each in waiting.listed(campaign) if _is_own(each, sender)), None)


def may_answer(pending: Pending, sender: Sender) -> bool:
    return _is_asked(pending, sender) or (sender.viewer.gm and pending.open_to_the_gm)


def answer(campaign: Campaign, sender: Sender, id: str, step: int, said: str) -> Played | NeedsRoll | None:
    """Answer the roll that a stored action wants at this `step`. None if what follows is not theirs to see."""
    with campaign.store.writing():
        pending = next((each for each in waiting.listed(campaign) if (each.id, each.step) == (id, step)), None)
        if pending is None or not may_answer(pending, sender):
            raise Stale(NOT_WANTED)
        own = pending.sender == sender.id
        # A roll that has come back to a player who may not make it keeps the answer that it has.
        if not own or pending.want.question or pending.may_roll(pending.want):
            pending = pending.answered(said, own)
        try:
            result = resume(campaign, pending)
        except Abandoned as refusal:
            if not own:
                # Another's refusal is not for this player to read, so the roll goes back to whoever sent the action.
                back = replace(pending, asks_sender=True, players={}, choosers=None, step=step + 1)
                waiting.keep(campaign, back)
                return None
            abandoned = refusal
        else:
            if isinstance(result, NeedsRoll) and _is_asked(result.pending, sender):
                return type(result)(_as_seen(campaign, result.pending, sender))
            return result if own else None
    raise abandoned


def cancel(campaign: Campaign, sender: Sender, id: str) -> Played | None:
    """Give up one's own stored action. One that stands is finished with digital dice instead, as far as it can be."""
    with campaign.store.writing():
        if not (pending := pending_of(campaign, sender)) or pending.id != id:
            raise Stale(NOT_WANTED)
        waiting.drop(campaign, sender.id)
        return _finish(campaign, pending) if pending.stands else None


def _finish(campaign: Campaign, pending: Pending) -> Played | None:
    """None if it waits for another's choice, or the game has moved on so that it can no longer be played."""
    pending = replace(pending, asks_sender=False, players={})
    try:
        while isinstance(result := resume(campaign, pending), NeedsRoll):
            if result.pending.waits_for_another:
                return None
            pending = result.pending.answered("no")
    except Abandoned:
        return None
    return result


def _stands_for(pending: Pending, player: Viewer) -> bool:
    return pending.stands and pending.viewer.character == player.character


def _needs(pending: Pending) -> NeedsRoll:
    return NeedsChoice(_for_its_sender(pending)) if pending.want.question else NeedsRoll(pending)


def _for_its_sender(pending: Pending) -> Pending:
    """A player whose action waits for the choice of anyone but another player learns neither whose it is nor what."""
    if not (pending.want.question and pending.waits_for_another) or pending.player_for(pending.want):
        return pending
    return replace(pending, wanted=("", UNDISCLOSED), notes=())


def _tells(wanted: DiceWanted, foreseen: DiceWanted, player: Viewer) -> bool:
    """Whether the notes before a first roll depend on a secret, as they do on how the target took fixed damage."""
    of_others = any(note.who not in (None, player.character) for note in wanted.notes)
    return of_others or [note.text for note in wanted.notes] != [note.text for note in foreseen.notes]


def _is_own(pending: Pending, sender: Sender) -> bool:
    """Not for whoever has changed characters since."""
    then, now = pending.viewer, sender.viewer
    return pending.sender == sender.id and (then.gm, then.character) == (now.gm, now.character)


def _is_asked(pending: Pending, sender: Sender) -> bool:
    if pending.sender == sender.id:
        return _is_own(pending, sender) and not pending.waits_for_another
    who = pending.want.who
    return who is not None and who == sender.viewer.character and pending.player_for(pending.want) == sender.id


def _as_seen(campaign: Campaign, pending: Pending, sender: Sender) -> Pending:
    """Of what led to a roll in another's action, a player reads what has happened to characters in view."""
    if pending.sender == sender.id:
        return pending
    notes = tuple(note for note in pending.notes if note.who)
    return replace(pending, notes=notes_for(campaign.world(), sender.viewer, notes))


def _waits(command: object) -> bool:
    return isinstance(command, Action) and command.waits


def _risks(campaign: Campaign, request: Request, sender: Sender) -> list[Text]:
    """What to confirm first, if anything."""
    action = request.command
    if not (sender.risks and isinstance(action, Action) and action.takes_time) or request.options.yes:
        return []
    campaign.check(request, sender.viewer)
    world = campaign.world(sender.viewer)
    return sender.risks(world, action) if action.endangers(world.game.in_danger(world.rules, world.state)) else []
