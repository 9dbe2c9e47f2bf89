"""Reading the ids, options and unit prices of an order's items.

A price is kept only if it is surely what the customer paid. Throughout, `in_parts` says that the
amounts on an order's rows add up to the order's, and do not each repeat it. A "vague_price" is a
column that could be the price of one unit or of the whole line.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from regulars.shop.importing.cells import parse_code, parse_identifier
from regulars.shop.importing.orders import prices
from regulars.shop.importing.orders.detail_cells import DetailReader, RawDetails
from regulars.shop.importing.orders.discounts import DiscountChecker
from regulars.shop.importing.orders.layouts import DETAILS
from regulars.shop.importing.orders.list_cells import attributes_in, items_in, options_in, tags_in
from regulars.shop.importing.orders.prices import UNKNOWN_DISCOUNT, Bill, LineAmounts
from regulars.shop.importing.orders.tables import OrderRow, OrderTable
from regulars.shop.orders.shop import Item
from regulars.text.locales import Message

_PRICE_FIELDS = ("price", "vague_price", "line_subtotal", "line_total")


class PricedItems(NamedTuple):
    """An order's items, with their prices where those are known."""

    items: list[Item]
    max_goods_cost: Decimal | None
    """The most that the items can have cost together, or None if nothing limits it."""
    unproven: bool
    """Whether the prices may be kept only if they add up to exactly `max_goods_cost`."""
    total: Decimal | None
    """The order's total, or None if it may be from before a discount."""


