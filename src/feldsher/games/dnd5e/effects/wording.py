"""Mechanics in words, for an effect or an injury whose author wrote none."""

from collections.abc import Iterator

from feldsher.core.effects.definitions import name_of
from feldsher.core.lasting import Held
from feldsher.core.settings import wording
from feldsher.dice.notation import read_formula
from feldsher.games.dnd5e.effects.in_force import levels_of
from feldsher.games.dnd5e.model.character import Injury
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.mechanics import TWICE, Changes, Effect, Mechanics, Survival
from feldsher.games.dnd5e.model.roll_kinds import in_words
from feldsher.games.dnd5e.model.terms import ANY_DAMAGE, DAMAGE_TYPES
from feldsher.text import Text, joined

_ROLLS = {
    "advantage": Text("advantage on {rolls}", "{rolls} — с преимуществом"),
    "disadvantage": Text("disadvantage on {rolls}", "{rolls} — с помехой"),
    "fails": Text("fails {rolls}", "{rolls} проваливаются без броска"),
    "critical": Text("{rolls} that hit are criticals", "{rolls} при попадании становятся критами"),
}
_TYPES = {
    "resist": Text("resistance to {types:dative}", "сопротивление {types:dative}"),
    "immune": Text("immunity to {types:dative}", "иммунитет к {types:dative}"),
    "vulnerable": Text("vulnerability to {types:dative}", "уязвимость к {types:dative}"),
    "absorbs": Text("healed by {types:genitive}", "лечится от {types:genitive}"),
}
_EFFECTS = {
    "conditions": Text("also brings {effects}", "вдобавок {effects}"),
    "prevents": Text("cannot gain {effects}", "не действует {effects}"),
}
_VALUES = {
    "ac": Text("AC {value:+}", "КД {value:+}"),
    "speed": Text("speed {value:+} feet", "скорость {value:+} фт."),
    "halves_speed": Text("speed is halved", "скорость вдвое меньше"),
    "max_hp": Text("maximum HP {value:+}", "максимум хитов {value:+}"),
    "halves_max_hp": Text("maximum HP are halved", "максимум хитов вдвое меньше"),
    "short_rest_hours": Text("a short rest takes {value} h", "короткий отдых длится {value} ч"),
    "long_rest_hours": Text("a long rest takes {value} h", "продолжительный отдых длится {value} ч"),
    "turn_end_loss": Text("loses {value} HP as each turn ends", "в конце хода теряет {value:хит|хита|хитов}"),
    "kills": Text("death", "смерть"),
    "evades": Text(
        "a Dexterity save for half leaves no damage, and a failed one half",
        "при спасброске Ловкости на половину успех отменяет весь урон, а провал — половину",
    ),
    "down_at_zero": Text("at 0 HP is down until their turn, and not dead", "при 0 хитов не погибает до своего хода"),
    "magic_weapons": Text("weapon attacks are magical", "атаки оружием считаются магическими"),
}
_DENIED = {
    "actions": Text("no actions", "не совершает действий"),
    "reaction": Text("no reactions", "не совершает реакций"),
    "concentration": Text("cannot concentrate", "не может держать концентрацию"),
    "temp-hp": Text("gains no temporary HP", "не получает временных хитов"),
    "hit-dice": Text("a long rest returns no hit dice", "отдых не возвращает кости хитов"),
    "long-rest": Text("a long rest does no good", "продолжительный отдых не идёт впрок"),
}
_SOURCES = {
    "any": Text("any healing", "любое лечение"),
    "potion": Text("a potion", "зелье"),
    "spell": Text("a spell", "заклинание"),
    "hit-die": Text("a hit die", "кость хитов"),
}
_HEALS = {
    "half": Text("{source} restores half, rounded down", "{source} даёт половину хитов, с округлением вниз"),
    "half up": Text("{source} restores half, rounded up", "{source} даёт половину хитов, с округлением вверх"),
    "none": Text("{source} restores nothing", "{source} не возвращает хитов"),
}
_HEALS_MORE = Text("{source} restores {change:+} HP", "{source} даёт {change:+} к хитам")
_BONUS = Text("{amount} to {rolls}", "{rolls} {amount}")
_TOP_SPEED = Text("speed is at most {value} feet", "скорость не выше {value} фт.")
_AFTER_POTION = Text("after a potion: {effect}", "после зелья — {effect}")
_SURVIVES = Text("a felling hit leaves 1 HP", "после смертельного удара остаётся с 1 хитом")
_UP_TO = Text(" if it deals at most {most}", ", если урон не больше {most}")
_ON_A_SAVE = Text(
    " on a Constitution save at DC {dc} + the damage", " при успешном спасброске Телосложения Сл {dc} + урон"
)
_UNLESS = Text(" (unless: {cases})", " (исключения: {cases})")
_ONCE = Text("once a turn", "раз за ход")
_CRITICAL = Text("a critical", "крит")
_OFFERED = Text("{when} — {changes}", "{when} — {changes}")
_SECOND = Text("with a second such injury", "при второй такой травме")
# How the shipped tables, and any that copy them, say that there is nothing to remember.
_HARMLESS = ("no penalty", "штрафов нет")


