import re
import shlex
from importlib.util import find_spec

import pytest

import engine
import pipelines
from engine import Variant
from tests.docs.generate import COMMANDS, MANUAL, ROOT, refreshed

EXAMPLE = re.compile(r"```(sh|python|toml)\n(.*?)```", re.DOTALL)
# These serve, need a cluster or take minutes, so here their arguments are only parsed.
ONLY_PARSED = {"dashboard", "--scheduler", "15..25"}
FEW_GAMES = 100  # for an example that names no number: its figures are not what is tested
NEWS = re.compile(r"With \d+ changes?\b.* meets ")  # a design's best so far; all else is a warning

each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)


@each_page
def test_generated_parts_are_fresh(page):
    text = page.read_text("utf-8")
    assert text == refreshed(text), "Run: uv run python -m tests.docs.generate"


@each_page
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not heading or heading in anchors_in(target), f"{file}#{heading}"


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def examples_in(page):
    """Each command by its words, and any other by its text."""
    for language, code in EXAMPLE.findall(page.read_text("utf-8")):
        for example in commands_in(code) if language == "sh" else [code]:
            yield language, example


def pages_with_examples():
    """The architecture's are parts of the source, and test_recipes.py follows them."""
    for page in MANUAL:
        if page.name != "architecture.md" and any(examples_in(page)):
            marks = [pytest.mark.slow] if page.name == "commands.md" else []
            yield pytest.param(page, marks=marks, id=page.name)


def commands_in(code):
    for line in code.splitlines():
        words = shlex.split(line.removeprefix("uv run "), comments=True)
        if words[:1] == ["warlab"] and words[1:]:
            yield words[1:]


def with_few_games(words):
    takes_games = any(each.name == "games" for each in COMMANDS[words[0]].params)
    return [*words, "--games", FEW_GAMES] if takes_games and "--games" not in words else words


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_examples_run(page, warlab, tmp_path, monkeypatch):
    """In order, in one folder. A rules file is saved as ours.toml."""
    monkeypatch.setenv("WARLAB_HOME", str(tmp_path / "store"))
    for language, example in examples_in(page):
        if language == "toml":
            (tmp_path / "ours.toml").write_text(example, "utf-8")
            assert Variant.load("ours.toml").name
        elif language == "python":
            exec(example, {})
        elif ONLY_PARSED & set(example):
            COMMANDS[example[0]].make_context(example[0], example[1:])
        else:
            done = warlab(*with_few_games(example))
            assert done.code == 0
            assert [line for line in done.err.splitlines() if not NEWS.match(line)] == []


def test_every_module_and_file_that_the_manual_names_exists():
    """Its scripts take too long to run here."""
    text = "".join(page.read_text("utf-8") for page in MANUAL)
    modules = re.findall(r"python -m ([\w.]+\w)", text)
    paths = re.findall(r"`((?:engine|pipelines|dashboard|tests)/[\w./]*)`", text)
    assert modules
    assert paths
    assert [module for module in modules if not find_spec(module)] == []
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_all_that_python_offers_is_in_the_manual():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in engine.__all__ + pipelines.__all__ if f"`{name}" not in text] == []
