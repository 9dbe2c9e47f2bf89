import re

import pytest

from regulars.text.contacts import (
    PHONE,
    emails_in,
    is_email,
    is_phone,
    last_four_digits,
    mobiles_in,
    possible_phones_in,
    sure_phones_in,
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Write to ann+tea@mail.example.", ["ann+tea@mail.example"]),
        ("邮箱是müller@mail.example谢谢", ["müller@mail.example"]),
        ("It is 'o'brien@mail.example'", ["o'brien@mail.example"]),
        ("2 @ 3.50, says @ann", []),
    ],
)
def test_an_email_is_found_whole(text, found):
    assert emails_in(text) == found


@pytest.mark.parametrize(
    ("text", "phone", "is_a_mobile"),
    [
        ("电话13812345678谢谢", "13812345678", True),
        ("tel.138****5678", "138****5678", True),
        ("Ring 07700 900123.", "07700 900123", True),
        ("座机010-12345678转8", "010-12345678", False),
        ("Ring +44 (0)20 7946 0958 today", "+44 (0)20 7946 0958", False),
        ("It is (415) 555 0132", "(415) 555 0132", False),
        ("415-555-0134: evenings are best", "415-555-0134", False),
        ("021-62345678:晚上打", "021-62345678", False),
        ("Call 1.415.555.0134", "1.415.555.0134", False),
        ("+49 30 12345678-1234", "+49 30 12345678-1234", False),
    ],
)
def test_a_phone_is_told_by_its_shape(text, phone, is_a_mobile):
    assert re.findall(PHONE, text) == [phone]
    assert mobiles_in(text) == ([phone] if is_a_mobile else [])


@pytest.mark.parametrize("figure", ["120-150-180", "10 000 000", "10.500.000", "2026-03-01 10:30"])
def test_sizes_amounts_and_times_are_no_sure_phones(figure):
    assert sure_phones_in(figure) == []
    assert sure_phones_in(f"{figure}, 020 7946 0958") == ["020 7946 0958"]


@pytest.mark.parametrize("digits", ["5550132", "910-005694", "000012345", "4006381333931"])
def test_other_long_numbers_are_only_possible_phones(digits):
    assert re.findall(PHONE, f"It is {digits}.") == []
    assert possible_phones_in(f"It is {digits}, since 2026-03-01.") == [digits]


@pytest.mark.parametrize(
    ("fits", "value", "expected"),
    [
        (is_email, "r&d@mail.example", True),
        (is_email, "ann@mail", False),
        (is_email, "ann@mail.example, bo@mail.example", False),
        (is_phone, "020 7946 0958 ext. 12", True),
        (is_phone, "+86 170 0000 0000-1234", True),
        (is_phone, "2026-03-01", False),
        (is_phone, "0466-12-3456", True),
        (is_email, "राम@डाटा.भारत", True),
    ],
)
def test_a_value_is_checked_whole(fits, value, expected):
    assert fits(value) == expected


@pytest.mark.parametrize(
    ("phone", "digits"),
    [
        ("+33 6 12 34 56 78", "5678"),
        ("555-0132 Ext. 12", "0132"),
        ("13812345678转1234", "5678"),
        ("138xxxx5678", "5678"),
        ("1381234****", None),
        ("138*****678", None),
    ],
)
def test_the_last_four_digits_come_before_an_extension(phone, digits):
    assert last_four_digits(phone) == digits