def signed(amount: str) -> Text:
    """`+1d4`, `−2`."""
    formula = Text("{formula}", "{formula}").format(formula=read_formula(amount))
    return Text(*(each.replace("-", "−") if each[0] in "-−" else f"+{each}" for each in (formula.en, formula.ru)))


def of_mechanics(rules: Rules, *all_changes: Changes) -> Text:
    parts = [part for changes in all_changes for part in _parts(rules, changes)]
    for changes in all_changes:
        for key, offered in changes.offered.items() if isinstance(changes, Mechanics) else ():
            when = _SECOND if key == TWICE else name_of(rules.effects, key)
            parts.append(_OFFERED.format(when=when, changes=joined(_parts(rules, offered))))
    counts = {part: parts.count(part) for part in parts}
    return joined((joined([part, f" ×{count}" * (count > 1)], "") for part, count in counts.items()), "; ")


def of_effect(rules: Rules, held: Held) -> Text:
    effect = rules.effects.get(held.key)
    if effect is None:
        return Text("", "")
    levels = levels_of(rules, effect)[: held.level or 0]
    words = wording(effect.text) if effect.text else _of_parts(rules, effect, *levels)
    if effect.text or not effect.rules:
        return words
    from feldsher.core.automation.words import carried_in_words  # only such an effect pays for this import

    return joined([*[words] * bool(words.en), *carried_in_words(rules, held.key)], ". ")


def of_definition(rules: Rules, key: str) -> Text:
    """With every level, unless its own words say it all."""
    effect = rules.effects[key]
    levels = [joined([f"{n})", of_mechanics(rules, each)], " ") for n, each in enumerate(levels_of(rules, effect), 1)]
    parts = [wording(effect.text)] if effect.text else [_of_parts(rules, effect), *levels]
    return joined([part for part in parts if part.en], "; ")


def of_injury(rules: Rules, injury: Injury) -> Text:
    return injury.effect if injury.effect.en else of_mechanics(rules, injury.mechanics)


def hinders(words: Text) -> bool:
    return bool(words.en) and not words.en.casefold().startswith(_HARMLESS)


def _of_parts(rules: Rules, effect: Effect, *levels: Changes) -> Text:
    parts = [of_mechanics(rules, effect, *levels)]
    if effect.survives:
        parts.append(_of_survival(rules, effect.survives))
    if effect.once:
        parts.append(_ONCE)
    return joined((part for part in parts if part.en), "; ")


def _of_survival(rules: Rules, stand: Survival) -> Text:
    cases: list[Text] = [DAMAGE_TYPES[key] if key in DAMAGE_TYPES else _CRITICAL for key in stand.unless]
    cases += [name_of(rules.effects, stand.leaves)] if stand.leaves else []
    limit = _UP_TO.format(most=stand.up_to) if stand.up_to else ""
    save = "" if stand.dc is None else _ON_A_SAVE.format(dc=stand.dc)
    return joined([_SURVIVES, limit, save, _UNLESS.format(cases=cases) if cases else ""], "")


def _parts(rules: Rules, changes: Changes) -> Iterator[Text]:
    for key, words in _ROLLS.items():
        if selectors := getattr(changes, key):
            yield words.format(rolls=[in_words(selector) for selector in selectors])
    for selector, amount in changes.bonus.items():
        yield _BONUS.format(amount=signed(str(amount)), rolls=in_words(selector))
    yield from (words.format(value=value) for key, words in _VALUES.items() if (value := getattr(changes, key)))
    if changes.top_speed is not None:
        yield _TOP_SPEED.format(value=changes.top_speed)
    for key, words in _TYPES.items():
        if kinds := getattr(changes, key):
            yield words.format(types=[DAMAGE_TYPES[kind] if kind in DAMAGE_TYPES else ANY_DAMAGE for kind in kinds])
    for source, change in changes.healing.items():
        yield _HEALS.get(str(change), _HEALS_MORE).format(source=_SOURCES[source], change=change)
    yield from (_DENIED[what] for what in changes.denies)
    for key, words in _EFFECTS.items():
        if keys := getattr(changes, key):
            yield words.format(effects=[name_of(rules.effects, each) for each in keys])
    if changes.after_potion:
        yield _AFTER_POTION.format(effect=name_of(rules.effects, changes.after_potion))
