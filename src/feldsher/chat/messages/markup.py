"""Styled lines, and cutting them into messages that a service will take."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from feldsher.text import Lang, Text, as_text

Style = Literal["plain", "bold", "italic", "struck", "code"]
Piece = tuple[Text | str, Style]
Line = Sequence[Piece | Text | str]

MOST_MESSAGES = 10
MOST_BUTTONS = 25
LONGEST_LABEL = 80
# Telegram drops the styles after a message's hundredth.
MOST_STYLES = 100
# Short enough to fit in any message, however much of it has to be escaped.
LONGEST_PIECE = 400

CUT_SHORT = Text(
    "The rest is left out: ask for less at once, or look in the browser.",
    "Остальное не поместилось: запросите поменьше или посмотрите в браузере.",
)


@dataclass(frozen=True)
class Dialect:
    # Gives text that shows exactly as it is, in this style, and pings nobody.
    mark: Callable[[str, Style], str]
    longest: int
    longest_aside: int
    # What a newcomer should know of typing commands in this service.
    advice: Text

    def messages(self, lines: Iterable[Line], lang: Lang) -> list[str]:
        """Broken between lines wherever a line fits in a message."""
        messages = list(islice(self._filled(lines, lang), MOST_MESSAGES + 1))
        if len(messages) > MOST_MESSAGES:
            messages[MOST_MESSAGES - 1 :] = [self.mark(CUT_SHORT.say(lang), "italic")]
        return messages

    def _filled(self, lines: Iterable[Line], lang: Lang) -> Iterator[str]:
        text, space, styles = "", self.longest, 0
        for line in lines:
            pieces = [(self.mark(words, style), style != "plain") for words, style in _pieces(line, lang)]
            whole = "".join(marked for marked, _ in pieces), sum(styled for _, styled in pieces)
            fits = length(whole[0]) < self.longest and whole[1] <= MOST_STYLES
            for marked, styled in [*([whole] if fits else pieces), ("\n", 0)]:
                if length(marked) > space or styles + styled > MOST_STYLES:
                    yield text.strip()
                    text, space, styles = "", self.longest, 0
                text, space, styles = text + marked, space - length(marked), styles + styled
        if text.strip():
            yield text.strip()


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, most: int) -> str:
    return (
        text if length(text) <= most else text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"
    )


def separated(pieces: Iterable[Piece | Text | str]) -> list[Piece | Text | str]:
    return [each for piece in pieces for each in (" · ", piece)][1:]


def _pieces(line: Line, lang: Lang) -> Iterator[tuple[str, Style]]:
    for piece in line:
        words, style = piece if isinstance(piece, tuple) else (piece, "plain")
        said = as_text(words).say(lang)
        for start in range(0, len(said), LONGEST_PIECE):
            yield said[start : start + LONGEST_PIECE], style
