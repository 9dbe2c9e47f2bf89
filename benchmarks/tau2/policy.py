"""The state that a task should end in, worked out from tau2's `policy.md` with none of our code."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from decimal import Decimal
from typing import Any

Json = dict[str, Any]
State = dict[str, Json]
"""Each order and each user, by id, in a form that can be compared."""

REASONS = ("no longer needed", "ordered by mistake")


class ForbiddenError(Exception):
    """The policy refuses the action."""


def expected(db: Json, user_id: str, writes: Iterable[Json]) -> State:
    """The state after the user's `writes`. One that the policy refuses changes nothing."""
    orders, users = dict(db["orders"]), dict(db["users"])
    for write in writes:
        given, user = write["arguments"], deepcopy(users[user_id])
        order = deepcopy(orders.get(given.get("order_id")))
        if (order["user_id"] if order else given.get("user_id")) != user_id:
            continue
        try:
            WRITES[write["name"]](order, user, given, db["products"])
        except ForbiddenError:
            continue
        users[user_id] = user
        orders |= {order["order_id"]: order} if order else {}
    return {key: _of_order(row) for key, row in orders.items()} | {
        key: _of_user(row) for key, row in users.items()
    }


def order_state(
    *, address: str | None, items: Sequence[Any], money: Sequence[Any], **rest: Any
) -> Json:
    return {"address": _words(address), "items": sorted(items), "money": sorted(money), **rest}


def user_state(address: str | None, balances: Json) -> Json:
    return {"address": _words(address), "balances": balances}


def address_of(fields: Json) -> str:
    lines = [
        fields["address1"],
        fields["address2"],
        fields["city"],
        f"{fields['state']} {fields['zip']}",
    ]
    return ", ".join(filter(None, [*lines, fields["country"]]))


def _words(address: str | None) -> list[str]:
    """An address, however it is laid out. All of tau2's are in the USA."""
    return sorted(set(re.findall(r"\w+", (address or "").lower())) - {"usa", "us"})


def _of_order(row: Json) -> Json:
    return order_state(
        status=row["status"],
        address=address_of(row["address"]),
        items=[(item["item_id"], item["price"]) for item in row["items"]],
        money=[(p["payment_method_id"], _signed(p)) for p in row["payment_history"]],
        request=row.get("request"),
        reason=row.get("reason"),
    )


def _of_user(row: Json) -> Json:
    balances = {key: m["balance"] for key, m in row["payment_methods"].items() if "balance" in m}
    return user_state(address_of(row["address"]), balances)


def _signed(payment: Json) -> Decimal:
    return payment["amount"] * (1 if payment["transaction_type"] == "payment" else -1)


def _need(condition: object) -> None:
    if not condition:
        raise ForbiddenError


def _is(order: Json, status: str) -> bool:
    return order["status"] == status and not order.get("modified") and not order.get("request")


def _paid(order: Json) -> dict[str, Decimal]:
    totals: dict[str, Decimal] = {}
    for payment in order["payment_history"]:
        method = payment["payment_method_id"]
        totals[method] = totals.get(method, Decimal()) + _signed(payment)
    return {method: total for method, total in totals.items() if total}


def _can_pay(user: Json, method: str, amount: Decimal) -> bool:
    known = user["payment_methods"].get(method)
    return known is not None and known.get("balance", amount) >= amount


def _move(order: Json, user: Json, method: str, amount: Decimal) -> None:
    """Charge the amount, or refund it if it is negative."""
    if amount:
        direction = "payment" if amount > 0 else "refund"
        order["payment_history"].append(
            {"transaction_type": direction, "amount": abs(amount), "payment_method_id": method}
        )
    if "balance" in user["payment_methods"][method]:
        user["payment_methods"][method]["balance"] -= amount


def _taken(order: Json, item_ids: Sequence[str]) -> list[Json]:
    _need(item_ids and Counter(item_ids) <= Counter(item["item_id"] for item in order["items"]))
    left = list(order["items"])
    return [left.pop([item["item_id"] for item in left].index(wanted)) for wanted in item_ids]


def _swaps(order: Json, user: Json, given: Json, products: Json) -> tuple[list[Any], Decimal]:
    """Each old item with its new variant, and the difference in price."""
    _need(len(given["item_ids"]) == len(given["new_item_ids"]))
    pairs = []
    for old, new_id in zip(_taken(order, given["item_ids"]), given["new_item_ids"], strict=True):
        new = products[old["product_id"]]["variants"].get(new_id)
        _need(new and new["available"] and new_id != old["item_id"])
        pairs.append((old, new))
    difference = sum((new["price"] - old["price"] for old, new in pairs), Decimal())
    _need(_can_pay(user, given["payment_method_id"], difference))
    return pairs, difference


def _cancel(order: Json, user: Json, given: Json, products: Json) -> None:
    _need(_is(order, "pending") and given["reason"] in REASONS)
    for method, amount in _paid(order).items():
        _move(order, user, method, -amount)
    order |= {"status": "cancelled", "reason": given["reason"]}


def _address(order: Json, user: Json, given: Json, products: Json) -> None:
    _need(_is(order, "pending"))
    order["address"] = given


def _default_address(order: Json, user: Json, given: Json, products: Json) -> None:
    user["address"] = given


def _payment(order: Json, user: Json, given: Json, products: Json) -> None:
    paid, new = _paid(order), given["payment_method_id"]
    total = sum(paid.values(), Decimal())
    _need(_is(order, "pending") and new not in paid and _can_pay(user, new, total))
    _move(order, user, new, total)
    for method, amount in paid.items():
        _move(order, user, method, -amount)


def _items(order: Json, user: Json, given: Json, products: Json) -> None:
    _need(_is(order, "pending"))
    pairs, difference = _swaps(order, user, given, products)
    for old, new in pairs:
        old |= {"item_id": new["item_id"], "price": new["price"]}
    _move(order, user, given["payment_method_id"], difference)
    order["modified"] = True


def _return(order: Json, user: Json, given: Json, products: Json) -> None:
    method = user["payment_methods"].get(given["payment_method_id"])
    _need(_is(order, "delivered") and method)
    _need(method["id"] in _paid(order) or method["source"] == "gift_card")
    items = _taken(order, given["item_ids"])
    order["request"] = {
        "kind": "return",
        "items": sorted((item["item_id"], "") for item in items),
        "money": [(method["id"], -sum(item["price"] for item in items))],
    }


def _exchange(order: Json, user: Json, given: Json, products: Json) -> None:
    _need(_is(order, "delivered"))
    pairs, difference = _swaps(order, user, given, products)
    order["request"] = {
        "kind": "exchange",
        "items": sorted((old["item_id"], new["item_id"]) for old, new in pairs),
        "money": [(given["payment_method_id"], difference)] if difference else [],
    }


WRITES = {
    "cancel_pending_order": _cancel,
    "modify_pending_order_address": _address,
    "modify_pending_order_payment": _payment,
    "modify_pending_order_items": _items,
    "modify_user_address": _default_address,
    "return_delivered_order_items": _return,
    "exchange_delivered_order_items": _exchange,
}
