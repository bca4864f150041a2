from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]


def test_no_module_imports_itself_by_way_of_others():
    """Imports for types and in functions count too."""
    graph = grimp.build_graph("feldsher", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "feldsher.core.world" in TopologicalSorter(imports).static_order()  # raises CycleError, naming the circle


def test_the_scripts_do_not_import_the_launcher_that_imports_them(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    graph = grimp.build_graph("scripts", include_external_packages=True, cache_dir=None)
    assert "subprocess" in graph.modules and "run" not in graph.modules
