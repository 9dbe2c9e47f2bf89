"""What a merchant is told of a new page: what it overlaps, and whether the rules agree."""

import pytest

from regulars.shop.knowledge.overlaps import Contents, find_overlaps, is_a_version_of
from regulars.shop.knowledge.passages import Passage
from regulars.shop.knowledge.return_periods import return_period_warning
from regulars.shop.rules.parsing import stored_rules

DELIVERY = "Parcels leave our Leeds warehouse within {} working days and travel by tracked courier."
CARE = "Wash wool by hand in cold water, dry it flat, and keep it folded in a cedar drawer."
WRAPPING = "We wrap presents in recycled paper with a ribbon and a handwritten card of your choice."
FOOTER = "Questions about this page are welcome at the help desk, which answers every weekday."


@pytest.mark.parametrize(
    "name",
    [
        "returns (1).md",
        "Returns - Copy.docx",
        "Copy of returns.pdf",
        "returns_v2.md",
        "returns-2027-01-05.html",
        "returns final (2).md",
        "returns（1）.md",
        "returns - 副本.md",
        "policies/returns.md",
    ],
)
def test_a_version_is_known_by_its_name(name):
    assert is_a_version_of(name, "returns.md")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("returns-eu.md", "returns.md"),
        ("uk/returns.md", "eu/returns.md"),
        ("faq1.md", "faq2.md"),
        ("2026.md", "new.md"),
        ("renewals.md", "reals.md"),
    ],
)
def test_other_names_are_no_versions(one, other):
    assert not is_a_version_of(one, other)


def overlaps(old, new):
    def contents(name, sections):
        questions = {title: (title,) if title.endswith("?") else () for title in sections}
        passages = [Passage(name, title, sections[title], questions[title]) for title in sections]
        return {name: Contents(passages, set())}

    found = find_overlaps(contents("b.md", new), contents("a.md", old))
    return [overlap.warning.key.rpartition(".")[2] for overlap in found]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        (
            {"Post": DELIVERY.format(2)},
            {"Sending": DELIVERY.format(5), "Care": CARE},
            "new_version",
        ),
        (
            {"配送": "订单在2个工作日内从杭州仓库发出，默认使用顺丰快递。"},
            {"发货说明": "订单在5个工作日内从杭州仓库发出，默认使用中通快递。"},
            "new_version",
        ),
        (
            {"Post": DELIVERY.format(2), "Care": CARE, "Gifts": WRAPPING},
            {"Sending": DELIVERY.format(5)},
            "same_subject",
        ),
        ({"Can I pay later?": "No."}, {"Can I pay later?": "Yes, by Klarna."}, "same_subject"),
        ({"Care": CARE}, {"Care": "Everything goes in the machine."}, "same_subject"),
        (
            {"Terms": "Returns are accepted for 14 days."},
            {"Changed your mind": "Send it back within a month."},
            "two_return_periods",
        ),
        ({"Care": CARE}, {"Gifts": WRAPPING}, None),
        (
            {"Care": CARE, "Post": DELIVERY.format(2), "Help": FOOTER},
            {"Gifts": WRAPPING, "Help": FOOTER},
            None,
        ),
    ],
)
def test_an_overlap_is_known_by_its_content(old, new, found):
    assert overlaps(old, new) == ([found] if found else [])


def test_a_sheet_overlaps_one_whose_products_it_mostly_has():
    old = {"spring.csv": Contents([], {"a", "b", "c"}), "mugs.csv": Contents([], {"m", "n", "a"})}
    found = find_overlaps({"summer.csv": Contents([], {"a", "b", "d"})}, old)
    assert [overlap.old for overlap in found] == ["spring.csv"]


def test_two_versions_that_are_added_together_overlap():
    new = {name: Contents([Passage(name, "Care", CARE)], set()) for name in ("a (1).md", "a.md")}
    assert [overlap[:2] for overlap in find_overlaps(new, {})] == [("a (1).md", "a.md")]


VIP = "{if: {customer.tags: vip}, days: 60}"


@pytest.mark.parametrize(
    ("rules", "text", "warning"),
    [
        ("", "Return it within 7 days.", None),
        ("", "Return it within 30 days.", "other_return_period"),
        ("{days: 30}", "Return it within 30 days.", None),
        ("{days: 30}", "签收后7天内可以退货。", "rules_return_period"),
        ("{for: exchange, days: 30}", "Return it within 30 days.", "rare_return_period"),
        ("{for: exchange, days: 30}", "Send it back within 30 days for an exchange.", None),
        (VIP + ", {days: 30}", "Return it within 30 days.", None),
        (VIP, "VIP members can return goods within 60 days.", None),
        (VIP, "Return it within 60 days.", "rare_return_period"),
        ("{days: unlimited}", "Return it within 7 days.", "no_return_period"),
        ("{for: return, then: refuse, say: Sorry}", "Return it within 7 days.", "no_returns"),
        ("{days: 30}", "Parcels take 3 days.", None),
    ],
)
def test_a_page_s_return_period_is_compared_with_the_rules(rules, text, warning):
    passages = [Passage("a.md", "Terms", text)]
    found = return_period_warning("a.md", passages, stored_rules(f"rules: [{rules}]"), 7)
    assert (found and found.key.rpartition(".")[2]) == warning
