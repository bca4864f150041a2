"""Breaking free of a grapple, a web or whatever else has an escape DC."""

from typing import Annotated

from feldsher.core.commands import Verb, flag
from feldsher.core.common_fields import Who
from feldsher.core.lasting import Held
from feldsher.dice import Dice
from feldsher.games.dnd5e import stat_lines
from feldsher.games.dnd5e.actions.fields import DC, SituatedForSome
from feldsher.games.dnd5e.actions.rolls import Check
from feldsher.games.dnd5e.effects.holders import GRAPPLED
from feldsher.games.dnd5e.health import lifecycle, pain
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Refusal, Text

NOT_HELD = Text("{name} is held by nothing that they could escape.", "{name}: вырываться не из чего.")
NO_DC = Text(
    "What holds {name} has no escape DC. Give one⟨ with --dc⟩.",
    "{name}: у этого захвата нет Сл, чтобы вырваться. Укажите её⟨ словом «сл»⟩.",
)
BREAKS_FREE = Text(", for they break free", " — удалось вырваться")


class Escape(SituatedForSome, frozen=True, kw_only=True):
    verb = Verb(
        "escape",
        "вырваться",
        "fight",
        Text("Try to break free of a grapple or a web", "Попытаться вырваться из захвата или паутины"),
        Text("escape Bor\nescape Bor --dc 14", "вырваться Бор\nвырваться Бор сл 14"),
    )
    gm_fields = ("dc",)
    name: Who
    dc: Annotated[int | None, flag(DC, "сл", "the DC, if not the hold's own", "Сл, если не та, что у захвата")] = None

    def check(self, rules: Rules, state: State) -> Check:
        """A grapple is escaped with the better of two skills, and anything else by Strength."""
        held = state.living(self.name)
        hold = _hold_on(held)
        if not (dc := self.dc or hold.escape):
            raise Refusal(NO_DC, name=self.name)
        ways = ("athletics", "acrobatics") if hold.key == GRAPPLED else ("str",)
        best = max(ways, key=lambda way: stat_lines.check_bonus(rules, held, way))
        edges = {key: getattr(self, key) for key in ("advantage", "disadvantage", "bonus", "using", "for_")}
        return Check(name=self.name, tested=best, dc=dc, **edges)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        check, key = self.check(rules, state), _hold_on(state[self.name]).key
        state, goes_on = pain.before_acting(dice, rules, state, self.name, self.situation, "action")
        if not goes_on:
            return state
        caught, made = check.rolled(dice, rules, state[self.name])
        return state.put(lifecycle.end(dice, rules, caught, lambda held: made and held.key == key, BREAKS_FREE))

    def actor(self, state: State) -> str | None:
        return None if self.dc else self.name


def _hold_on(c: Character) -> Held:
    """One with a DC of its own comes first."""
    holds = [held for held in c.effects if held.escape or (held.key in (GRAPPLED, "restrained") and not held.tied_to)]
    if not holds:
        raise Refusal(NOT_HELD, name=c.name)
    return max(holds, key=lambda held: bool(held.escape))
