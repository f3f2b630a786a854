import ast
import subprocess
import sys
from graphlib import TopologicalSorter

from support import ROOT

# A package may import only from those on a lower level.
LEVELS = {
    "__main__": 13, "__init__": 12, "cli": 12, "comparing": 11, "selecting": 10, "describing": 9, "training": 9, "generation": 8,
    "models": 7, "ensemble": 7, "search": 6, "metrics": 6, "datasets": 6, "downloads": 6, "examples": 5, "general": 5,
    "sources": 4, "english": 4, "content": 3, "nn": 2, "graphs": 2, "devices": 1, "shards": 1, "files": 1, "errors": 0, "urls": -1, "lazy": 0,
}  # fmt: skip


def imported_on_loading(path):
    """The modules that a file imports, other than only for its annotations."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    tree.body = [
        node for node in tree.body if not (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test))
    ]
    return [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.module.startswith("kg2text")]


def test_imports_go_one_way():
    for path in (ROOT / "kg2text").rglob("*.py"):
        own = path.relative_to(ROOT / "kg2text").parts[0].removesuffix(".py")
        for node in imported_on_loading(path):
            others = node.module.split(".")[1:2] or [alias.name for alias in node.names]
            assert all(other == own or LEVELS[other] < LEVELS[own] for other in others), (path, node.module)


def test_no_modules_import_each_other_in_a_circle():
    graph = {}
    for path in (ROOT / "kg2text").rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        graph[name] = {
            each
            for node in imported_on_loading(path)
            for each in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
        }
    assert len(list(TopologicalSorter(graph).static_order())) > 100


def test_english_knows_no_rdf():
    for path in (ROOT / "kg2text" / "english").glob("*.py"):
        modules = {node.module for node in imported_on_loading(path)}
        assert not modules & {"kg2text.graphs.terms", "kg2text.content.view", "kg2text.content.lexicon"}, path


def test_reading_inspecting_scoring_and_templates_need_no_torch():
    program = """
import sys, kg2text, kg2text.cli, kg2text.describing.inspection, kg2text.metrics.scores
kg2text.read(sys.argv[1])
kg2text.describe(sys.argv[1], model="template")._repr_html_()
sys.exit("torch" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program, ROOT / "examples" / "mill.ttl"], check=True)


def test_every_public_name_can_be_imported():
    import kg2text.graphs
    import kg2text.models
    import kg2text.nn

    for package in (kg2text, kg2text.graphs, kg2text.models, kg2text.nn):
        assert all(getattr(package, name).__name__ == name for name in package.__all__)
