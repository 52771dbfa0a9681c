"""The editions that a search found."""

import streamlit as st

from dashboard.opening import open_in_compare
from dashboard.state import params
from dashboard.state.params import BASELINE
from dashboard.widgets import display
from dashboard.widgets.controls import action, pick, radio
from dashboard.widgets.rule_sheet import USUAL, sheet_menu
from dashboard.widgets.variant_menus import rules_download, save
from pipelines.features.editions import findings
from pipelines.features.editions.edition import Edition
from pipelines.features.editions.exhibits import (
    changes_table,
    evenness,
    goals_table,
    more_figures_table,
)
from pipelines.features.editions.studio import Design
from pipelines.render import markup
from pipelines.render.charts.data import how_made

EDITION = params.number("edition", 1, 1, 3)


def chosen(design: Design) -> Edition | None:
    return design.editions[: EDITION.value][-1] if design.editions else None


def show(design: Design, edition: Edition) -> None:
    brief, place = design.brief, design.editions.index(edition) + 1
    if len(design.editions) > 1:
        titles = {n: each.title for n, each in enumerate(design.editions, start=1)}
        captions = [findings.gist(each, brief) for each in design.editions]
        pick(radio, "The editions", EDITION.key, titles, place, EDITION.set, captions=captions)
    misses = findings.misses(edition, brief)
    display.notice(*misses)
    if design.is_finished and brief.locks and misses:
        display.note("Letting more change may bring it nearer to the goals.")
    take_away(design, edition)
    display.table(goals_table(edition, brief), titled=True)
    if brief.variant.rules.mad:
        made = how_made("the games that confirmed the edition", brief.seed, [edition.variant])
        display.chart(evenness(edition), "evenness", made)
    display.table(changes_table(edition, brief), titled=True)
    display.table(more_figures_table(edition), titled=True)
    display.show(
        markup.heading("To make it again") + markup.tag("p", findings.command(brief), "wl-note")
    )


def take_away(design: Design, edition: Edition) -> None:
    new = edition.variant
    old = design.brief.variant
    if old.rules.players != new.rules.players:
        old = old.change(players=new.rules.players)

    def compare() -> None:
        BASELINE.set(open_in_compare(old, new)[0])

    with st.container(horizontal=True):
        action("Open in Compare", "compare_arrows", compare, type="primary")
        action("Save", "bookmark", save, new)
        rules_download(new, "edition")
        designed = tuple(table.players for table in edition.tables)
        sheet_menu("sheet-edition", new, lambda: {USUAL: design.brief.variant}, only=designed)
