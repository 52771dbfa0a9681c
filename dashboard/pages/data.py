"""Data: the stored runs, what each column means, and read-only SQL."""

from functools import partial

import streamlit as st

from dashboard.opening import open_in_compare
from dashboard.results import store, summary_of
from dashboard.state import params
from dashboard.state.params import GAMES, MOST_GAMES_ON_A_PAGE, SEED, current_pace
from dashboard.state.session import session, tell, undoable
from dashboard.state.variant_set import VariantSet
from dashboard.widgets import display
from dashboard.widgets.controls import (
    action,
    bound,
    choose,
    control,
    download,
    guarded,
    pick,
    search_box,
    segments,
)
from dashboard.widgets.jobs import working
from dashboard.widgets.messages import confirm
from engine import InputError
from engine.rules.variant import LONGEST_NAME
from engine.words import count, quoted
from pipelines.features.data.catalogue import COLUMNS
from pipelines.features.data.query import EXAMPLES, MEGABYTES, ROWS, SECONDS, Answer, query
from pipelines.features.data.tables import answer_table, columns_table, runs_table
from pipelines.render.comparison import comparison_table
from pipelines.render.table import csv_bytes
from pipelines.stats.comparison import Comparison
from pipelines.store.inventory import Unreadable
from pipelines.store.run import Run
from pipelines.store.versions import players_of, run_labels, why_not_replayed

VIEWS = {"runs": "Runs", "sql": "SQL", "columns": "Columns"}
VIEW = params.choice("view", VIEWS)
RUN = params.text("run")
KEPT_ONLY = params.switch("kept")
SQL = params.text("sql", next(iter(EXAMPLES.values())))
PARAMS = (VIEW, RUN, KEPT_ONLY, SQL)
ROWS_SHOWN = 200
QUICKLY_PLAYED = 100_000  # games


def render() -> None:
    runs = store().runs(warn=False)
    games, size = sum(run.games for run in runs), sum(run.size for run in runs)
    display.answer(
        "Data",
        f"The store holds {count(games, 'game')} in {count(len(runs), 'run')}.",
        f"They take {size / 1e6:,.0f} MB of Parquet in {store().folder}. Kept runs, and any "
        "that can't be played again, stay until you delete them; the others are a cache of up to "
        f"{store().cache_limit / 1e6:,.0f} MB.",
    )
    choose(segments, "Show", VIEW, VIEWS, label_visibility="collapsed")
    with st.container(key=f"view-{VIEW.value}"), display.explaining():
        {"runs": lambda: stored(runs), "sql": lambda: sql(runs), "columns": columns}[VIEW.value]()


def stored(runs: list[Run]) -> None:
    unreadable()
    control(st.toggle, "Kept runs only", KEPT_ONLY)
    shown = {run.id: run for run in runs if run.kept or not KEPT_ONLY.value}
    if not shown:
        display.lead("There are none yet. Saving a variant in Compare keeps its games.")
        return
    if RUN.value and RUN.value not in {run.id for run in runs}:
        display.notice(f"Run {quoted(RUN.value)} is no longer in the store. This is another.")
    # Pinned, since the order of the runs changes whenever anyone uses one.
    RUN.set(chosen := RUN.value if RUN.value in shown else next(iter(shown)))
    labels = run_labels(list(shown.values()))
    names = {
        key: " · ".join(filter(None, [labels[key], shown[key].variant.changes_in_words(), key]))
        for key in sorted(shown, key=labels.__getitem__)
    }
    with st.container(border=True):
        with display.side_by_side("run"):
            pick(search_box, "Run", RUN.key, names, chosen, RUN.set)
            run_name(shown[chosen])
        run_actions(shown[chosen])
        if not shown[chosen].can_be_replayed:
            own_figures(shown[chosen])
    display.table(runs_table(list(shown.values()), ROWS_SHOWN))


def unreadable() -> None:
    for run in store().unreadable():
        with st.container(horizontal=True, vertical_alignment="center"):
            display.notice(about := f"Run {run.id} can't be read. {run.problem}")
            delete = partial(delete_run, run, f"run {run.id}")
            ask = partial(confirm, "Delete this run?", about, Delete=delete)
            action("Delete it", "delete", ask, key=f"delete-{run.id}")


def delete_run(run: Run | Unreadable, name: str) -> None:
    store().delete(run)
    RUN.set("" if run.id == RUN.value else RUN.value)
    tell(f"Deleted {name}.", "good")


