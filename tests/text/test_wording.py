"""Every text in the source is in both languages, with the same blanks to fill."""

import ast
import re
from pathlib import Path
from string import Formatter

from saying import says

import feldsher
from feldsher.text import Text
from feldsher.text.durations import DAY, Span


def texts():
    for path in Path(feldsher.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Text", "Phrase", "Predicate", "Why"):
                pair = [each.value for each in node.args[:2] if isinstance(each, ast.Constant)]
                if len(pair) == 2:
                    yield pair


def blanks(words):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(words) if name]


def test_both_languages_have_the_same_blanks_and_the_right_number_of_plural_forms():
    pairs = list(texts())
    assert len(pairs) > 400
    for en, ru in pairs:
        assert {name for name, _ in blanks(en)} == {name for name, _ in blanks(ru)}, en
        assert all(spec.count("|") in (0, 1) for _, spec in blanks(en)), en
        assert all(spec.count("|") in (0, 2) for _, spec in blanks(ru)), ru


def test_no_sentence_is_left_in_english():
    for en, ru in texts():
        if len(re.findall("[a-z]{3,}", re.sub("{.*?}", "", en))) > 3:
            assert re.search("[а-я]", ru), ru


def denied(tree):
    """The words in each `"words" not in …` and `not any("words" in …)`."""
    for node in ast.walk(tree):
        negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        for each in ast.walk(node) if negated else [node]:
            if isinstance(each, ast.Compare) and isinstance(each.ops[0], ast.In if negated else ast.NotIn):
                words = getattr(each.left, "value", None)
                if isinstance(words, str):
                    yield words


def test_no_test_denies_a_phrase_by_its_words():
    """It would pass unnoticed after a rewording: use `saying.says`. A single word may well be a name or a key."""
    phrases = "\n".join(words for pair in texts() for words in pair)
    for path in Path(__file__).parents[1].rglob("test_*.py"):
        found = denied(ast.parse(path.read_text(encoding="utf-8")))
        assert [words for words in found if " " in words and words in phrases] == [], path.name


def test_a_phrase_is_found_whatever_fills_it_and_wherever_it_is_wrapped():
    phrase = Text("gains {n:token|tokens} (for {why}) at once", "получает {n:жетон|жетона|жетонов} ({why})")
    assert says("Bor: Gains 2 tokens (for a\n  fall) at\n  once.", phrase)
    assert says("Бор получает 1 жетон (падение)", phrase, lang="ru")
    assert not says("Bor gains 2 tokens (for a fall)", phrase)


def test_a_sentence_that_ends_in_days_has_one_full_stop():
    assert Text("Wait {span}.", "Ждать {span}.").format(span=Span(3 * DAY)) == Text("Wait 3 days.", "Ждать 3 дня.")
