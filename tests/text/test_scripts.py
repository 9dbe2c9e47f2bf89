"""Which script a text is mostly written in."""

import pytest

from regulars.text.scripts import main_script


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("mug", "latin"),
        ("Haselnüsse und Milch", "latin"),
        ("杯", "han"),
        ("iPhone Pro 壳", "han"),
        ("Is the mug that says 福 in stock?", "latin"),
        ("キウイ", "kana"),
        ("киви", None),
        ("B2005", None),
    ],
)
def test_the_main_script(text, script):
    assert main_script(text) == script