class ItemReader:
    """Reads the details of one table's items."""

    def __init__(self, table: OrderTable, cells: DetailReader) -> None:
        self._chinese = table.chinese
        self._columns = table.columns
        self._supplement = table.columns.layout.supplement
        self._attributes = DETAILS["attributes"] | dict(table.columns.layout.attributes)
        self._details = cells
        self._discounts = DiscountChecker(table.columns, cells)

    def raw_details(self, line: OrderRow, index: int, count: int, joined: bool) -> list[RawDetails]:
        """Return the raw details of each of the `count` items in the row's item cell at `index`.

        Titles that were `joined` in one cell have no details.
        """
        if not joined and (listed := attributes_in(line.items[index][0], self._attributes)):
            return [RawDetails(line.number, cells) for cells in listed]
        if count != 1 or joined:
            return [RawDetails(line.number, {})] * count
        return [RawDetails(line.number, line.numbered[index] if line.numbered else line.details)]

    def json_items(self, row: int, cell: str) -> tuple[Item, ...]:
        """Parse the items in a cell of JSON, without their prices."""
        pairs = zip(items_in(cell, ""), attributes_in(cell, self._attributes), strict=False)
        return tuple(self._item(item, RawDetails(row, cells), None) for item, cells in pairs)

    def read(
        self,
        lines: Sequence[OrderRow],
        items: Sequence[Item],
        item_details: Sequence[RawDetails],
        total: Decimal | None,
        in_parts: bool,
    ) -> PricedItems:
        """Return the items with their details and prices.

        `item_details` has an entry for each item.
        """
        rows_have_details = any(line.details for line in lines)
        if not rows_have_details and not any(details.cells for details in item_details):
            return PricedItems(list(items), None, False, total)
        includes_tax = any("prices_include_tax" in line.details for line in lines)
        amounts = [
            self._line_amounts(details, item.quantity, len(items), includes_tax)
            for item, details in zip(items, item_details, strict=True)
        ]
        bill = self._bill(lines, item_details, total, in_parts, includes_tax)
        max_goods_cost = prices.max_cost_of_goods(bill, amounts)
        if prices.are_paid_amounts_reliable(amounts, max_goods_cost):
            costs = [line.paid for line in amounts]
            in_doubt = unproven = False
        else:
            costs = [line.net for line in amounts]
            cost_too_much = prices.sum_exceeds(costs, max_goods_cost)
            in_doubt = cost_too_much or prices.has_hidden_discount(amounts)
            unproven = any(map(self._is_unproven, items, item_details))
        unproven |= self._columns.doubts_prices
        if total and self._discounts.doubts(lines, total, bill, prices.listed_cost(amounts)):
            total, in_doubt = None, True
        unit_prices = list(map(prices.unit_price, costs, (item.quantity for item in items)))
        # If a supplement lacks one price, the main export cannot reveal a discount on the rest.
        if in_doubt or not self._columns.has_prices or (self._supplement and None in unit_prices):
            unit_prices = [None] * len(items)
        return PricedItems(
            list(map(self._item, items, item_details, unit_prices)), max_goods_cost, unproven, total
        )

    def _item(self, item: Item, details: RawDetails, price: Decimal | None) -> Item:
        if not details.cells:
            return item
        options = options_in(details.cells.get("options"), self._chinese)
        options |= {
            name: details.cells[name] for name in self._columns.options if name in details.cells
        }
        return Item(
            name=item.name,
            quantity=item.quantity,
            product_id=self._details.read(details, "product_id", _id),
            variant_id=self._details.read(details, "variant_id", _id),
            sku=self._details.read(details, "sku", lambda cell: parse_code(cell, "SKU")),
            options=options,
            price=price,
            tags=tags_in(details.cells.get("item_tags", "")),
        )

    def _is_unproven(self, item: Item, details: RawDetails) -> bool:
        """Return whether the price may be the whole line's, or lack another export's discounts."""
        if self._supplement:
            return True
        price_fields = details.cells.keys() & {"price", "line_subtotal", "vague_price"}
        is_vague = price_fields == {"vague_price"}
        return is_vague and item.quantity > 1 and not self._columns.is_regulars_export

    def _line_amounts(
        self, details: RawDetails, quantity: int, line_count: int, includes_tax: bool
    ) -> LineAmounts:
        """Read one line's amounts.

        With `includes_tax`, the line's tax is added to what was paid.
        """
        amount = self._details.amount
        listed = amount(details, "line_subtotal")
        if listed is None:
            price = amount(details, "price" if "price" in details.cells else "vague_price")
            listed = None if price is None else price * quantity
        paid = amount(details, "line_total")
        if paid is None and "line_total" in details.cells:
            return LineAmounts()
        if paid is not None and includes_tax:
            tax = amount(details, "line_tax")
            paid = None if tax is None else paid + tax
        if paid is None and "line_with_shipping" in details.cells:
            paid = self._less_shipping(details, line_count)
        # Taobao's paid amount is zero until the buyer pays, and may have a refund taken off it.
        if self._supplement and paid != listed:
            is_refunded = amount(details, "refunds", noted=False)
            paid = None if is_refunded or not paid else paid
        row_total = amount(details, "row_total", noted=False)
        return LineAmounts(listed, self._discount(details, "line_discount"), paid, row_total)

    def _less_shipping(self, details: RawDetails, line_count: int) -> Decimal | None:
        """Return the row's charge less its shipping, or None if that cannot be known.

        In an order of several lines, it is not known which of them carried the shipping.
        """
        charged = self._details.amount(details, "line_with_shipping")
        shipping = self._details.amount(details, "shipping", noted=False)
        if not charged or shipping is None or shipping > charged or (shipping and line_count > 1):
            return None
        return charged - shipping

    def _bill(
        self,
        lines: Sequence[OrderRow],
        item_details: Sequence[RawDetails],
        total: Decimal | None,
        in_parts: bool,
        includes_tax: bool,
    ) -> Bill:
        rows = [RawDetails(line.number, line.details) for line in lines]

        def whole(name: str) -> Decimal | None:
            amounts = [self._details.amount(row, name) for row in rows if name in row.cells]
            return prices.order_amount(
                [amount for amount in amounts if amount is not None], in_parts
            )

        is_stated = any("total" in line.values for line in lines)
        return Bill(
            total=total if is_stated else None,
            subtotal=whole("subtotal"),
            discount=self._all_discounts(rows, item_details, in_parts),
            shipping=whole("shipping") or Decimal(),
            tax=Decimal() if includes_tax else whole("tax") or Decimal(),
        )

    def _all_discounts(
        self, rows: Sequence[RawDetails], item_details: Sequence[RawDetails], in_parts: bool
    ) -> Decimal:
        """Return the order's total discount, or `UNKNOWN_DISCOUNT`.

        A line with a negative price is a coupon, and makes the discount unknown.
        """
        if any(details.is_negative(name) for details in item_details for name in _PRICE_FIELDS):
            return UNKNOWN_DISCOUNT
        amounts = [self._discount(row, "discount") for row in rows if "discount" in row.cells]
        if not amounts and any("coupon" in row.cells for row in rows):
            return UNKNOWN_DISCOUNT
        of_lines = (self._discount(details, "item_discount") for details in item_details)
        return prices.order_amount(amounts, in_parts) or sum(of_lines, Decimal())

    def _discount(self, details: RawDetails, name: str) -> Decimal:
        """Return the named cell's discount: zero if absent, `UNKNOWN_DISCOUNT` if unreadable."""
        if name not in details.cells:
            return Decimal()
        cell = details.cells[name]
        parts = [_amount_in(part) for part in cell] if isinstance(cell, list) else [cell]
        amounts = [
            self._details.unsigned_amount(RawDetails(details.row, {name: part}), name)
            for part in parts
        ]
        return sum(
            (UNKNOWN_DISCOUNT if amount is None else amount for amount in amounts), Decimal()
        )


def _amount_in(entry: Any) -> Any:
    return entry.get("amount") if isinstance(entry, dict) else entry


def _id(cell: str) -> str | None:
    """Return the cell as an id, or None for the 0 that WooCommerce writes for no variation."""
    return None if cell == "0" else parse_identifier(cell, Message("error.cell.name.id"))
