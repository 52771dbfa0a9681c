from pathlib import Path
from unittest.mock import patch

from pipelines.features.report import contents
from pipelines.features.report.contents import DOCUMENTS, write


def report_in_every_format(warlab, *arguments):
    """Writes `r.pdf` and the others, from one run of the command, since its games are dear."""
    with patch.object(contents, "write", wraps=write) as written:
        assert warlab("report", *arguments, "--out", "r.json").code == 0
    for extension in set(DOCUMENTS) - {".json"}:
        Path(f"r{extension}").write_bytes(write(written.call_args.args[0], extension))
