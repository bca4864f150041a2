"""Some of a table's own rules as a small file for another table."""

from collections.abc import Iterable

from feldsher.core.automation.needs import Part, with_needs
from feldsher.core.automation.triggers import key_in, names_in
from feldsher.core.field_types import suggestion
from feldsher.core.world import HouseRules, World
from feldsher.games import GAMES
from feldsher.house_rules.own import in_words, parts_in
from feldsher.house_rules.rulebook import default_world
from feldsher.house_rules.template import inline
from feldsher.storage.repository import plain
from feldsher.text import Lang, Refusal, Term, Text, TypingHint
from feldsher.text.spelling import excerpt

# The first line of a shared file. It is the same in every language, and says that the file is to be shown first.
SHARED = "# feldsher: shared rules"

NO_SUCH_RULE = Text(
    "There is no rule, table or effect “{typed}”.{hint}", "Правила, таблицы или эффекта «{typed}» нет.{hint}"
)
SEE_THE_RULES = TypingHint(" “rules own” lists them.", " Список выводит команда «правила own».")
NOTHING_TO_SHARE = Text(
    "No rule of the table's own is on. Name those to share.", "Ни одно своё правило не включено. Назовите нужные."
)
_HEADER = Text(
    "# {game}. Drop this file on Feldsher's page, send it to the bot, or: feldsher import FILE",
    "# {game}. Перетащите файл на страницу Фельдшера, отправьте боту или: feldsher импорт ФАЙЛ",
)


def rules_in_force(world: World) -> tuple[Term, ...]:
    return tuple(term for term in names_in(world.rules.own) if world.rules.own[term.key].enabled)


def shared_file(world: World, typed: Iterable[str], lang: Lang) -> str:
    """These rules, tables or effects, or else every rule that is on, with all that they need and is not as shipped."""
    import tomlkit

    rules, shipped = world.rules, default_world(world.game.key).rules
    chosen = [_part(rules, each) for each in typed] or [("own", key) for key, rule in rules.own.items() if rule.enabled]
    if not chosen:
        raise Refusal(NOTHING_TO_SHARE)
    parts, stored = set(with_needs(rules, chosen)), plain(rules)
    lines = [SHARED, _HEADER.format(game=GAMES[world.game.key]).say(lang)]
    for section in parts_in(rules):
        for key, value in stored[section].items():
            as_shipped = section == "effects" and rules.effects[key] == shipped.effects.get(key)
            if (section, key) in chosen or ((section, key) in parts and not as_shipped):
                lines += ["", f"# {in_words(world, section, key).words.say(lang)}".rstrip()]
                lines.append(f"[{section}.{tomlkit.key(key).as_string()}]")
                lines += (f"{name} = {inline(each).as_string()}" for name, each in value.items() if name != "enabled")
    return "\n".join(lines) + "\n"


def _part(rules: HouseRules, typed: str) -> Part:
    """`effects.fever` tells an effect from a rule of the same name."""
    section, _, exact = typed.partition(".")
    if section in parts_in(rules) and exact in getattr(rules, section):
        return section, exact
    for section in parts_in(rules):
        if key := key_in(getattr(rules, section), typed):
            return section, key
    known = [word for section in parts_in(rules) for word in names_in(getattr(rules, section)).spellings()]
    raise Refusal(NO_SUCH_RULE, typed=excerpt(typed), hint=suggestion(typed, known, SEE_THE_RULES))
