"""The fields with which every game's actions name effects."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from feldsher.core.access import Access
from feldsher.core.commands import Action, Saying, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.definitions import Definitions
from feldsher.core.effects.definitions import (
    NO_SUCH_EFFECT,
    HasEffects,
    effect_names,
    for_one_roll,
    is_unlisted,
    lasting_of,
)
from feldsher.core.effects.holding import lasting_in_words
from feldsher.core.field_types import DURATION, NAMES, Kind, OneOf, RulesAndState, quoted, suggestion
from feldsher.core.lasting import ENDINGS, Lasting, read_lasting
from feldsher.core.party import C, Party
from feldsher.text import Lang, Refusal, Term, Text, TypingHint
from feldsher.text.spelling import excerpt

SEE_THE_EFFECTS = TypingHint(" “rules effects” lists them.", " Список выводит команда «правила effects».")


class _EffectKey(OneOf):
    """Any effect of the rules in force can be typed, but a list offers only those that suit the field."""

    names_a_thing = True

    def __init__(self, one_roll: bool) -> None:
        super().__init__(Text("EFFECT", "ЭФФЕКТ"), lambda world: effect_names(world.rules))
        self._one_roll = one_roll

    def read(self, typed: str, world: RulesAndState | None) -> str:
        known = self.vocabulary(world)
        if key := known.find(typed):
            return key
        hint = suggestion(typed, known.spellings(), SEE_THE_EFFECTS)
        raise Refusal(NO_SUCH_EFFECT, typed=excerpt(typed), hint=hint)

    def options(self, world: RulesAndState | None) -> list[Term]:
        if not world:
            return []
        party = world.state.characters
        # The likeliest first: those that someone already has, and then as the rules list them.
        held = {each.key for c in party for each in c.effects}
        # An offered trait is listed while somebody has it to use.
        had = {key for c in party for key in c.traits if self._one_roll}
        suited = (term for term, unlisted in _suited(world.rules, self._one_roll) if term.key in had or not unlisted)
        return sorted(suited, key=lambda term: term.key not in held)


# A page's forms ask for it dozens of times after each action.
@lru_cache(maxsize=32)
def _suited(rules: HasEffects, one_roll: bool) -> tuple[tuple[Term, bool], ...]:
    """Each with whether it is left out of lists."""
    terms = (term for term in effect_names(rules) if for_one_roll(rules.effects, term.key) == one_roll)
    return tuple((term, is_unlisted(rules.effects, term.key)) for term in terms)


class _Lasts(Kind):
    """Kept as its English words, as in a rules file."""

    hint = Text("DURATION", "СРОК")

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        named = [count for count in (3, 2) if count <= len(words) and ENDINGS.find(" ".join(words[:count]))]
        rounds = [2] if len(words) > 1 and words[0].isdecimal() else []
        return list(dict.fromkeys([*named, *rounds, *DURATION.spans(words, world, plain)]))

    def read(self, typed: str, world: RulesAndState | None) -> str:
        return read_lasting(typed).say("en")

    def write(self, value: str, lang: Lang) -> str:
        return quoted(read_lasting(value).say(lang))

    def in_words(self, value: str) -> Text:
        return lasting_in_words(read_lasting(value))


EFFECT = _EffectKey(one_roll=False)
ONE_ROLL_EFFECT = _EffectKey(one_roll=True)
LASTS = _Lasts()

Using = Annotated[
    tuple[str, ...],
    flag(
        ONE_ROLL_EFFECT,
        "учитывая используя",
        "an effect or a circumstance that counts for this roll alone",
        "эффект или обстоятельство только для этого броска",
    ),
]


def effect_verb(examples: Text) -> Verb:
    about = Text("Put an effect on: a condition, a spell, a drug", "Наложить эффект: состояние, заклинание, препарат")
    return Verb("effect condition", "эффект состояние наложить", "fight", about, examples)


class GiveEffect(Action, frozen=True, kw_only=True):
    """The base of each game's `effect`."""

    sayings = (Saying("effect {key}", "эффект {key}"),)
    name: Who
    gm_fields = ("also", "held_by")
    key: Annotated[str, arg(EFFECT, "эффект", "the effect", "какой эффект")]
    lasts: Annotated[
        str | None,
        flag(
            LASTS, "длится срок на", "how long, if not as usual: 1h, 3 rounds", "срок, если он необычный: 1ч, 3 раунда"
        ),
    ] = None
    also: Annotated[tuple[str, ...], flag(NAMES, "также и ещё", "someone else who gets it", "на кого ещё", "and")] = ()

    def bearers(self, state: Party[C]) -> list[str]:
        """In the order in which they were added. A group's dead are passed over."""
        named = {state.living(self.name).name, *(state[name].name for name in self.also)}
        return [c.name for c in state.characters if c.name in named and not c.dead]

    def lasting(self, effects: Definitions) -> Lasting:
        usual = lasting_of(effects, self.key)
        return read_lasting(self.lasts) if self.lasts else usual

    def access(self, rules: Any) -> Access:
        return Access(changes=frozenset({"effects"}), gives=frozenset({self.key}))

    def actor(self, state: Any) -> str | None:
        return self.name if set(self.also) <= {self.name} else None
