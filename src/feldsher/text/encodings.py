"""Bytes into text, for every file that a person brings."""

import re

from feldsher.text.phrases import Text
from feldsher.text.refusals import Refusal
from feldsher.text.spelling import Term, Vocabulary

# What a file that is not Unicode may be in, by Python's names. The first is assumed.
ENCODINGS = Vocabulary(
    Term("Windows-1251", "Windows-1251", "cp1251", "1251 cyrillic russian кириллица"),
    Term("Windows-1252", "Windows-1252", "cp1252", "1252 western latin1 latin-1 iso-8859-1 латиница западная"),
    Term("Windows-1250", "Windows-1250", "cp1250", "1250"),
    Term("DOS-866", "DOS-866", "cp866", "866 dos"),
    Term("KOI8-R", "KOI8-R", "koi8_r", "koi8 кои8"),
    Term("Mac-Cyrillic", "Mac-Cyrillic", "mac_cyrillic"),
    Term("Mac-Roman", "Mac-Roman", "mac_roman"),
)
USUAL = next(iter(ENCODINGS))

NOT_TEXT = Text(
    "This is not text in UTF-8, UTF-16 or {encoding}. Save it again as UTF-8, "
    "or import it with its encoding⟨ (--encoding)⟩.",
    "Это не текст в UTF-8, UTF-16 или {encoding}. Пересохраните файл в UTF-8 или при импорте укажите его "
    "кодировку⟨ после слова «кодировка»⟩.",
)
READ_AS = Text("The file was read as {encoding}", "Файл прочитан в кодировке {encoding}")
ASSUMED = Text(
    "The file is not Unicode, and was taken to be {encoding}. If its letters look wrong, undo this and import it "
    "with another encoding, such as 1252",
    "Файл не в Юникоде и прочитан как {encoding}. Если буквы исказились, отмените импорт и повторите его с другой "
    "кодировкой, например 1252",
)
TOO_DEEP = Text("The file is nested too deeply to be read.", "В файле слишком глубокая вложенность.")

# What a chat leaves around a block of code.
_FENCED = re.compile(r"\s*```\w*[ \t\r]*(\n.*\n)```\s*", re.DOTALL)


def unfenced(text: str) -> str:
    """The lines keep their numbers."""
    found = _FENCED.fullmatch(text)
    return found[1] if found else text


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, list[Text]]:
    """The text, and a remark if it was not Unicode. It is then read in `encoding`, a key of `ENCODINGS`."""
    from charset_normalizer import from_bytes  # only a file pays for this import

    otherwise = ENCODINGS[encoding] if encoding else USUAL
    # A short table of names and dice looks like noise in any encoding. With next to nothing sampled and no limit on
    # noise, the choice rests on the byte-order mark and on which of these decodes the whole file.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", otherwise.key],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Refusal(NOT_TEXT, encoding=otherwise)
    remark = (READ_AS if encoding else ASSUMED).format(encoding=otherwise)
    return re.sub(r"\r\n?", "\n", str(match)), [remark] if match.encoding == otherwise.key else []
