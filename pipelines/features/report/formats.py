"""The formats that a comparison can be exported in."""

import json
from collections.abc import Callable
from pathlib import Path

from engine import InputError
from engine.words import quoted, series
from pipelines.features.report.contents import Study, build_report
from pipelines.features.report.pdf import write_pdf
from pipelines.features.report.workbook import write_xlsx
from pipelines.render.document import Report
from pipelines.render.web import write_html


def write_json(report: Report) -> bytes:
    return json.dumps(report.data, indent=2, ensure_ascii=False, allow_nan=False).encode()


DOCUMENTS: dict[str, Callable[[Report], bytes]] = {
    ".pdf": write_pdf,
    ".html": write_html,
    ".xlsx": write_xlsx,
    ".json": write_json,
}
ROWS = (".parquet", ".csv", ".duckdb")


def extension_of(path: Path) -> str:
    extension = {".htm": ".html"}.get(path.suffix.lower(), path.suffix.lower())
    if extension not in (*DOCUMENTS, *ROWS):
        raise InputError(
            f"{quoted(path.name)} doesn't end in a known format. Use {series(DOCUMENTS, 'or')} for "
            f"a report, or {series(ROWS, 'or')} for every game's row."
        )
    return extension


def document(study: Study, extension: str) -> bytes:
    return DOCUMENTS[extension](build_report(study, extension))
