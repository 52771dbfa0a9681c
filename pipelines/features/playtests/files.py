"""A log's file as text. A workbook's sheet becomes what pasting it would give."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from engine import InputError
from engine.reading.text_files import decode
from engine.words import quoted
from pipelines.features.playtests.columns import columns_of
from pipelines.features.playtests.grid import MOST_COLUMNS, MOST_ROWS, grids_of, other_format
from pipelines.features.playtests.questions import Ambiguity, answer_to
from pipelines.features.playtests.times import is_plainly_a_time

OTHER_FILES = (".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pages", ".pdf")
ZIP = b"PK\x03\x04"
GLANCE = 2000  # characters of each sheet, to tell which has times
LARGEST_WORKBOOK = 1_000_000  # bytes
LARGEST_UNPACKED = 10_000_000
MOST_SHEETS = 30
MOST_ELEMENTS = 80_000  # of XML; a filled cell has two
MOST_CELLS = 3_000_000  # with the blank ones before the last that has a style
MOST_CHARACTERS = 1_000_000


def refuse_if(is_over: bool, limit: str) -> None:
    if is_over:
        raise InputError(f"The workbook is over the limit of {limit}. Save the log alone, as CSV.")


def workbook_sheets(data: bytes) -> dict[str, str]:
    import openpyxl  # which takes too long to load for every command

    refuse_if(len(data) > LARGEST_WORKBOOK, f"{LARGEST_WORKBOOK // 10**6} MB")
    try:
        refuse_if_costly(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it skips
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            refuse_if(len(book.worksheets) > MOST_SHEETS, f"{MOST_SHEETS} sheets")
            reader = SheetReader(book.epoch)
            return {sheet.title: reader.as_pasted(sheet) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its ZIP and XML readers raise
        raise InputError("The file can't be opened as a workbook. Save it as xlsx again.") from None


def refuse_if_costly(archive: zipfile.ZipFile) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    refuse_if(unpacked > LARGEST_UNPACKED, f"{LARGEST_UNPACKED // 10**6} MB unpacked")
    parts = (archive.read(part) for part in archive.infolist() if "/media/" not in part.filename)
    elements = sum(part.count(b"<") - part.count(b"</") for part in parts)
    refuse_if(elements > MOST_ELEMENTS, f"about {MOST_ELEMENTS // 2:,} cells")


@dataclass
class SheetReader:
    """Counts what it has read, over all the sheets."""

    epoch: datetime.datetime
    cells: int = 0
    characters: int = 0

    def as_pasted(self, sheet: Any) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(self.rows_of(sheet))
        return text.getvalue().rstrip()

    def rows_of(self, sheet: Any) -> Iterator[list[str]]:
        """Blank rows stay, so that each row keeps its number."""
        sheet.reset_dimensions()  # some programs write wrong ones, which would cut the log short
        limit = f"{MOST_ROWS:,} rows or {MOST_COLUMNS} columns, in {quoted(sheet.title)}"
        for number, row in enumerate(sheet.iter_rows(), start=1):
            self.cells += len(row) or 2  # which is what a blank row costs
            refuse_if(self.cells > MOST_CELLS, limit)
            if filled := row and [cell for cell in row if cell.value is not None]:
                refuse_if(number > MOST_ROWS or filled[-1].column > MOST_COLUMNS, limit)
                yield [self.shown(cell) for cell in row[: filled[-1].column]]
            elif number <= MOST_ROWS:
                yield []

    def shown(self, cell: Any) -> str:
        value = "" if cell.value is None else cell.value
        if isinstance(value, datetime.datetime) and value.year > self.epoch.year + 1:
            return str(value).removesuffix(" 00:00:00")
        if isinstance(value, datetime.time | datetime.timedelta | datetime.datetime):
            return self.clock_face(value, cell.number_format.lower())
        text = f"{value:.10g}" if isinstance(value, float) else str(value)
        self.characters += len(text)
        refuse_if(self.characters > MOST_CHARACTERS, f"{MOST_CHARACTERS:,} characters")
        return " ".join(text.split())

    def clock_face(self, value: Any, style: str) -> str:
        """Excel stores a typed 12:30 as half past noon. Only its style tells that from 12:30:00."""
        from openpyxl.utils.datetime import to_excel

        seconds = round(86_400 * to_excel(value, self.epoch))  # type: ignore[no-untyped-call]
        if "am/pm" in style:
            return f"{datetime.datetime.min + datetime.timedelta(seconds=seconds):%I:%M:%S %p}"
        face = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        return face if "s" in style or "[h" in style else face.removesuffix(":00")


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
    if (suffix := Path(name).suffix.lower()) in OTHER_FILES:
        raise other_format(f"{suffix} files")
    data = file.read(LARGEST_WORKBOOK + 1)
    return workbook_sheets(data) if data.startswith(ZIP) else {name: decode(data)}


def chosen_sheet(sheets: Mapping[str, str], answer: str = "") -> str:
    """The text of the one that was asked for, or of the only one that has times."""
    timed = [title for title, text in sheets.items() if has_times(text)] or [*sheets][:1]
    if len(timed) == 1 and not answer:
        return sheets[timed[0]]
    options = {title: title for title in (sheets if answer else timed)}
    question = Ambiguity("sheet", "Which sheet has the log?", options)
    return sheets[answer_to(question, {"sheet": answer})]


def has_times(text: str) -> bool:
    with suppress(InputError):
        grid = grids_of(text[:GLANCE])[-1]
        if grid.header and grid.header.roles:
            return any(column.role in ("time", "clock") for column in columns_of(grid))
        return any(is_plainly_a_time(cell) for row in grid.body for cell in row.cells)
    return False
