"""What OpenAI's models need of a request. The rules go by version, so they hold for new names."""

from typing import Any

from langchain_core.language_models import BaseChatModel

from regulars.llm.providers import is_at_least

OPENAI_HOST = "api.openai.com"
_WITH_TOOLS = {"tools": [{"type": "function"}]}


def is_new_gpt(client: BaseChatModel) -> bool:
    """Whether this is an OpenAI client of GPT-5.6 or later."""
    name = getattr(client, "model_name", None) or ""
    return hasattr(client, "_use_responses_api") and is_at_least(name, "gpt-5.6")


def uses_responses(client: BaseChatModel) -> bool:
    """Whether the client sends a request with tools to OpenAI's Responses API."""
    decide = getattr(client, "_use_responses_api", None)
    return decide is not None and bool(decide(_WITH_TOOLS))


def talks_to_openai(client: BaseChatModel) -> bool:
    sdk_client = getattr(client, "root_client", None)
    return getattr(getattr(sdk_client, "base_url", None), "host", None) == OPENAI_HOST


def able_to_call_tools(client: BaseChatModel, *, at_openai: bool) -> BaseChatModel:
    """Return the client, set up so that GPT-5.6 or later takes its tools. Others are unchanged.

    By Chat Completions these models take tools only with reasoning off. OpenAI itself is therefore
    called by the Responses API. Another server may lack that, so there reasoning is turned off,
    unless it is asked for or the model cannot do without.
    """
    if not is_new_gpt(client):
        return client
    fields = vars(client)
    body = dict(fields["extra_body"] or {})
    effort = body.pop("reasoning_effort", fields["reasoning_effort"])  # each API has its own form
    is_left_to_us = fields["use_responses_api"] is None and effort != "none"
    if uses_responses(client) or (at_openai and is_left_to_us):
        by_responses = True
    else:
        effort = effort or ("none" if _can_skip_reasoning(client) else None)
        # A gateway that names models as "openai/..." converts between the two APIs itself.
        by_responses = effort != "none" and "/" not in fields["model_name"]
    update = {"use_responses_api": by_responses, "reasoning_effort": effort}
    return client.model_copy(update=update | {"extra_body": body or None})


def without_server_storage(client: BaseChatModel) -> BaseChatModel:
    """Turn `store` off for OpenAI's Responses API, which by default keeps every conversation.

    Other clients are unchanged, since their servers may refuse the field. So is a host's client
    that sets `store` or relies on it.
    """
    if not uses_responses(client):
        return client
    fields = vars(client)
    if fields.get("store") is not None or fields.get("use_previous_response_id"):
        return client
    return client.model_copy(update={"store": False})


def _can_skip_reasoning(client: BaseChatModel) -> bool:
    """Every GPT-5 from 5.6 can. Of later models, LangChain's profiles say which."""
    profile: dict[str, Any] = dict(client.profile or {})
    is_gpt_5 = not is_at_least(vars(client)["model_name"], "gpt-6")
    return is_gpt_5 or "none" in profile.get("reasoning_effort_levels", ())
