"""Swaps (exchanges and changes of items): new variants, their stock and the price difference."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar

from regulars.llm.tools import Omitted
from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.ids import unknown_ids
from regulars.shop.actions.lines import Counts, Names, choose_units, may_overlap_earlier_change
from regulars.shop.actions.money.promises import Reservation, price_difference
from regulars.shop.actions.money.refunds import (
    build_transfer,
    net_paid_for,
    plan_refunds,
    refusal_unless_refundable,
    resolve_payment_method,
    transfer_for_staff,
)
from regulars.shop.actions.proposals import Transfer
from regulars.shop.actions.shop_action import CustomerText, OrderArguments, ShopAction
from regulars.shop.actions.wording import Refusal
from regulars.shop.actions.wording.items import WANTED_OPTION, ItemNames
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.choosing import has_option
from regulars.shop.catalog.order_items import product_of, variant_of
from regulars.shop.catalog.sizes import fits, size_of, words_beside_sizes
from regulars.shop.importing.amounts import currency_named
from regulars.shop.orders.shop import Item, Line, Order
from regulars.text.locales import Message
from regulars.text.words import normalize_text

CHOICES_LISTED = 20
"""How many variants an error lists for the model to choose from."""

_SIZE_LIKE_AN_ID = re.compile(r"(?:x{1,3}|extra)-(?:small|large)|(?:uk|us|eu)-?\d\d?(?:\.5)?")
"""Sizes that could be mistaken for ids, such as "xx-large" or "uk9.5"."""
_SAME_ITEM = re.compile(r"(?:the )?same(?: one| item)?|(?:a )?replace(?:ment)?|同款|一样的?|换新|")
"""Ways to ask for the same item again, such as "a replacement" or nothing at all."""


class SwapArguments(OrderArguments):
    items: Names
    new_items: Names
    quantities: Counts | Omitted = None
    payment_method: CustomerText | Omitted = None


S = TypeVar("S", bound=SwapArguments)


class SwapAction(ShopAction[S]):
    """The base of actions that swap an order's units for other variants, or like for like."""

    def with_swap_lines(self, case: Case[S], unclaimed: Sequence[Item]) -> Case[S]:
        """Return the case with a line for each swap, taking the old units from `unclaimed`.

        Those are the units that no other return or exchange covers.
        """
        arguments, order = case.arguments, case.order
        if not arguments.items or len(arguments.new_items) != len(arguments.items):
            raise RejectedError.of("bad_new_items", "Give one of new_items for each of items.")
        picked = choose_units(arguments.items, arguments.quantities, order, unclaimed)
        lines = [
            Line(item=item, new=self._new_item(item, description, order))
            for items, description in zip(picked, arguments.new_items, strict=True)
            for item in items
        ]
        account = self._account(case)
        return case.with_arguments(
            lines,
            items=[line.item.name for line in lines],
            new_items=[(line.new or line.item).label for line in lines],
            quantities=None,
            payment_method=resolve_payment_method(arguments.payment_method, order, account),
        )

    def stock_or_refund_refusal(self, case: Case[S]) -> Refusal | None:
        """Return a refusal if stock is short, a price has changed, or no refund can be made."""
        is_cheaper = (price_difference(case.lines) or 0) < 0
        refund_to = case.arguments.payment_method if is_cheaper else None
        return self._check_stock_and_price(case) or refusal_unless_refundable(
            case, refund_to, self._account(case)
        )

    def transfers(self, case: Case[S]) -> list[Transfer]:
        """Return the charge or refunds for the price difference, or an unpaid order's new total."""
        order, extra_cost = case.order, price_difference(case.lines)
        method, account = case.arguments.payment_method, self._account(case)
        is_in_doubt = extra_cost is None or may_overlap_earlier_change(case)
        is_all_like_for_like = all(line.is_like_for_like for line in case.lines)
        if extra_cost == 0 and (not is_in_doubt or is_all_like_for_like):
            return []
        outstanding = net_paid_for(case).customer_owes
        # The status "paid" means waiting to ship, so such an order may still have money to pay.
        is_awaiting_payment = order.status == "unpaid" or (outstanding and order.status == "paid")
        needs_no_refund = outstanding + (extra_cost or 0) >= 0
        if is_awaiting_payment and needs_no_refund:
            return [_new_total(case, None if is_in_doubt else extra_cost)]
        if extra_cost is None or is_in_doubt or outstanding:
            return [transfer_for_staff("difference", method, order, account)]
        if extra_cost > 0:
            return [build_transfer("charge", extra_cost, method, order, account)]
        return plan_refunds(-extra_cost, method, case, account)

    def stock_to_reserve(self, case: Case[S]) -> list[Reservation]:
        """Return a reservation for each new item that is in the catalogue."""
        reservations = []
        for line in case.lines:
            if entry := self._in_catalogue(line.new or line.item):
                product, variant = entry
                ids = {"product_id": product.id, "variant_id": variant.id}
                reservations.append(
                    Reservation(**ids, quantity=line.item.quantity, stock=variant.stock)
                )
        return reservations

    def _check_stock_and_price(self, case: Case[S]) -> Refusal | None:
        """Return a refusal if a new item is sold out, or no longer has the price that was shown."""
        wanted = Counter[tuple[str, str]]()
        for line in case.lines:
            new = line.new or line.item
            if (entry := self._in_catalogue(new)) is None:
                if new.variant_id and not line.is_like_for_like:
                    return _sold_out(new)
                continue
            product, variant = entry
            is_for_sale = variant in product.offered
            if variant.sold_out or not is_for_sale:
                return _sold_out(new)
            wanted[product.id, variant.id] += new.quantity
            # A variant that is available with no stock is on back order, so it has no limit.
            if variant.stock is not None and variant.stock > 0:
                left = variant.stock - self._shop.promised_stock.of(product, variant)
                if left < wanted[product.id, variant.id]:
                    return _sold_out(new, left)
            price = self._price(product, variant, line.item, case.order)
            if not line.is_like_for_like and price != new.price:
                return Refusal("changed")
        return None

    def _in_catalogue(self, item: Item) -> tuple[Product, Variant] | None:
        product = product_of(item, self._shop.catalog())
        variant = variant_of(item, product) if product else None
        return (product, variant) if product and variant else None

    def _new_item(self, item: Item, description: str, order: Order) -> Item:
        """Return the item that `description` asks for in place of `item`."""
        own_names = [
            normalize_text(name) for name in (item.label, item.variant_id, item.sku) if name
        ]
        if (
            _SAME_ITEM.fullmatch(normalize_text(description))
            or normalize_text(description) in own_names
        ):
            return item
        product = product_of(item, self._shop.catalog())
        if product is None:
            return Item(
                name=item.name, quantity=item.quantity, options={WANTED_OPTION: description}
            )
        bought = variant_of(item, product)
        variant = _find_variant(description, product, bought)
        if variant == bought:
            return item
        return Item(
            name=product.name,
            quantity=item.quantity,
            product_id=product.id,
            variant_id=variant.id,
            sku=variant.sku,
            options=variant.options,
            price=self._price(product, variant, item, order),
            tags=item.tags,
        )

    def _price(self, product: Product, variant: Variant, old: Item, order: Order) -> Decimal | None:
        """Return the variant's current price, or None if it is not in the order's currency.

        A shop that names no currency anywhere is assumed to use only one. A bare sign in the
        catalogue is ambiguous. It is read as its usual currency ($ as USD, ¥ as CNY) only if `old`
        is listed at the price that was paid, which suggests that the two currencies are the same.
        """
        order_currency = (order.currency or self._shop.settings.currency or "").upper()
        catalogue_currency = product.currency or product.currency_sign or ""
        bought = variant_of(old, product)
        if (
            bought
            and old.price
            and old.price in (bought.price, bought.price_at(self._shop.clock()))
        ):
            catalogue_currency = currency_named(catalogue_currency) or catalogue_currency
        return (
            variant.price_at(self._shop.clock()) if order_currency == catalogue_currency else None
        )


