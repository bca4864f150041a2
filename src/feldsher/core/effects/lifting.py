"""`lift`, as far as all games share it."""

from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from msgspec.structs import replace

from feldsher.core.access import Access
from feldsher.core.commands import Action, Replay, Verb, fields_of
from feldsher.core.common_fields import pick
from feldsher.core.definitions import Definitions
from feldsher.core.effects import holding
from feldsher.core.effects.definitions import HasEffects, effect_names, name_of, vocabulary
from feldsher.core.field_types import RulesAndState, suggestion
from feldsher.core.party import C, Party
from feldsher.dice import Dice
from feldsher.text import Lang, Refusal, Text, fold
from feldsher.text.spelling import excerpt

R = TypeVar("R", bound=HasEffects)

NOT_HELD = Text("{name} does not have “{effect}”.", "{name}: эффекта «{effect}» нет.")
NOTHING_SO_CALLED = Text(
    "{name} has nothing called “{typed}”.{hint}", "{name}: ничего под названием «{typed}» нет.{hint}"
)
NOTHING_TO_LIFT = Text("{name} has nothing to lift.", "{name}: снимать нечего.")


def lift_verb(about: Text, examples: Text) -> Verb:
    return Verb("lift", "снять", "care", about, examples)


class LiftEffect(Action, Generic[R, C], frozen=True, kw_only=True):
    """The base of each game's `lift`. It ends an effect, or takes away an ailment: an injury or a complication.

    Each game declares the two positional fields, `bearer` and then `what`, under keys of its own, which are stored.
    """

    @property
    def bearer(self) -> str:
        name: str = getattr(self, fields_of(type(self))[0].key)
        return name

    @property
    def what(self) -> str | None:
        """An effect, or an ailment's number or name. None stands for the only one there is."""
        typed: str | None = getattr(self, fields_of(type(self))[1].key)
        return typed

    def of(self, what: str | None) -> Self:
        """The same action with another `what`."""
        return replace(self, **{fields_of(type(self))[1].key: what})

    def ailments(self, character: C) -> Sequence[Text]:
        raise NotImplementedError

    def ailment_with(self, character: C, key: str) -> int | None:
        """The place of an ailment that is this effect, whatever the GM has called it."""
        return None

    def same_ailment(self, replay: Replay) -> Self:
        """What `again` gives for an entry that took an ailment away."""
        raise NotImplementedError

    def without_ailment(self, dice: Dice, character: C, place: int) -> C:
        raise NotImplementedError

    def without_effect(self, dice: Dice, rules: R, character: C, key: str, why: Text) -> C:
        return holding.end(dice, rules.effects, character, lambda held: held.key == key, why)

    def play(self, dice: Dice, rules: R, state: Party[C]) -> Party[C]:
        character = state[self.bearer]
        key = self._effect_meant(rules.effects, character)
        if key is None:
            return state.put(self.without_ailment(dice, character, pick(self.ailments(character), self.what)))
        if not holding.find(character, key):
            if (place := self.ailment_with(character, key)) is not None:
                return state.put(self.without_ailment(dice, character, place))
            if not dice.replaying:
                raise Refusal(NOT_HELD, name=character.name, effect=name_of(rules.effects, key))
        # A rule that lifts it has said why.
        why = holding.BY_ITSELF if character.running else holding.LIFTED
        return state.put(self.without_effect(dice, rules, character, key, why))

    def access(self, rules: R) -> Access:
        if self.what and (key := effect_names(rules).find(self.what)):
            return Access(changes=frozenset({"effects"}), lifts=frozenset({key}))
        return super().access(rules)

    def _effect_meant(self, effects: Definitions, character: C) -> str | None:
        """None if an ailment is meant. An effect that is not held is taken only if no ailment's name begins so."""
        typed, keys, ailments = self.what, [held.key for held in character.effects], self.ailments(character)
        held_names = [name_of(effects, key) for key in keys]
        if typed is None:
            if not (keys or ailments):
                raise Refusal(NOTHING_TO_LIFT, name=character.name)
            return None if ailments else keys[pick(held_names, None)]
        if key := vocabulary(effects, keys).find(typed):
            return key
        spellings = (fold(word) for name in ailments for word in (name.en, name.ru))
        if ailments and (typed.isdecimal() or any(word.startswith(fold(typed)) for word in spellings)):
            return None
        if key := vocabulary(effects).find(typed):
            return key
        if ailments and not keys:
            return None
        known = [word for name in (*ailments, *held_names) for word in (name.en, name.ru)]
        raise Refusal(NOTHING_SO_CALLED, name=character.name, typed=excerpt(typed), hint=suggestion(typed, known))

    def spell(self, lang: Lang, world: RulesAndState | None = None) -> str:
        """A button names an effect by its key, which a Russian line should not show."""
        if lang == "ru" and world and self.what and self.what in world.rules.effects:
            return Action.spell(self.of(name_of(world.rules.effects, self.what).ru), lang, world)
        return super().spell(lang, world)

    def again(self, replay: Replay) -> Self:
        before, after = replay.before[self.bearer], replay.after[self.bearer]
        if len(self.ailments(after)) < len(self.ailments(before)):
            return self.same_ailment(replay)
        return self if self.what else self.of(before.effects[0].key)

    def actor(self, state: Party[C]) -> str | None:
        """A player may end their own effects, which a button names by key. An ailment is the GM's to lift."""
        return self.bearer if self.what and holding.find(state[self.bearer], self.what) else None

    @classmethod
    def suits(cls, state: Party[C], character: str) -> bool:
        return bool(state[character].effects)
