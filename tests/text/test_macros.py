import re

import pytest

from regulars.text.macros import expand

MACROS = {"PET": "cat|dog", "pets": "{PET}s"}


@pytest.mark.parametrize(
    ("source", "text", "matches"),
    [
        ("my {PET}", "my dog", True),
        ("my {PET}", "dog", False),
        ("my {pets}", "my cats", True),
        ("{PET}{2}", "catdog", True),
        ("my \n{PET}", "my cat", True),
    ],
)
def test_a_macro_stands_for_a_whole_group(source, text, matches):
    assert bool(re.fullmatch(expand(source, MACROS), text)) == matches


def test_an_unknown_macro_is_named():
    with pytest.raises(ValueError, match=r"no macro \{PETT\}"):
        expand("my {PETT}", MACROS)
