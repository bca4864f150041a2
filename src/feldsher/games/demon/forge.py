"""Lore of the Forge 1: Enhance Object."""

from msgspec.structs import replace

from feldsher.core.effects.definitions import name_of
from feldsher.dice import Dice, Why
from feldsher.games.demon import rolling
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Character, Enhancement, Item, Situation, State
from feldsher.games.demon.model.house_rules import Rules, melee_kind
from feldsher.games.demon.rolling import PoolRoll
from feldsher.text import Phrase, Predicate, Refusal, Text

ENHANCING = Why("Enhance Object", "улучшение предмета", "enhance")
FORGE = Text("the Forge", "Кузня")
NO_LORE = Phrase("{name} is not a demon with the Lore of the Forge.", "{name} — не демон со Знанием Кузни.", "F2")
NOT_MECHANICAL = Phrase(
    "The Forge works only on what acts mechanically or electronically, and “{item}” ({kind}) does not.",
    "Кузня действует только на механику и электронику, а «{item}» ({kind}) к ним не относится.",
    "F1",
)
MAYBE_MECHANICAL = Phrase(
    "Whether “{item}” ({kind}) is mechanical is the GM's to say⟨: “item” with --mechanical⟩.",
    "Считать ли «{item}» ({kind}) механизмом, решает мастер⟨: команда «предмет» со словом «механический»⟩.",
    "F1",
)
ALREADY_ENHANCED = Phrase(
    "“{item}” is already enhanced, and cannot be again while that lasts.",
    "На «{item}» уже есть улучшение: пока оно держится, новое невозможно.",
    "F2",
)
NO_COMPLEXITY = Phrase(
    "The GM must name the complexity of “{item}”⟨: add --difficulty⟩.",
    "Сложность для «{item}» называет мастер⟨: добавьте «сложность»⟩.",
    "F2",
)
NOT_ENHANCED = Predicate("is unchanged", "не меняется", "F2")
ENHANCED = Predicate(
    "is enhanced {lasts}: difficulty {own} for {caster}, {others} for anyone else",
    "получает улучшение {lasts}: сложность {own} для создателя ({caster}) и {others} для остальных",
    "F3",
    "good",
)
ENHANCEMENT_ENDS = Phrase("the enhancement fades", "улучшение рассеивается", "F2")


def mechanical(rules: Rules, item: Item) -> bool:
    """Whether the Forge works on it. The rules decide for a kind that they list, and the GM for any other."""
    if item.kind in rules.things:
        return rules.things[item.kind].mechanical
    return item.kind in rules.weapons or bool(melee_kind(rules, item.kind)) or item.mechanical


def complexity(rules: Rules, item: Item) -> int | None:
    if item.kind in rules.weapons:
        return rules.forge.gun_complexity
    kind = "hammer" if item.kind not in rules.things and melee_kind(rules, item.kind) else item.kind
    return rules.things[kind].complexity if kind in rules.things else None


def relief(rules: Rules, item: Item, user: str | None) -> int:
    """How much easier the thing is for this user."""
    if item.enhancement is None:
        return 0
    successes = item.enhancement.successes
    return successes if user == item.enhancement.caster else min(successes, rules.forge.others_at_most)


def with_item(rules: Rules, test: PoolRoll, item: Item | None, user: str | None) -> PoolRoll:
    if item is None or item.enhancement is None:
        return test
    return replace(test.harder(FORGE, -relief(rules, item, user)), cursed=item.enhancement.cursed)


def armour_of(rules: Rules, state: State, owner: str) -> Item | None:
    """The owner's best enhanced armour."""
    enhanced = (item for item in state.items if item.kind == "armour" and item.owner == owner and item.enhancement)
    return max(enhanced, key=lambda item: relief(rules, item, owner), default=None)


def enhance(
    dice: Dice,
    rules: Rules,
    caster: Character,
    item: Item,
    difficulty: int | None,
    permanent: bool,
    torment: bool,
    situation: Situation,
) -> tuple[Character, Item]:
    if caster.kind != "demon" or not caster.forge:
        dice.forbid(NO_LORE, name=caster.name)
    if not mechanical(rules, item):
        told = NOT_MECHANICAL if item.kind in rules.things else MAYBE_MECHANICAL
        dice.forbid(told, item=item.name, kind=name_of(rules.things, item.kind))
    if item.enhancement:
        dice.forbid(ALREADY_ENHANCED, item=item.name)
    difficulty = complexity(rules, item) if difficulty is None else difficulty
    if difficulty is None:
        raise Refusal(NO_COMPLEXITY, item=item.name)
    if permanent and caster.willpower_points < 1 + situation.willpower:
        dice.forbid(say.NO_WILLPOWER, name=caster.name, has=caster.willpower_points, needs=1 + situation.willpower)

    caster = rolling.take_action(dice, rules, caster, situation.willpower)
    test = rolling.skill_test(rules, caster, ENHANCING, "F2", ("perception", "crafts"), difficulty, "enhance")
    successes = rolling.roll(dice, rules, caster.name, test, situation).count
    if not successes:
        dice.tell(NOT_ENHANCED, item.name)
        return caster, item
    item = replace(item, enhancement=Enhancement(caster.name, successes, permanent, torment))
    lasts = say.FOR_GOOD if permanent else say.FOR_THE_SCENE
    dice.tell(ENHANCED, item.name, lasts=lasts, caster=caster.name, own=-successes, others=-relief(rules, item, None))
    if torment:
        dice.tell(say.CURSED, item.name)
    return rolling.pay_willpower(dice, caster, permanent), item


def end_scene(dice: Dice, item: Item) -> Item:
    if item.enhancement is None or item.enhancement.permanent:
        return item
    dice.tell(ENHANCEMENT_ENDS, item.name)
    return replace(item, enhancement=None)
