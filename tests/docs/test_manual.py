import re
import shlex

import pytest

import engine
import pipelines
from engine import Variant
from tests.docs.generate import MANUAL, ROOT, refreshed

EXAMPLE = re.compile(r"```(sh|python|toml)\n(.*?)```", re.DOTALL)
# These serve, or take minutes. The browser's and the cluster's tests run them.
RUN_ELSEWHERE = {"dashboard", "--patch", "--scheduler", "15..25"}
NEWS = re.compile(r"With \d+ changes?\b.* meets ")  # a design's best so far; all else is a warning

each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)


@each_page
def test_generated_parts_are_fresh(page):
    text = page.read_text("utf-8")
    assert text == refreshed(text), "Run: uv run python -m tests.docs.generate"


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def pages_with_examples():
    """The architecture's are parts of the source, and test_recipes.py follows them."""
    for page in MANUAL:
        if page.name != "architecture.md":
            marks = [pytest.mark.slow] * (page.name == "commands.md")
            yield pytest.param(page, marks=marks, id=page.name)


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_examples_run(page, warlab, tmp_path, monkeypatch):
    """In order, in one folder. A rules file is saved as ours.toml."""
    monkeypatch.setenv("WARLAB_HOME", str(tmp_path / "store"))
    for language, code in EXAMPLE.findall(page.read_text("utf-8")):
        if language == "toml":
            (tmp_path / "ours.toml").write_text(code, "utf-8")
            assert Variant.load("ours.toml").name
        elif language == "python":
            exec(code, {})
        else:
            for words in commands_in(code):
                done = warlab(*words)
                assert done.code == 0
                assert [line for line in done.err.splitlines() if not NEWS.match(line)] == []


def commands_in(code):
    for line in code.splitlines():
        words = shlex.split(line.removeprefix("uv run "), comments=True)
        if words[:1] == ["warlab"] and words[1:] and not RUN_ELSEWHERE & set(words):
            yield words[1:]


def test_all_that_python_offers_is_in_the_manual():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in engine.__all__ + pipelines.__all__ if f"`{name}" not in text] == []
