"""A scratch home in which to try the agent, with nothing in it that can reach the world outside."""

from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from pathlib import Path
from secrets import token_bytes
from tempfile import TemporaryDirectory
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, tool
from pydantic import SecretStr
from sqlalchemy import delete, insert, select

from regulars.agent.settings import Settings
from regulars.graphs.container import STORAGE_PARTS, Container, HostTool, parts_among
from regulars.graphs.extension import extension_keywords
from regulars.llm.tool_results import result
from regulars.shop.actions.action import Action
from regulars.shop.catalog.sql_catalog import DEMO
from regulars.shop.knowledge.upgrade import UPGRADED
from regulars.shop.rules.rulebook import RULES
from regulars.storage.database import tables
from regulars.storage.database.engine import upsert
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.vectors.index import SHOP_OWNERS

ROWS_AT_ONCE = 2000
_OF_THE_SHOP = (tables.orders, tables.customers, tables.passages, tables.products, tables.segments)
_MARKS = (DEMO, RULES, UPGRADED, *SHOP_OWNERS)
_SWITCHED_OFF = dict.fromkeys(
    (
        "database_url",
        "chroma_url",
        "store_url",
        "webhook_url",
        "kuaidi100_key",
        "kuaidi100_customer",
        "track17_key",
    )
)


class EvalSandbox:
    def __init__(self, container: Container) -> None:
        self.container = container

    @contextmanager
    def undoing(self, customer_id: str) -> Iterator[None]:
        """Afterwards the customer's orders and account are as they were, and nothing is known."""
        database = self.container.home.database
        theirs = {
            tables.orders: tables.orders.c.customer_id,
            tables.customers: tables.customers.c.id,
        }
        with database.connect() as connection:
            rows = {
                table: connection.execute(select(table).where(column == customer_id))
                .mappings()
                .all()
                for table, column in theirs.items()
            }
        yield
        self.container.erasure.erase(customer_id)
        with database.begin() as connection:
            for table, before in rows.items():
                upsert(connection, table, *map(dict, before))
            for table in (tables.changes, tables.tickets):
                connection.execute(delete(table))


@contextmanager
def open_sandbox(*, own_shop: bool) -> Iterator[EvalSandbox]:
    """With `own_shop` it has the home's orders, pages, products and rules, and none of its people's
    words. A live shop is read, and never changed."""
    keywords = extension_keywords() if own_shop else {}
    parts = parts_among(keywords)
    settings = Settings.load(**keywords)
    has_a_home = own_shop and (settings.database_url or settings.home.expanduser().exists())
    if own_shop and not (has_a_home or parts or settings.shopify_shop):
        raise InputError(f"There is no shop in {settings.home}. Set REGULARS_HOME.")
    with TemporaryDirectory(prefix="regulars-eval-") as folder, ExitStack() as stack:
        key = SecretStr(urlsafe_b64encode(token_bytes(32)).decode())
        own = {"home": Path(folder), "index": "chroma", "master_key": key}
        scratch = settings.model_copy(update=own | _SWITCHED_OFF)
        source = None
        if has_a_home:
            found = Home(settings, index=parts.get("index"), as_found=True)
            source = stack.enter_context(closing(found))
            with closing(Home(scratch)) as home:
                _copy_rows(source, home)
        container = Container(scratch, **_harmless(parts))
        stack.callback(container.home.close)
        container.orders.spares_the_live_shop = True
        if source and (embedder := container.memory.embedder):
            for owner in SHOP_OWNERS:
                container.home.index.put(
                    owner, embedder.name, source.index.load(owner, embedder.name)
                )
        yield EvalSandbox(container)


def _copy_rows(source: Home, scratch: Home) -> None:
    queries = [(table, select(table)) for table in _OF_THE_SHOP]
    queries += [(tables.marks, select(tables.marks).where(tables.marks.c.name.in_(_MARKS)))]
    with source.database.connect() as reading, scratch.database.begin() as writing:
        for table, query in queries:
            for rows in reading.execute(query).mappings().partitions(ROWS_AT_ONCE):
                writing.execute(insert(table), [dict(row) for row in rows])


def _harmless(parts: dict[str, Any]) -> dict[str, Any]:
    """A host's parts without its storage, and with tools and actions that do nothing."""
    kept = {name: part for name, part in parts.items() if name not in STORAGE_PARTS}
    tools, actions = parts.get("tools") or (), parts.get("actions") or ()
    return kept | {"tools": [*map(_idle_tool, tools)], "actions": [*map(_idle_action, actions)]}


def _idle_tool(given: HostTool) -> BaseTool:
    real = given if isinstance(given, BaseTool) else tool(given)
    return StructuredTool.from_function(
        lambda **_: result(status="called", detail="This is a rehearsal, so it gave no result."),
        name=real.name,
        description=real.description,
        args_schema=real.tool_call_schema,
    )


def _idle_action(action: Action[Any]) -> Action[Any]:
    idle: Any = copy(action)
    idle.apply = lambda case: None
    return idle  # type: ignore[no-any-return]
