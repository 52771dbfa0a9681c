"""A log's file as text. A workbook's sheet becomes what pasting it would give."""

import csv
import datetime
import io
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from engine import InputError
from engine.reading.spelling import fold
from engine.reading.text_files import decode
from engine.words import quoted
from pipelines.playtests.grid import MOST_COLUMNS, has_times
from pipelines.playtests.questions import Ambiguity, AmbiguityError

LARGEST_WORKBOOK = 1_000_000  # bytes
MOST_ROWS = 10_000  # of a sheet, blank ones included
OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers")
ZIP = b"PK\x03\x04"


def sheets_at(path: Path) -> dict[str, str]:
    try:
        with path.expanduser().open("rb") as file:
            return sheets_in(file, path.name)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None
    except RuntimeError as error:  # a ~ that is nobody's home
        raise InputError(f"Can't read {path}. {error}") from None


def sheets_in(file: BinaryIO, name: str = "") -> dict[str, str]:
    """The text of each, by its title. A text file is one sheet."""
    if (suffix := Path(name).suffix.lower()) in OTHER_SPREADSHEETS:
        raise InputError(f"Warlab doesn't read {suffix} files. Save the log as xlsx or CSV.")
    data = file.read(LARGEST_WORKBOOK + 1)
    return workbook_sheets(data) if data.startswith(ZIP) else {name: decode(data)}


def chosen_sheet(sheets: Mapping[str, str], answer: str = "") -> str:
    """The text of the one that was asked for, or of the only one that has times."""
    if answer:
        titles = [title for title in sheets if fold(title) == fold(answer)]
    else:
        titles = [title for title, text in sheets.items() if has_times(text)] or [*sheets][:1]
    if len(titles) == 1:
        return sheets[titles[0]]
    missing = f"There is no sheet {quoted(answer)}. " * (not titles)
    options = {title: title for title in titles or sheets}
    raise AmbiguityError(Ambiguity("sheet", f"{missing}Which sheet has the log?", options))


def workbook_sheets(data: bytes) -> dict[str, str]:
    import openpyxl  # which takes too long to load for every command

    if len(data) > LARGEST_WORKBOOK:
        raise InputError(f"The workbook is over the limit of {LARGEST_WORKBOOK // 10**6} MB.")
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it skips
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {sheet.title: as_pasted(rows_of(sheet)) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its ZIP and XML readers raise
        raise InputError("The file can't be opened as a workbook. Save it as xlsx again.") from None


def rows_of(sheet: Any) -> Iterable[list[str]]:
    sheet.reset_dimensions()  # some programs write wrong ones, which would cut the log short
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells = list(map(shown, row))
        if any(cells[MOST_COLUMNS:]) or (number > MOST_ROWS and any(cells)):
            raise InputError(
                f"The sheet {quoted(sheet.title)} is over the limit of {MOST_ROWS:,} rows or "
                f"{MOST_COLUMNS} columns."
            )
        yield cells[:MOST_COLUMNS]


def as_pasted(rows: Iterable[list[str]]) -> str:
    """Blank rows stay, so that each row keeps its number."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        row if any(row) else [] for row in rows
    )
    return text.getvalue().rstrip()


def shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.datetime) and value.year > 1904:
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.time | datetime.timedelta | datetime.datetime):
        return clock_face(value, cell.number_format)
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else " ".join(str(value).split())


def clock_face(value: datetime.time | datetime.timedelta | datetime.datetime, style: str) -> str:
    """Excel stores a typed 12:30 as half past noon. Only its style tells that from 12:30:00."""
    from openpyxl.utils.datetime import to_excel

    seconds = round(86_400 * to_excel(value))  # type: ignore[no-untyped-call]
    face = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return face if "s" in style.lower() else face.removesuffix(":00")
