"""The codes, options and prices of an order's items."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from regulars.shop.importing.cells import code, identifier
from regulars.shop.importing.orders import prices
from regulars.shop.importing.orders.contents import attributes_in, items_in, options_in, tags_in
from regulars.shop.importing.orders.detail_cells import DetailCells, RawDetails
from regulars.shop.importing.orders.layouts import DETAILS
from regulars.shop.importing.orders.prices import UNKNOWN_DISCOUNT, Bill, LineAmounts
from regulars.shop.importing.orders.tables import OrderRow, Table
from regulars.shop.orders.shop import Item

_PRICES = ("price", "vague_price", "line_subtotal", "line_total")


class Priced(NamedTuple):
    """An order's items, and the most that they can have cost together.

    Prices that are `unproven` stand only if they add up to just that.
    """

    items: list[Item]
    for_goods: Decimal | None
    unproven: bool


class ItemReader:
    """Reads the details of one table's items."""

    def __init__(self, table: Table, cells: DetailCells) -> None:
        self._chinese = table.chinese
        self._columns = table.columns
        self._supplement = table.columns.layout.supplement
        self._attributes = DETAILS["attributes"] | dict(table.columns.layout.attributes)
        self._cells = cells

    def said_of(self, line: OrderRow, at: int, count: int, joined: bool) -> list[RawDetails]:
        """What is said of each of the `count` items in a row's cell. Joined titles have nothing."""
        if not joined and (listed := attributes_in(line.items[at][0], self._attributes)):
            return [RawDetails(line.number, cells) for cells in listed]
        if count != 1 or joined:
            return [RawDetails(line.number, {})] * count
        return [RawDetails(line.number, line.numbered[at] if line.numbered else line.details)]

    def listed(self, row: int, cell: str) -> tuple[Item, ...]:
        """The items in a cell of JSON, without their prices."""
        pairs = zip(items_in(cell, ""), attributes_in(cell, self._attributes), strict=False)
        return tuple(self._item(item, RawDetails(row, cells), None) for item, cells in pairs)

    def read(
        self,
        lines: Sequence[OrderRow],
        items: Sequence[Item],
        of_items: Sequence[RawDetails],
        total: Decimal | None,
        in_parts: bool,
    ) -> Priced:
        if not any(line.details for line in lines) and not any(said.cells for said in of_items):
            return Priced(list(items), None, False)
        taxed = any("prices_include_tax" in line.details for line in lines)
        amounts = [
            self._line_amounts(said, item.quantity, len(items), taxed)
            for item, said in zip(items, of_items, strict=True)
        ]
        bill = self._bill(lines, of_items, total, in_parts, taxed)
        for_goods = prices.most_for_goods(bill, amounts)
        if prices.were_paid(amounts, for_goods):
            costs = [line.paid for line in amounts]
            in_doubt = unproven = False
        else:
            costs = [line.net for line in amounts]
            in_doubt = prices.exceed(costs, for_goods) or prices.hide_a_discount(amounts)
            unproven = any(map(self._is_unproven, items, of_items))
        unproven |= self._columns.doubts_prices
        each = list(map(prices.unit_price, costs, (item.quantity for item in items)))
        # With a price missing, the main report could not show a discount on the others.
        if in_doubt or not self._columns.has_prices or (self._supplement and None in each):
            each = [None] * len(items)
        return Priced(list(map(self._item, items, of_items, each)), for_goods, unproven)

    def _item(self, item: Item, said: RawDetails, price: Decimal | None) -> Item:
        if not said.cells:
            return item
        options = options_in(said.cells.get("options"), self._chinese)
        options |= {name: said.cells[name] for name in self._columns.options if name in said.cells}
        return Item(
            name=item.name,
            quantity=item.quantity,
            product_id=self._cells.read(said, "product_id", _id),
            variant_id=self._cells.read(said, "variant_id", _id),
            sku=self._cells.read(said, "sku", lambda cell: code(cell, "SKU")),
            options=options,
            price=price,
            tags=tags_in(said.cells.get("item_tags", "")),
        )

    def _is_unproven(self, item: Item, said: RawDetails) -> bool:
        """Whether the price may be the whole line's, or before another report's discounts."""
        if self._supplement:
            return True
        is_vague = said.cells.keys() & {"price", "line_subtotal", "vague_price"} == {"vague_price"}
        return is_vague and item.quantity > 1 and not self._columns.is_our_list

    def _line_amounts(
        self, said: RawDetails, quantity: int, lines: int, taxed: bool
    ) -> LineAmounts:
        amount = self._cells.amount
        listed = amount(said, "line_subtotal")
        if listed is None:
            price = amount(said, "price" if "price" in said.cells else "vague_price")
            listed = None if price is None else price * quantity
        paid = amount(said, "line_total")
        if paid is None and "line_total" in said.cells:
            return LineAmounts()
        if paid is not None and taxed:
            tax = amount(said, "line_tax")
            paid = None if tax is None else paid + tax
        if paid is None and "line_with_shipping" in said.cells:
            paid = self._less_shipping(said, lines)
        # Taobao's is zero until the buyer pays, and may have a refund taken off it.
        if self._supplement and paid != listed:
            is_refunded = amount(said, "refunds", noted=False)
            paid = None if is_refunded or not paid else paid
        row_total = amount(said, "row_total", noted=False)
        return LineAmounts(listed, self._discount(said, "line_discount"), paid, row_total)

    def _less_shipping(self, said: RawDetails, lines: int) -> Decimal | None:
        """What the row's goods cost. Of several rows, which one bore the shipping is unknown."""
        charged = self._cells.amount(said, "line_with_shipping")
        shipping = self._cells.amount(said, "shipping", noted=False)
        if not charged or shipping is None or shipping > charged or (shipping and lines > 1):
            return None
        return charged - shipping

    def _bill(
        self,
        lines: Sequence[OrderRow],
        of_items: Sequence[RawDetails],
        total: Decimal | None,
        in_parts: bool,
        taxed: bool,
    ) -> Bill:
        rows = [RawDetails(line.number, line.details) for line in lines]

        def whole(name: str) -> Decimal | None:
            found = [self._cells.amount(row, name) for row in rows if name in row.cells]
            return _whole([amount for amount in found if amount is not None], in_parts)

        is_stated = any("total" in line.values for line in lines)
        return Bill(
            total=total if is_stated else None,
            subtotal=whole("subtotal"),
            discount=self._all_discounts(rows, of_items, in_parts),
            shipping=whole("shipping") or Decimal(),
            tax=Decimal() if taxed else whole("tax") or Decimal(),
        )

    def _all_discounts(
        self, rows: Sequence[RawDetails], of_items: Sequence[RawDetails], in_parts: bool
    ) -> Decimal:
        """All that was taken off the order. A line with a negative price is a coupon."""
        if any(said.is_negative(name) for said in of_items for name in _PRICES):
            return UNKNOWN_DISCOUNT
        found = [self._discount(row, "discount") for row in rows if "discount" in row.cells]
        if not found and any("coupon" in row.cells for row in rows):
            return UNKNOWN_DISCOUNT
        of_lines = (self._discount(said, "item_discount") for said in of_items)
        return _whole(found, in_parts) or sum(of_lines, Decimal())

    def _discount(self, said: RawDetails, name: str) -> Decimal:
        if name not in said.cells:
            return Decimal()
        cell = said.cells[name]
        parts = [_amount_in(part) for part in cell] if isinstance(cell, list) else [cell]
        found = [self._cells.unsigned(RawDetails(said.row, {name: part}), name) for part in parts]
        return sum((UNKNOWN_DISCOUNT if one is None else one for one in found), Decimal())


def _whole(amounts: Sequence[Decimal], in_parts: bool) -> Decimal | None:
    """The order's amount, from those of its rows: their sum, unless they only repeat it."""
    if not amounts:
        return None
    return sum(amounts, Decimal()) if in_parts or len(set(amounts)) > 1 else amounts[0]


def _amount_in(entry: Any) -> Any:
    return entry.get("amount") if isinstance(entry, dict) else entry


def _id(cell: str) -> str | None:
    """The cell as an id. WooCommerce writes 0 for no variation."""
    return None if cell == "0" else identifier(cell, "id")
