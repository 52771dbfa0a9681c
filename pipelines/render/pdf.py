"""Documents as a PDF, by Typst, whose wheel needs no browser or system package."""

import json
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import typst

from pipelines.render.charts.model import DASHES, Chart, Ridges, colour, legend_of, shortened
from pipelines.render.document import Document, with_charts
from pipelines.render.table import Entry

TEMPLATE = Path(__file__).with_name("templates") / "document.typ"


def write_pdf(*documents: Document) -> bytes:
    """Each starts a page. They go in as JSON, so no text in them is ever read as markup."""
    inputs = {"documents": json.dumps(documents, default=encoded, ensure_ascii=False)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for font in spare_fonts():  # Typst takes only whole folders
            shutil.copyfile(font, Path(folder, font.name))
        fonts = typst.Fonts(font_paths=[folder])
        return typst.compile(TEMPLATE.read_bytes(), font_paths=fonts, sys_inputs=inputs)


def encoded(part: object) -> dict[str, Any]:
    """The template reads a part's own fields, and tells blocks apart by `type`."""
    if isinstance(part, Document):
        return vars(part) | {"blocks": list(with_charts(part.blocks))}
    if isinstance(part, Entry):
        shade = None if part.colour is None else colour(part.colour)
        return vars(part) | {"colour": shade, "figure": None, "gap": None}
    if isinstance(part, Chart):
        return drawn(part)
    return vars(part) | {"type": type(part).__name__}


def drawn(chart: Chart) -> dict[str, Any]:
    from pipelines.render.charts.paper import svg  # Matplotlib is slow to import

    legend = [
        (shortened(each.name), colour(each.colour), DASHES[each.colour % len(DASHES)])
        for each in (chart.series if isinstance(chart, Ridges) else legend_of(chart))
    ]
    words = {"title": chart.title, "caption": chart.caption}
    return {"type": "Chart", **words, "legend": legend, "svg": svg(chart)}


def spare_fonts() -> list[Path]:
    """Matplotlib's DejaVu has the suits, and many letters that Typst's own fonts lack.

    Its Last Resort, beside it, has a box for every letter, and would be used for whole labels.
    """
    package = find_spec("matplotlib")
    assert package
    assert package.origin
    return list(Path(package.origin).parent.glob("mpl-data/fonts/ttf/DejaVuSans*.ttf"))