def run_name(run: Run) -> None:
    def rename(name: str) -> None:
        if (given := store().rename(run, name)) != (wanted := run.variant.called(name).name):
            tell(f"Another kept run is called {quoted(wanted)}, so this is {quoted(given)}.")

    label, key = "Its name (naming a run keeps it)", f"name-{run.id}"
    bound(st.text_input, label, key, run.variant.name, rename, max_chars=LONGEST_NAME)


def reopen(run: Run, is_alone: bool = False) -> None:
    was, now = (GAMES.value, SEED.value), (min(run.games, MOST_GAMES_ON_A_PAGE), run.seed)
    with undoable() as said:
        if is_alone:
            session().variant_set = VariantSet()
            said.append("This run has replaced the variants that were in Compare.")
        open_in_compare(run.variant)
        GAMES.set(now[0])
        SEED.set(now[1])
        if now != was:
            said.append(f"Like this run, every variant now has {sample(*now)}.")
            said.append(f"They had {sample(*was)}.")


def sample(games: int, seed: int) -> str:
    return f"{count(games, 'game')} from seed {seed}"


def ways_to_reopen(run: Run) -> None:
    """Compare plays every variant as often, so beside others a large run may take minutes."""
    if not run.can_be_replayed:
        action(f"Play anew with {players_of(run)[1]}", "compare_arrows", reopen, run)
        return
    if run.games <= QUICKLY_PLAYED:
        action("Open in Compare", "compare_arrows", reopen, run, type="primary")
        return
    instead = "At once, in place of the variants now in Compare."
    action("Open by itself", "bar_chart", reopen, run, True, type="primary", help=instead)
    beside = "The variants now in Compare must first have played as many games."
    action("Open beside the others", "compare_arrows", reopen, run, help=beside)


def own_figures(run: Run) -> None:
    """Compare asks for rules and a seed, and so would show other games."""
    display.notice(f"{why_not_replayed(run)} These are its own figures.")
    summary = summary_of(run, run.variant, current_pace())
    display.table(comparison_table(Comparison([summary])))


def offer_to_delete(run: Run) -> None:
    name = f"“{run.variant.name}”, run {run.id}"
    about, delete = f"{name}, has {sample(run.games, run.seed)}.", partial(delete_run, run, name)
    confirm("Delete this run?", about + (" It is a kept run." if run.kept else ""), Delete=delete)


def run_actions(run: Run) -> None:
    with st.container(horizontal=True):
        ways_to_reopen(run)
        action(
            "Kept" if run.kept else "Keep",
            "bookmark",
            store().keep,
            run,
            run.variant,
            disabled=run.kept,
        )
        action("Delete", "delete", offer_to_delete, run, key="delete")


def use_example(example: str) -> None:
    with undoable() as said:
        if SQL.value not in EXAMPLES.values():
            said.append("The example has replaced your query.")
        SQL.set(example)


def sql(runs: list[Run]) -> None:
    results = session().results
    if left_out := store().unreadable():
        display.notice(f"Left out: {count(len(left_out), 'run')} that can't be read. See Runs.")
    with st.container(horizontal=True, gap="xsmall"):
        for title, example in EXAMPLES.items():
            st.button(title, on_click=guarded(use_example, example), size="small")
    hint = f"One SELECT, within {SECONDS} seconds, {MEGABYTES} MB and {ROWS:,} rows."
    control(st.text_area, "Query", SQL, height=150, help=hint)
    action("Run", "play_arrow", results.pop, "query", None, type="primary")
    # An answer holds only for the store as it was.
    question = (SQL.value, {(run.id, run.games, run.variant.name, run.kept) for run in runs})
    asked, found = results.get("query", (None, None))
    if asked != question:
        stopped = (question, InputError("Stopped."))
        with working("Running", lambda: results.update(query=stopped)):
            try:
                found = query(store(), SQL.value)
            except InputError as error:
                found = error
        results["query"] = (question, found)
    display.problem(found) if isinstance(found, InputError) else show_answer(found)


def show_answer(found: Answer) -> None:
    cut = " There are more, which were left out." if found.is_cut else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Download CSV", lambda: csv_bytes(found.columns, found.rows), "query.csv")
        display.note(f"{count(len(found.rows), 'row')}.{cut}")
    display.table(answer_table(found, ROWS_SHOWN))


def columns() -> None:
    for view in COLUMNS:
        display.table(columns_table(view), titled=True)
