"""Work that hundreds of tests would repeat with the same result. It is done for real, once."""

import dis
import pickle
import sqlite3
from contextlib import contextmanager
from functools import cache
from threading import Lock
from types import SimpleNamespace

import pydantic.main
from cachetools import LRUCache, cached
from httpx._transports import default as transport
from langchain_core.tools import base, structured
from langgraph.pregel import _utils as pregel_utils
from sqlalchemy import inspect

from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.shop import demo
from regulars.shop.catalog import sql_catalog
from regulars.shop.knowledge import passages
from regulars.shop.knowledge.library import Knowledge
from regulars.shop.search.segments import Segment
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
        if function.__code__ not in known:
            known[function.__code__] = create(name, function, **options)
        return known[function.__code__]

    patch.setattr(structured, "create_schema_from_function", once)
    subset = cached({}, lambda *args, **options: (args[1], repr((args, options))))
    patch.setattr(base, "_create_subset_model", subset(base._create_subset_model))
    patch.setattr(pydantic.main, "model_json_schema", _copies_of(pydantic.main.model_json_schema))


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
    """The demo shop's files as read, and the search index of its pages and products."""
    patch.setattr(demo, "_policies", cache(demo._policies))
    patch.setattr(demo, "_products", cache(demo._products))
    patch.setattr(demo, "_accounts", cache(demo._accounts))
    patch.setattr(demo, "load_yaml", _copies_of(demo.load_yaml))

    demo_objects = {id(one) for one in (*demo._policies(), *demo._products())}
    for module, name in ((passages, "_entry"), (sql_catalog, "entry_for")):
        patch.setattr(module, name, _once_for(demo_objects, getattr(module, name)))
    index = cached(LRUCache(16), repr, Lock())(Segment.of)
    patch.setattr(Segment, "of", index)


def _copies_of(function):
    """Calls the function once for each set of arguments, and gives each caller a copy."""
    pickled = cache(lambda *args, **options: pickle.dumps(function(*args, **options)))
    return lambda *args, **options: pickle.loads(pickled(*args, **options))


def _once_for(ids, make_entry):
    known = {}

    def once(key, source):
        if id(source) not in ids:
            return make_entry(key, source)
        if key not in known:
            known[key] = make_entry(key, source)
        return known[key]

    return once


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
