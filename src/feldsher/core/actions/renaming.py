"""Giving a character or a thing another name, in a state and in an action."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from feldsher.core.commands import Action, Verb, arg, fields_of
from feldsher.core.field_types import ANY_NAME, NEW_NAME, OneOf
from feldsher.core.party import NOBODY, Party
from feldsher.core.world import HouseRules, S
from feldsher.dice import Dice
from feldsher.text import Predicate, Refusal, Text, fold

A = TypeVar("A", bound=Action)

# The fields, anywhere in a state, that hold names. tests/play/test_renaming.py fails if a game has one more.
NAME_FIELDS = frozenset(
    {
        "name",
        "owner",
        "doctor",
        "medic",
        "caster",
        "held_by",
        "also_held_by",
        "bearers",
        "safe_from",
        "added_with",
        "order",
        "turn",
        "last_turn",
        "in_view",
    }
)

RENAMED = Predicate("is the new name of {was}", "— новое имя, прежнее было «{was}»")
SAME_NAME = Text("That is already the name: “{name}”.", "Имя и так «{name}».")


class Rename(Action, frozen=True, kw_only=True):
    verb = Verb(
        "rename",
        "переименовать",
        "party",
        Text("Give a character or a thing another name", "Дать персонажу или предмету другое имя"),
        Text("rename Assassin Sir Brand", "переименовать Убийцу Сэр Бранд"),
    )
    name: Annotated[str, arg(ANY_NAME, "кого", "the character or the thing", "персонаж или предмет")]
    to: Annotated[str, arg(NEW_NAME, "имя", "the new name", "новое имя", after="to в")]

    def play(self, dice: Dice, rules: HouseRules, state: Party[Any]) -> Party[Any]:
        if self.name not in state.names():
            raise Refusal(NOBODY, name=self.name)
        if self.to == self.name:
            raise Refusal(SAME_NAME, name=self.name)
        if fold(self.to) != fold(self.name):
            state.check_free(self.to)
        dice.tell(RENAMED, self.to, was=self.name)
        state = renamed(state, {self.name: self.to})
        if self.to in state and (group := state.group_for(self.to)):
            return state.put(replace(state[self.to], group=group))
        return state


def new_names(before: Party[Any], after: Party[Any]) -> dict[str, str]:
    """For everyone who is in both states under different names, the later name by the earlier."""
    later = {identity: name for name, identity in after.identities().items()}
    return {name: later[each] for name, each in before.identities().items() if later.get(each, name) != name}


def renamed(state: S, names: Mapping[str, str]) -> S:
    """The same state with these names changed wherever they are kept. Identities stay."""
    ids = tuple((names.get(name, name), identity) for name, identity in state.identities().items())
    changed: S = _walk(state, names, is_name=False)
    return replace(changed, ids=ids)


def with_names(action: A, names: Mapping[str, str], state: Party[Any]) -> A:
    """The same action for the same characters and things. `state` has them under the names that the action uses."""
    things = {name: new for name, new in names.items() if name not in state}
    kinds = {field.key: field.kind for field in fields_of(type(action))}
    changed = {}
    for key, value in asdict(action).items():
        kind = kinds.get(key)
        if kind is NEW_NAME:  # it also names a thing that is being changed
            changed[key] = _walk(value, things, is_name=True)
        elif not (kind and (kind.free or isinstance(kind, OneOf))):
            changed[key] = _walk(value, names, is_name=True)
    return replace(action, **changed)


def _walk(value: Any, names: Mapping[str, str], is_name: bool) -> Any:
    if isinstance(value, str):
        return names.get(value, value) if is_name else value
    if isinstance(value, tuple):
        return tuple(_walk(each, names, is_name) for each in value)
    if isinstance(value, Struct):
        fields = asdict(value)
        walked = {key: _walk(each, names, key in NAME_FIELDS) for key, each in fields.items()}
        return value if walked == fields else replace(value, **walked)
    return value
