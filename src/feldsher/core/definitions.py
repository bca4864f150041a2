"""An effect, a rule and a table as a rules file writes them."""

from collections.abc import Mapping
from typing import Annotated, Protocol

from msgspec import Meta, Struct, field

from feldsher.core.settings import DiceFormula, Heading, Results, Wording
from feldsher.text import Text

MOST_RULES = 100
MOST_CARRIED = 20
MOST_TABLES = 50
MOST_ROWS = 100
MOST_COMMANDS = 10
OUTCOMES = ("then", "success", "failure", "botch")

Commands = Annotated[tuple[str, ...], Meta(max_length=MOST_COMMANDS)]


class SettingsGroup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A part of a house-rules file. A misspelt key is refused and not passed over."""


class OwnRule(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    # What it is for, in its author's words.
    text: Wording | str = ""
    enabled: bool = True
    when: str
    if_: str = field(name="if", default="")
    # What its character pays for it, such as "reaction" or "ki 2".
    cost: Commands = ()
    # Whether they are asked first. Unless this says, they are if it costs anything.
    ask: bool | None = None
    # What `--choose` calls it, if not by its own key or by that of the effect that carries it.
    choice: str = ""
    roll: str | int = ""
    dc: str | int = ""
    success: Commands = ()
    failure: Commands = ()
    botch: Commands = ()
    then: Commands = ()
    # A rule that an effect or an injury carries is for whoever has that, whatever this says.
    monsters: bool = False
    # Shown beside its roll.
    clause: str = ""


class OwnRow(SettingsGroup, frozen=True, omit_defaults=True):
    roll: Results
    text: Wording | str = ""
    then: Commands = ()


class OwnTable(SettingsGroup, frozen=True, kw_only=True, omit_defaults=True):
    name: Wording | str = ""
    dice: DiceFormula
    rows: Annotated[tuple[OwnRow, ...], Meta(min_length=1, max_length=MOST_ROWS)]


# The types of the sections `own` and `tables`, and of an effect's `rules`.
OwnRules = Annotated[dict[str, OwnRule], Meta(max_length=MOST_RULES), Heading("Our own rules", "Свои правила")]
OwnTables = Annotated[dict[str, OwnTable], Meta(max_length=MOST_TABLES), Heading("Our own tables", "Свои таблицы")]
Carried = Annotated[tuple[OwnRule, ...], Meta(max_length=MOST_CARRIED)]


class HasNames(Protocol):
    """An entry of the rules, such as an effect or a weapon, with the other words for it."""

    @property
    def name(self) -> Text | str: ...

    @property
    def also(self) -> str: ...


class Definition(HasNames, Protocol):
    """What every game's effect has besides its mechanics."""

    @property
    def text(self) -> Text | str: ...

    @property
    def lasts(self) -> str: ...

    @property
    def trait(self) -> bool: ...
    @property
    def unlisted(self) -> bool: ...
    @property
    def quiet(self) -> bool: ...

    @property
    def rules(self) -> tuple[OwnRule, ...]: ...


Definitions = Mapping[str, Definition]
