"""Tell Claude, and GPT-5.6 and later, which parts of a prompt to cache.

They cache a prompt only up to a marked block. Other providers find a shared prefix by themselves,
and may refuse the marks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from regulars.llm.gpt import is_new_gpt, talks_to_openai, uses_responses
from regulars.llm.messages import text_of
from regulars.storage.ids import digest


@dataclass(frozen=True)
class CacheHints:
    """How one provider is told what to cache."""

    mark: dict[str, Any]
    """What is added to the block that ends a prefix."""
    looks_back: bool = False
    """Whether the provider also looks some way before a mark, as Claude does. It allows four."""
    sends_key: bool = False

    def marked(self, prompt: Sequence[AnyMessage]) -> list[AnyMessage]:
        """Mark the system message, which covers the tools too, and the last three rounds.

        The newest round holds the context, which the next turn drops, so it serves only this turn's
        next call. The round before is written for the next turn, and the one before that is read
        from the last. OpenAI allows no mark on a model's message, so it goes on the one before.
        """
        markable = [at for at, message in enumerate(prompt) if not isinstance(message, AIMessage)]
        before_a_round = [
            at
            for at, following in pairwise(markable)
            if isinstance(prompt[following], HumanMessage)
        ]
        in_newest_round = [at for at in markable if at > max(before_a_round, default=0)]
        steps = in_newest_round[-1:] if self.looks_back else in_newest_round
        places = {0, *before_a_round[-2:], *steps}
        result = list(prompt)
        for at in markable:  # all become blocks, so that none changes its form as the marks move
            block = {"type": "text", "text": text_of(prompt[at])}
            content = [block | self.mark if at in places else block]
            result[at] = prompt[at].model_copy(update={"content": content})
        return result

    def options(self, prompt: Sequence[AnyMessage]) -> dict[str, Any]:
        """Return the call's options. The key is the shop's, so all customers share its cache."""
        return {"prompt_cache_key": digest(text_of(prompt[0]))} if self.sends_key else {}


def cache_hints_for(client: BaseChatModel) -> CacheHints | None:
    """Return the hints that the client's server takes, if any.

    A server that gives a GPT model by Chat Completions gets them only if it is OpenAI's, or if the
    client is already set to send it one of the `prompt_cache_` fields.
    """
    if client._llm_type.startswith("anthropic"):
        return CacheHints({"cache_control": {"type": "ephemeral"}}, looks_back=True)
    if not is_new_gpt(client):
        return None
    fields = vars(client)
    given = {*fields["model_kwargs"], *(fields["extra_body"] or ())}
    is_asked_for = any(name.startswith("prompt_cache_") for name in given)
    if not (is_asked_for or uses_responses(client) or talks_to_openai(client)):
        return None
    mark = {"prompt_cache_breakpoint": {"mode": "explicit"}}
    return CacheHints(mark, sends_key="prompt_cache_key" not in given)
