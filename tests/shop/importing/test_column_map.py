"""A sheet that is not understood is refused, and is read once the refusal's advice is followed."""

import re
from pathlib import Path

import pytest

from regulars.storage import InputError
from tests.support.commands import regulars
from tests.support.knowledge import contents_of, shelf


def refusal(sheet, **options):
    with pytest.raises(InputError) as caught:
        shelf(sheet, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "header",
    [
        "Nom,Prix,Publié",
        "Name,Preis,Freigabe",
        "Наименование,Цена,Показывать",
        "商品名,価格,公開",
        "Bidhaa,Bei,Hali",
    ],
)
def test_goods_in_another_language_need_every_column_named(header):
    name, price, status = header.split(",")
    sheet = f"Liste\n{header}\nBol,12.50,1\n\nPot,8.00,0\n"
    assert f"'{price}', '{status}'" in refusal(sheet)
    columns = [f"name={name}", f"price={price}"]
    assert f"COLUMN: '{status}'." in refusal(sheet, columns=columns)
    assert shelf(sheet, columns=[*columns, f"status={status}"]) == {
        "Bol": [("12.50", None)],
        "Pot": [],
    }


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("Autumn promo", "15%"),
        ("Rabatt", "2"),
        ("Weekend price", "3"),
        ("双十一价", "3"),
        ("Web visibility", "members"),
        ("Show on site", "no"),
        ("Phase", "draft"),
        ("Stock at Leeds", "0"),
        ("Valid until", "2020-01-31"),
    ],
)
def test_a_column_that_may_change_the_price_or_the_offer_is_asked_about(column, cell):
    sheet = f"Name,Price,Sale price,{column}\nJug,5,4,{cell}\n"
    assert f"COLUMN: '{column}'." in refusal(sheet)
    for field, description in (("ignore", ""), ("text", f"{column}: {cell}")):
        [jug] = contents_of("a.csv", sheet, columns=[f"{field}={column}"]).products
        assert jug.description == description


def test_a_platform_s_export_is_asked_about_too():
    sheet = "Handle,Title,Variant Price,Price / Canada,Markdown\nrug,Rug,30,45,{}\n"
    assert "COLUMN: 'Markdown'." in refusal(sheet.format(10))
    assert shelf(sheet.format(10), columns=["discount_percent=Markdown"]) == {
        "Rug": [("27.00", None)]
    }
    assert "Price / Canada" in contents_of("a.csv", sheet.format(0)).report.skipped[0]


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("Final sale", "yes"),
        ("Active ingredient", "zinc"),
        ("Available colours", "red"),
        ("Cocoa", "70%"),
        ("Display", "6.1 in"),
        ("Noise reduction", "30 dB"),
        ("Safety warning", "small parts"),
        ("Pack quantity", "6"),
        ("Expiry date", "2028-01-31"),
    ],
)
def test_a_harmless_column_is_text(column, cell):
    [jug] = contents_of("a.csv", f"Name,Price,{column}\nJug,5,{cell}\n").products
    assert jug.description == f"{column}: {cell}"


@pytest.mark.parametrize(
    ("sheet", "ways"),
    [
        ("Name,Price,Discount\nJug,20,5\n", 3),
        ("品名,价格,折扣\n壶,20,5\n", 3),
        ("Name,Price,Discount\nJug,20,3 for 2\n", 2),
        ("Name,Price,Discount (%)\nJug,20,0.25\n", 2),
        ("Name,Price,Discount\nJug,20,£25\n", 2),
        ("Name,Price,Surcharge\nJug,20,ask us\n", 2),
        ("Name,Price,Discount,On sale\nJug,20,5%,no\n", 2),
        ("Name,Price,Discount %,Amount off\nJug,20,5,2\n", 2),
        ("Nom,Prix,Reste\nOurlet,12.00,2\n", 1),
        ("Jug,JG-1,4.00,active\nPot,PT-1,9.00,draft\n", 1),
    ],
)
def test_each_option_that_a_refusal_spells_out_overcomes_it(sheet, ways):
    advice = re.findall(r'--map "(\w+=[^"*]+)"', refusal(sheet))
    assert len(advice) == ways
    for column in advice:
        found = contents_of("a.csv", sheet, columns=[column])
        assert bool(found.passages) == column.startswith("page=") != bool(found.products)


