"""The reference vectors are sentence-transformers' for the default model, in float32, and the mean
of transformers' `BertModel` for the tiny one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock
from langchain_core.embeddings import Embeddings

from regulars.memory import MemoryManager, Turn
from regulars.memory.embeddings import model_files
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.embeddings.local import DEFAULT_MODEL, LocalEmbeddings
from regulars.memory.embeddings.vocabulary import load_tokenizer
from regulars.memory.retrieval import reembedding
from regulars.storage.cache import cache_folder, remove_unused
from regulars.storage.errors import SettingsError
from regulars.storage.ids import digest
from regulars.storage.work.jobs import HOME, Job
from tests.support import tiny_bert

_LINES = (Path(__file__).parent / "data" / "reference_vectors.jsonl").read_bytes().splitlines()
*DEFAULT, TINY = map(json.loads, _LINES)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    cache_folder().mkdir(parents=True)
    return cache_folder()


@pytest.mark.parametrize("reference", DEFAULT, ids=["English", "Chinese", "mixed", "long"])
def test_our_vectors_are_the_reference_s(reference):
    assert np.dot(LocalEmbeddings().embed_query(reference["text"]), reference["vector"]) > 0.998


def test_a_bert_model_s_are_too(cache, tmp_path):
    embeddings = LocalEmbeddings(tiny_bert.write(tmp_path / "bert"))
    assert np.dot(embeddings.embed_query(TINY["text"]), TINY["vector"]) > 0.998
    assert embeddings.embed_query("tea " * 100) == embeddings.embed_query("tea " * 14)


def test_another_kind_of_model_is_refused_and_leaves_no_folder(cache, tmp_path):
    model = tiny_bert.write(tmp_path / "other", model_type="mpnet")
    with pytest.raises(SettingsError, match="neither a BERT model nor"):
        LocalEmbeddings(model).embed_query("tea")
    assert not model_files.folder_of(model).exists()


def test_the_end_of_a_long_passage_counts():
    text = DEFAULT[-1]["text"]
    asked, whole, cut = Embedder(LocalEmbeddings()).documents(["free spoon", text, text[:-33]])
    assert asked @ whole > asked @ cut + 0.01


def test_a_special_token_s_name_is_only_text():
    first, *middle, last = load_tokenizer(model_files.folder_of(DEFAULT_MODEL))("<|return|>")
    assert len(middle) > 1
    assert {first, last}.isdisjoint(middle)


class Crowded(Embeddings):
    """Gives any two different texts a cosine of 0.8."""

    def __init__(self):
        self.seen = {}

    def embed_documents(self, texts):
        return [*map(self.embed_query, texts)]

    def embed_query(self, text):
        return [2, *np.eye(9)[self.seen.setdefault(text, len(self.seen))]]


def test_unrelated_texts_have_no_similarity_whatever_their_cosine():
    embedder = Embedder(Crowded())
    one, other = embedder.queries(["one", "other"])
    assert embedder.compare(one, other) == pytest.approx(0, abs=1e-5)
    assert embedder.compare(one, one) == pytest.approx(1, abs=1e-5)


def test_a_search_goes_on_by_keyword_while_the_model_is_downloaded(cache, home, monkeypatch):
    monkeypatch.setattr(model_files, "WAIT_SECONDS", 0.05)
    downloading = FileLock(f"{model_files.folder_of(DEFAULT_MODEL)}.lock")
    with downloading, MemoryManager.open(home) as memory:
        memory.ingest("c", "t", [Turn("1", "user", "The kettle leaks")])
        assert [found.text for found in memory.search("c", "kettle")] == ["The kettle leaks"]


def test_a_model_in_the_old_format_is_removed_and_nothing_else(cache, tmp_path):
    (cache / "mini-0123abcd-int8").mkdir()
    (cache / "mini-0123abcd-int8" / "model.bin").touch()
    for name in ("mini-0123abcd-int8.lock", "o200k"):
        (cache / name).touch()
    LocalEmbeddings(tiny_bert.write(tmp_path / "bert")).embed_query("tea")
    assert [path.name for path in cache.iterdir() if "onnx" not in path.name] == ["o200k"]


def test_the_newest_of_a_kind_of_cached_file_are_kept(cache):
    for age in range(4):
        (cache / f"fit-{age}.npy").touch()
        os.utime(cache / f"fit-{age}.npy", (1000 - age,) * 2)
    remove_unused("fit-*.npy", keep=2)
    assert sorted(path.name for path in cache.iterdir()) == ["fit-0.npy", "fit-1.npy"]


@pytest.mark.slow
def test_the_runtime_is_told_to_report_nothing_before_it_is_imported():
    program = """if True:
        import os, sys
        def check(event, arguments):
            if event == "import" and arguments[0] == "onnxruntime":
                print(os.environ.get("ORT_DISABLE_TELEMETRY"))
        sys.addaudithook(check)
        from regulars.graphs import Desk
        with Desk.open("home") as desk:
            desk.chat("Do you ship abroad?")
    """
    environment = {name: value for name, value in os.environ.items() if "ORT_" not in name}
    run = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert run.stdout.split() == [b"1"], run.stderr


def test_a_new_model_embeds_everybody_anew_once_and_unasked(open_desk, tmp_path, monkeypatch):
    monkeypatch.setattr(reembedding, "OWNERS_AT_ONCE", 2)
    monkeypatch.setattr(reembedding, "PAUSE_SECONDS", 0)
    with open_desk(embeddings=Crowded()) as old:
        for name in ("ann", "bo", "cy"):
            old.memory.ingest(name, f"t-{name}", [Turn("1", "user", "The kettle leaks")])
        old.flush()

    def embedded(container):
        home, name = container.home, container.memory.embedder.name
        return [len(home.index.load(digest(owner), name)) for owner in home.revisions.owners()]

    with open_desk(embeddings="local") as desk:
        desk.flush()
        assert embedded(desk._container) == [1, 1, 1]
    monkeypatch.setattr(reembedding, "PAUSE_SECONDS", 60)
    assert (
        open_desk(embeddings="local")._container.home.jobs.named(Job(reembedding.KIND, HOME)) == []
    )
