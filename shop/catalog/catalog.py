"""What the agent needs of a catalogue."""

import re
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Protocol

from pydantic import AfterValidator, Field

from regulars.memory.records import Moment, Text
from regulars.shop.orders.shop import Value


def _web_address(address: str | None) -> str | None:
    return address if address and re.match(r"https?://", address, re.IGNORECASE) else None


Link = Annotated[Text | None, AfterValidator(_web_address)]
"""It is put before customers, so any but an http or https address is dropped."""


class Variant(Value):
    """One thing that can be bought.

    `stock` is a count, and None if unknown. `available` says whether it can be ordered, where the
    count does not. `description` is what holds of this variant alone.
    """

    id: Text
    options: dict[Text, Text] = Field(default_factory=dict)
    price: Decimal | None = None
    sale_price: Decimal | None = None
    sale_starts: Moment | None = None
    sale_ends: Moment | None = None
    stock: int | None = None
    available: bool | None = None
    sku: Text | None = None
    description: Text = ""
    url: Link = None
    image: Link = None
    for_sale: bool = True

    @property
    def sold_out(self) -> bool:
        if self.available is not None:
            return not self.available
        return self.stock is not None and self.stock <= 0

    def price_at(self, now: datetime) -> Decimal | None:
        on_sale = (self.sale_starts or now) <= now <= (self.sale_ends or now)
        return self.sale_price if on_sale and self.sale_price is not None else self.price


class Product(Value):
    """A product, which has at least one variant.

    Customers are never told of one that is not `for_sale`, such as a draft. `ingredients` are what
    it is made of. `as_of` marks a copy, and says when its stock was true. `currency` is an ISO
    code. Where that is unknown, `currency_sign` is what is shown beside a price, such as $.
    """

    id: Text
    name: Text
    variants: tuple[Variant, ...] = Field(min_length=1)
    description: Text = ""
    ingredients: Text | None = None
    tags: tuple[Text, ...] = ()
    currency: Text | None = None
    currency_sign: Text | None = None
    url: Link = None
    image: Link = None
    for_sale: bool = True
    as_of: Moment | None = None

    @property
    def offered(self) -> list[Variant]:
        """The variants that customers may be told of."""
        return [variant for variant in self.variants if self.for_sale and variant.for_sale]


class Catalog(Protocol):
    """A source of products.

    Called from several threads at once. The caller checks options, prices, stock and suitability.
    """

    def search_products(self, query: str) -> Iterable[Product]:
        """The products that bear on `query`, best first, or any products if it is empty.

        It is read only as far as is needed, so it may be a generator.
        """

    def get_product(self, product_id: str) -> Product | None:
        """The product with this id, for sale or not. None if there is none."""
