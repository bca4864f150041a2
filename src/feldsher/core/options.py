"""The flags that go with any action."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import force_setattr

from feldsher.core.choices import CHOSEN
from feldsher.core.commands import flag
from feldsher.core.field_types import SWITCH, Kind, Number, RulesAndState
from feldsher.dice.sources import Digital, Given, Source
from feldsher.text import Refusal, Text, fold
from feldsher.text.spelling import excerpt

ASK = "ask"

NOT_FACES = Text(
    "“{typed}” is not a list of faces. Write it like 3,4,15, or “ask” to be asked roll by roll.",
    "«{typed}» — не список граней. Пишите так: 3,4,15 — или «спросить», чтобы вводить броски по одному.",
)
ODDS_AND_DICE = Text(
    "Odds are taken before the dice are rolled: leave out one of the two.",
    "Шансы считают до броска: уберите либо шансы, либо кости.",
)
NOT_ROLLED = Text(
    "This command has no odds and takes no dice, so nothing was done.",
    "У этой команды нет шансов, и кости ей не нужны, поэтому ничего не сделано.",
)
SEED_AND_DICE = Text(
    "Give either the faces or a seed, not both.", "Укажите либо грани, либо зерно, но не то и другое сразу."
)
NOBODY_TO_ASK = Text(
    "There is nobody to ask here: give the faces, like 3,4,15.",
    "Здесь некого спрашивать: перечислите грани, например 3,4,15.",
)

_FACES = re.compile(r"[ ,;]*[0-9]{1,6}([ ,;]+[0-9]{1,6})*[ ,;]*")


class _Faces(Kind):
    hint = Text("FACES|ask", "ГРАНИ|спросить")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        count = 1
        while count < len(words) and _FACES.fullmatch(words[count]):
            count += 1
        return list(dict.fromkeys([count, 1]))

    def read(self, typed: str, world: RulesAndState | None) -> str:
        if fold(typed) in (ASK, "спросить", "спроси", "?"):
            return ASK
        if not _FACES.fullmatch(typed):
            raise Refusal(NOT_FACES, typed=excerpt(typed))
        return ",".join(re.findall("[0-9]+", typed))


class Options(Struct, frozen=True, kw_only=True):
    dice: Annotated[
        str | None,
        flag(
            _Faces(), "кости кубы кубики", "faces rolled at the table, or “ask”", "что выпало за столом, или «спросить»"
        ),
    ] = None
    seed: Annotated[
        int | None, flag(Number(-(2**63), 2**64), "зерно", "repeatable digital dice", "повторяемые цифровые броски")
    ] = None
    odds: Annotated[
        bool, flag(SWITCH, "шансы", "change nothing and show the chances", "ничего не менять, а показать шансы")
    ] = False
    estimate: Annotated[
        bool, flag(SWITCH, "оценка", "estimate the odds with random dice", "оценить шансы случайными бросками")
    ] = False
    choose: Annotated[
        tuple[tuple[str, int | None], ...],
        flag(
            CHOSEN, "выбрать", "yes to this choice, should it come up", "согласиться на этот выбор, если он возникнет"
        ),
    ] = ()
    force: Annotated[
        bool, flag(SWITCH, "вопреки принудительно", "the GM overrules a refusal", "мастер отменяет запрет правил")
    ] = False
    secret: Annotated[bool, flag(SWITCH, "тайно", "an entry for the GM alone", "запись только для мастера")] = False
    yes: Annotated[
        bool, flag(SWITCH, "да", "do not ask before a deadly wait", "не переспрашивать, если ожидание опасно")
    ] = False

    def __post_init__(self) -> None:
        if self.estimate:  # or the action would really be played
            force_setattr(self, "odds", True)
        if self.dice and self.odds:
            raise Refusal(ODDS_AND_DICE)
        if self.dice not in (None, ASK) and self.seed is not None:
            raise Refusal(SEED_AND_DICE)

    def check_no_dice(self) -> None:
        """For a command that rolls nothing. It must not go ahead, since `--odds` promises to change nothing."""
        if self.odds or self.dice:
            raise Refusal(NOT_ROLLED)

    def source(self) -> Source:
        """The dice that these options name. A front end that can ask makes its own for `ask`."""
        if self.dice == ASK:
            raise Refusal(NOBODY_TO_ASK)
        return Digital(self.seed) if self.dice is None else Given(int(face) for face in self.dice.split(",") if face)
