"""The whole store as views: `runs`, `measures`, `games` and `chains`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from engine import Rules
from engine.rules.kinds import Number, OneOrPerSeat, Switch
from engine.rules.settings import SETTINGS
from pipelines.features.data.measured import MEASURE_COLUMNS, measures_views
from pipelines.features.data.minutes import games_at
from pipelines.store.format_1 import FIRST_SETTINGS
from pipelines.store.frames import CHAIN_COLUMNS, GAME_COLUMNS
from pipelines.store.manifest import PARTS, Part
from pipelines.store.run import Run
from pipelines.store.scans import literal, parquet_files, select_games, typed
from pipelines.store.versions import run_labels

ABOUT_A_RUN = {
    "run": ("VARCHAR", "the run's id, made from its rules, seed and rules version"),
    "name": ("VARCHAR", "the name of its variant"),
    "base": ("VARCHAR", "the preset that its rules started from"),
    "games": ("BIGINT", "games stored"),
    "seed": ("UBIGINT", "the seed"),
    "kept": ("BOOLEAN", "true if it is never removed unasked; false if it is only cached"),
    "bytes": ("BIGINT", "the size of its files"),
    "last_used": ("TIMESTAMP", "when it was last asked for, in UTC"),
    "rules_version": (
        "BIGINT",
        "the version of the rules, or of the expert, that played it",
    ),
}
KIND_TYPES: dict[type, str] = {Number: "BIGINT", Switch: "BOOLEAN"}
# Their columns are numbers, as in format 1, where only the first seat could have one.
HEAD_STARTS = {
    key: kind
    for key, kind in SETTINGS.per_seat.items()
    if isinstance(kind, OneOrPerSeat) and isinstance(kind.each, Number)
}
OF_ITS_RULES = (
    {
        key: (KIND_TYPES.get(type(SETTINGS[key].kind), "VARCHAR"), f"“{SETTINGS[key].label}”")
        for key in (*FIRST_SETTINGS, *SETTINGS)
    }
    | {key: ("BIGINT", f"Player 1's “{SETTINGS[key].label}”") for key in HEAD_STARTS}
    | {f"{key}_by_seat": ("VARCHAR", f"each seat's “{SETTINGS[key].label}”") for key in HEAD_STARTS}
)
LABEL = {"label": ("VARCHAR", "its name, with what tells it from any other run of that name")}
RUN_COLUMNS = ABOUT_A_RUN | OF_ITS_RULES | LABEL
RUN_TYPES = {name: sql_type for name, (sql_type, _) in RUN_COLUMNS.items()}
OF_ITS_RUN = {"run": "the run that it belongs to"}
COLUMNS = {
    "runs": {name: meaning for name, (_, meaning) in RUN_COLUMNS.items()},
    "measures": OF_ITS_RUN | MEASURE_COLUMNS,
    "games": OF_ITS_RUN | GAME_COLUMNS,
    "chains": OF_ITS_RUN | CHAIN_COLUMNS,
}


def setting_columns(rules: Rules) -> dict[str, Any]:
    columns = {
        key: value if RUN_TYPES[key] != "VARCHAR" else SETTINGS[key].write(value)
        for key, value in rules
    }
    for key, kind in HEAD_STARTS.items():
        by_seat = kind.by_seat(getattr(rules, key), rules.players)
        columns |= {key: by_seat[0], f"{key}_by_seat": kind.write(by_seat)}
    return columns


def run_row(run: Run) -> dict[str, Any]:
    variant = run.variant
    return {
        "run": run.id,
        "name": variant.name,
        "base": variant.base,
        "games": run.games,
        "seed": run.seed,
        "kept": run.kept,
        "bytes": run.size,
        "last_used": run.last_used.strftime("%Y-%m-%d %H:%M:%S"),
        "rules_version": run.manifest.rules_version,
        **setting_columns(variant.rules),
    }


def run_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    labels = run_labels(runs)
    return [run_row(run) | {"label": labels[run.id]} for run in runs]


def select_runs(rows: Sequence[dict[str, Any]]) -> str:
    as_json = literal(json.dumps([{"label": row["name"]} | row for row in rows]))
    shape = "[{" + ", ".join(f'"{name}": "{type_}"' for name, type_ in RUN_TYPES.items()) + "}]"
    return f"SELECT unnest(from_json({as_json}::JSON, {literal(shape)}), recursive := true)"


def files_view(runs: Sequence[Run], part: Part) -> str:
    """`run` is taken from each file's path, so that a filter on it skips other runs' files."""
    run = "parse_path(g.filename)[-3]"
    if not runs:
        return f"SELECT {', '.join(typed('NULL', name) for name in COLUMNS[part])} LIMIT 0"
    if part == "games":
        return select_games(runs, run=run)
    files = parquet_files([path for each in runs for path in each.files(part)])
    return f"SELECT {run} AS run, * EXCLUDE (run) FROM {files} AS g"


def catalogues(runs: Sequence[Run], query: str) -> Iterator[list[str]]:
    """The statements that make the views, and `games_at` if the query needs it.

    The next lot is for a query that failed with `NOT_MEASURED`.
    """
    table = f"CREATE TABLE runs AS {select_runs(run_rows(runs))}"
    views = [f"CREATE VIEW {part} AS {files_view(runs, part)}" for part in PARTS]
    for measures in measures_views(runs, query):
        yield [table, measures, *views, *games_at(runs, query)]
