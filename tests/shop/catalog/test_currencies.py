from pathlib import Path

import pytest

from regulars.shop.catalog.currencies import with_currency
from regulars.shop.catalog.views import price_of
from regulars.shop.knowledge.warnings import warnings_about
from regulars.shop.rules.schema import Rules
from regulars.shop.settings import ShopSettings
from regulars.storage.errors import SettingsError
from regulars.text.locales import shipped
from regulars.tools import Product, Variant
from tests.support.commands import regulars
from tests.support.knowledge import add, contents_of, workbook


@pytest.mark.parametrize(
    ("header", "cells", "shop", "currency"),
    [
        ("Price", "12", None, None),
        ("Price", "12", "EUR", "EUR"),
        ("Price", "$12", None, None),
        ("Price", "$12", "CAD", "CAD"),
        ("Price", "$12", "EUR", None),
        ("Price", "12$", "AUD", "AUD"),
        ("Price ($)", "12", None, None),
        ("Price ($)", "12", "NZD", "NZD"),
        ("Price (CAD)", "$12", "USD", "CAD"),
        ("Price", "$12 CAD", "USD", "CAD"),
        ("Price", "HK$12", "USD", "HKD"),
        ("Price", "€12", "USD", "EUR"),
        ("Price", "￥1200", "JPY", "JPY"),
        ("Price", "¥1200", None, None),
        ("Price", "1200日元", "CNY", "JPY"),
        ("价格(元)", "12", None, "CNY"),
        ("价格(元)", "12", "TWD", "TWD"),
        ("Sale price", "$12", "MXN", "MXN"),
        ("Price (RRP)", "12", "GBP", "GBP"),
        ("Price,Currency", "12,$", "SGD", "SGD"),
        ("Price,Currency", "$12,cad", "USD", "CAD"),
        ("Price,Currency", "12,kronor", "EUR", None),
    ],
)
def test_a_product_s_currency_is_right_or_unknown(header, cells, shop, currency):
    [product] = contents_of("pots.csv", f"Name,{header}\nPot,{cells}\n").products
    assert with_currency(product, shop).currency == currency


def test_a_product_that_is_priced_in_two_currencies_has_none():
    rows = [["Name", "Size", "Price"], ["Pot", "S", "£9"]]
    sheets = {"UK": rows, "EU": [rows[0], ["Pot", "L", "€12"], ["Pot", "M", "$11"]]}
    sources = {"pots.xlsx": contents_of("pots.xlsx", workbook(sheets))}
    [pot] = sources["pots.xlsx"].products
    assert with_currency(pot, "GBP").currency is None
    [warning] = warnings_about(
        sources, ShopSettings.load(currency="GBP"), Rules(), live_catalog=False
    )
    assert warning == "pots.xlsx: Pot has prices in $/EUR/GBP. Use one currency."


def test_the_shop_s_currency_applies_to_products_that_were_added_before_it_was_set(open_desk):
    before = open_desk(embeddings="none")
    add(before, "pots.csv", "Name,Price\nPot,$12\n")
    pot = before._container.catalog.get().get_product("Pot")
    assert (pot.currency, price_of(pot, pot.variants, pot.as_of)) == (None, "12.00 $")
    after = open_desk(embeddings="none", currency="cad")
    assert [p.currency for p in after._container.catalog.get().search_products("pot")] == ["CAD"]


def test_a_host_s_product_with_no_currency_takes_the_shop_s(open_desk):
    class Shelf:
        def search_products(self, query):
            return [self.get_product("pot")]

        def get_product(self, product_id):
            return Product(id=product_id, name="Pot", variants=[Variant(id="1", price=3)])

    catalog = open_desk(embeddings="none", currency="CHF", catalog=Shelf())._container.catalog.get()
    assert catalog.get_product("pot").currency == "CHF"
    assert [product.currency for product in catalog.search_products("")] == ["CHF"]


@pytest.mark.parametrize(
    ("price", "shop", "said"),
    [
        ("12", "EUR", "prices with no currency are taken to be in EUR."),
        ("$12", "CAD", "prices in $ are taken to be in CAD."),
        ("12", None, "Set REGULARS_CURRENCY, or add a Currency column"),
        ("$12", "EUR", "differences. Add a Currency column"),
    ],
)
def test_the_import_says_what_it_assumed_in_both_languages(price, shop, said):
    sources = {"pots.csv": contents_of("pots.csv", f"Name,Price\nPot,{price}\n")}
    [warning] = warnings_about(
        sources, ShopSettings.load(currency=shop), Rules(), live_catalog=False
    )
    assert said in warning
    assert not {"prices", "currency", "Currency"} & {*shipped("zh").show(warning).split()}


def test_the_command_is_silent_only_about_a_currency_that_the_sheet_names(monkeypatch):
    monkeypatch.setenv("REGULARS_EMBEDDINGS", "none")
    monkeypatch.setenv("REGULARS_CURRENCY", "JPY")
    Path("pots.csv").write_text("Name,Price\nPot,1200\n")
    Path("lids.csv").write_text("Name,Price\nLid,€3\n")
    said = regulars("knowledge", "add", "pots.csv", "lids.csv").stderr
    assert "pots.csv: prices with no currency are taken to be in JPY" in said
    assert "lids.csv: prices" not in said


@pytest.mark.parametrize("given", ["$", "euro", "ABC", "RMB"])
def test_a_currency_that_is_no_iso_code_is_refused(given):
    with pytest.raises(SettingsError, match=r"REGULARS_CURRENCY cannot be .*ISO 4217"):
        ShopSettings.load(currency=given)