def _sold_out(item: Item, left: int = 0) -> Refusal:
    name = ItemNames([item]).with_options(item)
    if left <= 0:
        message = Message("action.refusal.item_sold_out", item=name)
        return Refusal("sold_out", {"item": item.label}, message=message)
    message = Message("action.refusal.few_left", item=name, count=left)
    return Refusal("sold_out", {"item": item.label, "in_stock": left}, message=message)


def _new_total(case: Case[S], extra_cost: Decimal | None) -> Transfer:
    """Return an unpaid order's new total.

    It is unknown while an earlier change of items awaits staff, since that may alter the total too.
    """
    order = case.order
    has_swap_with_staff = any(
        change.kind == "items" and change.state == "requested" for change in case.earlier_changes
    )
    if extra_cost is None or has_swap_with_staff:
        return Transfer(direction="due", amount=None, currency=order.currency, needs_staff=True)
    due = None if order.total is None else order.total + extra_cost
    return Transfer(direction="due", amount=due, currency=order.currency)


def _find_variant(wanted: str, product: Product, bought: Variant | None) -> Variant:
    """Return the variant that `wanted` names by id, by SKU or by options.

    Options that it does not mention stay as in the variant `bought`. Raises `RejectedError` unless
    exactly one variant fits.
    """
    matches = [
        variant
        for variant in product.variants
        if normalize_text(wanted)
        in (normalize_text(variant.id), normalize_text(variant.sku or variant.id))
    ]
    if not matches and not _contains_id(wanted, product):
        options = _options_in(wanted, product)
        fitting = [
            variant
            for variant in product.variants
            if all(has_option(product, variant, o) for o in options)
        ]
        changed_options = {
            name
            for name in (bought.options if bought else ())
            if _is_option_chosen(name, options, product)
        }
        kept_options = (
            {n: value for n, value in bought.options.items() if n not in changed_options}
            if bought
            else {}
        )
        matches = [
            variant
            for variant in fitting
            if options and kept_options.items() <= variant.options.items()
        ]
    if len(matches) != 1:
        in_stock = [variant for variant in product.offered if not variant.sold_out]
        raise RejectedError.of(
            "which_variant",
            f"{wanted!r}, with its other options as they were bought, is not one variant of this"
            " product. Give a variant's id. Another product needs a new order.",
            product=product.id,
            in_stock={
                variant.id: " / ".join(variant.options.values())
                for variant in in_stock[:CHOICES_LISTED]
            },
            more=len(in_stock[CHOICES_LISTED:]) or None,
        )
    return matches[0]


