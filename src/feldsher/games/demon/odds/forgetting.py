"""What exact dice may drop from a character, so that more endings are equal.

Each shortcut names the fields that it drops, so a new field is kept. None is taken where a table's own rule could
read what it drops. tests/odds/test_shortcuts.py holds them all to dice that forget nothing.
"""

from collections.abc import Callable

from msgspec.structs import replace

from feldsher.core.game_odds import Case, own_rules, read_by_own_rules
from feldsher.dice.chances.exact import Forgetting
from feldsher.games.demon.actions.first_aid import FirstAid
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules

Forget = Callable[[Character], Character]


def for_action(case: Case, name: str | None) -> Forgetting:
    rules = case.world.rules
    forget = without_history(rules, gives_first_aid=isinstance(case.action, FirstAid))
    if read_by_own_rules(rules, "complications", "complication"):
        return {Character: forget}
    had = {character.name: len(character.complications) for character in case.world.state.characters}

    def with_one_new_complication(character: Character) -> Character:
        """A new one has no penalty until it is named, and the figures ask only whether `name` gains any."""
        most = had.get(character.name, 0) + (name in (None, character.name))
        return forget(with_complications(character, most))

    return {Character: with_one_new_complication}


def without_history(rules: Rules, gives_first_aid: bool = False) -> Forget:
    """Drops what only people read (the charts, the diagnosis, the day of the stay) and what only first aid does."""
    keeps_fresh = gives_first_aid or bool(own_rules(rules)) or read_by_own_rules(rules, "first_aid_left")
    keeps_day = read_by_own_rules(rules, "stay")

    def forget(character: Character) -> Character:
        stay = character.stay
        if stay and (stay.chart or stay.day > 1):
            stay = replace(stay, day=stay.day if keeps_day else 1, chart=())
        return replace(character, fresh=character.fresh if keeps_fresh else (), wounds=(), stay=stay, past_stays=())

    return forget


def with_complications(character: Character, most: int) -> Character:
    """Only the oldest `most`. The same object if there are no more than that."""
    if len(character.complications) <= most:
        return character
    return replace(character, complications=character.complications[:most])
