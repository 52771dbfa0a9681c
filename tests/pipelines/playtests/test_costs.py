"""Any log is read or refused, and a small file can't ask for much work."""

import io
import sys
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from openpyxl.xml.constants import ARC_CONTENT_TYPES, SHARED_STRINGS

from engine import InputError
from pipelines.features.playtests.files import sheets_in
from tests.pipelines.playtests.test_logs import read, workbook

PIECES = [
    *("a", " (", ")", '"', ",", ", ", ";", "\t", "|", " ", "\n", "\n\n", "-", ":", ".", "½", "²"),
    *("1", "0", "12", "12:30", "7:50 PM", "3/10/2026 ", " min", "h", "ms", " turns", "e99"),
    *("Time", "Start", "End", "Winner", "Player", "Version", "Game", "Ann", " won", "Total", "x"),
]
pieces = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
HEADERS = ["", "Time,Winner\n", "Start;End;Player\n", "Game\tName\tMin\tSec\tWon\n", "Time Turns\n"]


def calls_to_read(text):
    calls = 0

    def note(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(note)
    try:
        with suppress(InputError):
            read(text)
    finally:
        sys.setprofile(None)
    return calls


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.sampled_from(HEADERS), pieces)
def test_any_log_gives_games_or_a_clear_error(header, body):
    with suppress(InputError):
        log = read(header + body, notes="count", only="all")
        assert all(1 <= game.seconds <= 12 * 3600 for game in log.games)
        left_out = [flaw.row for flaw in log.flaws if flaw.is_left_out]
        assert sorted([game.row for game in log.games] + left_out) == sorted(log.rows)


@seed(1)
@settings(max_examples=40, deadline=None, database=None)
@given(st.sampled_from(HEADERS), pieces.filter(bool))
def test_work_grows_no_faster_than_the_log(header, body):
    text = header + body * (3000 // len(body))
    assert calls_to_read(text) < 600 * len(text)


def with_parts(rows, strings=None):
    """A workbook whose one sheet has these rows of XML."""
    source, file = zipfile.ZipFile(workbook(Log=[["x"]])), io.BytesIO()
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    parts = {name: source.read(name) for name in source.namelist()}
    parts["xl/worksheets/sheet2.xml"] = (
        f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>"
    )
    if strings:
        kind = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'
        parts[ARC_CONTENT_TYPES] = parts[ARC_CONTENT_TYPES].replace(b"</", kind.encode() + b"</")
        parts["xl/sharedStrings.xml"] = f"<sst {space}><si><t>{strings}</t></si></sst>"
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return io.BytesIO(file.getvalue())


SHARED = '<c t="s"><v>0</v></c>'


@pytest.mark.parametrize(
    ("rows", "strings", "limit"),
    [
        (f"<row>{SHARED * 50}</row>" * 2000, "a" * 30_000, "about 40,000 cells"),
        (f"<row>{SHARED * 50}</row>" * 200, "a" * 30_000, "1,000,000 characters"),
        ('<row r="2000000000"><c r="A2000000000"><v>1</v></c></row>', "", "10,000 rows"),
        ('<row r="1"><c r="XFD1"><v>1</v></c></row>', "", "100 columns"),
        ("".join(f'<row><c r="XFD{n + 1}"/></row>' for n in range(9000)), "", "100 columns"),
        ("", "a" * 11_000_000, "10 MB unpacked"),
    ],
    ids=range(6),
)
def test_a_small_workbook_that_would_cost_much_is_refused(rows, strings, limit):
    with pytest.raises(InputError, match=limit):
        sheets_in(with_parts(rows, strings))


def test_a_blank_last_row_with_a_style_is_no_reason_to_refuse():
    rows = '<row><c><v>12</v></c></row><row r="1048576"><c r="A1048576" s="0"/></row>'
    assert sheets_in(with_parts(rows))["Log"] == "12"
