"""`order`, as far as all games share it: names from first to last, or totals of initiative."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic

from msgspec.structs import replace

from feldsher.core.actions.turn_order import S
from feldsher.core.commands import Action, arg
from feldsher.core.field_types import Name, Number, RulesAndState, quoted
from feldsher.core.world import R
from feldsher.dice import Dice
from feldsher.text import Lang, Malformed, Phrase, Refusal, Text, fold

TOTAL = Number(-50, 100)

ORDER_SET = Phrase("The order of turns: {names}", "Порядок ходов: {names}")
LEFT_OUT = Phrase(
    "Left out of the order, and so with no turns: {names}", "Вне порядка и без своих ходов: {names}", "", "due"
)
WOULD_BE_LEFT_OUT = Text(
    "Left out of the order, and so with no turns: {names}.", "Вне порядка и без своих ходов останутся: {names}."
)
NAMES_OR_ROLL = Text(
    "“order” needs the names from first to last, totals such as Mia=12, or --roll.",
    "Команде «порядок» нужны имена от первого к последнему, итоги вроде Мия=12 или слово «бросить».",
)
NO_TOTAL = Text(
    "{name} has no total, though others have. Type one, like “{name}=12”, or add --roll.",
    "{name}: итог не указан, а у других он есть. Напишите «{name}=12» или добавьте «бросить».",
)
TWO_TOTALS = Text("{name} is given two totals.", "{name}: указано два разных итога.")


class _Entrant(Name):
    """A name or a group, which may have its total after it: `Mia=12`. That is read as a pair."""

    hint = Text("NAME[=TOTAL]", "ИМЯ[=ИТОГ]")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        ends = next((at for at, word in enumerate(words) if "=" in word), len(words))
        bare = [*words[:ends], *(word.rpartition("=")[0] for word in words[ends : ends + 1])]
        return list(dict.fromkeys([*super().spans(bare, world, plain)[:-1], *super().spans(words, world, plain)]))

    def read(self, typed: str, world: RulesAndState | None) -> Any:
        name, equals, total = typed.rpartition("=")
        if not equals or (world and fold(typed) in map(fold, self.known(world))):
            return super().read(typed, world)
        names = super().read(name.strip(), world)
        return tuple((each, TOTAL.read(total, world)) for each in ([names] if isinstance(names, str) else names))

    def write(self, value: str | tuple[str, int], lang: Lang) -> str:
        return quoted(value if isinstance(value, str) else f"{value[0]}={value[1]}")


Entrants = Annotated[
    tuple[str | tuple[str, int], ...],
    arg(
        _Entrant(groups=True),
        "кто",
        "names or groups: first to last, or with their totals",
        "имена или группы: от первого к последнему или с итогами",
    ),
]


class SetOrder(Action, Generic[R, S], frozen=True, kw_only=True):
    """The base of each game's `order`."""

    sets_order = True
    # The game declares them, since a struct can inherit fields from only one of its bases.
    if TYPE_CHECKING:
        names: Entrants = ()
        roll: bool = False

    def __post_init__(self) -> None:
        if not (self.names or self.roll):
            raise Malformed(NAMES_OR_ROLL)

    def by_totals(
        self, dice: Dice, rules: R, state: S, bare: Sequence[str], totals: Mapping[str, int]
    ) -> tuple[S, tuple[str, ...]]:
        """The state with the totals that are typed or rolled, and the order that they give."""
        raise NotImplementedError

    def by_hand(self, state: S) -> S:
        """What else an order with no totals changes."""
        return state

    def play(self, dice: Dice, rules: R, state: S) -> S:
        bare, totals = self.entrants(state)
        if totals and bare and not self.roll:
            raise Refusal(NO_TOTAL, name=bare[0])
        if self.roll or totals:
            return set_order(dice, *self.by_totals(dice, rules, state, bare, totals))
        state = set_order(dice, self.by_hand(state), tuple(bare))
        if left_out := self._left_out(state):
            dice.tell(LEFT_OUT, names=left_out)
        return state

    def warning(self, state: S) -> Text | None:
        names = self._left_out(state)
        return WOULD_BE_LEFT_OUT.format(names=names) if names else None

    def entrants(self, state: S) -> tuple[list[str], dict[str, int]]:
        """Those named without a total, and the totals of the others."""
        bare, totals = [], dict[str, int]()
        for entrant in self.names:
            if isinstance(entrant, str):
                bare.append(state[entrant].name)
                continue
            name, total = entrant
            if totals.setdefault(state[name].name, total) != total:
                raise Refusal(TWO_TOTALS, name=name)
        return bare, totals

    def _left_out(self, state: S) -> tuple[str, ...]:
        """The living whom an order with no totals leaves with no turns."""
        bare, totals = self.entrants(state)
        return () if self.roll or totals else tuple(c.name for c in state.characters if not (c.dead or c.name in bare))


def set_order(dice: Dice, state: S, order: tuple[str, ...]) -> S:
    """Once someone has moved, the new order goes on from them."""
    dice.tell(ORDER_SET, names=order)
    return replace(state, order=order, last_turn=state.last_turn_among(order))
