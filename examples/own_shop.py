"""Your own shop, and an action of your own.

    python examples/own_shop.py
    PYTHONPATH=examples REGULARS_EXTENSION=own_shop:keywords regulars chat --customer bo

Only a language model calls the action, so with no key you get only the order's status.
"""

from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from regulars.graphs import Desk
from regulars.tools import Action, Change, Item, Order


class TeaShop:
    change_kinds = ("cancel",)

    def __init__(self) -> None:
        teapot = Item(name="Teapot", price=Decimal("12.50"))
        paid = {"customer_id": "bo", "status": "paid", "total": teapot.price, "currency": "EUR"}
        self.orders = {
            number: Order(id=number, items=[teapot], **paid) for number in ("90017", "90018")
        }

    def list_orders(self, customer_id: str) -> list[Order]:
        return [order for order in self.orders.values() if order.customer_id == customer_id]

    def get_order(self, order_id: str) -> Order | None:
        return self.orders.get(order_id)

    def accepts(self, change: Change) -> bool:
        return True

    def apply(self, change: Change) -> None:
        order = self.orders[change.order_id]
        self.orders[order.id] = order.model_copy(update={"status": "cancelled"})


class Engraving(BaseModel):
    """Propose engraving these words on an order that has not shipped."""

    order_id: str
    words: str


class Engrave(Action[Engraving]):
    kind = "engrave"
    arguments = Engraving
    question = "I will have “{words}” engraved on order {order_id}."
    done = "Order {order_id} will be engraved."

    def refusal(self, case: Any) -> str | None:
        return None if case.order.status == "paid" else "it is not waiting to ship"

    def apply(self, case: Any) -> None:
        print(f"[workshop] {case.order.id}: {case.arguments.words}")


def keywords() -> dict[str, Any]:
    return {"shop": TeaShop(), "actions": [Engrave()]}


if __name__ == "__main__":
    with Desk.open("tea-shop-home", **keywords()) as desk:
        for words in ("Cancel order 90017", "Yes please", "Engrave 'For Mei' on 90018", "Go ahead"):
            print(f"> {words}\n{desk.chat(words, customer_id='bo', thread_id='t').text}\n")
