"""A rule on a country holds however the rule and the order spell it."""

from datetime import UTC, datetime

import pytest

from regulars.shop.rules.judging import order_inputs, refusing_rule_or_needs_staff
from regulars.shop.rules.parsing import checked_rules, stored_rules
from regulars.storage.errors import InputError
from regulars.text.countries import country_code
from regulars.text.locales import message_of, shipped
from tests.support.shops import order

SPELLINGS = {
    "US": "us|U.S.A.|840|the United States|United States of America|United States (US)|美国|美國",
    "GB": "UK|gbr|Great Britain|England|United Kingdom (UK)|英国|Royaume-Uni",
    "DE": "DEU|ＤＥ| germany |Deutschland|德国|ドイツ",
    "AT": "Österreich|Osterreich",
    "HK": "Hong Kong|Hong Kong SAR|香港|中国香港特别行政区",
    "TR": "Turkey|Türkiye|TURKIYE",
    "KR": "South Korea|대한민국|Korea, Republic of",
    "BA": "Bosnia and Herzegovina|Bosnia & Herzegovina",
    "NG": "NGA",
    None: "|Atlantis|Europe|EU|ZZ|XX|N/A|CAD|Germny|China (Taiwan)",
}


@pytest.mark.parametrize("code", SPELLINGS)
def test_a_country_is_known_by_its_codes_and_its_names(code):
    names = SPELLINGS[code].split("|")
    assert {name: country_code(name) for name in names} == dict.fromkeys(names, code)


def rule(test):
    return f"rules:\n- for: return\n  if:\n    order.country: {test}\n  then: refuse\n  say: No.\n"


def outcome(rules, country):
    found = refusing_rule_or_needs_staff(
        rules, "return", order_inputs(order(country=country), datetime.now(UTC))
    )
    return {True: "staff", False: "allowed"}[found] if isinstance(found, bool) else "refused"


@pytest.mark.parametrize(
    ("test", "country", "expected"),
    [
        ("US", "United States", "refused"),
        ("[日本, Norway]", "no", "refused"),
        ("France, Spain", "España", "refused"),
        ('"Korea, Republic of"', "KR", "refused"),
        ("Austria", "Australia", "allowed"),
        ("{not: Germany}", "Deutschland", "allowed"),
        ("{not: Germany}", "CH", "refused"),
        ("{contains: United}", "AE", "refused"),
        ("US", "Untied States", "staff"),
        ("{not: US}", "Untied States", "staff"),
        ("US", None, "staff"),
    ],
)
def test_a_rule_matches_any_spelling_and_leaves_an_unknown_one_to_staff(test, country, expected):
    assert outcome(checked_rules("rules.yaml", rule(test), ["return"]), country) == expected


def test_an_unknown_country_is_refused_in_a_new_file_and_still_serves_in_stored_rules():
    text = rule("[Ruritania, FR]")
    with pytest.raises(InputError, match=r"line 4 .*no country is called 'Ruritania'") as refusal:
        checked_rules("rules.yaml", text, ["return"])
    assert "is called" not in shipped("zh").show(message_of(refusal.value))
    countries = ("ruritania", "France", "IT")
    assert [outcome(stored_rules(text), c) for c in countries] == ["refused", "refused", "allowed"]