def _contains_id(description: str, product: Product) -> bool:
    """Whether the description contains an id, whose parts must not be read as options."""
    names = [
        text
        for variant in product.variants
        for option in variant.options.items()
        for text in option
    ]
    # The hyphen makes "non-slip" look like an id, so count it as a name if "slip" is one.
    negated_names = [f"non {name}" for name in names]
    ids = unknown_ids(description, [product.name, *names, *negated_names])
    return any(not _SIZE_LIKE_AN_ID.fullmatch(token) for token in ids)


def _options_in(description: str, product: Product) -> list[str]:
    """Split a description such as "navy, L" or "Hoodie [navy / L]" into option values.

    A part that is not a value of any variant is split again at spaces.
    """
    text = normalize_text(description).replace(normalize_text(product.name), " ")
    parts = [part.strip() for part in re.split(r"[,;、\[\]()]| / | and ", text) if part.strip()]
    known_values = [
        part
        for part in parts
        if any(has_option(product, variant, part) for variant in product.variants)
    ]
    names = {normalize_text(name) for variant in product.variants for name in variant.options}
    other_words = [
        word for part in parts if part not in known_values for word in re.split("[ /]+", part)
    ]
    # "green L" matches a variant by its size alone, so keep "green" as a value too. Words that
    # the size labels themselves contain are not kept.
    size_labels = {size_of(variant) or "" for variant in product.variants}
    size_label_words = {word for label in size_labels for word in words_beside_sizes(label)}
    size_parts = [part for part in known_values if any(fits(part, label) for label in size_labels)]
    words_with_sizes = [
        word
        for part in size_parts
        for word in words_beside_sizes(part)
        if word not in size_label_words
    ]
    return [
        *known_values,
        *(word for word in (*words_with_sizes, *other_words) if word not in names),
    ]


def _is_option_chosen(name: str, options: Sequence[str], product: Product) -> bool:
    """Whether any of `options` is a value of the option called `name`, such as "Size"."""
    single_option_variants = [
        Variant(id=variant.id, options={name: variant.options[name]})
        for variant in product.variants
        if name in variant.options
    ]
    return any(
        has_option(product, variant, option)
        for variant in single_option_variants
        for option in options
    )
