"""HTML shared by the dashboard and the HTML report. Its templates escape all but `Markup`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from engine import Rules
from engine.rulebook import readings, rulebook
from engine.rules.cards import JOKER
from pipelines.render.charts.model import Chart, colour, legend_of
from pipelines.render.table import Table

TEMPLATES = Path(__file__).with_name("templates")
ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
ENVIRONMENT.filters |= {"colour": colour, "face": lambda card: "★" if card == JOKER else card}


def render(template: str, **values: object) -> Markup:
    return Markup(ENVIRONMENT.get_template(template).render(values))


def macros(template: Path) -> Any:
    """A file's macros, as functions that return `Markup`. It may import those of `TEMPLATES`."""
    return ENVIRONMENT.from_string(template.read_text("utf-8")).module


SHARED: Any = ENVIRONMENT.get_template("markup.html").module  # compiled once, for importers too


def stylesheet(*others: Path) -> Markup:
    sheets = (path.read_text("utf-8") for path in (TEMPLATES / "markup.css", *others))
    return Markup(SHARED.stylesheet(sheets))


def tag(name: str, text: str, style: str = "") -> Markup:
    """Nothing, if there is no text."""
    return Markup(SHARED.tag(name, text, style))


def listing(items: Iterable[str]) -> Markup:
    return Markup(SHARED.listing(list(filter(None, items))))


def chip(name: str, place: int) -> Markup:
    """A variant's name in its colour."""
    return Markup(SHARED.chip(name, place))


def legend(entries: Iterable[tuple[str, int]]) -> Markup:
    return Markup(SHARED.legend(entries))


def heading(title: str, caption: str = "") -> Markup:
    return tag("h3", title, "wl-title") + tag("p", caption, "wl-note")


def chart_heading(chart: Chart) -> Markup:
    entries = [(each.name, each.colour) for each in legend_of(chart)]
    return heading(chart.title, chart.caption) + (legend(entries) if entries else "")


def table(of: Table) -> Markup:
    return Markup(SHARED.table(of))


def terms(items: Iterable[tuple[str, str]]) -> Markup:
    """Paragraphs that each begin with a few words in bold."""
    return Markup(SHARED.terms(items))


def rules_in_words(rules: Rules, countries: Sequence[str] = ()) -> Markup:
    return terms((section.title, section.text) for section in rulebook(rules, countries))


def readings_in_words(rules: Rules, countries: Sequence[str] = ()) -> Markup:
    found = [(reading.topic, reading.text) for reading in readings(rules, countries)]
    title = tag("h4", "How the gaps in the authors' rules were read", "wl-subtitle")
    return title + terms(found) if found else Markup()
