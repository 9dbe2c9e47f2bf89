from datetime import UTC, datetime
from pathlib import Path

import pytest

from regulars.shop.importing.knowledge_files import read_sources, unsupported_files
from regulars.storage import InputError
from tests.support.knowledge import contents_of, shelf

GOOGLE = 'xmlns:g="http://base.google.com/ns/1.0"'


def feed(*items):
    """A text feed of these items, each of which is a jug in stock unless it says otherwise."""
    usual = {"title": "Jug", "availability": "in stock", "price": "30.00 EUR"}
    rows = [{"id": f"J{n}"} | usual | item for n, item in enumerate(items)]
    header = [*dict.fromkeys(name for row in rows for name in row)]
    lines = [header, *([row.get(name, "") for name in header] for row in rows)]
    return "".join("\t".join(line) + "\n" for line in lines)


@pytest.mark.parametrize("header", ["sale_price_effective_date", "sale price effective date"])
@pytest.mark.parametrize(
    ("dates", "price"),
    [
        ("", "21.00"),
        ("2027-03-01T09:00+0100/2027-03-09T23:59+0100", "21.00"),
        ("2027-02-01T00:00Z / 2027-03-03T00:00+01:00", "30.00"),
        ("2027-02-01T00:00-0800/2027-03-02T18:00-0800", "21.00"),
        ("2027-03-02T18:00:00-08:00/2027-04-01T00:00:00-08:00", "30.00"),
        ("2027-03-01/2027-03-03", "21.00"),
        ("2027-02-01/2027-03-01", "30.00"),
        ("2027-04-01/", "30.00"),
    ],
)
def test_a_sale_holds_between_its_dates(header, dates, price):
    sheet = feed({"sale_price": "21.00 EUR", header: dates})
    assert shelf(sheet, "feed.tsv") == {"Jug": [(price, None)]}


@pytest.mark.parametrize(
    ("cell", "is_available"),
    [
        ("in_stock", True),
        ("preorder", True),
        ("backorder", True),
        ("available for order", True),
        ("limited_availability", True),
        ("build_to_order", True),
        ("out_of_stock", False),
        ("Out of stock", False),
        ("https://schema.org/OutOfStock", False),
    ],
)
def test_every_availability_is_known(cell, is_available):
    found = contents_of("feed.txt", feed({"availability": cell}))
    assert (found.products[0].variants[0].available, found.report.notes) == (is_available, [])


@pytest.mark.parametrize(
    "item",
    [
        {"availability": "discontinued"},
        {"expiration_date": "2020-05-01"},
        {"status": "archived"},
        {"visibility": "staging"},
    ],
)
def test_what_is_withdrawn_is_not_offered(item):
    assert shelf(feed(item), "feed.tsv") == {"Jug": []}


def test_an_expiry_to_come_is_mentioned():
    found = contents_of("feed.tsv", feed({"expiration_date": "2199-05-01T00:00Z"}))
    assert found.products[0].offered
    assert "added again" in found.report.notes[0]


@pytest.mark.parametrize(
    "titles",
    [
        ("Cord cap", "Cord cap"),
        ("Cord cap - Red - S/M", "Cord cap - Blue - L"),
        ("Red Cord cap, Size S/M", "Blue Cord cap, Size L"),
    ],
)
def test_a_group_s_items_are_the_variants_of_one_product(titles):
    group = {"item_group_id": "C", "material": "cotton", "gender": "unisex"}
    sheet = feed(
        group | {"title": titles[0], "color": "Red", "size": "S/M", "pattern": "check"},
        {},
        group | {"title": titles[1], "color": "Blue", "size": "L", "pattern": "plain"},
    )
    cap, _ = contents_of("feed.tsv", sheet).products
    assert (cap.id, cap.name, cap.currency) == ("C", "Cord cap", "EUR")
    assert (cap.ingredients, cap.description) == ("Material: cotton", "Gender: unisex")
    assert [(v.sku, v.options, v.description) for v in cap.variants] == [
        ("J0", {"Color": "Red", "Size": "S/M", "Pattern": "check"}, ""),
        ("J2", {"Color": "Blue", "Size": "L", "Pattern": "plain"}, ""),
    ]


