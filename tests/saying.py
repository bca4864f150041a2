"""Finding a phrase in what was printed, by the constant that holds it.

`"not counted" not in said` passes for ever once the phrase is reworded. `not says(said, NOT_COUNTED)` follows the
rewording, and is an error once the phrase is gone.
"""

import re
from string import Formatter


def pattern(phrase, lang="en"):
    """Anything may fill a blank, a line may be wrapped anywhere, and a sentence may start with a capital."""
    pieces = [words for words, *_ in Formatter().parse(phrase.say(lang))]
    assert any(letter.isalpha() for words in pieces for letter in words), "it has no words of its own to be known by"
    wrapped = (r"\s+".join(map(re.escape, words.split())) for words in pieces if words.strip())
    return re.compile(".*?".join(wrapped), re.DOTALL | re.IGNORECASE)


def says(said, *phrases, lang="en"):
    """Whether any of the phrases is in it."""
    return any(pattern(phrase, lang).search(said) for phrase in phrases)
