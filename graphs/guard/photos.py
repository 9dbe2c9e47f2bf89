"""Taking the photos out of a message. They are kept apart, and the thread gets words for them.

So no checkpoint holds an image, and a model that may see one is sent it only once.
"""

import logging
from collections.abc import Sequence
from pathlib import Path

from langchain_core.messages import HumanMessage

from regulars.llm.budget import Budget
from regulars.llm.choose import ChatModel
from regulars.llm.cut_off import cut_of
from regulars.llm.messages import text_of, without_thinking
from regulars.memory.records import turn_id
from regulars.memory.service import MemoryService
from regulars.shop.caller import Caller
from regulars.shop.photos.blocks import MARK, as_block
from regulars.shop.photos.store import PhotoStore
from regulars.storage.errors import one_line
from regulars.text.masking import masked
from regulars.text.tokens import shorten
from regulars.text.words import language_of

log = logging.getLogger(__name__)

PHOTOS = "photos"
"""The key in a message's `additional_kwargs` that has its JPEGs, from intake until here."""
DESCRIPTION_TOKENS = 200

_PROMPT = (Path(__file__).parent.parent / "prompts" / "photo.md").read_text("utf-8")


class PhotoKeeper:
    """`model` is None unless the shop lets it see photos."""

    def __init__(
        self,
        photo_store: PhotoStore,
        memory: MemoryService,
        model: ChatModel | None,
        budget: Budget,
    ) -> None:
        self._photo_store = photo_store
        self._memory = memory
        self._model = model
        self._budget = budget

    def take_out(self, messages: Sequence[HumanMessage], caller: Caller) -> None:
        for message in messages:
            if jpegs := message.additional_kwargs.pop(PHOTOS, None):
                words = text_of(message)
                told = [self._described(jpeg, words, caller) for jpeg in jpegs]
                kept = [(jpeg, bool(text)) for jpeg, text in zip(jpegs, told, strict=True)]
                turn = turn_id(caller.thread_id, message.id)
                self._photo_store.add(caller.owner, caller.thread_id, turn, kept)
                lines = [f"{MARK} [{text}]" if text else MARK for text in told]
                message.content = "\n".join(filter(None, [words, *lines]))

    def _described(self, jpeg: bytes, words: str, caller: Caller) -> str:
        """What the model sees in it, or nothing if it may not be asked or fails."""
        if self._model is None or self._budget.is_spent():
            return ""
        earlier = [
            t.text
            for t in self._memory.reader.snapshot(caller.owner).turns[-6:]
            if t.role == "user"
        ]
        spoken = next(filter(None, map(language_of, [words, *reversed(earlier)])), "en")
        prompt = _PROMPT.format(language={"en": "English", "zh": "Chinese"}[spoken])
        request = [HumanMessage([{"type": "text", "text": prompt}, as_block(jpeg)])]
        try:
            answer = self._model.client.invoke(request, {"tags": ["nostream"]})
        except Exception as error:
            log.warning("%s did not describe a photo: %s", self._model.name, one_line(error))
            return ""
        self._budget.spend(answer.usage_metadata["total_tokens"] if answer.usage_metadata else 0)
        if cut := cut_of(answer):
            log.warning("%s was cut off (%s) as it described a photo.", self._model.name, cut)
            return ""
        text = " ".join(without_thinking(text_of(answer)).split())
        return masked(shorten(text, DESCRIPTION_TOKENS))
