import doctest
import os
import re

import pytest
from transcripts import PAGES, ROOT, WIDTH, replayed

MANUAL = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.skipif(os.name == "nt", reason="A Windows console may be a column narrower, and wrap elsewhere")
@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_commands_print_what_the_docs_say(page, monkeypatch):
    monkeypatch.setenv("COLUMNS", WIDTH)
    written = page.read_text(encoding="utf-8")
    assert written.count("$ feldsher ") >= (8 if page.stem == "findings" else 11)
    assert replayed(page) == written


@pytest.mark.parametrize("page", [page for page in MANUAL if ">>> " in page.read_text(encoding="utf-8")], ids=name)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = page.read_text(encoding="utf-8").replace("```", "\n")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(source, {}, name(page), None, 0))
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", MANUAL, ids=name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
