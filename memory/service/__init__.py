"""Memory as the rest of the program uses it, split into one small class for each kind of caller.

A turn uses `recaller` before the model call and `conversations` after it. `MemoryManager` is the
public API over the same parts. An `owner` is a customer's id, or the id that stands for a guest.
"""

from langchain_core.embeddings import Embeddings

from regulars.llm.json_model import JsonModel
from regulars.memory.backfill import Backfill
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.in_flight import JustForgotten, TurnStarts
from regulars.memory.jobs import MemoryJobs
from regulars.memory.retrieval.search import Search
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.memory.service.conversations import ConversationWriter
from regulars.memory.service.facts import FactEditor
from regulars.memory.service.forgetter import Forgetter
from regulars.memory.service.reader import MemoryReader
from regulars.memory.service.recaller import Recaller
from regulars.memory.service.scrubber import Scrubber
from regulars.memory.service.transfer import Transfer
from regulars.memory.service.upkeep import MemoryUpkeep
from regulars.memory.settings import MemorySettings
from regulars.memory.store.repository import Repository
from regulars.storage.home import Home


class MemoryService:
    """Builds memory's parts for one home, and holds them as attributes.

    Code that needs only one part is given that part.
    """

    def __init__(
        self,
        home: Home,
        settings: MemorySettings,
        embeddings: Embeddings | None,
        json_model: JsonModel | None,
    ) -> None:
        self.purpose = settings.purpose
        self.embedder = Embedder(embeddings) if embeddings else None
        repository = Repository(home)
        vectors = VectorSync(home, repository, self.embedder, settings)
        jobs = MemoryJobs(home, repository, vectors, json_model, settings)
        search = Search(vectors, self.embedder)
        starts, just_forgotten = TurnStarts(), JustForgotten()

        self.reader = MemoryReader(home, settings, repository, search)
        self.recaller = Recaller(
            home, settings, repository, jobs, search, starts, self.embedder, self.reader
        )
        self.conversations = ConversationWriter(
            home, settings, repository, jobs, starts, just_forgotten, self.reader
        )
        self.facts = FactEditor(home, settings, repository, jobs, starts, self.reader)
        self.forgetter = Forgetter(home, repository, vectors, jobs, just_forgotten, self.reader)
        self.scrubber = Scrubber(home, self.reader)
        self.transfer = Transfer(
            home, repository, vectors, self.reader, self.conversations, self.forgetter
        )
        self.upkeep = MemoryUpkeep(home, vectors, jobs, self.embedder)
        self.backfill = Backfill(home, repository, jobs, settings)
