"""`apply KEY NAME`: a rule that waits to be called for, or a table, and the buttons that do so."""

from typing import Annotated, Any, TypeVar

from msgspec.structs import replace

from feldsher.core.automation.triggers import Trigger, listeners, names_in, triggers
from feldsher.core.cards import Card, Shortcut
from feldsher.core.commands import Action, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.definitions import OwnTable
from feldsher.core.effects.definitions import name_of, vocabulary
from feldsher.core.effects.fields import Using
from feldsher.core.field_types import Name, OneOf, RulesAndState
from feldsher.core.moments import Moment
from feldsher.core.party import IS_DEAD, Member, Party
from feldsher.core.world import HouseRules
from feldsher.dice import Dice
from feldsher.text import Phrase, Refusal, Term, Text, Vocabulary

S = TypeVar("S", bound=Party[Any])
_SETTLED = ("key", "amount", "option")

IS_OFF = Phrase(
    "“{rule}” is off.⟨ Turn it on with: rules set own.{key}.enabled on⟩",
    "Правило «{rule}» выключено.⟨ Включить: правила задать own.{key}.enabled да⟩",
    "R",
)
NOT_CALLED = Phrase(
    "“{rule}” strikes by itself, at its own moment.⟨ Only a rule with when = “called” is applied by hand.⟩",
    "Правило «{rule}» срабатывает само, в свой момент.⟨ Вручную применяют только правила с when = «called».⟩",
    "R1",
)
NOT_FOR_MONSTERS = Phrase(
    "“{rule}” leaves monsters out⟨, unless it has monsters = true⟩.",
    "Правило «{rule}» не касается монстров⟨, пока в нём нет monsters = true⟩.",
    "R2",
)
PLAIN_DICE = Phrase(
    "The circumstance changed nothing: no effect bears on a table's dice.",
    "Указанное обстоятельство ничего не изменило: на бросок по таблице эффекты не действуют.",
    "R4",
    "due",
)
NEEDS_A_TARGET = Text("“{name}” needs a target⟨: add --at and a name⟩.", "«{name}»: нужна цель⟨: допишите «на» и имя⟩.")
NOT_AIMED = Text(
    "“{name}” touches only its own character, so it takes no targets.",
    "«{name}» касается только самого персонажа, поэтому цели не нужны.",
)
NOT_UNDER_IT = Text(
    "{name} does not have the effect “{effect}”. Put it on first.",
    "{name}: эффекта «{effect}» нет. Сначала наложите его.",
)
GONE = Text("There is no rule or table “{key}” in these rules.", "Правила или таблицы «{key}» в этих правилах нет.")


class RuleKey(OneOf):
    """Any rule or table can be typed, but a list offers only the rules that wait to be called."""

    def __init__(self) -> None:
        super().__init__(Text("RULE", "ПРАВИЛО"), lambda world: _keys(world.rules))

    def options(self, world: RulesAndState | None) -> list[Term]:
        called = _called(world.rules, *world.state.characters) if world else {}
        return [Term(each.name.en, each.name.ru, key) for key, each in called.items()]


def _keys(rules: HouseRules) -> Vocabulary:
    return Vocabulary(*vocabulary(rules.effects, _of_effects(rules)), *names_in(rules.tables), *names_in(rules.own))


def _of_effects(rules: HouseRules) -> dict[str, Trigger]:
    """Such a rule goes by its effect's key, so only an effect's first can be called for."""
    carried = reversed(listeners(rules).carried.get("called", ()))
    return {each.carrier: each for each in carried if each.carrier}


def _called(rules: HouseRules, *characters: Member) -> dict[str, Trigger]:
    """By key: those of the effects that are on any of them, and the table's own."""
    carried = _of_effects(rules)
    held = {each.key: carried[each.key] for c in characters for each in c.effects if each.key in carried}
    return held | {each.key: each for each in listeners(rules).own.get("called", ())}


class Apply(Action, frozen=True, kw_only=True):
    verb = Verb(
        "apply",
        "применить",
        "care",
        Text(
            "Apply one of the table's own rules, or roll on its own table",
            "Применить своё правило или бросить по своей таблице",
        ),
        Text("apply cautery Bor", "применить прижигание Бор"),
    )
    main_fields = ("at",)
    key: Annotated[str, arg(RuleKey(), "правило", "the rule or table", "правило или таблица")]
    name: Who
    at: Annotated[
        tuple[str, ...], flag(Name(groups=True), "на цель в", "a target, if the rule has any", "цель, если она нужна")
    ] = ()
    using: Using = ()

    def play(self, dice: Dice, rules: HouseRules, state: Party[Any]) -> Party[Any]:
        return call_for(dice, rules, state, self.key, self.name, self.using, self.at)

    def actor(self, state: Any) -> str | None:
        return self.name


def call_for(
    dice: Dice, rules: HouseRules, state: S, key: str, name: str, using: tuple[str, ...], at: tuple[str, ...]
) -> S:
    from feldsher.core.automation.language import language_of
    from feldsher.core.automation.running import fire

    character, known = state.living(name), triggers(rules)
    if not (trigger := known.get(f"own.{key}") or known.get(f"tables.{key}") or _of_effects(rules).get(key)):
        raise Refusal(GONE, key=key)
    if trigger.carrier and all(held.key != key for held in character.effects):
        raise Refusal(NOT_UNDER_IT, name=name, effect=name_of(rules.effects, key))
    if using and isinstance(trigger.written, OwnTable):
        dice.tell(PLAIN_DICE)
    if trigger.leaves_out(character):
        raise Refusal(NOT_FOR_MONSTERS, rule=trigger.name)
    if not trigger.enabled:
        dice.forbid(IS_OFF, rule=trigger.name, key=key)
    if trigger.when != "called":
        dice.forbid(NOT_CALLED, rule=trigger.name)
    if (aimed := is_aimed(rules, trigger)) != bool(at):
        raise Refusal(NEEDS_A_TARGET if aimed else NOT_AIMED, name=trigger.name)
    if at and not dice.replaying and all(state[each].dead for each in at):
        raise Refusal(IS_DEAD, name=at[0])
    # The targets share its roll, so that is made whoever is being followed.
    if not (at or dice.follows(character.name)):
        return state
    moment = Moment("called", language_of(rules).situation(using), targets=tuple(dict.fromkeys(at)))
    return state.put(fire(dice, rules, character, trigger, moment)[0])


def is_aimed(rules: HouseRules, trigger: Trigger) -> bool:
    from feldsher.core.automation.compiling import access_with_calls  # only a table with such rules pays for this

    return access_with_calls(rules, [trigger]).aims


def with_buttons(rules: HouseRules, card: Card, character: Member, apply: type[Action] = Apply) -> Card:
    """One for each rule that can be called for this character."""
    called = {} if character.dead else _called(rules, character)
    buttons = tuple(
        Shortcut(each.name, apply, {"key": key, "name": character.name}, _SETTLED, not is_aimed(rules, each))
        for key, each in called.items()
        if not each.leaves_out(character)
    )
    return replace(card, shortcuts=card.shortcuts + buttons) if buttons else card
