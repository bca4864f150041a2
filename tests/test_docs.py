import ast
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


def cited(game):
    """The clause codes in the game's own source and in what all games share."""
    for path in (ROOT / "src/feldsher").rglob("*"):
        parts = set(path.relative_to(ROOT).parts)
        if ("games" in parts and game not in parts) or {"formats", "migrations"} & parts:
            continue
        if path.suffix == ".toml":
            yield from re.findall(r'clause = "(\w+)"', path.read_text(encoding="utf-8"))
        elif path.suffix == ".py":
            for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                # A bare letter is a code only where a phrase or a label is declared.
                declares = getattr(getattr(call, "func", None), "id", "") in ("Phrase", "Predicate", "Label")
                shape = re.compile(r"[A-Z]\d{0,2}" if declares else r"[A-Z]\d{1,2}")
                given = (each.value for each in ast.iter_child_nodes(call) if isinstance(each, ast.Constant))
                yield from (each for each in given if isinstance(each, str) and shape.fullmatch(each))


@pytest.mark.parametrize("folder", ["docs", "docs/ru"])
@pytest.mark.parametrize(("game", "pages"), [("dnd5e", "dnd5e fights spells"), ("demon", "demon")])
def test_the_manual_defines_every_clause_code(game, pages, folder):
    """A code is defined in the first cell of a table's row, or in brackets after what it stands for."""
    pages = [ROOT / folder / f"{page}.md" for page in (*pages.split(), "effects", "house-rules", "own-spells")]
    manual = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    lists = re.findall(r"(?:^\| |\()([A-Z]\d*(?:, [A-Z]\d*)*)(?: \||\))", manual, re.MULTILINE)
    codes = set(cited(game))
    assert len(codes) > 30 and codes - {code for each in lists for code in each.split(", ")} == set()
