"""Work that hundreds of tests would repeat with the same result. It is done for real, once."""

import dis
import pickle
import sqlite3
from contextlib import contextmanager
from functools import cache
from inspect import unwrap
from types import SimpleNamespace

import pydantic.main
from cachetools import cached
from cachetools.keys import hashkey
from httpx._transports import default as transport
from langchain_core.tools import base, structured
from langchain_core.utils import function_calling
from langgraph.prebuilt import tool_node
from langgraph.pregel import _utils as pregel_utils
from sqlalchemy import event, inspect

from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.shop import demo
from regulars.shop.knowledge.library import Knowledge
from regulars.storage.database import engine, sqlite


def remember_vectors(patch):
    """The real embedder's vector for each text, such as the demo shop's pages."""
    embed, known = LocalEmbeddings.embed_documents, {}

    def once(self, texts):
        new = [text for text in dict.fromkeys(texts) if (self.model, text) not in known]
        for text, vector in zip(new, embed(self, new) if new else (), strict=True):
            known[self.model, text] = vector
        return [known[self.model, text] for text in texts]

    patch.setattr(LocalEmbeddings, "embed_documents", once)


def remember_tool_schemas(patch):
    """The schemas that LangChain makes from each tool's signature."""
    create, known = structured.create_schema_from_function, {}

    def once(name, function, **options):
        code = unwrap(function).__code__
        if code not in known:
            known[code] = create(name, function, **options)
        return known[code]

    patch.setattr(structured, "create_schema_from_function", once)
    subset = cached({}, lambda *args, **options: (args[1], repr((args, options))))
    patch.setattr(base, "_create_subset_model", subset(base._create_subset_model))
    for module, name, key in (
        (pydantic.main, "model_json_schema", hashkey),
        (function_calling, "_format_tool_to_openai_function", _signature_of),
        (tool_node, "_get_all_injected_args", _signature_of),
    ):
        patch.setattr(module, name, _copies_of(getattr(module, name), key))


def _signature_of(tool):
    """What tools of different desks have in common when their schemas are the same."""
    schema = tool.args_schema if isinstance(tool.args_schema, type) else repr(tool.args_schema)
    function = getattr(tool, "func", None) or getattr(tool, "coroutine", None)
    code = getattr(unwrap(function), "__code__", function)
    return type(tool), tool.name, tool.description, schema, code


def _copies_of(function, key):
    """Calls the function once for each key, and gives each caller a copy of the result."""
    pickled = cached({}, key)(lambda *args, **options: pickle.dumps(function(*args, **options)))
    return lambda *args, **options: pickle.loads(pickled(*args, **options))


def remember_certificates(patch):
    """The authorities that httpx trusts, which it reads for every client."""
    patch.setattr(transport, "create_ssl_context", cache(transport.create_ssl_context))


def remember_bytecode(patch):
    """The instructions of each node's function, which LangGraph searches for subgraphs."""
    instructions = cache(lambda code: list(dis.get_instructions(code)))
    patch.setattr(pregel_utils, "dis", SimpleNamespace(get_instructions=instructions))


def remember_migrations(patch):
    """The tables that the migrations make in an empty SQLite file. Any other is really migrated."""
    migrate, migrated = engine._migrate, []

    def once(connection):
        is_new = connection.dialect.name == "sqlite" and not inspect(connection).get_table_names()
        database = connection.connection.driver_connection
        if is_new and migrated:
            migrated[0].backup(database)
            return
        migrate(connection)
        if is_new:
            copy = sqlite3.connect(":memory:", check_same_thread=False)
            copy.executescript("\n".join(database.iterdump()))
            migrated.append(copy)

    patch.setattr(engine, "_migrate", once)


def remember_the_demo(patch):
    """The SQL that stocks the demo shop in a new SQLite home, for each day and time zone."""
    write, known = demo._write_demo, {}

    def once(connection, now):
        day = now.date(), now.tzinfo
        if connection.dialect.name != "sqlite" or _has_a_shop(connection):
            write(connection, now)
        elif day in known:
            for statement, values in known[day]:
                connection.exec_driver_sql(statement, values)
        else:
            known[day] = _statements_of(connection, lambda: write(connection, now))

    patch.setattr(demo, "_write_demo", once)


def _has_a_shop(connection):
    rows = " UNION ".join(f"SELECT 1 FROM {t}" for t in ("orders", "customers", "segments"))
    return bool(connection.exec_driver_sql(rows).all())


def _statements_of(connection, work):
    statements = []

    def note(_connection, _cursor, statement, values, *_):
        statements.append((statement, values))

    event.listen(connection, "before_cursor_execute", note)
    work()
    return [*statements]


def never_wait_for_the_disk(patch):
    """SQLite hands its writes to the system and goes on. Only a power cut could tell."""

    class Unsynced(sqlite._Connection):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            self.execute("PRAGMA synchronous=OFF")

    patch.setattr(sqlite, "_Connection", Unsynced)


def index_when_searched(patch):
    """A desk would embed the shop's pages as it opens. Here, the first search asks for that."""
    patch.setattr(Knowledge, "get_ready", lambda knowledge: None)


@contextmanager
def closed_at_once(desk):
    """Closes it without the background work that is still queued, which no test can see by then."""
    with desk:
        yield desk
        desk._container.home.worker._owners.clear()
