"""What an effect does, in words."""

from feldsher.core.effects.keys import in_words
from feldsher.core.settings import wording
from feldsher.games.demon.model.house_rules import Rules
from feldsher.text import Text, joined


def of_effect(rules: Rules, key: str, asides: bool = False) -> Text:
    """Empty for one that does nothing, or is not in these rules."""
    if (effect := rules.effects.get(key)) is None:
        return Text("", "")
    told, parts = wording(effect.text), in_words(effect, rules.effects, asides)
    if effect.rules and not told.en:
        from feldsher.core.automation.compiling import carried_in_words  # only such an effect pays for this import

        return joined((each for each in (joined(parts, "; "), *carried_in_words(rules, key)) if each.en), ". ")
    if not (told.en and parts):
        return joined(parts, "; ") if parts else told
    return joined([Text(told.en.rstrip("."), told.ru.rstrip(".")), *parts], "; ")
