import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import feldsher

SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE FROM|PRAGMA|ORDER BY)\s")

ROOT = Path(__file__).parents[1]


def test_no_module_imports_itself_by_way_of_others():
    """Imports for types and in functions count too."""
    graph = grimp.build_graph("feldsher", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "feldsher.core.world" in TopologicalSorter(imports).static_order()  # raises CycleError, naming the circle


def test_sql_stays_in_storage():
    """A transaction hands its connection to whoever opens it, which import-linter cannot see."""
    root = Path(feldsher.__file__).parent
    with_sql = set()
    for path in root.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            executes = isinstance(node, ast.Attribute) and node.attr in ("execute", "executemany", "executescript")
            if executes or (isinstance(node, ast.Constant) and SQL.search(str(node.value))):
                with_sql.add(path.relative_to(root).parts[0])
    assert with_sql - {"migrations"} == {"storage"}


def test_the_scripts_do_not_import_the_launcher_that_imports_them(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    graph = grimp.build_graph("scripts", include_external_packages=True, cache_dir=None)
    assert "subprocess" in graph.modules and "run" not in graph.modules
