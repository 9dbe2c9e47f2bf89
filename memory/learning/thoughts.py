"""Tidying thoughts, as in Think-in-Memory (arXiv 2311.08719): group by hash, then merge or drop."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import BaseModel

from regulars.llm.json_model import JsonModel
from regulars.memory.learning import PROMPTS
from regulars.memory.records import Thought, new_id
from regulars.storage.vectors.index import Vector
from regulars.text.resources import prompt_json
from regulars.text.tokens import shorten
from regulars.text.words import terms

GROUP_SIZE = 8


class _Merge(BaseModel):
    """The model's request to replace the thoughts `ids` with one that says `text`."""

    ids: list[str]
    text: str


class _Verdict(BaseModel):
    """The model's answer about one group of thoughts."""

    drop: list[str] = []
    merge: list[_Merge] = []


def group_similar(
    thoughts: Sequence[Thought], vectors: Sequence[Vector | None]
) -> list[list[Thought]]:
    """Split thoughts into groups of similar ones.

    This is locality-sensitive hashing: a vector's bucket is the random direction nearest to it.
    """
    directions = max(len(thoughts) // GROUP_SIZE, 1)
    buckets: dict[int, list[Thought]] = defaultdict(list)
    for thought, vector in zip(thoughts, vectors, strict=True):
        if vector is None:
            buckets[-1].append(thought)
        else:
            projection = vector @ np.random.default_rng(0).normal(size=(len(vector), directions))
            buckets[int(np.argmax(np.concatenate([projection, -projection])))].append(thought)
    most = 2 * GROUP_SIZE
    return [
        bucket[start : start + most]
        for bucket in buckets.values()
        for start in range(0, len(bucket), most)
    ]


def tidied(group: Sequence[Thought], json_model: JsonModel | None) -> list[Thought]:
    """Return the thoughts that replace a group, once a model has merged and dropped some.

    Without a model, only duplicates are dropped.
    """
    by_wording = {terms(thought.text): thought for thought in group}
    kept = {thought.id: thought for thought in by_wording.values()}
    if json_model is None or len(kept) < 2 or all(thought.tidied for thought in kept.values()):
        return list(kept.values())
    tokens_each = json_model.room // (3 * len(kept))
    lines = (
        f"{t.id} ({t.at:%Y-%m-%d}): {prompt_json(shorten(t.text, tokens_each))}"
        for t in kept.values()
    )
    system = SystemMessage(PROMPTS.get_template("tidy.md").render())
    verdict = json_model.ask([system, HumanMessage("\n".join(lines))], _Verdict)
    for merge in verdict.merge:
        parts = [kept[key] for key in dict.fromkeys(merge.ids) if key in kept]
        if len(parts) > 1 and merge.text:
            merged = _merged(parts, merge.text)
            kept = {key: t for key, t in kept.items() if t not in parts} | {merged.id: merged}
    return [
        t.model_copy(update={"tidied": True}) for t in kept.values() if t.id not in verdict.drop
    ]


def _merged(parts: Sequence[Thought], text: str) -> Thought:
    """Return one thought in place of several.

    It rests on all of their facts, and so is deleted if any of those changes.
    """
    return Thought(
        id=new_id("h"),
        text=text,
        rests_on={key: mark for part in parts for key, mark in part.rests_on.items()},
        sources=tuple(dict.fromkeys(source for part in parts for source in part.sources)),
        at=max(part.at for part in parts),
        uses=sum(part.uses for part in parts),
    )
