from regulars.shop.catalog.sample_labels import LIVE_PRODUCTS_READ, product_labels
from regulars.tools import Product, Variant
from tests.support.knowledge import add

ENGLISH = "Roasted slowly and packed by hand in our own kitchen."
GERMAN = "Langsam geröstet und in unserer Küche von Hand verpackt."
FRENCH = "Grillé lentement et emballé à la main dans notre cuisine."


def labels_of(desk, *texts):
    rows = "".join(f"Item {n},5,{text}\n" for n, text in enumerate(texts))
    add(desk, "goods.csv", "Name,Price,Description\n" + rows)
    return [label.partition(": ")[2] for label in product_labels(desk._container.catalog.get)()]


def test_each_language_is_shown_wherever_it_is_in_the_file(llm):
    texts = [ENGLISH] * 200 + [GERMAN] * 70 + [FRENCH] * 25
    assert labels_of(llm, *texts) == [ENGLISH, GERMAN, FRENCH]


def test_odd_products_at_the_start_do_not_hide_the_language(llm):
    assert labels_of(llm, "", "", "XR-200 / 4K", "500 g", *[GERMAN] * 5) == [GERMAN] * 3


def test_products_that_show_no_language_are_still_given(llm):
    assert labels_of(llm, "", "") == ["", ""]


def test_only_the_start_of_a_live_catalogue_is_read_and_only_once():
    read = []

    class Large:
        def search_products(self, query):
            for n in range(10_000):
                read.append(n)
                about = FRENCH if n > 5 else ENGLISH
                yield Product(id=str(n), name="Noix", description=about, variants=[Variant(id="1")])

    labels = product_labels(Large)
    assert labels() == labels() == [f"Noix: {text}" for text in (FRENCH, ENGLISH, FRENCH)]
    assert len(read) == LIVE_PRODUCTS_READ
