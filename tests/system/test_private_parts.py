"""A library that has lost a private part on which we rely is refused before anything is served."""

import pytest
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.pregel import Pregel

from regulars.graphs.guard import internals
from regulars.storage import SettingsError
from regulars.storage.database import postgres
from regulars.storage.keys.vault import Vault
from regulars.storage.vectors import chroma_internals


def test_without_langgraph_s_hook_no_desk_opens(open_desk, monkeypatch):
    monkeypatch.delattr(Pregel, "_state_checkpointer")
    with pytest.raises(SettingsError, match=r"_state_checkpointer, which langgraph 1\."):
        open_desk(embeddings="none")


def test_nor_if_a_way_to_the_state_goes_round_the_hook(open_desk, monkeypatch):
    monkeypatch.setattr(Pregel, "aget_state_history", lambda self, config: self.checkpointer)
    with pytest.raises(SettingsError, match="in aget_state_history"):
        open_desk(embeddings="none")


def test_nor_if_our_checkpoints_cannot_be_told_from_a_host_s(open_desk, monkeypatch):
    monkeypatch.setattr(internals, "_OUR_CHANNEL", "renamed:to:reason")
    with pytest.raises(SettingsError, match="the channel renamed:to:reason"):
        open_desk(embeddings="none")


def test_nor_if_the_sqlite_saver_has_other_tables(open_desk, monkeypatch):
    monkeypatch.setattr(SqliteSaver, "setup", lambda self: None)
    with pytest.raises(SettingsError, match="its table writes"):
        open_desk(embeddings="none")


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("_NAMES_USED", {"api/client.py": "self._renamed"}, "self._renamed"),
        ("_NAMES_USED", {"api/moved.py": "self._server"}, "self._server"),
        ("FILES_KNOWN_IN", "0.4.", "index files"),
    ],
)
def test_nor_on_a_chroma_that_has_changed_inside(open_desk, monkeypatch, name, value, named):
    monkeypatch.setattr(chroma_internals, name, value)
    chroma_internals.check.cache_clear()
    with pytest.raises(SettingsError, match=f"{named}.*chromadb"):
        open_desk(embeddings="none")


def test_the_postgres_saver_must_still_have_its_lock(monkeypatch):
    monkeypatch.setattr(postgres.PostgresSaver, "__init__", lambda *args, **_: None)
    with pytest.raises(SettingsError, match="the attribute lock"):
        postgres.Checkpointer(None, Vault(None, b"", encrypt=False))


@pytest.mark.slow
def test_the_postgres_saver_must_still_have_its_tables(open_desk, servers, monkeypatch):
    monkeypatch.setattr(postgres.PostgresSaver, "setup", lambda self: None)
    with pytest.raises(SettingsError, match="its checkpoint tables"):
        open_desk(embeddings="none", **servers.new_home())
