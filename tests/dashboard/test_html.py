"""Text stays text, wherever a template puts it."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markupsafe import Markup

from dashboard.pages.tune import sides_of
from dashboard.widgets import display
from pipelines.render import markup
from pipelines.render.document import Card, Deck, Document, Steps, Text
from pipelines.render.table import Entry, Table

ROOT = Path(__file__).parents[2]
NAME = """Zoë's "><em a=b> &amp; {{ 1 }}"""
CELL = Entry(NAME, NAME, NAME, hint=NAME)
TABLE = Table(NAME, NAME, [Entry(NAME, colour=1), CELL], [[CELL], [CELL, CELL]])
CARD = Document(NAME, NAME, [Deck([Card(NAME)], NAME), Steps([(NAME, [Text(NAME)])]), Text(NAME)])
WAYS = {
    "a plain string": lambda: display.show(NAME),
    "a string added to markup": lambda: display.show(markup.heading("Title") + NAME),
    "answer": lambda: display.answer(NAME, NAME, NAME),
    "section": lambda: display.section(NAME, NAME),
    "notice": lambda: display.notice(NAME),
    "bullets": lambda: display.bullets([NAME]),
    "table": lambda: display.table(TABLE, titled=True),
    "legend": lambda: display.show(markup.legend([(NAME, 0)])),
    "terms": lambda: display.show(markup.terms([(NAME, NAME)])),
    "card": lambda: display.show(Markup().join(sides_of(CARD))),
}


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr(display.st, "html", (sent := []).append)
    return sent


def texts_in(html):
    """As a browser would read them, attributes included."""
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    parser.handle_starttag = lambda _, attributes: texts.extend(value for _, value in attributes)
    parser.feed(str(html))
    parser.close()
    return texts


@pytest.mark.parametrize("way", WAYS)
def test_a_name_is_escaped_once(shown, way):
    WAYS[way]()
    (html,) = shown
    assert sum(text.count(NAME) for text in texts_in(html)) == html.count("Zoë") > 0


def test_nothing_to_say_leaves_no_empty_element(shown):
    display.note("")
    display.notice("", "")
    display.bullets([""])
    assert not shown


def test_no_f_string_builds_html():
    folders = (ROOT / "dashboard", ROOT / "pipelines")
    assert not [
        f"{path.name}:{node.lineno}"
        for folder in folders
        for path in folder.rglob("*.py")
        if "charts" not in (path.parent.name, path.stem)  # Plotly's markup has tests of its own
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.JoinedStr) and re.search(r"(?<!\?P)</?[a-z{].*>", ast.unparse(node))
    ]
