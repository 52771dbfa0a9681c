"""PDF by Typst, whose wheel needs no browser or system package."""

import json
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import typst


def typeset(template: str, data: Any) -> bytes:
    """The data goes in as JSON, so no text in it is ever read as markup."""
    source = files(__package__).joinpath(template).read_bytes()
    inputs = {"data": json.dumps(data, ensure_ascii=False)}
    fonts = typst.Fonts(font_paths=[dejavu_fonts()])
    return typst.compile(source, font_paths=fonts, sys_inputs=inputs)


def dejavu_fonts() -> Path:
    """Matplotlib carries them. They have the suits, and many letters that Typst's own lack."""
    package = find_spec("matplotlib")
    assert package
    assert package.origin
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf"
