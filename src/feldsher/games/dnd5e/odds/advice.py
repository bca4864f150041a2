"""Whether to push through pain."""

from feldsher.core.game_odds import Case
from feldsher.core.odds_results import DEAD, Advice, Figure, chance, number, tabled
from feldsher.dice import Dice
from feldsher.games.dnd5e.actions.fight import Act, Push
from feldsher.games.dnd5e.health import pain
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.odds.fates import MEAN_HP
from feldsher.games.dnd5e.odds.forgetting import without_timers
from feldsher.text import Term, Text, as_text

TITLE = Text("If the save against pain fails", "Если спасбросок от боли провален")
GIVE_UP = Term("lose the action", "потерять действие", "give-up")
PUSH = Term("push through", "преодолеть боль", "push")
ACTS = Term("acts", "действует", "acts")
FALLS = Term("drops to 0 HP", "падает до 0 хитов", "falls")
SAFE = Text(
    "Pushing through cannot bring {name} down: it costs only HP.",
    "{name}: преодолевать боль безопасно, это стоит только хитов.",
)
RISKY = Text(
    "Pushing through may bring {name} down, with an injury token: {chance} in all.",
    "{name}: преодолевая боль, можно упасть и получить жетон травмы, общий риск — {chance}.",
)


def advice(case: Case) -> Advice | None:
    action, rules, state = case.action, case.world.rules, case.world.state
    if not isinstance(action, Act | Push) or not rules.pain.push_through:
        return None
    if not state[action.name].conscious or not pain.worst_pain(state[action.name]):
        return None

    def turn(dice: Dice, pushes: bool) -> tuple[bool, Character]:
        """Whether they act, and how they end up."""
        saved = action.play(dice, rules, state) if isinstance(action, Act) else state
        character: Character = saved[action.name]
        failed = isinstance(action, Push) or character.pang is not None
        return (True, pain.push(dice, rules, character)) if failed and pushes else (not failed, character)

    def figures(pushes: bool) -> list[Figure]:
        turns = case.dice({Character: without_timers(rules)}).distribution(turn, pushes)
        after = turns.map(lambda ending: ending[1])
        return [
            chance(ACTS, turns.chance(lambda ending: ending[0])),
            chance(FALLS, after.chance(lambda c: not c.hp)),
            chance(DEAD, after.chance(lambda c: c.dead)),
            number(MEAN_HP, after.mean(lambda c: c.hp)),
        ]

    rows = [(GIVE_UP, figures(False)), (PUSH, pushing := figures(True))]
    falls = pushing[1]
    verdict = (RISKY if falls.value else SAFE).format(name=action.name, chance=falls.shown)
    return Advice(verdict, tabled("choices", TITLE, as_text(""), rows))
