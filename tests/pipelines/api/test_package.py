"""What a program finds when it imports `pipelines`."""

import inspect
import json
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import nbclient
import nbformat
import pytest

import pipelines

ROOT = Path(__file__).parents[3]
TOUR = ROOT / "docs" / "tour.ipynb"
PROGRAM = """
from pipelines import balance, compare, tune
reveal_type(balance().is_balanced)
reveal_type(compare("classic").table)
reveal_type(tune(minutes=5).variant)
compare("classic", games="many")
from pipelines import comapre
"""


def test_importing_it_loads_nothing_else():
    script = "import sys, pipelines; print([m for m in sys.modules if m.startswith(%r)])"
    heavy = ("pipelines.", "engine", "polars")
    assert subprocess.check_output([sys.executable, "-c", script % (heavy,)]).strip() == b"[]"


def test_no_module_can_take_the_place_of_a_name():
    assert not {path.name.removesuffix(".py") for path in files("pipelines").iterdir()} & {
        *pipelines.__all__
    }
    for name in pipelines.__all__:
        assert getattr(pipelines, name).__name__ == name
        assert inspect.getdoc(getattr(pipelines, name))
    assert not hasattr(pipelines, "comapre")


def test_the_tour_is_stored_without_outputs():
    assert not any(cell.get("outputs") for cell in json.loads(TOUR.read_text("utf-8"))["cells"])


@pytest.mark.slow
def test_the_tour_runs(tmp_path, monkeypatch):
    """Every cell answers, with nothing on stderr, and each bar is shown and then cleared."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    tour = nbclient.execute(nbformat.read(TOUR, 4), cwd=str(tmp_path), timeout=120)
    cells = [cell for cell in tour.cells if cell.cell_type == "code"]
    outputs = [output for cell in cells for output in cell.outputs]
    assert {output.output_type for output in outputs} == {"execute_result", "display_data"}
    for cell in cells:
        is_a_figure = ".figure(" in cell.source
        assert cell.outputs[-1].data[
            "application/vnd.plotly.v1+json" if is_a_figure else "text/html"
        ]
    bars = [bar.data["text/html"] for cell in cells for bar in cell.outputs[:-1]]
    assert set(bars) == {""}


@pytest.mark.slow
def test_a_type_checker_sees_the_types(tmp_path):
    assert all(files(each).joinpath("py.typed").is_file() for each in ("engine", "pipelines"))
    (program := tmp_path / "program.py").write_text(PROGRAM, "utf-8")
    command = [sys.executable, "-m", "mypy", program]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert re.findall(r'Revealed type is ".*?(\w+)"', said) == ["bool", "DataFrame", "Variant"]
    assert re.findall(r"error: .*\[(.+)\]", said) == ["arg-type", "attr-defined"]
