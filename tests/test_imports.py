"""An import inside a function, or for type checking, may save start-up time but never hides a cycle.

`lint-imports` holds the layers. It does not see a cycle between a package's `__init__` and a module inside it.
"""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGES = Path(__file__).parent.parent / "packages"


def imported(package, text, modules):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            names = (f"{origin}.{alias.name}" for alias in node.names)
            yield from (name if name in modules else origin for name in names)


def require_no_cycle(texts):
    """By the path of each file, with dots and no suffix."""
    paths = {path.removesuffix(".__init__"): path for path in texts}
    graph = {module: set(imported(path.rpartition(".")[0], texts[path], paths)) for module, path in paths.items()}
    TopologicalSorter(graph).prepare()


def test_no_module_imports_itself_through_others():
    files = {file.relative_to(src): file for src in PACKAGES.glob("*/src") for file in src.rglob("*.py")}
    assert len({path.parts[0] for path in files}) == 6
    require_no_cycle({".".join(path.with_suffix("").parts): file.read_text("utf-8") for path, file in files.items()})


@pytest.mark.parametrize("text", ["def f():\n import a", "if TYPE_CHECKING:\n from . import Thing"])
def test_a_hidden_cycle_is_seen(text):
    with pytest.raises(CycleError):
        require_no_cycle({"a.__init__": "from a import b", "a.b": text})
