"""Tables of what is in the store."""

from collections.abc import Iterator, Sequence

from pipelines.features.data.catalogue import COLUMNS
from pipelines.features.data.query import Answer
from pipelines.render.table import Table, labels
from pipelines.store.columns import field_and_seat
from pipelines.store.inventory import Unreadable
from pipelines.store.run import Run
from pipelines.store.versions import players_of, run_labels

LONGEST_CELL = 300


def left_out(rows: int) -> str:
    return f"And {rows:,} more, not shown here." if rows > 0 else ""


def runs_table(runs: Sequence[Run], most: int) -> Table:
    header = labels("Name", "Changes", "Games", "Seed", "Size", "Stored as", "Run")
    names = run_labels(runs)
    rows = [labels(names[run.id], *about(run)) for run in runs[:most]]
    return Table("Runs", left_out(len(runs) - most), header, rows, prose=True)


def about(run: Run) -> list[str]:
    variant, keeping = run.variant, "kept" if run.kept else "cache"
    if not run.can_be_replayed:
        keeping = f"{'kept' if run.kept else 'never evicted'}, by {players_of(run)[0]}"
    sizes = [f"{run.games:,}", str(run.seed), kilobytes(run.size)]
    return [variant.changes_in_words(), *sizes, keeping, run.id]


def kilobytes(size: int) -> str:
    return f"{size / 1e3:,.0f}\xa0kB"


def unreadable_table(runs: Sequence[Unreadable]) -> Table:
    header = labels("Unreadable run", "Size", "What is wrong")
    rows = [labels(run.id, kilobytes(run.size), run.problem) for run in runs]
    return Table("Runs that can't be read", "", header, rows, prose=True)


def answer_table(answer: Answer, most: int) -> Table:
    rows = [labels(*map(shown, row)) for row in answer.rows[:most]]
    caption = f"{left_out(len(answer.rows) - most)} {answer.warning}".strip()
    return Table("Result", caption, labels(*answer.columns), rows, prose=True)


def shown(value: object) -> str:
    text = "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"


def columns_table(view: str) -> Table:
    rows = [labels(*each) for each in documented(view)]
    return Table(f"The {view} view", "", labels("Column", "Meaning"), rows, prose=True)


def documented(view: str) -> Iterator[tuple[str, str]]:
    """A column that each seat has, or each invented rule, is listed once."""
    last = dict(map(field_and_seat, COLUMNS[view]))
    for name, meaning in COLUMNS[view].items():
        field, number = field_and_seat(name)
        if not number:
            yield name, meaning
        elif number == "1":
            yield f"{name} … _{last[field]}", f"for each {meaning.replace(' 1:', ':')}"
