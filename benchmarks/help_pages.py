"""Whether a question finds the passage that answers it, against plain vectors and plain BM25.

    python -m benchmarks.help_pages [DATA]

The help centres in `help_centre/` and their questions are model-written and model-labelled.
DATA/questions has two public sets:

- `techqa_sample.jsonl`: IBM's TechQA, as sampled in rosscyking1115/agent-release-gates.
- `hint3_sofmattress_*.csv`: hellohaptik/HINT3 (ODbL). Its training rows are indexed as an FAQ.
"""

import argparse
import csv
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.rivals import Remembering
from regulars.graphs import Desk
from regulars.shop.importing.knowledge_files import SourceContents, read_sources
from regulars.shop.knowledge.passages import Passage, words_in
from regulars.storage import InputError
from regulars.text.bm25 import Bm25
from regulars.text.tokens import count_tokens
from regulars.tools.knowledge import search_pages

FOLDER = Path(__file__).parent / "help_centre"


@dataclass
class Shop:
    """Passages, and questions with the labels of those that answer them."""

    name: str
    passages: list[Passage]
    questions: list[tuple[str, set[str]]]
    label: Callable[[Passage], str]


def passages_in(path: Path) -> list[Passage]:
    return [passage for source in read_sources([path]).values() for passage in source.passages]


def help_centres() -> Iterator[Shop]:
    for folder in (FOLDER, FOLDER / "unseen"):
        cases = [*map(json.loads, (folder / "questions.jsonl").read_bytes().splitlines())]
        for language in ("en", "zh"):
            yield Shop(
                f"{folder.name}, {language}",
                passages_in(folder / language),
                [(c["question"], {*c["answers"]}) for c in cases if c["language"] == language],
                lambda passage: passage.title.rpartition(" > ")[2],
            )


def techqa(data: Path) -> Shop:
    rows = [*map(json.loads, (data / "techqa_sample.jsonl").read_bytes().splitlines())]
    texts = {page["filename"]: page["text"] for row in rows for page in row["contexts"]}
    passages = []
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, name).write_text(text, encoding="utf-8")
            try:
                passages += passages_in(Path(folder, name))
            except InputError as error:
                print(f"Refused, so its questions are missed: {error}")
    questions = [(row["question"], {page["filename"] for page in row["contexts"]}) for row in rows]
    return Shop("TechQA", passages, questions, lambda passage: passage.source)


def hint3(data: Path) -> Shop:
    def rows(split: str) -> list[dict[str, str]]:
        with (data / f"hint3_sofmattress_{split}.csv").open(encoding="utf-8") as file:
            return [*csv.DictReader(file)]

    wordings = defaultdict(list)
    for row in rows("train"):
        wordings[row["label"]].append(row["sentence"])
    passages = [Passage("faq", asked[0], label, (*asked,)) for label, asked in wordings.items()]
    questions = [(row["sentence"], {row["label"]} & wordings.keys()) for row in rows("test")]
    return Shop("HINT3", passages, questions, lambda passage: passage.text)


def plain_rankings(shop: Shop, embeddings: Remembering) -> Callable[[str], dict[str, np.ndarray]]:
    """Return a function that scores the passages by vectors alone, and by BM25 alone."""
    texts = [[f"{p.title}\n{p.text}", *p.questions] for p in shop.passages]
    vectors = [np.array(embeddings.embed_documents(own)) for own in texts]
    keywords = Bm25(words_in("\n".join(own)) for own in texts)

    def scores(question: str) -> dict[str, np.ndarray]:
        asked = np.array(embeddings.embed_query(question))
        by_meaning = np.array([(own @ asked).max() for own in vectors])
        return {"vectors only": by_meaning, "BM25 only": keywords.scores(words_in(question))}

    return scores


def size_of(texts: list[str]) -> str:
    """Say how long the texts are on average, and how many figures they would let a reply use."""
    figures = mean(len({*re.findall(r"\d+(?:[.,]\d+)*", text)}) for text in texts)
    return f"{mean(map(count_tokens, texts)):.0f} tokens and {figures:.0f} figures"


def measure(shop: Shop) -> None:
    embeddings, shares, results = Remembering(), defaultdict(list), []
    plain = plain_rankings(shop, embeddings)
    with (
        tempfile.TemporaryDirectory() as home,
        Desk.open(home, model="built-in", embeddings=embeddings) as desk,
    ):
        knowledge = desk._container.knowledge
        knowledge.add({"pages": SourceContents(shop.passages, [])})
        for question, wanted in shop.questions:
            result = search_pages(knowledge.pages, question, question)
            results.append(result.text)
            if not wanted:
                shares["unanswerable, and not called likely"].append(not result.likely)
                continue
            found = [Passage(**view) for view in result.passages]
            rest = [Passage(**view) for view in result.data.get("on_the_same_pages", ())]
            tops = {
                f"top three, {name}": [shop.passages[row] for row in np.argsort(-scores)[:3]]
                for name, scores in plain(question).items()
            }
            tops["top three, Regulars"] = found[:3]
            tops["given to the model"] = [*found, *rest]
            tops["answerable, and called likely"] = found[: result.likely]
            for name, passages in tops.items():
                shares[name].append(not wanted.isdisjoint(map(shop.label, passages)))
    whole = "\n".join(f"{passage.title}\n{passage.text}" for passage in shop.passages)
    print(f"{shop.name}: a result has {size_of(results)}, and all the pages {size_of([whole])}")
    for name, hits in sorted(shares.items()):
        print(f"  {name:38}{sum(hits):4} of {len(hits):3} {mean(hits):6.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    data = parser.parse_args().data
    public = [read(data / "questions") for read in (techqa, hint3)] if data else []
    for shop in (*help_centres(), *public):
        measure(shop)


if __name__ == "__main__":
    main()
