"""Reading a line in a campaign, and noticing when it belongs to another game."""

from collections.abc import Sequence
from dataclasses import replace

from feldsher.core.actions.renaming import new_names, renamed, with_names
from feldsher.core.commands import Action, Command, fields_of
from feldsher.core.parsing.line import Request, find_verb, flags_in, parse, unknown_verb
from feldsher.core.world import World
from feldsher.games import GAMES, load_game
from feldsher.text import Malformed, Refusal, Text

OTHER_GAME = Text(
    "“{typed}” belongs to {other}, and this campaign is {game}. “help” lists its commands.",
    "«{typed}» — из игры «{other}», а эта кампания идёт по «{game}». Её команды выводит «справка».",
)


def read_line(
    words: Sequence[str], world: World, commands: Sequence[type[Command]], others: Sequence[type[Command]]
) -> Request:
    found = find_verb(words, commands)
    try:
        if found is None:
            raise unknown_verb(" ".join(words[:1]), (*commands, *others))
        return parse(*found, world)
    except Malformed:
        _check_other_games(words, world, found[0] if found else None)
        raise


def read_earlier_line(words: Sequence[str], then: World, now: World, commands: Sequence[type[Command]]) -> Request:
    """A line that is to replace an old entry. Whoever has been renamed since may go by either name."""
    try:
        return read_line(words, then, commands, ())
    except Refusal:
        names = new_names(then.state, now.state)
        if not names or not set(names.values()).isdisjoint(then.state.names()):
            raise
    state = renamed(then.state, names)
    request = read_line(words, replace(then, state=state), commands, ())
    if not isinstance(request.command, Action):
        return request
    command = with_names(request.command, {new: old for old, new in names.items()}, state)
    return Request(command, request.options, request.remarks)


def _check_other_games(words: Sequence[str], world: World, ours: type[Command] | None) -> None:
    for other in GAMES:
        if other.key != world.game.key and (found := find_verb(words, load_game(other.key).actions)):
            theirs, rest = found
            own = {field.key for field in fields_of(ours)} if ours else set()
            foreign = [field.name for field in flags_in(theirs, rest) if field.key not in own]
            if ours is None or foreign:
                typed = foreign[0] if ours else theirs.verb.name
                raise Refusal(OTHER_GAME, typed=typed, other=other, game=GAMES[world.game.key]) from None
