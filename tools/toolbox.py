"""Every tool, ours and the host's, and which of them this shop can serve just now."""

from collections.abc import Sequence
from functools import lru_cache

from langchain_core.tools import BaseTool

from regulars.shop.actions.registry import Actions
from regulars.shop.catalog.active import ActiveCatalog
from regulars.shop.orders.access import Orders
from regulars.shop.rules.rulebook import Rulebook
from regulars.tools.actions import PROPOSES, ActionTools

_OF_PRODUCTS = ("search_products", "get_product")
_OF_ORDERS = ("list_orders", "get_order", "track_shipment")
LOOK_UPS = (*_OF_PRODUCTS, *_OF_ORDERS, "search_knowledge", "search_memory", "get_ticket")


class Toolbox:
    """A host's tool replaces ours of the same name."""

    def __init__(
        self,
        ours: Sequence[BaseTool],
        hosts: Sequence[BaseTool],
        orders: Orders,
        catalog: ActiveCatalog,
        rulebook: Rulebook,
        actions: Actions,
        action_tools: ActionTools,
    ) -> None:
        self._orders = orders
        self._catalog = catalog
        self._rulebook = rulebook
        self._actions = actions
        self._action_tools = action_tools
        self._hosts = {tool.name for tool in hosts}
        self.fixed = {tool.name: tool for tool in (*ours, *hosts)}
        self._of_requests = lru_cache(maxsize=4)(self._request_tools)

    @property
    def may_interrupt(self) -> bool:
        return bool(self._hosts)

    def get(self, name: str) -> BaseTool | None:
        """Any tool runs when it is called, whether or not it was offered."""
        return self.fixed.get(name) or self._requests().get(name)

    def is_the_hosts(self, name: str) -> bool:
        return name in self._hosts

    def is_read_only(self, name: str) -> bool:
        """Whether it is known to change nothing, which a host's tool is not."""
        return name in LOOK_UPS and name not in self._hosts

    def proposes(self, name: str) -> bool:
        tool = self.get(name)
        return bool(tool and tool.metadata and tool.metadata.get(PROPOSES))

    def servable(self) -> list[BaseTool]:
        """The tools that are worth offering: all but those whose data the shop does not have."""
        has_accounts, has_methods = self._orders.accounts()
        needs = dict.fromkeys(_OF_PRODUCTS, self._catalog.has_products())
        needs |= {"change_default_address": has_accounts, "change_payment": has_methods}
        tools = self.fixed | self._requests()
        return [
            tool for name, tool in tools.items() if needs.get(name, True) or name in self._hosts
        ]

    def _requests(self) -> dict[str, BaseTool]:
        return self._of_requests(self._rulebook.text())

    def _request_tools(self, rules: str) -> dict[str, BaseTool]:
        actions = self._actions.requests(rules).values()
        new = [action for action in actions if action.tool not in self.fixed]
        return {action.tool: self._action_tools.tool_for(action) for action in new}
