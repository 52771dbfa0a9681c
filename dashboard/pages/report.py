"""Report: the current comparison as a document, and its games as data."""

import tempfile
import time
from functools import partial
from pathlib import Path

import streamlit as st

from dashboard.balancing import patch_of, ranking_for
from dashboard.results import current_comparison, store
from dashboard.state.params import PATCHES, UNIT
from dashboard.state.session import tell
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, download
from dashboard.widgets.jobs import working
from pipelines.features.compare.result import CompareResult
from pipelines.features.report import contents
from pipelines.features.report.rows import write_rows
from pipelines.files import exporting
from pipelines.render import markup
from pipelines.stats.comparison import Comparison
from pipelines.store.store import Store

PARAMS = ()
DOCUMENTS = {".pdf": "PDF", ".html": "Web page", ".xlsx": "Workbook", ".json": "JSON"}
ROWS = {".parquet": "Parquet", ".csv": "CSV", ".duckdb": "DuckDB"}
MOST_ROWS_DOWNLOADED = 1_000_000  # Streamlit holds a download in memory


def render() -> None:
    answer, controls, detail = display.page_frame()
    with answer:
        with working("Playing", assumptions.fewer_games):
            comparison = current_comparison()
        with working("Searching for your patch", lambda: PATCHES.set({})):
            found = (patch_of(run.variant) for run in comparison.summaries)
            patches = {place: patch for place, patch in enumerate(found) if patch}
        with working("Playing the countries"):
            report = contents.report_on(CompareResult(comparison, UNIT.value), patches, ranking_for)
        display.answer("Report", report.compared.headline)
    with controls:
        documents(report)
        rows(comparison)
    with detail:
        display.show(markup.heading("The verdict") + markup.listing(contents.conclusions(report)))
        display.show(markup.heading("Also in the report") + markup.listing(also(report)))
        display.show(markup.heading("To make it again from the command line"))
        st.code(contents.command(report, ".pdf"), language=None, wrap_lines=True)


def also(report: contents.Report) -> list[str]:
    parts = ["The comparison table, and the charts of length, comebacks and chains."]
    if report.rankings:
        patch = "your patch" if report.patches else "a patch, once you make one under Design"
        parts += [f"The countries' ranking and matchups, and {patch}."]
    return [*parts, "Each variant's rules in words, with their readings.", "The method."]


def documents(report: contents.Report) -> None:
    display.show(markup.heading("Download the report", "It stands by itself, and works offline."))
    with st.container(key="halves-documents"):
        for extension, label in DOCUMENTS.items():
            kind = "primary" if extension == ".pdf" else "secondary"
            data = partial(contents.write, report, extension)
            download(label, data, f"balance-report{extension}", type=kind, width="stretch")


def rows(comparison: Comparison) -> None:
    total = sum(run.games for run in comparison.summaries)
    is_small = total <= MOST_ROWS_DOWNLOADED
    where = "" if is_small else " So many are written straight to a file on this computer."
    display.show(markup.heading("Every game's row", f"{total:,} rows.{where}"))
    with st.container(key="halves-rows"):
        for extension, label in ROWS.items():
            if is_small:
                data = partial(rows_in_memory, store(), comparison, extension)
                download(label, data, f"games{extension}", width="stretch")
            else:
                action(label, "save", rows_on_disk, comparison, extension, width="stretch")


def export_rows(source: Store, comparison: Comparison, extension: str, path: Path) -> None:
    runs = [
        (run.name, source.run(run.variant, run.games, run.seed)) for run in comparison.summaries
    ]
    with exporting(path) as draft:
        write_rows(runs, extension, draft)


def rows_in_memory(source: Store, comparison: Comparison, extension: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        export_rows(source, comparison, extension, path := Path(folder, f"games{extension}"))
        return path.read_bytes()


def rows_on_disk(comparison: Comparison, extension: str) -> None:
    path = store().home / time.strftime(f"games-%Y%m%d-%H%M%S{extension}")
    with st.spinner("Writing the rows"):
        export_rows(store(), comparison, extension, path)
    tell(f"Wrote {path}", "good")
