"""A log's file as text. A workbook's sheet becomes what pasting it would give."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from engine import InputError
from engine.reading.text_files import decode
from pipelines.features.playtests.columns import columns_of
from pipelines.features.playtests.grid import grids_of, other_format
from pipelines.features.playtests.questions import Ambiguity, answer_to
from pipelines.features.playtests.times import is_plainly_a_time
from pipelines.features.playtests.workbook import LARGEST_WORKBOOK, workbook_sheets

OTHER_FILES = (".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pages", ".pdf")
ZIP = b"PK\x03\x04"
GLANCE = 2000  # characters of each sheet, to tell which has times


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
