"""Initiative and turns."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from msgspec.structs import replace

from feldsher.core.actions import turn_order
from feldsher.core.commands import Replay, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.effects.fields import Using
from feldsher.core.field_types import NAMES, SWITCH, Name, Number, RulesAndState, is_whole, quoted
from feldsher.dice import Dice
from feldsher.games.demon import track
from feldsher.games.demon.actions.clock import InARound
from feldsher.games.demon.actions.fields import NamesEffects
from feldsher.games.demon.combat import turns
from feldsher.games.demon.model.character import State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Lang, Malformed, Refusal, Text

TOTAL = Number(-50, 100)

ORDER_OR_ROLL = Text(
    "“order” needs names from first to last, totals such as Vic=12, or --roll.",
    "Команде «порядок» нужны имена от первого к последнему, итоги вроде Вик=12 или слово «бросить».",
)
TOTAL_WANTED = Text(
    "Give “{name}” a total, as {name}=12, or leave them out and add --roll.",
    "Укажите для «{name}» итог ({name}=12) или не называйте это имя и добавьте «бросить».",
)
TWO_TOTALS = Text("“{name}” is given two totals.", "Для «{name}» указано два итога.")


class _Entrant(Name):
    """A name or a group, with or without a total: `Vic=12`. Reads as a tuple of names and pairs."""

    hint = Text("NAME[=TOTAL]", "ИМЯ[=ИТОГ]")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        return super().spans([_split(word)[0] for word in words], world, plain)

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        name, total = (typed, None) if world and typed in world.state else _split(typed)
        found = NAMES.read(name, world)
        names = (found,) if isinstance(found, str) else found
        return names if total is None else tuple((each, TOTAL.read(total, world)) for each in names)

    def write(self, value: Any, lang: Lang) -> str:
        return quoted(value if isinstance(value, str) else f"{value[0]}={value[1]}")


def _split(typed: str) -> tuple[str, str | None]:
    name, equals, total = typed.rpartition("=")
    return (name, total) if equals and is_whole(total) else (typed, None)


class TurnOrder(NamesEffects, frozen=True, kw_only=True):
    verb = Verb(
        "order",
        "порядок",
        "fight",
        Text(
            "Roll initiative for everyone, or set the order of turns",
            "Бросить инициативу всем или задать порядок ходов",
        ),
        Text(
            "order --roll\norder --roll Vic=12\norder Gun Vic Doc",
            "порядок бросить\nпорядок бросить Вик=12\nпорядок Гриф Вик Док",
        ),
    )
    sets_order = True
    names: Annotated[
        tuple[str | tuple[str, int], ...],
        arg(_Entrant(groups=True), "кто", "names from first to last, or totals", "имена по порядку или итоги"),
    ] = ()
    roll: Annotated[
        bool, flag(SWITCH, "бросить бросок", "roll for all who have no total", "бросить за всех, у кого нет итога")
    ] = False
    using: Using = ()

    def __post_init__(self) -> None:
        if not (self.names or self.roll):
            raise Malformed(ORDER_OR_ROLL)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        bare = tuple(state[each].name for each in self.names if isinstance(each, str))
        totals: dict[str, int | None] = {}
        for name, total in (each for each in self.names if not isinstance(each, str)):
            if totals.setdefault(state[name].name, total) != total:
                raise Refusal(TWO_TOTALS, name=name)
        if bare and (totals or self.roll):
            raise Refusal(TOTAL_WANTED, name=bare[0])
        if bare:
            for c in state.characters:
                state = state.put(replace(c, initiative=None))
                if not (c.dead or c.name in bare):
                    dice.tell(turns.LEFT_OUT, c.name)
            return turns.set_order(dice, state, bare)
        if self.roll:
            totals = dict.fromkeys(_to_roll(rules, state)) | totals
        state = turns.with_initiative(dice, rules, state, totals, self.using)
        return turns.set_order(
            dice, state, turns.by_initiative(state) if self.roll else turns.falling_in(state, totals)
        )

    def warning(self, state: State) -> Text | None:
        if self.roll or not all(isinstance(each, str) for each in self.names):
            return None
        names = [c.name for c in state.characters if not (c.dead or c.name in self.names)]
        return turn_order.WOULD_BE_LEFT_OUT.format(names=names) if names else None


def _to_roll(rules: Rules, state: State) -> list[str]:
    """Before the first turn, totals that players have already rolled stand. Otherwise everyone rolls afresh."""
    living = [c for c in state.characters if not c.dead]
    waiting = [c for c in living if c.initiative is None]
    keeps = not state.round and any(track.able(rules, c) for c in waiting)
    return [c.name for c in (waiting if keeps else living)]


class Initiative(NamesEffects, frozen=True, kw_only=True):
    verb = Verb(
        "initiative",
        "инициатива",
        "fight",
        Text(
            "Roll one character's initiative, and take their place", "Бросить инициативу за одного и занять своё место"
        ),
        Text("initiative Vic\ninitiative Vic 12", "инициатива Вик\nинициатива Вик 12"),
    )
    name: Who
    total: Annotated[int | None, arg(TOTAL, "итог", "the total, if already rolled", "итог, если уже бросили")] = None
    using: Using = ()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        state = turns.with_initiative(dice, rules, state, {state.living(self.name).name: self.total}, self.using)
        return turns.set_order(dice, state, turns.falling_in(state, [self.name]))

    def actor(self, state: State) -> str | None:
        """A second try, or moving again in an order that the GM typed, is the GM's to allow."""
        c, typed = state[self.name], state.round and all(c.initiative is None for c in state.characters)
        return self.name if c.initiative is None and not typed else None


class Next(InARound, frozen=True, kw_only=True):
    verb = Verb(
        "next",
        "дальше далее следующий",
        "fight",
        Text(
            "Start the next turn; after the last, a round passes",
            "Начать следующий ход; после последнего проходит раунд",
        ),
        Text("next\nnext --calm Vic", "дальше\nдальше покой Вик"),
    )
    # Set by a replay: whose turn it started, and whether that began a round.
    to: str | None = None
    new_round: bool | None = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return turns.next_turn(dice, rules, state, self.pace(rules, state), self.to, self.new_round)

    def again(self, replay: Replay) -> Self:
        return replace(self, **turn_order.same_turn(replay, self.to))
