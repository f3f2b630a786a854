import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
from support import ROOT

PACKAGE = ROOT / "kg2text"
# A package imports only from those before it.
ORDER = {
    "kg2text": "common nn graphs downloads metrics models training comparing describing api workbench cli",
    "kg2text.describing": "facts lexicon reading profile selection english outlines output running",
}


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


def imports_in(source):
    """Every module of ours that is imported: on loading, inside a function, or under `TYPE_CHECKING`."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            named = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in named}
    return found & MODULES.keys()


IMPORTS = {name: imports_in(path.read_text(encoding="utf-8")) for name, path in MODULES.items()}


def test_hidden_imports_are_seen():
    source = "if TYPE_CHECKING:\n    from kg2text.nn import rows\ndef later():\n    import kg2text.cli"
    assert imports_in(source) == {"kg2text.nn.rows", "kg2text.cli"}


@pytest.mark.parametrize("package", ORDER)
def test_imports_go_one_way(package):
    def place(module):
        part = module.removeprefix(f"{package}.").partition(".")[0]
        return ORDER[package].split().index(part) if module.startswith(f"{package}.") and part != "__main__" else None

    pairs = [(own, other) for own in IMPORTS for other in IMPORTS[own] if None not in (place(own), place(other))]
    assert pairs and not [(own, other) for own, other in pairs if place(other) > place(own)]


def test_no_files_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == MODULES.keys()


def test_the_top_shows_the_plan():
    assert len([path for path in PACKAGE.iterdir() if path.name != "__pycache__"]) <= 15


def test_the_grammar_knows_no_rdf_and_only_selection_drops_a_fact():
    for name, path in MODULES.items():
        if name.startswith("kg2text.describing.english"):
            assert not IMPORTS[name] & {"kg2text.graphs.terms", "kg2text.describing.reading.view"}, name
        if not name.startswith("kg2text.describing.selection"):
            assert ".leave_out" not in path.read_text(encoding="utf-8"), name


def test_reading_inspecting_scoring_and_templates_need_no_torch():
    program = """
import sys, kg2text, kg2text.cli, kg2text.describing.running.inspection, kg2text.metrics.scores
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
