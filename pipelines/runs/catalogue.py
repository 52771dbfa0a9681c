"""The whole store as three views: `runs`, `games` and `chains`."""

import json
from collections.abc import Sequence
from typing import Any

from engine.rules.kinds import Number, Switch
from engine.rules.settings import SETTINGS
from pipelines.runs.frames import CHAIN_COLUMNS, GAME_COLUMNS
from pipelines.runs.manifest import PARTS, Part
from pipelines.runs.run import Run
from pipelines.runs.scans import literal, parquet_files, select_games, typed

ABOUT_A_RUN = {
    "run": ("VARCHAR", "the run's id, made from its rules, seed and rules version"),
    "name": ("VARCHAR", "the name of its variant"),
    "base": ("VARCHAR", "the preset that its rules started from"),
    "games": ("BIGINT", "games stored"),
    "seed": ("UBIGINT", "the seed"),
    "kept": ("BOOLEAN", "true if it is never removed unasked; false if it is only cached"),
    "bytes": ("BIGINT", "the size of its files"),
    "last_used": ("TIMESTAMP", "when it was last asked for, in UTC"),
    "rules_version": ("BIGINT", "the version of the engine's rules that played it"),
}
KIND_TYPES: dict[type, str] = {Number: "BIGINT", Switch: "BOOLEAN"}
RUN_TYPES = {name: sql_type for name, (sql_type, _) in ABOUT_A_RUN.items()} | {
    key: KIND_TYPES.get(type(setting.kind), "VARCHAR") for key, setting in SETTINGS.items()
}
OF_ITS_RUN = {"run": "the run that it belongs to"}
COLUMNS = {
    "runs": {name: meaning for name, (_, meaning) in ABOUT_A_RUN.items()}
    | {key: f"the setting “{setting.label}”" for key, setting in SETTINGS.items()},
    "games": OF_ITS_RUN | GAME_COLUMNS,
    "chains": OF_ITS_RUN | CHAIN_COLUMNS,
}


def run_row(run: Run) -> dict[str, Any]:
    variant = run.variant
    settings = {
        key: value if RUN_TYPES[key] != "VARCHAR" else SETTINGS[key].write(value)
        for key, value in variant.rules
    }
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
        **settings,
    }


def select_runs(rows: Sequence[dict[str, Any]]) -> str:
    as_json = literal(json.dumps(rows))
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


def catalogue(runs: Sequence[Run]) -> list[str]:
    """The statements that make the three."""
    table = f"CREATE TABLE runs AS {select_runs([run_row(run) for run in runs])}"
    return [table, *(f"CREATE VIEW {part} AS {files_view(runs, part)}" for part in PARTS)]
