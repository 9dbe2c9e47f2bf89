"""Work that hundreds of tests would repeat with the same result. It is done for real, once."""

from contextlib import contextmanager

from cachetools import cached
from langchain_core.tools import base, structured

from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.shop.knowledge.library import Knowledge
from regulars.storage.database import engine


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


def remember_migrations(patch):
    """The tables that the migrations make in an empty SQLite file. Any other is really migrated."""
    migrate, statements = engine._migrate, []

    def once(connection):
        is_new = connection.dialect.name == "sqlite" and engine._revision(connection) is None
        database = connection.connection.driver_connection
        if is_new and statements:
            database.executescript("\n".join(statements))
            return
        migrate(connection)
        if is_new:
            statements.extend(database.iterdump())

    patch.setattr(engine, "_migrate", once)


def index_when_searched(patch):
    """A desk would embed the shop's pages as it opens. Here, the first search asks for that."""
    patch.setattr(Knowledge, "get_ready", lambda knowledge: None)


@contextmanager
def closed_at_once(desk):
    """Closes it without the background work that is still queued, which no test can see by then."""
    with desk:
        yield desk
        desk._container.home.worker._owners.clear()
