"""What an exchange and a change of items share: new variants, their stock, and the difference."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar

from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.ids import unknown_ids
from regulars.shop.actions.lines import Counts, Names, chosen, may_be_taken
from regulars.shop.actions.money.promises import Reservation
from regulars.shop.actions.money.refunds import (
    for_staff,
    held,
    method_meant,
    refunds,
    transfer,
    unless_refundable,
)
from regulars.shop.actions.proposals import Transfer
from regulars.shop.actions.shop_action import CustomerText, OnAnOrder, ShopAction
from regulars.shop.actions.wording import Refusal
from regulars.shop.caller import Omitted
from regulars.shop.catalog.bought import product_of, variant_of
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.choosing import has_option
from regulars.shop.catalog.sizes import fits, size_of, words_beside_sizes
from regulars.shop.importing.amounts import currency_named
from regulars.shop.orders.shop import Item, Line, Order
from regulars.text.words import normalize_text

CHOICES_LISTED = 20
WISH = "wanted"
"""The only option of a new item that the catalogue does not have: the customer's words for it."""

_SPELT_SIZE = re.compile(r"(?:x{1,3}|extra)-(?:small|large)|(?:uk|us|eu)-?\d\d?(?:\.5)?")
_THE_SAME = re.compile(r"(?:the )?same(?: one| item)?|(?:a )?replace(?:ment)?|同款|一样的?|换新|")


class Swap(OnAnOrder):
    items: Names
    new_items: Names
    quantities: Counts | Omitted = None
    payment_method: CustomerText | Omitted = None


S = TypeVar("S", bound=Swap)


class SwapAction(ShopAction[S]):
    def swapping(self, case: Case[S], free: Sequence[Item]) -> Case[S]:
        """The case with its lines, chosen from the units that are `free`."""
        given, order = case.arguments, case.order
        if not given.items or len(given.new_items) != len(given.items):
            raise RejectedError.of("bad_new_items", "Give one of new_items for each of items.")
        picked = chosen(given.items, given.quantities, order, free)
        lines = [
            Line(item=item, new=self._new(item, wish, order))
            for items, wish in zip(picked, given.new_items, strict=True)
            for item in items
        ]
        account = self._account(case)
        return case.cleaned(
            lines,
            items=[line.item.name for line in lines],
            new_items=[(line.new or line.item).label for line in lines],
            quantities=None,
            payment_method=method_meant(given.payment_method, order, account),
        )

    def unless_possible(self, case: Case[S]) -> Refusal | None:
        """The refusal for want of stock, of money to give back, or of the price that was told."""
        is_cheaper = (difference(case.lines) or 0) < 0
        to = case.arguments.payment_method if is_cheaper else None
        return self._unless_in_stock(case) or unless_refundable(case, to, self._account(case))

    def money(self, case: Case[S]) -> list[Transfer]:
        order, more = case.order, difference(case.lines)
        method, account = case.arguments.payment_method, self._account(case)
        is_in_doubt = more is None or may_be_taken(case)
        if more == 0 and (not is_in_doubt or all(line.is_replacement for line in case.lines)):
            return []
        owed = held(case).owed
        is_unpaid = order.status == "unpaid" or (owed and order.status == "paid")
        if is_unpaid and owed + (more or 0) >= 0:
            return [_new_total(case, None if is_in_doubt else more)]
        if more is None or is_in_doubt or owed:
            return [for_staff("difference", method, order, account)]
        if more > 0:
            return [transfer("charge", more, method, order, account)]
        return refunds(-more, method, case, account)

    def reserves(self, case: Case[S]) -> list[Reservation]:
        found = []
        for line in case.lines:
            if sent := self._in_catalogue(line.new or line.item):
                product, variant = sent
                ids = {"product_id": product.id, "variant_id": variant.id}
                found.append(Reservation(**ids, quantity=line.item.quantity, stock=variant.stock))
        return found

    def _unless_in_stock(self, case: Case[S]) -> Refusal | None:
        wanted = Counter[tuple[str, str]]()
        for line in case.lines:
            new = line.new or line.item
            if (sent := self._in_catalogue(new)) is None:
                if new.variant_id and not line.is_replacement:
                    return Refusal("sold_out", {"item": new.label})
                continue
            product, variant = sent
            if variant.sold_out or variant not in product.offered:
                return Refusal("sold_out", {"item": new.label})
            wanted[product.id, variant.id] += new.quantity
            # One that is available with none in stock is sold on back order.
            if variant.stock is not None and variant.stock > 0:
                left = variant.stock - self._shop.promised_stock.of(product, variant)
                if left < wanted[product.id, variant.id]:
                    some = {"in_stock": left} if left > 0 else {}
                    return Refusal("sold_out", {"item": new.label, **some})
            price = self._price(product, variant, line.item, case.order)
            if not line.is_replacement and price != new.price:
                return Refusal("changed")
        return None

    def _in_catalogue(self, item: Item) -> tuple[Product, Variant] | None:
        product = product_of(item, self._shop.catalog())
        variant = variant_of(item, product) if product else None
        return (product, variant) if product and variant else None

    def _new(self, item: Item, wish: str, order: Order) -> Item:
        own_names = [
            normalize_text(name) for name in (item.label, item.variant_id, item.sku) if name
        ]
        if _THE_SAME.fullmatch(normalize_text(wish)) or normalize_text(wish) in own_names:
            return item
        product = product_of(item, self._shop.catalog())
        if product is None:
            return Item(name=item.name, quantity=item.quantity, options={WISH: wish})
        own = variant_of(item, product)
        variant = _variant_meant(wish, product, own)
        if variant == own:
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
        """What it costs now, if that is in the order's currency. A shop that names none has one.

        A bare $ or ¥ is taken as an order's import takes it, if `old` is listed as it was paid.
        """
        paid_in = (order.currency or self._shop.settings.currency or "").upper()
        listed_in, own = product.currency or product.currency_sign or "", variant_of(old, product)
        if own and old.price and old.price in (own.price, own.price_at(self._shop.clock())):
            listed_in = currency_named(listed_in) or listed_in
        return variant.price_at(self._shop.clock()) if paid_in == listed_in else None


