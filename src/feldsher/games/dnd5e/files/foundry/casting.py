"""A Foundry hero's classes, spells and slots."""

from feldsher.core.effects.definitions import vocabulary
from feldsher.formats.documents import Node
from feldsher.formats.foundry import system_of
from feldsher.games.dnd5e.actions.sheet_powers import PACT, Powers
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.powers import features, library
from feldsher.text import Vocabulary
from feldsher.text.spelling import excerpt


def powers_of(rules: Rules, actor: Node, classes: list[tuple[Node, int]]) -> tuple[Powers, set[str]]:
    """With the paths of the items that this accounts for.

    Other features are not matched by name: the feat Lucky is not a halfling's, and Defense is in the AC already.
    """
    known = vocabulary(rules.classes)
    levels = tuple((_key(known, each) or excerpt(each["name"].text), min(n, 20)) for each, n in classes if n > 0)
    given = vocabulary(rules.effects, (key for key in features.of_classes(rules, levels) if key in rules.effects))
    spells = {each.path: _key(library.names(rules), each) for each in actor["items"] if each["type"].text == "spell"}
    read = {each.path for each in actor["items"] if each["type"].text == "feat" and _key(given, each)}
    slots = {f"L{n}": f"spell{n}" for n in range(1, 10)} | {PACT.key: "pact"}
    left = {word: system_of(actor)[f"spells.{key}.value"].number() for word, key in slots.items()}
    powers = Powers(
        classes=levels,
        spells=tuple(dict.fromkeys(filter(None, spells.values()))),
        left=tuple((word, min(max(count, 0), 100)) for word, count in left.items() if count is not None),
    )
    return powers, read | {path for path, key in spells.items() if key}


def _key(known: Vocabulary, item: Node) -> str | None:
    """A translated item is often named in both languages: `Щит / Shield`."""
    name = item["name"].text[:200]
    return next(filter(None, map(known.find, (system_of(item)["identifier"].text, name, *name.split(" / ")))), None)
