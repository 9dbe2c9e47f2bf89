"""The `Catalog` protocol, and the `Product` and `Variant` models that it returns."""

import re
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Protocol

from pydantic import AfterValidator, Field

from regulars.memory.records import Moment, Text
from regulars.shop.orders.shop import FrozenModel


def _web_address(address: str | None) -> str | None:
    return address if address and re.match(r"https?://", address, re.IGNORECASE) else None


Link = Annotated[Text | None, AfterValidator(_web_address)]
"""An http or https URL. Links are shown to customers, so any other value becomes None."""


class Variant(FrozenModel):
    """One version of a product that can be bought, such as a red T-shirt in size M."""

    id: Text
    options: dict[Text, Text] = Field(default_factory=dict)
    price: Decimal | None = None
    sale_price: Decimal | None = None
    sale_starts: Moment | None = None
    sale_ends: Moment | None = None
    stock: int | None = None
    """The number in stock, or None if unknown."""
    available: bool | None = None
    """Whether it can be ordered. When set, this overrides `stock`."""
    sku: Text | None = None
    description: Text = ""
    """What is true of this variant only, and not of the whole product."""
    url: Link = None
    image: Link = None
    for_sale: bool = True

    @property
    def sold_out(self) -> bool:
        if self.available is not None:
            return not self.available
        return self.stock is not None and self.stock <= 0

    def price_at(self, now: datetime) -> Decimal | None:
        """Return the sale price if the sale is on at `now`, or else the regular price."""
        on_sale = (self.sale_starts or now) <= now <= (self.sale_ends or now)
        return self.sale_price if on_sale and self.sale_price is not None else self.price


class Product(FrozenModel):
    """A product, which has at least one variant."""

    id: Text
    name: Text
    variants: tuple[Variant, ...] = Field(min_length=1)
    description: Text = ""
    ingredients: Text | None = None
    """What it is made of."""
    tags: tuple[Text, ...] = ()
    currency: Text | None = None
    """An ISO 4217 code, such as USD."""
    currency_sign: Text | None = None
    """The sign shown beside a price, such as $, when `currency` is unknown."""
    url: Link = None
    image: Link = None
    for_sale: bool = True
    """False for a product that customers are never told of, such as a draft."""
    as_of: Moment | None = None
    """When the stock figures were true. It is set only on a copy of the shop's data."""

    @property
    def offered(self) -> list[Variant]:
        """The variants that are for sale, and so may be shown to customers."""
        return [variant for variant in self.variants if self.for_sale and variant.for_sale]


class Catalog(Protocol):
    """A source of products.

    It is called from several OS threads at once. It need not filter its results: the caller checks
    options, prices, stock and suitability.
    """

    def search_products(self, query: str) -> Iterable[Product]:
        """Return the products relevant to `query`, best first, or any products if it is empty.

        The caller reads only as many as it needs, so this may be a generator.
        """

    def get_product(self, product_id: str) -> Product | None:
        """Return the product with this id, for sale or not, or None if there is none."""
