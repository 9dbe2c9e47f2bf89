"""A temporary home in which to evaluate the agent without changing anything real."""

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
from regulars.graphs.container import STORAGE_PARTS, Container, HostTool, pop_parts
from regulars.graphs.extension import extension_keywords
from regulars.llm.tool_results import result_text
from regulars.shop.actions.action import Action
from regulars.shop.catalog.sql_catalog import DEMO
from regulars.shop.knowledge.upgrade import UPGRADED
from regulars.shop.rules.rulebook import RULES
from regulars.storage.database import tables
from regulars.storage.database.engine import upsert
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.vectors.index import SHOP_OWNERS
from regulars.text.locales.languages import LANGUAGES

COPY_BATCH_SIZE = 2000
_SHOP_TABLES = (tables.orders, tables.customers, tables.passages, tables.products, tables.segments)
_SHOP_MARKS = (DEMO, RULES, UPGRADED, *SHOP_OWNERS)
_DISABLED_SETTINGS = dict.fromkeys(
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
"""The settings that connect to outside services, each set to None."""


class EvalSandbox:
    """An agent on a temporary home. Get one from `open_sandbox`."""

    def __init__(self, container: Container) -> None:
        self.container = container

    @contextmanager
    def undoing(self, customer_id: str) -> Iterator[None]:
        """Undo the block's effects when it ends, so that the next case starts afresh.

        The customer is erased, their orders and account are restored, and all changes and tickets
        are deleted.
        """
        database = self.container.home.database
        customer_columns = {
            tables.orders: tables.orders.c.customer_id,
            tables.customers: tables.customers.c.id,
        }
        with database.connect() as connection:
            original_rows = {
                table: connection.execute(select(table).where(column == customer_id))
                .mappings()
                .all()
                for table, column in customer_columns.items()
            }
        yield
        self.container.erasure.erase(customer_id)
        with database.begin() as connection:
            for table, rows in original_rows.items():
                upsert(connection, table, *map(dict, rows))
            for table in (tables.changes, tables.tickets):
                connection.execute(delete(table))


@contextmanager
def open_sandbox(*, own_shop: bool) -> Iterator[EvalSandbox]:
    """Open a sandbox, and delete it on exit.

    With `own_shop` it gets a copy of the real home's orders, accounts, pages, products, rules and
    messages, but no conversations or memories. A live shop is read, and never changed.
    """
    keywords = extension_keywords() if own_shop else {}
    parts = pop_parts(keywords)
    settings = Settings.load(**keywords)
    has_a_home = own_shop and (settings.database_url or settings.home.expanduser().exists())
    if own_shop and not (has_a_home or parts or settings.shopify_shop):
        raise InputError(f"There is no shop in {settings.home}. Set REGULARS_HOME.")
    with TemporaryDirectory(prefix="regulars-eval-") as folder, ExitStack() as stack:
        key = SecretStr(urlsafe_b64encode(token_bytes(32)).decode())
        scratch_storage = {"home": Path(folder), "index": "chroma", "master_key": key}
        scratch_settings = settings.model_copy(update=scratch_storage | _DISABLED_SETTINGS)
        source = None
        if has_a_home:
            real_home = Home(settings, index=parts.get("index"), as_found=True)
            source = stack.enter_context(closing(real_home))
            with closing(Home(scratch_settings)) as home:
                _copy_rows(source, home)
        container = Container(scratch_settings, **_without_side_effects(parts))
        stack.callback(container.home.close)
        container.orders.dry_run = True
        # The shop's vectors are copied, so that its pages and products are not embedded again.
        if source and (embedder := container.memory.embedder):
            for owner in SHOP_OWNERS:
                container.home.index.put(
                    owner, embedder.name, source.index.load(owner, embedder.name)
                )
        yield EvalSandbox(container)


def _copy_rows(source: Home, scratch: Home) -> None:
    """Copy the shop's data from the real home to the temporary one."""
    queries = [(table, select(table)) for table in _SHOP_TABLES]
    is_the_shops = tables.marks.c.name.in_(_SHOP_MARKS) | tables.marks.c.name.startswith(LANGUAGES)
    queries += [(tables.marks, select(tables.marks).where(is_the_shops))]
    with source.database.connect() as reading, scratch.database.begin() as writing:
        for table, query in queries:
            for rows in reading.execute(query).mappings().partitions(COPY_BATCH_SIZE):
                writing.execute(insert(table), [dict(row) for row in rows])


def _without_side_effects(parts: dict[str, Any]) -> dict[str, Any]:
    """Return a host's parts without its storage, and with tools and actions that do nothing."""
    kept = {name: part for name, part in parts.items() if name not in STORAGE_PARTS}
    tools, actions = parts.get("tools") or (), parts.get("actions") or ()
    return kept | {"tools": [*map(_no_op_tool, tools)], "actions": [*map(_no_op_action, actions)]}


def _no_op_tool(host_tool: HostTool) -> BaseTool:
    """Return a tool that looks the same to the model, but does nothing."""
    real = host_tool if isinstance(host_tool, BaseTool) else tool(host_tool)
    return StructuredTool.from_function(
        lambda **_: result_text(
            status="called", detail="This is a rehearsal, so it gave no result."
        ),
        name=real.name,
        description=real.description,
        args_schema=real.tool_call_schema,
    )


def _no_op_action(action: Action[Any]) -> Action[Any]:
    no_op: Any = copy(action)
    no_op.apply = lambda case: None
    return no_op  # type: ignore[no-any-return]
