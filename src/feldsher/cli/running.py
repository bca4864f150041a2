"""Running one line, from the shell or from `play`."""

from collections.abc import Sequence

from feldsher.cli import showing
from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import Tool, tools
from feldsher.cli.tools.play import PlayAtPrompt
from feldsher.core.commands import Action
from feldsher.core.lookups import Lookup
from feldsher.core.parsing.line import Request, find_verb, parse
from feldsher.core.world import World
from feldsher.dice.asking import DiceWanted, hint
from feldsher.play import flow
from feldsher.play.campaign import Campaign
from feldsher.play.lines.commands import Help, Log, Recap, Show
from feldsher.play.pending import Pending
from feldsher.text import Refusal, Text, fold

HELP_FLAGS = frozenset({"--help", "-h", "--справка"})

HOW_TO_ANSWER = Text(
    "Enter rolls it for you, and * rolls all the rest.", "Enter — бросит программа, * — она же бросит и все остальные."
)
QUESTION = Text("{want} — {hint}:", "{want} — {hint}:")
NO_ANSWER = Text(
    "{want}, but the input has ended. Nothing was stored.", "{want} — но ввод закончился. Ничего не записано."
)
GO_ON = Text("Let the time pass? [y/N]", "Всё равно пропустить время? [д/Н]")
NOT_WAITING = Text(
    "No time has passed. Add --yes to wait without being asked.",
    "Время не пропущено. Чтобы не было вопроса, добавьте «да».",
)


def run(terminal: Terminal, words: Sequence[str]) -> None:
    if not words or fold(" ".join(words)) == "помощь":  # with more words, it is first aid
        words = ["help"]
    elif HELP_FLAGS.intersection(words):
        words = ["help", *(word for word in words[:2] if word not in HELP_FLAGS)]
    if words[0] == "--version":
        words = ["version"]
    if asked := find_verb(words, [Help]):
        from feldsher.cli.helping import show_help

        show_help(terminal, " ".join(asked[1]) or None)
    elif found := find_verb(words, tools()):
        request = parse(*found, None)
        assert isinstance(request.command, Tool)
        if isinstance(request.command, PlayAtPrompt):
            from feldsher.cli.prompt import play

            play(terminal, request.options, run)
        else:
            if not request.command.rolls:
                request.options.check_no_dice()
            request.command.run(terminal, request.options)
    elif campaign := terminal.campaign_if_any():
        terminal.tell_news(campaign)
        _run_in(terminal, campaign, campaign.read(words, others=tools()))
    else:
        from feldsher.cli.helping import without_a_campaign

        without_a_campaign(terminal, words)


def _run_in(terminal: Terminal, campaign: Campaign, request: Request) -> None:
    """No transaction is open while a person decides, or looks for their dice."""
    sender = flow.Sender(
        ask="everyone" if terminal.real_dice and request.options.seed is None else "nobody",
        choosers={} if terminal.attended else None,
        risks=_risks if terminal.attended else None,
    )
    result, notes_shown, explained = flow.submit(campaign, request, sender), 0, False
    if isinstance(result, flow.NeedsConfirmation):
        for risk in result.risks:
            terminal.say(risk, "red")
        if not terminal.confirm(GO_ON):
            raise Refusal(NOT_WAITING)
        result = flow.play(campaign, result.confirmed, sender)
    while isinstance(result, flow.NeedsRoll):
        pending = result.pending
        if terminal.attended:
            if not (explained or isinstance(result, flow.NeedsChoice)):
                terminal.say(HOW_TO_ANSWER, "dim")
                explained = True
            terminal.painter.notes(pending.notes[notes_shown:])
            notes_shown = len(pending.notes)
        result = flow.resume(campaign, _answered(terminal, pending))
    match result:
        case flow.Played(record, waited):
            showing.report(terminal, campaign, record, waited)
        case Show(name=name):
            showing.show(terminal, campaign, name)
        case Log() as log:
            showing.log(terminal, campaign, log)
        case Recap(send=send):
            showing.recap(terminal, campaign, send)
        case Lookup() as lookup:
            showing.listing(terminal, campaign.world(), lookup)
        case flow.Chances(world, asked):
            from feldsher.cli.odds import of_action, show_report

            show_report(terminal, of_action(terminal, world, asked))


def _risks(world: World, action: Action) -> list[Text]:
    from feldsher.odds import risks

    return risks(world, action)


def _answered(terminal: Terminal, pending: Pending) -> Pending:
    wanted = DiceWanted(pending.want).text
    while True:
        try:
            return pending.answered(terminal.ask(QUESTION.format(want=wanted, hint=hint(pending.want))))
        except EOFError:
            raise Refusal(NO_ANSWER, want=wanted) from None
        except Refusal as refusal:
            if not terminal.attended:
                raise
            terminal.refuse(refusal)
