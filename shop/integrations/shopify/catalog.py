"""The live product catalogue of a Shopify shop."""

import re
from collections.abc import Iterator
from decimal import Decimal

from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.kinds import parse_query
from regulars.shop.catalog.matching import rank_by_keywords
from regulars.shop.integrations.shopify.admin import AdminClient, Json, quoted
from regulars.text.words import HAN

PAGES_READ = 4
"""The most pages of results that one search reads."""
WORDS_SENT = 8
"""The most words of a query that are sent to Shopify."""


class ShopifyCatalog:
    """A `Catalog` that searches Shopify by keyword, and then filters and ranks the results."""

    def __init__(self, admin: AdminClient) -> None:
        self._admin = admin

    def search_products(self, query: str) -> Iterator[Product]:
        """Yield matching products: first those with all the query's words, then those with any."""
        wish = parse_query(query)
        words = [*dict.fromkeys(map(_search_word, wish.words))][:WORDS_SENT]
        codes = [f"sku:{quoted(query.strip())}"] if re.search(r"\d", query) else []
        searches = [" AND ".join(words), " OR ".join([*words, *codes])]
        seen: set[str] = set()
        for search in dict.fromkeys(searches):
            for page in self._pages(f"status:active AND ({search})" if search else "status:active"):
                yield from rank_by_keywords(
                    query, wish, [p for p in page if p.id not in seen and p.offered]
                )
                seen.update(product.id for product in page)

    def get_product(self, product_id: str) -> Product | None:
        first_page = next(self._pages(f"handle:{quoted(product_id)}"))
        return next((product for product in first_page if product.id == product_id), None)

    def _pages(self, search: str) -> Iterator[list[Product]]:
        after = None
        for _ in range(PAGES_READ):
            data = self._admin.query("products", search=search, after=after)
            page = data["products"]
            yield [self._product(node, data["shop"]["currencyCode"]) for node in page["nodes"]]
            if not page["pageInfo"]["hasNextPage"]:
                return
            after = page["pageInfo"]["endCursor"]

    def _product(self, node: Json, currency: str) -> Product:
        from regulars.shop.importing.documents.web_page import text_of_html  # slow to import

        variants, page_info = node["variants"]["nodes"], node["variants"]["pageInfo"]
        if page_info["hasNextPage"]:
            more = {"id": node["id"], "after": page_info["endCursor"]}
            variants += self._admin.nodes("variants", "product.variants", **more)
        image = ((node["featuredMedia"] or {}).get("preview") or {}).get("image") or {}
        return Product(
            id=node["handle"],
            name=node["title"],
            description=text_of_html(node["descriptionHtml"]),
            tags=tuple(filter(None, [node["productType"], *node["tags"], node["vendor"]])),
            variants=tuple(_variant(variant, node) for variant in variants),
            currency=currency,
            url=node["onlineStoreUrl"],
            image=image.get("url"),
            for_sale=node["status"] == "ACTIVE" and node["publishedAt"] is not None,
        )


def variant_number(variant: Json) -> str:
    """Return the number at the end of a variant's id, "gid://shopify/ProductVariant/123"."""
    return str(variant["id"]).rpartition("/")[2]


def options_of(variant: Json) -> dict[str, str]:
    """Return a variant's options, without the placeholder that Shopify gives a lone variant."""
    options = {one["name"]: one["value"] for one in variant["selectedOptions"]}
    return {} if options == {"Title": "Default Title"} else options


def _variant(node: Json, product: Json) -> Variant:
    number = variant_number(node)
    current_price, regular_price = Decimal(node["price"]), Decimal(node["compareAtPrice"] or 0)
    return Variant(
        id=number,
        options=options_of(node),
        price=max(current_price, regular_price),
        sale_price=current_price if regular_price > current_price else None,
        stock=node["inventoryQuantity"] if product["tracksInventory"] else None,
        available=node["availableForSale"],
        sku=node["sku"] or None,
        url=product["onlineStoreUrl"] and f"{product['onlineStoreUrl']}?variant={number}",
    )


def _search_word(stem: str) -> str:
    """Turn a word stem into a Shopify search term, which matches by prefix where possible.

    The stemmer turns a final "y" into "i", so that is dropped: "batteri" becomes "batter*".
    """
    if re.fullmatch(r"[a-z]{3,}", stem):
        return f"{stem.removesuffix('i')}*"
    return f"{stem}*" if re.fullmatch(f"[{HAN}]+", stem) else quoted(stem)