def _new_total(case: Case[S], more: Decimal | None) -> Transfer:
    """What an unpaid order will come to. That is unknown while staff have another swap for it."""
    order = case.order
    follows_a_swap = any(p.kind == "items" and p.state == "requested" for p in case.earlier)
    if more is None or follows_a_swap:
        return Transfer(direction="due", amount=None, currency=order.currency, needs_staff=True)
    due = None if order.total is None else order.total + more
    return Transfer(direction="due", amount=due, currency=order.currency)


def difference(lines: Sequence[Line]) -> Decimal | None:
    """How much more the new units cost than was paid for the old, if that is known."""
    more = Decimal()
    for line in lines:
        if line.new and not line.is_replacement:
            if line.new.price is None or line.item.price is None:
                return None
            more += (line.new.price - line.item.price) * line.item.quantity
    return more


def _variant_meant(wish: str, product: Product, own: Variant | None) -> Variant:
    """The variant with this id or SKU, or with these options and otherwise as it was bought."""
    found = [
        v
        for v in product.variants
        if normalize_text(wish) in (normalize_text(v.id), normalize_text(v.sku or v.id))
    ]
    if not found and not _has_an_id(wish, product):
        options = _options_in(wish, product)
        fitting = [v for v in product.variants if all(has_option(product, v, o) for o in options)]
        asked = {name for name in (own.options if own else ()) if _is_asked(name, options, product)}
        kept = {n: value for n, value in own.options.items() if n not in asked} if own else {}
        found = [v for v in fitting if options and kept.items() <= v.options.items()]
    if len(found) != 1:
        rows = [v for v in product.offered if not v.sold_out]
        raise RejectedError.of(
            "which_variant",
            f"{wish!r}, with its other options as they were bought, is not one variant of this"
            " product. Give a variant's id. Another product needs a new order.",
            product=product.id,
            in_stock={v.id: " / ".join(v.options.values()) for v in rows[:CHOICES_LISTED]},
            more=len(rows[CHOICES_LISTED:]) or None,
        )
    return found[0]


def _has_an_id(wish: str, product: Product) -> bool:
    """Whether the wish holds an id. It is none of this product's, so its parts are no options."""
    names = [text for v in product.variants for option in v.options.items() for text in option]
    negated = [f"non {name}" for name in names]
    ids = unknown_ids(wish, [product.name, *names, *negated])
    return any(not _SPELT_SIZE.fullmatch(token) for token in ids)


def _options_in(wish: str, product: Product) -> list[str]:
    """The options in "navy, L" or "Hoodie [navy / L]". Spaces part them if nothing else does."""
    words = normalize_text(wish).replace(normalize_text(product.name), " ")
    parts = [part.strip() for part in re.split(r"[,;、\[\]()]| / | and ", words) if part.strip()]
    known = [part for part in parts if any(has_option(product, v, part) for v in product.variants)]
    names = {normalize_text(name) for variant in product.variants for name in variant.options}
    loose = [word for part in parts if part not in known for word in re.split("[ /]+", part)]
    # "green L" is known by its size alone, which must not hide the rest of it.
    labels = {size_of(variant) or "" for variant in product.variants}
    units = {word for label in labels for word in words_beside_sizes(label)}
    sized = [part for part in known if any(fits(part, label) for label in labels)]
    beside = [word for part in sized for word in words_beside_sizes(part) if word not in units]
    return [*known, *(word for word in (*beside, *loose) if word not in names)]


def _is_asked(name: str, options: Sequence[str], product: Product) -> bool:
    """Whether one of `options` is a value of the option with this name."""
    alone = [
        Variant(id=variant.id, options={name: variant.options[name]})
        for variant in product.variants
        if name in variant.options
    ]
    return any(has_option(product, variant, option) for variant in alone for option in options)
