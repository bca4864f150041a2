"""A rule, an effect, a weapon or an injury in words."""

from typing import Any

from msgspec import convert

from feldsher.core.automation import compiling
from feldsher.core.automation.triggers import carried_by_injury
from feldsher.core.definitions import Carried
from feldsher.core.sentences.grammar import EditableSection, Grammar, grammar_of
from feldsher.core.sentences.saying import in_one_line
from feldsher.core.sentences.slots import STALE, Piece
from feldsher.core.world import World
from feldsher.house_rules.own import TITLES, in_words
from feldsher.text import LANGUAGES, Refusal, Text, as_text, joined

_TITLED = Text("{one} “{name}”. {words}.", "{one} «{name}». {words}.")


def words_of(world: World, grammar: Grammar, section: EditableSection, key: str, entry: dict[str, Any]) -> str:
    if section.part in TITLES:
        return in_words(world, section.part, key).words.say(grammar.lang)
    shown = {name: value for name, value in entry.items() if name not in ("also", "rules")}
    words = in_one_line(section.record, sentence_of(section, shown, key), grammar.lang)
    carried = carried_by_injury(world.rules, as_text(key), convert(entry.get("rules", ()), Carried))
    rules = (compiling.in_words(world.rules, each).say(grammar.lang) for each in carried if each.enabled)
    return ". ".join([words, *(each.removesuffix(".") for each in rules)])


def told(world: World, part: str, key: str, entry: dict[str, Any], name: Text) -> Text:
    """With what it is and its name. `part` is the key of its section."""
    if part in TITLES:
        return in_words(world, part, key).line()
    grammars = [grammar_of(world.rules, lang) for lang in LANGUAGES]
    words = Text(*(words_of(world, g, g.sections[part], key, entry) for g in grammars))
    section = grammars[0].sections[part]
    line = _TITLED.format(one=section.one, name=name, words=words)
    return joined([line, *(joined(["(", table, ")"], "") for table in section.tables if table.key == key)], " ")


def sentence_of(section: EditableSection, entry: dict[str, Any], key: str) -> Piece:
    if not (piece := section.record.read({"name": key, **entry})):
        raise Refusal(STALE)
    return piece
