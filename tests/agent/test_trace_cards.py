"""A reply gets a card only for the products that it names."""

import pytest

from regulars.agent.trace import products_named_in

TITLES = ["Jasmine green tea", "Tomato and mushroom hot pot base", "Gooseneck electric kettle"]


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        ("Try the Jasmine green tea, hot or cold.", [0]),
        ("The kettle suits the jasmine tea.", [2, 0]),
        ("Our mushroom hot pot is mild.", [1]),
        ("An electric blanket is not among our goods.", []),
    ],
)
def test_one_passing_word_names_no_product(reply, named):
    assert products_named_in(reply, TITLES) == [TITLES[index] for index in named]
