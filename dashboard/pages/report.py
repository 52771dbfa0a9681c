"""Report: the current comparison as a document that advises, a playtester pack, and data."""

import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from dashboard.balancing import patch_of
from dashboard.comparisons import full_comparison
from dashboard.opening import open_in_compare
from dashboard.pages.compare.each_change import offer_the_pages
from dashboard.results import remembered, store
from dashboard.state.params import (
    BASELINE,
    BYLINE,
    COVERED,
    LOCKS,
    NOTES,
    PATCHES,
    TITLE,
    UNIT,
    current_cover,
)
from dashboard.state.session import session, tell, undoable
from dashboard.state.variant_set import VariantSet
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, control, download, literal, pick, pills
from dashboard.widgets.jobs import working
from engine import InputError, Variant
from engine.reading.spelling import items
from engine.rules.changes import Changes
from pipelines.features.compare.result import CompareResult
from pipelines.features.report import contents
from pipelines.features.report.pack import write_pack
from pipelines.features.report.result import ReportResult
from pipelines.features.report.rows import write_rows
from pipelines.features.report.study import Study, locks_for
from pipelines.files import exporting
from pipelines.render import markup
from pipelines.render.cover import LONGEST
from pipelines.render.document import Finding
from pipelines.stats.comparison import Comparison
from pipelines.stats.summary import short_name
from pipelines.store.saved import file_stem
from pipelines.store.store import Store

PARAMS = (COVERED, TITLE, BYLINE, NOTES)
DOCUMENTS = {
    ".pdf": "PDF",
    ".html": "Web page",
    ".md": "Markdown",
    ".xlsx": "Workbook",
    ".json": "JSON",
}
ROWS = {".parquet": "Parquet", ".csv": "CSV", ".duckdb": "DuckDB"}
MOST_ROWS_DOWNLOADED = 1_000_000  # Streamlit holds a download in memory


def render() -> None:
    answer, controls, detail = display.page_frame()
    with controls:
        cover_controls()
    with answer:
        found = ReportResult(study := advised(covered(session().variant_set)))
        display.answer("Report", *found.answer())
    with detail:
        advice(found)
    with controls:
        with working("Working out the detail"):
            study = study.detailed(remembered)
        documents(study)
        packs(study)
        pages(study)
        rows(study.compared.comparison)
    with detail, st.expander("To make it again from the command line", type="compact"):
        st.code(contents.command(study, ".pdf"), language=None, wrap_lines=True)


def cover_controls() -> None:
    control(st.text_input, "Title", TITLE, max_chars=LONGEST["title"], placeholder="Balance report")
    control(st.text_input, "Byline", BYLINE, max_chars=LONGEST["byline"])
    control(st.text_area, "Your notes", NOTES, max_chars=LONGEST["notes"])


def covered(every: VariantSet) -> VariantSet:
    names = {slot: literal(variant.name) for slot, variant in every.variants().items()}
    slots = [slot for slot in names if slot in COVERED.value] or list(names)

    def choose(chosen: list[int]) -> None:
        if not chosen:
            raise InputError("A report needs at least one variant. Choose another first.")
        COVERED.set(sorted(chosen) if len(chosen) < len(names) else [])

    if len(names) > 1:
        pick(pills, "The report covers", "covered", names, slots, choose)
    return replace(every, drafts={slot: every.drafts[slot] for slot in slots})


def advised(variant_set: VariantSet) -> Study:
    with working("Playing", assumptions.fewer_games):
        comparison = full_comparison(variant_set)
    with working("Searching for your patch", lambda: PATCHES.set({})):
        found = (patch_of(run.variant) for run in comparison.summaries)
        patches = {place: patch for place, patch in enumerate(found) if patch}
    usable = (locks_for(run.rules, items(LOCKS.value)) for run in comparison.summaries)
    locks = list(dict.fromkeys(lock for own in usable for lock in own))
    study = Study(CompareResult(comparison, UNIT.value), current_cover(), locks, patches)
    with working("Playing the countries"):
        study = study.ranked(remembered)
    with working("Trying remedies"):
        return study.advised(remembered)


def advice(found: ReportResult) -> None:
    problems = enumerate(found.study.problems)
    for block in found.details():
        display.blocks([block])
        if isinstance(block, Finding):
            place, problem = next(problems)
            if (remedy := problem.remedy) and remedy.against is problem.symptom:
                options = {"key": f"try-{place}", "type": "tertiary"}
                both = (problem.variant, remedy.variant)
                action("Try it in Compare", "compare_arrows", try_it, *both, **options)


def try_it(old: Variant, new: Variant) -> None:
    with undoable() as said:
        before, _ = open_in_compare(old, new)
        BASELINE.set(before)
        said.append("The rules before the change are now the baseline.")


def documents(study: Study) -> None:
    more = "With every figure, the rules and the method. It works offline."
    display.show(markup.heading("Download the report", more))
    with st.container(key="halves-documents"):
        for extension, label in DOCUMENTS.items():
            kind = "primary" if extension == ".pdf" else "secondary"
            data = partial(contents.write, study, extension)
            name = file_stem(study.cover.title or "Balance report") + extension
            download(label, data, name, type=kind, width="stretch")


def packs(study: Study) -> None:
    more = "The rules, what to watch for, and a log form. Your notes stay out of it."
    display.show(markup.heading("Playtester pack", more))
    for place, run in enumerate(study.runs):
        data, name = partial(write_pack, study, [place]), f"{file_stem(run.name)}-playtest.pdf"
        download(literal(short_name(run)), data, name, key=f"pack-{place}", width="stretch")


def pages(study: Study) -> None:
    display.show(markup.heading("Publish", "A web page about one game, with your notes."))
    for place, run in enumerate(study.runs):
        label, old = f"Publish {literal(short_name(run))}", study.origins(place)[0]
        menu = st.popover(label, key=f"page-{place}", on_change="rerun", width="stretch")
        if menu.open:
            with menu, st.container(width=300), display.explaining():
                offer_the_pages(old if Changes.between(old, run.variant) else None, run.variant)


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
