import re

import pytest

from regulars.text.numbers import COUNT, parse_number


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("30", 30),
        ("an", 1),
        ("Seventeen", 17),
        ("sixty", 60),
        ("twenty-one", 21),
        ("两", 2),
        ("十", 10),
        ("十五", 15),
        ("三十", 30),
        ("一百零二", 102),
        ("一百八", 180),
        ("三百六十五", 365),
    ],
)
def test_a_count_is_found_whole_and_read(words, value):
    assert re.match(COUNT, f"{words} days", re.IGNORECASE)[0] == words
    assert parse_number(words) == value
