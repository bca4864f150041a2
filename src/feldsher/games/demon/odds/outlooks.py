"""What may befall a character in a question, from which it follows which rules can strike."""

from collections.abc import Iterable

from feldsher.core.automation.reach import Outlook, that_can_strike, words_in
from feldsher.core.commands import Action
from feldsher.core.world import World
from feldsher.games.demon.actions.attacks import Attack, Shoot
from feldsher.games.demon.actions.care import Admit, ChangeDoctor
from feldsher.games.demon.actions.clock import Round
from feldsher.games.demon.actions.fight import Hit
from feldsher.games.demon.actions.order import Next
from feldsher.games.demon.model.character import Character
from feldsher.games.demon.model.house_rules import Rules

IN_A_FIGHT = frozenset({"turn", "before-damage", "damage", "fall", "wound", "day"})
IN_CARE = IN_A_FIGHT | {"injury"}
_FIGHTING = (Hit, Attack, Shoot, Round, Next)


def for_action(world: World, action: Action) -> Rules:
    """Only where the work can be great, which is also where no sheet is rewritten."""
    rules: Rules = world.rules
    if action.waits or isinstance(action, (*_FIGHTING, Admit, ChangeDoctor)):
        return striking(rules, world.state.characters, IN_CARE | {"combat-end"}, frozenset(words_in(action)))
    return rules


def striking(
    rules: Rules, characters: Iterable[Character], moments: frozenset[str], done: frozenset[str] = frozenset()
) -> Rules:
    """`done` are the words of whatever is done to them, among which may be effects named for a roll."""

    def outlook(character: Character) -> Outlook:
        held = frozenset({*(each.key for each in character.effects), *(each.key for each in character.complications)})
        return Outlook(
            character=character,
            moments=moments,
            in_force=held | done,
            ending=held,
            # A command may name any effect in its own words, as a complication.
            unnamed=frozenset(rules.effects),
        )

    return that_can_strike(rules, (outlook(each) for each in characters if not each.dead))
