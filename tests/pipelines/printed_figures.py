"""Reading figures back from what was printed, to set them against the unrounded ones."""

import re

from pipelines.stats.measures import COMPARED

NUMBER = re.compile(r"(\d[\d,]*(?:\.(\d+))?)(%?)")
KEYS = {measure.label: key for key, measure in COMPARED.items() if measure.suits("minutes")}


def says(text, value):
    """Whether the text's first number is the value, to as many decimals as it has."""
    if value is None or value == float("inf"):
        return text.startswith(("–", "no end"))
    if not (found := NUMBER.search(text)):
        return False
    number, decimals, percent = found.groups(default="")
    scaled = value * (100 if percent else 1)
    return abs(float(number.replace(",", "")) - scaled) <= 0.5001 * 10 ** -len(decimals)


def disagreements(printed, values, least):
    """Of the rows that have a measure's label, of which there must be at least so many."""
    shown = {KEYS[label]: text for label, text in printed.items() if label in KEYS}
    assert len(shown) >= least, printed
    return {k: (text, values.get(k)) for k, text in shown.items() if not says(text, values.get(k))}


def values_in(data):
    """From a variant's JSON."""
    return {key: each["value"] for key, each in data["measures"].items()}


def sheet_rows(markdown):
    """Each label's cells, by size of table. No label may come twice."""
    sections = markdown.partition("### The figures")[2].split("### ")
    lines = "".join(each for each in sections if not each.startswith("What each")).splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("| ")]
    rows = [row for row in rows if row[0] not in ("Old → new", "---")]
    assert len({label for label, *_ in rows}) == len(rows)
    return {label: cells for label, *cells in rows}


def old_and_new(markdown, column=0):
    pairs = {label: cells[column].split(" → ") for label, cells in sheet_rows(markdown).items()}
    return [{label: pair[:2][side] for label, pair in pairs.items()} for side in (0, -1)]
