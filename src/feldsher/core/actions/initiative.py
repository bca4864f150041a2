"""`order`, as far as all games share it: names from first to last, or totals of initiative."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic

from msgspec.structs import replace

from feldsher.core.actions.turn_order import NOBODY_TO_MOVE, S
from feldsher.core.commands import Action, arg, flag
from feldsher.core.field_types import SWITCH, Name, Number, RulesAndState, quoted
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
WHOLE_OF_NOBODY = Text("An order needs at least one name.", "В порядке ходов должно остаться хотя бы одно имя.")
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
Rolls = Annotated[
    bool,
    flag(
        SWITCH,
        "бросить бросок",
        "roll for those named with no total; with no such names, for those who have none yet, or else for all",
        "бросить за названных без итога; если таких нет — за тех, кто ещё не бросал, а иначе за всех",
    ),
]
Whole = Annotated[
    bool,
    flag(
        SWITCH,
        "целиком",
        "these names are the whole order, and only a new total moves anyone",
        "это весь порядок ходов, и место меняет только тот, у кого новый итог",
    ),
]
# For each who has a total, what sorts them from first to last.
Ranks = Mapping[str, tuple[int, ...]]


class SetOrder(Action, Generic[R, S], frozen=True, kw_only=True):
    """The base of each game's `order`."""

    sets_order = True
    gm_fields = ("whole",)
    # The game declares them, since a struct can inherit fields from only one of its bases.
    if TYPE_CHECKING:
        names: Entrants = ()
        roll: Rolls = False
        whole: Whole = False

    def __post_init__(self) -> None:
        if self.whole and not self.names:
            raise Refusal(WHOLE_OF_NOBODY)
        if not (self.names or self.roll):
            raise Malformed(NAMES_OR_ROLL)

    def with_totals(self, dice: Dice, rules: R, state: S, rolling: Sequence[str], typed: Mapping[str, int]) -> S:
        raise NotImplementedError

    def ranks(self, state: S) -> Ranks:
        raise NotImplementedError

    def placed(self, state: S, names: Sequence[str]) -> tuple[str, ...]:
        """The order once these have fallen into place by their totals."""
        raise NotImplementedError

    def can_roll(self, rules: R, state: S, name: str) -> bool:
        return True

    def play(self, dice: Dice, rules: R, state: S) -> S:
        bare, totals = self.entrants(state)
        if self.whole:
            state = self._rewritten(dice, rules, state, bare, totals)
        elif totals and bare and not self.roll:
            raise Refusal(NO_TOTAL, name=bare[0])
        elif self.roll or totals:
            asked = (bare or self._yet_to_roll(rules, state)) if self.roll else ()
            rolling = [name for name in asked if not state[name].dead and name not in totals]
            state = self.with_totals(dice, rules, state, rolling, totals)
            state = set_order(dice, state, self.placed(state, [*rolling, *totals]))
        else:
            state = set_order(dice, state, tuple(bare))
        if left_out := self._left_out(state):
            dice.tell(LEFT_OUT, names=left_out)
        return state

    def _yet_to_roll(self, rules: R, state: S) -> list[str]:
        """Once all who can roll have a total, another roll is a new order."""
        living = [name for name in state.sequence if not state[name].dead]
        if not living:
            raise Refusal(NOBODY_TO_MOVE)
        waiting = [name for name in living if state[name].initiative is None]
        return waiting if any(self.can_roll(rules, state, name) for name in waiting) else living

    def _rewritten(self, dice: Dice, rules: R, state: S, bare: Sequence[str], totals: Mapping[str, int]) -> S:
        """A name that stands alone has no total, unless it rolls one."""
        written = dict.fromkeys(state[each if isinstance(each, str) else each[0]].name for each in self.names)
        bare = [name for name in bare if name not in totals]
        rolling = [name for name in bare if self.roll and not state[name].dead]
        typed = {name: total for name, total in totals.items() if total != state[name].initiative}
        for name in bare:
            if name not in rolling:
                state = state.put(replace(state[name], initiative=None))
        state = self.with_totals(dice, rules, state, rolling, typed)
        return set_order(dice, state, rearranged(tuple(written), {*rolling, *typed}, self.ranks(state)))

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
        """The living whom an order that is written out leaves with no turns."""
        bare, totals = self.entrants(state)
        if not self.whole and (self.roll or totals):
            return ()
        return tuple(c.name for c in state.characters if not (c.dead or c.name in bare or c.name in totals))


def rearranged(written: Sequence[str], moving: Collection[str], ranks: Ranks) -> tuple[str, ...]:
    """Each of `moving` goes no further than their total demands, or last if they have none. The others stay."""
    order = sorted(written, key=lambda name: name in moving and name not in ranks)
    settled = {name for name in written if name in ranks and name not in moving}
    for name in sorted((name for name in moving if name in ranks), key=ranks.__getitem__):
        was = order.index(name)
        order.remove(name)
        rivals = [place for place, other in enumerate(order) if other in settled]
        latest = next((place for place in rivals if ranks[order[place]] > ranks[name]), len(order))
        earliest = max((place + 1 for place in rivals if place < latest), default=0)
        order.insert(min(max(was, earliest), latest), name)
        settled.add(name)
    return tuple(order)


def set_order(dice: Dice, state: S, order: tuple[str, ...]) -> S:
    """Once someone has moved, the new order goes on from them."""
    dice.tell(ORDER_SET, names=order)
    return replace(state, order=order, last_turn=state.last_turn_among(order))
