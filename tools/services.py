"""The shop's side of a home, put together: orders, changes, parcels, knowledge and tickets."""

from collections.abc import Sequence
from typing import Any

from langchain_core.tools import BaseTool

from regulars.memory.service import MemoryService
from regulars.memory.tools.remembering import memory_tools
from regulars.shop.actions.action import Action
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.history import ChangeHistory
from regulars.shop.actions.promised_stock import PromisedStock
from regulars.shop.actions.proposals import Proposals
from regulars.shop.actions.registry import Actions
from regulars.shop.actions.shop_action import Resources
from regulars.shop.actions.staff_requests import StaffRequests
from regulars.shop.caller import Caller
from regulars.shop.catalog.catalog import Catalog
from regulars.shop.catalog.currencies import CatalogWithCurrency
from regulars.shop.demo import retire_demo, stock_demo
from regulars.shop.integrations.carriers import Tracker
from regulars.shop.integrations.shopify import ShopifyShop, open_shopify
from regulars.shop.knowledge.library import Knowledge
from regulars.shop.knowledge.upgrade import upgrade_knowledge
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Shop
from regulars.shop.orders.views import OrderViews
from regulars.shop.photos.store import PhotoStore
from regulars.shop.reply_stats import ReplyStats
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.settings import ShopSettings
from regulars.shop.staff.accounts import StaffAccounts
from regulars.shop.staff.activity import Activity
from regulars.shop.staff.directory import CustomerDirectory
from regulars.shop.tickets.hand_offs import HandOffs
from regulars.shop.tickets.inbox import Inbox
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.webhook import Webhook
from regulars.storage.errors import RegularsError
from regulars.storage.home import Home
from regulars.tools.actions import ActionTools
from regulars.tools.knowledge import knowledge_tool
from regulars.tools.orders import order_tools, verifying_tool
from regulars.tools.privacy import privacy_tools
from regulars.tools.products import product_labels, product_tools
from regulars.tools.tickets import ticket_tools
from regulars.tools.withdraw import withdraw_tool


class ShopServices:
    def __init__(
        self,
        home: Home,
        memory: MemoryService,
        settings: ShopSettings,
        shop: Shop | None,
        catalog: Catalog | None = None,
        actions: Sequence[Action[Any]] = (),
    ) -> None:
        self._home = home
        self._memory = memory
        self.settings = settings
        if shop is None and (shopify := open_shopify(settings)):
            shop = shopify
            home.on_close(shopify.close)
        tracker = Tracker(home, settings)
        home.on_close(tracker.close)
        self._shop = shop
        self._catalog = None if catalog is None else CatalogWithCurrency(catalog, settings.currency)
        upgrade_knowledge(home)
        if shop is not None or catalog is not None:
            with home.database.begin() as connection:
                retire_demo(connection)
        stock_demo(home)

        self.orders = Orders(home, shop)
        self.reply_stats = ReplyStats(home)
        self.knowledge = Knowledge(home, memory.embedder, settings.currency)
        self.tickets = Tickets(home, memory, notify=bool(settings.webhook_url))
        memory.upkeep.on_secrets(self.tickets.mask)
        memory.forgetter.on_forgetting(self.tickets.forget)
        self.photo_store = PhotoStore(home, settings.turn_days)
        memory.upkeep.on_product_labels(product_labels(self.catalog))
        memory.transfer.on_export(self.photo_store.export)
        self.rulebook = Rulebook(home.database)
        self.hand_offs = HandOffs(
            self.tickets, self.rulebook, home.clock, settings.hand_off_minutes
        )
        promised_stock = PromisedStock(Proposals(home), self.tickets, home.clock)
        resources = Resources(
            self.orders, self.catalog, self.rulebook, memory, settings, home.clock, promised_stock
        )
        self.changes = Changes(home, resources, Actions(resources, actions), self.tickets)
        self.requests = StaffRequests(home, self.changes, self.orders)
        self.accounts = StaffAccounts(home.database)
        self.activity = Activity(home)
        self.directory = CustomerDirectory(home, memory, self.orders)
        self.inbox = Inbox(home.database, self.tickets)
        self.history = ChangeHistory(self.changes, self.tickets)
        self.action_tools = ActionTools(self.changes, self.orders, settings.time_zone)
        self.views = OrderViews(self.orders, self.history.of, tracker, settings.time_zone)
        if settings.webhook_url:
            Webhook(home, self.tickets, settings.webhook_url, settings)

    def catalog(self) -> Catalog:
        """The host's products, or else Shopify's, or else those that were added from files."""
        if self._catalog is not None:
            return self._catalog
        live = self._shop.catalog() if isinstance(self._shop, ShopifyShop) else None
        return live or self.knowledge.products

    def has_products(self) -> bool:
        """Whether there is a catalogue. One that cannot be reached just now counts."""
        try:
            return (
                self.catalog() is not self.knowledge.products or self.knowledge.products.has_any()
            )
        except RegularsError:
            return True

    def tools(self) -> list[BaseTool]:
        """All but those of the requests that the rules define."""
        actions = [action for action in self.changes.actions.fixed.values() if action.tool]
        return [
            *order_tools(self.orders, self.views),
            verifying_tool(self._home, self.orders, self.views),
            *map(self.action_tools.tool_for, actions),
            withdraw_tool(self.changes),
            *ticket_tools(self.orders, self.tickets, self.hand_offs, self.settings.time_zone),
            knowledge_tool(self.knowledge.pages),
            *product_tools(self.catalog, self._memory, self.settings, self._home.clock),
            *memory_tools(self._memory, Caller.of_a_tool),
            *privacy_tools(self._memory, self.action_tools, self.tickets),
        ]
