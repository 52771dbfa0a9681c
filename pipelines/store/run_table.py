"""Runs as a table: a row for each, with its settings."""

import json
from collections.abc import Sequence
from typing import Any

from engine import Rules
from engine.rules.kinds import Number, OneOrPerSeat, Switch
from engine.rules.settings import SETTINGS
from pipelines.store.columns import FIRST_SETTINGS
from pipelines.store.run import Run
from pipelines.store.scans import literal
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
