"""Exports that have no reader of their own, written to each platform's layout."""

import pytest

from regulars.storage import InputError
from tests.support.knowledge import contents_of, shelf


def test_wix_s_variants_add_a_surcharge_and_share_the_discount():
    export = (
        "handleId,fieldType,name,price,surcharge,visible,discountMode,discountValue,inventory,"
        "productOptionName1,productOptionType1,productOptionDescription1\n"
        "p1,Product,Balm,10.0,,true,PERCENT,10.0,InStock,Size,DROP_DOWN,9ml;20ml;50ml\n"
        "p1,Variant,,,10.0,true,,,4,,,20ml\np1,Variant,,,,true,,,OutOfStock,,,9ml\n"
        "p1,Variant,,,30.0,false,,,4,,,50ml\n"
        "p2,Product,Comb,8.0,,true,AMOUNT,2.0,InStock,Color,COLOR,#ff0000:Red;#000000:Black\n"
        "p3,Product,Oil,8.0,,false,PERCENT,0.0,InStock,Size,DROP_DOWN,S\n"
        "p3,Variant,,,,true,,,4,,,S\n"
    )
    assert shelf(export) == {
        "Balm": [("20ml", "18.00", 4), ("9ml", "9.00", "out")],
        "Comb": [("Red", "6.00", None), ("Black", "6.00", None)],
        "Oil": [],
    }
    assert {product.description for product in contents_of("a.csv", export).products} == {""}


def test_magento_s_configurable_products_have_their_children_as_variants():
    export = (
        "sku,store_view_code,attribute_set_code,product_type,name,product_online,visibility,price,"
        "special_price,special_price_to_date,additional_attributes,qty,is_in_stock,"
        "configurable_variations\n"
        "V-S,,Top,simple,Vest-S,1,Not Visible Individually,20.000000,15,2/20/27,,4.0000,1,\n"
        "V-M,,Top,simple,Vest-M,1,Not Visible Individually,22.000000,15,3/4/27,,0.0000,0,\n"
        'V,,Top,configurable,Vest,1,"Catalog, Search",,,,"material=Wool,cost=7",0.0000,1,'
        '"sku=V-S,size=S|sku=V-M,size=M"\n'
        "V,fr,Top,configurable,Gilet,,,,,,,,,\n"
        'B,,Top,simple,Belt,2,"Catalog, Search",9.000000,,,,3.0000,1,\n'
        "E,,Top,downloadable,Pattern,1,Catalog,3.000000,,,,0.0000,1,\n"
    )
    assert shelf(export) == {
        "Vest": [("S", "20.00", 4), ("M", "15.00", "out")],
        "Belt": [],
        "Pattern": [("3.00", None)],
    }
    assert contents_of("a.csv", export).products[0].description == "material: Wool"


def test_squarespace_s_first_row_is_a_variant_too():
    export = (
        "Product ID [Non Editable],Title,SKU,Option Name 1,Option Value 1,Price,Sale Price,"
        "On Sale,Stock,Visible\n"
        "5f,Jar,A,Size,Small,20.00,15.00,No,Unlimited,Yes\n"
        ',,B,Size,"Big, tall",30.00,25.00,Yes,2,\n'
        "6a,Lid,C,Size,Small,5.00,0.00,No,3,No\n,,D,Size,Big,6.00,0.00,No,3,\n"
    )
    assert shelf(export) == {
        "Jar": [("Small", "20.00", None), ("Big, tall", "25.00", 2)],
        "Lid": [],
    }


def test_bigcommerce_s_variants_follow_their_product_and_its_way_of_counting():
    export = (
        "Item,Name,SKU,Options,Inventory Tracking,Current Stock,Price,Sale Price,Is Visible\n"
        "Product,Tee,T,,variant,0,20,18,TRUE\n"
        "Variant,,T1,Type=Rectangle|Name=Size|Value=S,,4,,,\n"
        "Variant,,T2,Type=Rectangle|Name=Size|Value=L,,0,22,,\nImage,,,,,,,,\n"
        "Product,Hat,H,,product,7,9,0,TRUE\n"
        "Variant,,H1,Type=Swatch|Name=Color|Value=Red:#f00,,0,,,\n"
        "Product,Mug,M,,none,0,5,0,TRUE\n"
    )
    assert shelf(export) == {
        "Tee": [("S", "18.00", 4), ("L", "22.00", "out")],
        "Hat": [("Red", "9.00", None)],
        "Mug": [("5.00", None)],
    }
    with pytest.raises(InputError, match="rows of the kind 'Rule'"):
        shelf(export + "Rule,,T2,,,,[ADD]2.00,,\n")


def test_etsy_s_variations_are_listed_in_one_row():
    export = (
        "TITLE,PRICE,CURRENCY_CODE,IMAGE1,IMAGE2,VARIATION 1 TYPE,VARIATION 1 NAME,"
        "VARIATION 1 VALUES\n"
        'Bowl,12,EUR,https://a.example/1.jpg,https://a.example/2.jpg,Volume,Volume,"250ml,500ml"\n'
    )
    assert shelf(export) == {"Bowl": [("250ml", "12.00", None), ("500ml", "12.00", None)]}
    [bowl] = contents_of("a.csv", export).products
    assert (bowl.image, bowl.description) == ("https://a.example/1.jpg", "")


def test_amazon_s_report_is_a_sheet_although_it_is_a_text_file():
    export = (
        "item-name\tseller-sku\tprice\tquantity\tstatus\n"
        "Whisk\tW\t6.50\t2\tActive\nSieve\tS\t4.00\t9\tIncomplete\n"
    )
    assert shelf(export, "listings.txt") == {"Whisk": [("6.50", 2)], "Sieve": []}


@pytest.mark.parametrize(
    "text",
    [
        "Product, price, stock: see our site.\nAsk us, any day, for more.\nThank you, all.\n",
        "Zone\tPrice\tDays\nNorth\t4.00\t2\nSouth\t5.00\t3\n",
    ],
)
def test_other_text_is_a_page(text):
    found = contents_of("about.txt", text)
    assert (found.products, len(found.passages)) == ([], 1)


def test_prestashop_s_price_is_the_one_with_tax():
    export = (
        "Product ID;Name;Price (tax excl.);Price (tax incl.);Quantity;Status\n"
        "1;Mug;10.000000;12;30;1\n2;Jug;20.000000;24;3;0\n"
    )
    assert shelf(export) == {"Mug": [("12.00", 30)], "Jug": []}
