import ast
import subprocess
import sys

from support import ROOT

# A package may import only from those on a lower level.
LEVELS = {
    "__main__": 9, "__init__": 8, "cli": 8, "comparing": 7,
    "describing": 6, "training": 6, "generation": 5, "models": 4, "search": 4,
    "metrics": 3, "checking": 3, "nn": 2, "graphs": 2, "devices": 1, "shards": 1, "errors": 0, "files": 1, "lazy": 0,
}  # fmt: skip


def test_imports_go_one_way():
    for path in (ROOT / "kg2text").rglob("*.py"):
        own = path.relative_to(ROOT / "kg2text").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("kg2text"):
                others = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                assert all(other == own or LEVELS[other] < LEVELS[own] for other in others), (path, node.module)


def test_reading_inspecting_scoring_and_templates_need_no_torch():
    program = """
import sys, kg2text, kg2text.cli, kg2text.describing.inspection, kg2text.metrics.scores, kg2text.checking.check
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
