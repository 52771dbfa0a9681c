"""HTML shared by the dashboard and the HTML report. All text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from engine import Rules
from engine.rulebook import readings, rulebook
from pipelines.charts.model import Chart, Heatmap
from pipelines.charts.palette import colour
from pipelines.tables.model import Entry, Table

ROOMY_COLUMNS = 5  # beyond which an interval goes under its figure
A_WORD = 12  # characters, up to which a cell is never broken


def stylesheet() -> str:
    return files(__package__).joinpath("markup.css").read_text(encoding="utf-8")


def tag(name: str, text: str, style: str = "") -> str:
    """Nothing, if there is no text."""
    classes = f' class="{style}"' if style else ""
    return f"<{name}{classes}>{escape(text)}</{name}>" if text else ""


def listing(items: Iterable[str], style: str = "wl-list") -> str:
    entries = "".join(tag("li", item) for item in items)
    return f'<ul class="{style}">{entries}</ul>' if entries else ""


def chip(name: str, place: int) -> str:
    """A variant's name in its colour."""
    dot = f'<i style="background:{colour(place)}"></i>'
    return f'<span class="wl-chip" title="{escape(name)}">{dot}{tag("span", name)}</span>'


def chart_heading(chart: Chart) -> str:
    series = () if isinstance(chart, Heatmap) or len(chart.series) < 2 else chart.series
    chips = "".join(chip(each.name, each.colour) for each in series)
    legend = f'<div class="wl-legend">{chips}</div>' if chips else ""
    return heading(chart.title, chart.caption) + legend


def heading(title: str, caption: str = "") -> str:
    return tag("h3", title, "wl-title") + tag("p", caption, "wl-note")


def table(of: Table) -> str:
    head = "".join(cell("th", entry, "col") for entry in of.header)
    body = "".join(map(row, of.rows))
    style = "wl-table" + " wl-prose" * of.prose + " wl-crowded" * (len(of.header) > ROOMY_COLUMNS)
    return (
        f'<div class="wl-scroll" tabindex="0">'
        f'<table class="{style}" aria-label="{escape(of.title)}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    ) + tag("p", of.caption, "wl-note")


def row(entries: Sequence[Entry]) -> str:
    label, *others = entries
    if not others:
        return f'<tr class="wl-group"><th colspan="99">{escape(label.text)}</th></tr>'
    return f"<tr>{cell('th', label, 'row')}{''.join(cell('td', each) for each in others)}</tr>"


def cell(name: str, entry: Entry, scope: str = "") -> str:
    style = "wl-value" + " wl-strong" * entry.strong + " wl-word" * (len(entry.text) <= A_WORD)
    text = tag("span", entry.text, style)
    if entry.colour is not None:
        text = chip(entry.text, entry.colour)
    change = tag("span", entry.change, "wl-change" if entry.strong else "wl-change wl-same")
    attributes = f' scope="{scope}"' * bool(scope) + f' title="{escape(entry.hint)}"' * bool(
        entry.hint
    )
    return f"<{name}{attributes}>{text} {tag('small', entry.detail)} {change}</{name}>"


def rules_in_words(rules: Rules) -> str:
    return terms((section.title, section.text) for section in rulebook(rules))


def readings_in_words(rules: Rules, countries: Sequence[str] = ()) -> str:
    found = [(reading.topic, reading.text) for reading in readings(rules, countries)]
    title = tag("h4", "How the gaps in the authors' rules were read", "wl-subtitle")
    return title + terms(found) if found else ""


def terms(items: Iterable[tuple[str, str]]) -> str:
    """Paragraphs that each begin with a few words in bold."""
    paragraphs = (f"<p>{tag('b', title + '.')} {escape(text)}</p>" for title, text in items)
    return f'<div class="wl-rules">{"".join(paragraphs)}</div>'
