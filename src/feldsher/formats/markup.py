"""HTML, Markdown and Foundry's links, brought down to plain text."""

import re
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from feldsher.text.spelling import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Far past the longest text that the rules keep, which is refused later with its place.
LONGEST = 20_000

_BREAKS = frozenset({"p", "br", "div", "li", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"})
_UNSEEN = frozenset({"script", "style"})
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(\s[^<>]*)?/?>|&#?\w{2,8};")
_LINK = re.compile(r"[@&]\w{1,30}\[([^\]\[]*)\](?:\{([^}{]*)\})?")
_ROLL = re.compile(r"\[\[(?:/\w+ ?)?((?:[^\]\[]|\[[^\]\[]*\])*)\]\](?:\{([^}{]*)\})?")


class _TextExtractor(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in _UNSEEN
        self.parts.append(self._gap(tag))

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self.parts.append(self._gap(tag))

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self._unseen else data)

    def _gap(self, tag: str) -> str:
        return " " if tag in _BREAKS else ""

    def read(self, written: str) -> str:
        # Older parsers assert on a malformed marked section, which no table has any use for.
        self.feed(written.replace("<![", "&lt;!["))
        self.close()
        return "".join(self.parts)


def from_html(written: str) -> str:
    text = _TextExtractor().read(written[:LONGEST])
    text = _ROLL.sub(lambda roll: roll[2] or roll[1].partition("#")[0].strip(), text)
    return printable(_LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], text))


class _TableRewriter(_TextExtractor):
    """Leaves a line for each passage, and one with bars between its cells for each row of a table."""

    _in_table = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen, self._in_table = tag in _UNSEEN, self._in_table or tag == "table"
        self.parts.append({"table": "\n|---|---|\n", "tr": "\n", "td": "|", "th": "|"}.get(tag, self._gap(tag)))

    def handle_endtag(self, tag: str) -> None:
        self._unseen, self._in_table = False, self._in_table and tag != "table"
        self.parts.append(self._gap(tag))

    def handle_data(self, data: str) -> None:
        super().handle_data(re.sub(r"\s+", " ", data).replace("|", "\\|") if self._in_table else data)

    def _gap(self, tag: str) -> str:
        gap = " " if self._in_table else "\n"
        return gap if tag in _BREAKS or tag == "table" else ""


def has_html_table(written: str) -> bool:
    return bool(re.search(r"(?im)^\s{0,20}<table[\s>]|\A\s*<(?s:.)*?<table[\s>]", written))


def with_markdown_tables(written: str) -> str:
    """A saved page, or Markdown whose tables are in HTML."""
    return _TableRewriter().read(written)


def from_cell(written: str) -> str:
    """A spreadsheet's cell is text, in which `a < b` is no tag, unless HTML has plainly been pasted into it."""
    return from_html(written) if _TAG.search(written[:LONGEST]) else printable(written[:LONGEST])


def from_markdown(written: str) -> str:
    written = written[:LONGEST]
    return from_html(_markdown().renderInline(written)) if re.search(r"[*_`~<&\[\\]", written) else printable(written)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("strikethrough")