def test_variants_with_no_options_are_told_apart_by_their_titles():
    sheet = feed(*({"item_group_id": "T", "title": f"Tea {size}"} for size in ("50g", "250g")))
    assert shelf(sheet, "feed.tsv") == {
        "Tea": [("Tea 50g", "30.00", None), ("Tea 250g", "30.00", None)]
    }


def test_details_are_shown_and_the_advertiser_s_columns_are_not():
    item = {
        "product_detail(section_name:attribute_name:attribute_value)": "Care:Wash:Cold,:Holds:1 l",
        "product_highlight": "Pours well",
        "custom_label_0": "slow seller",
        "cost_of_goods_sold": "3.00 EUR",
        "auto_pricing_min_price": "19.00 EUR",
        "shipping(country:price)": "DE:4.00 EUR",
    }
    [jug] = contents_of("feed.tsv", feed(item)).products
    assert jug.description == (
        "Product detail: Care: Wash: Cold; Holds: 1 l\nProduct highlight: Pours well"
    )


ATTRIBUTES = """
<g:id>J1</g:id><g:price>30.00 EUR</g:price><g:sale_price>21.00 EUR</g:sale_price>
<g:sale_price_effective_date>2027-03-01T10:00+0100/2027-03-09</g:sale_price_effective_date>
<g:availability>preorder</g:availability><g:image_link>https://a.example/j.jpg</g:image_link>
<g:shipping><g:country>DE</g:country><g:price>4.00 EUR</g:price></g:shipping><!-- a comment -->
<g:product_detail>
  <g:attribute_name>Holds</g:attribute_name><g:attribute_value>1 l</g:attribute_value>
</g:product_detail>
<g:product_detail>
  <g:section_name>Care</g:section_name>
  <g:attribute_name>Wash</g:attribute_name><g:attribute_value>By hand</g:attribute_value>
</g:product_detail>
"""
RSS = f"""<rss {GOOGLE}><channel><title>Shop</title><item><title>Jug</title>{ATTRIBUTES}
<link>https://a.example/j</link><description><![CDATA[<p>Tin</p>]]></description>
<pubDate>Mon, 01 Mar 2027 10:00:00 GMT</pubDate></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom" {GOOGLE}><title>Shop</title><entry>
<id>tag:a.example,1</id><g:title>Jug</g:title><link href="https://a.example/j"/>
<summary>Tin</summary><published>2027-03-01T10:00:00Z</published>{ATTRIBUTES}</entry></feed>"""


@pytest.mark.parametrize("text", [RSS, ATOM], ids=["rss", "atom"])
def test_a_feed_may_be_xml(text):
    [jug] = contents_of("feed.xml", text).products
    [variant] = jug.variants
    assert (jug.name, jug.url, jug.image) == (
        "Jug",
        "https://a.example/j",
        "https://a.example/j.jpg",
    )
    assert jug.description == "Tin\nProduct detail: Holds: 1 l; Care: Wash: By hand"
    assert (variant.sku, variant.price, variant.sale_price) == ("J1", 30, 21)
    assert variant.sale_starts == datetime(2027, 3, 1, 9, tzinfo=UTC)
    assert variant.sale_ends == datetime(2027, 3, 10, tzinfo=UTC)
    assert variant.description == "Availability: preorder"


@pytest.mark.parametrize(
    ("text", "cause"), [(RSS[:-30], "not valid XML"), ("<urlset/>", "only a Google Merchant")]
)
def test_other_xml_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        contents_of("feed.xml", text)


def test_in_a_folder_xml_that_is_no_feed_is_passed_over():
    folder = Path("site")
    folder.mkdir()
    (folder / "feed.xml").write_text(RSS)
    (folder / "sitemap.xml").write_text("<urlset/>")
    assert ([*read_sources([folder])], unsupported_files([folder])) == (
        ["feed.xml"],
        ["sitemap.xml"],
    )
