"""A model that knows a task's gold write, and makes it with only the ids that our tools show it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from benchmarks.tau2.policy import Json, address_of
from regulars.graphs import Desk
from regulars.llm.messages import rounds

Call = tuple[str, Json]

_SWAP = {"items": "item_ids", "new_items": "new_item_ids", "payment_method": "payment_method_id"}
OURS = {
    "cancel_pending_order": ("cancel_order", {"reason": "reason"}),
    "modify_pending_order_address": ("change_address", {}),
    "modify_pending_order_payment": ("change_payment", {"payment_method": "payment_method_id"}),
    "modify_pending_order_items": ("change_items", _SWAP),
    "modify_user_address": ("change_default_address", {}),
    "return_delivered_order_items": (
        "request_return",
        {"items": "item_ids", "refund_to": "payment_method_id"},
    ),
    "exchange_delivered_order_items": ("exchange_items", _SWAP),
}
"""For each of tau2's writes, our tool, and where each of its arguments comes from."""


class GoldModel(BaseChatModel):
    """`variants` has each one's product and options, which a customer would say in words."""

    variants: dict[str, tuple[str, Json]]
    write: Json = {}  # noqa: RUF012

    @property
    def _llm_type(self) -> str:
        return "gold"

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> Any:
        return self.bind(offered=[tool.name for tool in tools])

    def _generate(self, messages: list[BaseMessage], *_: Any, **options: Any) -> ChatResult:
        round_ = rounds(messages)[-1]
        shown = " ".join(m.text for m in round_ if isinstance(m, ToolMessage))
        made = [
            (c["name"], c["args"]) for m in round_ if isinstance(m, AIMessage) for c in m.tool_calls
        ]
        left = (call for call in self._calls(shown) if call not in made)
        name, args = next(left, ("", {}))
        calls = [{"name": name, "args": args, "id": uuid4().hex}]
        answer = (
            AIMessage("", tool_calls=calls)
            if name in options.get("offered", ())
            else AIMessage("I cannot.")
        )
        return ChatResult(generations=[ChatGeneration(message=answer)])

    def _calls(self, shown: str) -> Iterator[Call]:
        """The look-ups, and then the write. It stops at an id that no result has had."""
        given = self.write["arguments"]

        def seen(*ids: str) -> bool:
            return all(json.dumps(one) in shown for one in ids)

        if order := given.get("order_id"):
            yield "list_orders", {}
            if not seen(order):
                return
            yield "get_order", {"order_id": order}
        for new in given.get("new_item_ids", ()):
            product, options = self.variants.get(new, ("", {}))
            if seen(product) and not seen(new):
                yield "get_product", {"product": product}
                values = [f"{name}: {value}" for name, value in options.items()]
                yield "search_products", {"query": product, "options": values, "in_stock": False}
        method = [given["payment_method_id"]] if "payment_method_id" in given else []
        if seen(*given.get("item_ids", ()), *given.get("new_item_ids", ()), *method):
            yield _as_ours(self.write)


def replay(desk: Desk, model: GoldModel, user_id: str, writes: Sequence[Json]) -> None:
    """Ask for each write in a turn of its own, and say yes to whatever is proposed."""
    who = {"customer_id": user_id, "thread_id": "task"}
    for write in writes:
        model.write = write
        if desk.chat("Please make my next change.", **who).pending:
            desk.chat("yes", **who)


def _as_ours(write: Json) -> Call:
    given, (tool, sources) = write["arguments"], OURS[write["name"]]
    args = {ours: given[theirs] for ours, theirs in sources.items()}
    args |= {"order_id": given["order_id"]} if "order_id" in given else {}
    args |= {"address": address_of(given)} if "address1" in given else {}
    args |= {"quantities": [1] * len(given["item_ids"])} if "item_ids" in given else {}
    return tool, args
