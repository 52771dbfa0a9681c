"""PDF by Typst, whose wheel needs no browser or system package."""

import json
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import typst


def typeset(template: Path, data: Any) -> bytes:
    """The data goes in as JSON, so no text in it is ever read as markup."""
    inputs = {"data": json.dumps(data, ensure_ascii=False)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for font in spare_fonts():  # Typst takes only whole folders
            shutil.copyfile(font, Path(folder, font.name))
        fonts = typst.Fonts(font_paths=[folder])
        return typst.compile(template.read_bytes(), font_paths=fonts, sys_inputs=inputs)


def spare_fonts() -> list[Path]:
    """Matplotlib's DejaVu has the suits, and many letters that Typst's own fonts lack.

    Its Last Resort, beside it, has a box for every letter, and would be used for whole labels.
    """
    package = find_spec("matplotlib")
    assert package
    assert package.origin
    return list(Path(package.origin).parent.glob("mpl-data/fonts/ttf/DejaVuSans*.ttf"))
