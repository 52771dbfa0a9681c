import pytest

from engine import InputError
from engine.reading.text_files import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Minutes,Winner\n12,Иван\n21,Ольга", "cp1251"),
        ("Маша: A K Q\nПетя: 2 3 4", "cp1251"),
        ('name = "Пьяница"\nbase = "classic"', "cp1251"),
        ("Minutes,Winner\n12,Łukasz\n21,Małgosia", "cp1250"),
        ("Durée;Gagnant\n12½;Hélène\n9;François", "cp1252"),
        ("Minutes,Winner\n12,Søren\n9,Åse", "cp1252"),
        ("A♠", "utf-8"),
        ("A♠ 2", "utf-8-sig"),
        ("A K\n2 3", "utf-16-le"),
    ],
)
def test_text_is_read_in_the_code_page_that_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\x81@\x81"])
def test_what_is_no_text_is_refused(data):
    with pytest.raises(InputError, match="isn't plain text"):
        decode(data)
