"""No files import each other in a circle, even late or only for their types."""

import ast
from fnmatch import filter as matching
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[2]


def imported_by_name(source):
    """The argument of each `import_module`, as a pattern. Grimp sees only statements."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            parts = getattr(node.args[0], "values", node.args[:1])
            yield "".join(part.value if isinstance(part, ast.Constant) else "*" for part in parts)


def source_of(module):
    path = ROOT.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text("utf-8")


def imports_of(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    for module, imported in imports.items():
        for pattern in imported_by_name(source_of(module)):
            imported.update(matching(graph.modules, pattern))
    return imports


def circle_in(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


# The import contracts rule out a circle through two of these.
@pytest.mark.parametrize("package", ["engine", "pipelines", "dashboard"])
def test_no_files_import_each_other_in_a_circle(package):
    assert circle_in(imports_of(package)) is None


def test_a_circle_through_a_page_that_is_imported_by_name_would_be_found():
    imports = imports_of("dashboard")
    imports["dashboard.pages.report"].add("dashboard.navigation")
    assert "dashboard.pages.report imports dashboard.navigation" in circle_in(imports)
