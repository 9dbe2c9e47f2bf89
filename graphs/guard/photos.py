"""Moving a message's photos to the photo store, and leaving text in their place.

As a result no checkpoint holds an image, and the model is sent each photo at most once.
"""

import logging
from collections.abc import Sequence
from pathlib import Path

from langchain_core.messages import HumanMessage

from regulars.agent.language import LanguageChooser
from regulars.llm.budget import Budget
from regulars.llm.choose import ChatModel
from regulars.llm.cut_off import cut_off_reason
from regulars.llm.messages import text_of, without_thinking
from regulars.memory.records import turn_id
from regulars.shop.caller import Caller
from regulars.shop.photos.blocks import PHOTO_MARK, as_block
from regulars.shop.photos.store import PhotoStore
from regulars.storage.errors import one_line
from regulars.text.masking import masked
from regulars.text.tokens import shorten

log = logging.getLogger(__name__)

PHOTOS = "photos"
"""The key in `additional_kwargs` under which `intake` passes a message's JPEGs to this module."""
DESCRIPTION_TOKENS = 200

_PROMPT = (Path(__file__).parent.parent / "prompts" / "photo.md").read_text("utf-8")


class PhotoKeeper:
    """Stores and describes photos. `model` is None unless the shop lets a model see them."""

    def __init__(
        self,
        photo_store: PhotoStore,
        language_chooser: LanguageChooser,
        model: ChatModel | None,
        budget: Budget,
    ) -> None:
        self._photo_store = photo_store
        self._language_chooser = language_chooser
        self._model = model
        self._budget = budget

    def store_and_describe(
        self, messages: Sequence[HumanMessage], caller: Caller, language_hint: str | None
    ) -> None:
        """Store each message's photos, and append a marker and any description to its text."""
        for message in messages:
            if jpegs := message.additional_kwargs.pop(PHOTOS, None):
                message_text = text_of(message)
                descriptions = [
                    self._describe(jpeg, message_text, caller, language_hint) for jpeg in jpegs
                ]
                kept = [(jpeg, bool(text)) for jpeg, text in zip(jpegs, descriptions, strict=True)]
                turn = turn_id(caller.thread_id, message.id)
                self._photo_store.add(caller.owner, caller.thread_id, turn, kept)
                lines = [f"{PHOTO_MARK} [{text}]" if text else PHOTO_MARK for text in descriptions]
                message.content = "\n".join(filter(None, [message_text, *lines]))

    def _describe(self, jpeg: bytes, message_text: str, caller: Caller, hint: str | None) -> str:
        """Return the model's description of the photo, or "" if it may not be asked or fails."""
        if self._model is None or self._budget.is_spent():
            return ""
        language = self._language_chooser.for_thread(
            caller.owner, caller.thread_id, new_text=message_text, hint=hint
        )
        prompt = _PROMPT.format(language=language.english_name)
        request = [HumanMessage([{"type": "text", "text": prompt}, as_block(jpeg)])]
        try:
            answer = self._model.client.invoke(request, {"tags": ["nostream"]})
        except Exception as error:
            log.warning("%s did not describe a photo: %s", self._model.name, one_line(error))
            return ""
        self._budget.spend(answer.usage_metadata["total_tokens"] if answer.usage_metadata else 0)
        if cut := cut_off_reason(answer):
            log.warning("%s was cut off (%s) as it described a photo.", self._model.name, cut)
            return ""
        text = " ".join(without_thinking(text_of(answer)).split())
        return masked(shorten(text, DESCRIPTION_TOKENS))