def test_unknown_statuses_are_explained_by_an_option():
    sheet = "Name,Price,Stock,Tila\nMuki,4,3,Myynnissä\nKannu,6,3,3\nVati,8,3,Loppu\n"
    assert "'Myynnissä', '3', 'Loppu'. Say" in refusal(sheet, columns=["status=Tila"])
    statuses = {"myynnissä": "for_sale", "3": "not_for_sale", "Loppu": "sold_out"}
    assert shelf(sheet, columns=["status=Tila"], statuses=statuses) == {
        "Muki": [("4.00", 3)],
        "Kannu": [],
        "Vati": [("8.00", "out")],
    }
    assert "--status" in refusal("Name,Price,Status\nJug,5,2\n")


def test_unknown_words_for_stock_are_explained_too():
    sheet, columns = "Name,Price,Dispo\nBol,4,épuisé\n", ["available=Dispo"]
    assert "--status" in refusal(sheet, columns=columns)
    assert shelf(sheet, columns=columns, statuses={"épuisé": "sold_out"}) == {
        "Bol": [("4.00", "out")]
    }


def test_the_order_of_a_sale_s_dates_is_an_option():
    sheet = "Name,Price,Sale price,Sale ends\nJug,5,4,02/04/2027\n"
    assert "--dates dmy" in refusal(sheet)
    assert shelf(sheet, dates="dmy") == {"Jug": [("4.00", None)]}
    assert shelf(sheet, dates="mdy") == {"Jug": [("5.00", None)]}


def test_a_mapped_column_replaces_the_recognised_one_and_a_field_can_be_ignored():
    sheet = "Name,Price,Till,Stock,Taille,Teinte\nJug,5,6,0,S,bleu\n"
    columns = ["price=till", "stock=", "option=Taille", "option=Teinte"]
    assert shelf(sheet, columns=columns) == {"Jug": [("S", "bleu", "6.00", None)]}


def test_an_faq_can_be_mapped():
    sheet = "Frage,Antwort,Notiz\nGeschenkpapier?,Ja.,Nur ungern\n"
    columns = ["question=Frage", "answer=Antwort", "ignore=Notiz"]
    [passage] = contents_of("a.csv", sheet, columns=columns).passages
    assert (passage.questions, passage.text) == (("Geschenkpapier?",), "Ja.")


@pytest.mark.parametrize(
    ("column", "cause"), [("cost=Price", "no field 'cost'"), ("stock=Left", "no column 'Left'")]
)
def test_a_mistaken_map_is_refused(column, cause):
    assert cause in refusal("Name,Price\nJug,5\n", columns=[column])


def test_a_map_does_not_let_people_s_data_in():
    sheet = "Client,Courriel,Article,Prix\nIda Lund,ida@example.com,Bol,9.00\n"
    for columns in ([], ["name=Article", "price=Prix", "text=Courriel"], ["page=Client"]):
        assert "any visitor could be told" in refusal(sheet, columns=columns)


@pytest.mark.parametrize(
    "sheet",
    [
        "Zone;Tarif;Délai\nCorse;9,90 €;5 jours\n",
        "Name;Preis;Lieferzeit\nPäckchen;4,90;3 Tage\n",
        "Nom;Prix\nLivraison standard;4,90\nLivraison express;9,90\n",
        "Name,Price,Time\nStandard,3.00,3 days\nExpress,6.00,1 day\n",
        "Taille;Poitrine;Hanches\nS;84,50;90,00\n",
        "SKU,Chest,Waist\nT-1,90,70\n",
        "Product type,Warranty,Repair fee\nLamps,2 years,20.00\n",
        "Frage;Antwort\nWas kostet das Porto?;4,90 €\n",
    ],
)
def test_a_table_that_is_no_goods_is_a_page(sheet):
    found = contents_of("a.csv", sheet)
    assert (found.products, len(found.passages)) == ([], 1)


def test_a_page_with_prices_says_how_to_make_products_of_it():
    sheet = "Wine,Price\nRioja,12\n"
    assert "--map name=COLUMN" in contents_of("a.csv", sheet).report.notes[0]
    assert shelf(sheet, columns=["name=Wine"]) == {"Rioja": [("12.00", None)]}


@pytest.mark.slow
def test_the_command_takes_the_options():
    Path("a.csv").write_text("Nom,Prix,État,Rayon,Bac\nBol,12,En vente,A,B\nPot,8,Retiré,A,B\n")
    maps = ["name=Nom", "price=Prix", "status=État", "ignore=Rayon", "ignore=Bac"]
    statuses = ["--status=En vente=for_sale", "--status=Retiré=not_for_sale"]
    added = regulars("knowledge", "add", "a.csv", *(f"--map={one}" for one in maps), *statuses)
    assert "2 products, 2 variants. Not for sale, and never offered: 1." in added.stdout
