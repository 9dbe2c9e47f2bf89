"""Making a chat model's client, and explaining a provider's refusal."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableBinding, RunnableWithFallbacks

from regulars.llm.failures import failure_of
from regulars.llm.providers import Endpoint, Preset, find_service, provider_of
from regulars.llm.settings import ModelSettings
from regulars.llm.vocabulary_download import fetch_vocabulary_for
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.settings import variable

_KEY_SETTINGS = {
    "google_genai": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "mistralai": ("MISTRAL_API_KEY",),
}
"""Where a provider's key is not called after it."""
_CAP_OPTIONS = {"anthropic": "max_tokens", "google_genai": "max_output_tokens"}
"""The LangChain providers that always say why a reply ended, and each one's option for a cap."""

USUAL_CAP, REASONING_CAP = 2048, 16_384
"""The most tokens that a reply may take. Providers count a model's reasoning among them."""
RAISED_CAP = 8192
"""For a model that proves to need more than was thought. Nearly every provider allows so many."""

HigherCap = Callable[[int], dict[str, Any]]
"""Takes a prompt's tokens, and gives the options of a call that allows a longer reply, if any."""


def same_cap(prompt_tokens: int) -> dict[str, Any]:
    return {}


@dataclass(frozen=True)
class ChatModel:
    """A configured model, and the settings that chose it.

    `room` is the model's window less what its reply may take.
    """

    client: BaseChatModel
    name: str
    room: int
    chosen_by: str
    key_setting: str = "the model's key"
    name_setting: str = "REGULARS_MODEL"
    higher_cap: HigherCap = same_cap

    def misconfiguration(self, error: Exception) -> SettingsError | None:
        """What the operator must mend before any customer can be answered, if that is the cause."""
        causes = {
            "key": f"The key for {self.name} was refused. Check {self.key_setting}.",
            "forbidden": f"The key may not use {self.name}."
            f" Check {self.key_setting} and {self.name_setting}.",
            "unknown_model": f"The provider does not know the model {self.name}."
            f" Check {self.name_setting}, and REGULARS_BASE_URL if it is set.",
        }
        cause = causes.get(failure_of(error))
        return SettingsError(cause) if cause else None


def given_model(client: BaseChatModel, settings: ModelSettings) -> ChatModel:
    name = getattr(client, "model_name", None) or getattr(client, "model", None)
    name = name if isinstance(name, str) else type(client).__name__
    room, _ = _sizes(settings, _window_of(client), USUAL_CAP)
    fetch_vocabulary_for(client)
    return ChatModel(_unstored(client), name, room, "the program")


def borrowed_model(client: object, settings: ModelSettings) -> ChatModel | None:
    """An agent's model, without what is bound to it or listens to it. None if it is hidden."""
    while isinstance(client, RunnableBinding | RunnableWithFallbacks):
        client = client.bound if isinstance(client, RunnableBinding) else client.runnable
    if not isinstance(client, BaseChatModel):
        warnings.warn(
            f"Memory cannot use the agent's model, a {type(client).__name__}."
            " Give MemoryManager.open a `model`.",
            stacklevel=1,
        )
        return None
    quiet = client.model_copy(update={"callbacks": None}) if client.callbacks else client
    return given_model(quiet, settings)


def named_model(name: str, setting: str, settings: ModelSettings, chosen_by: str) -> ChatModel:
    if ":" in name and provider_of(name) is None and settings.base_url is None:
        return _through_langchain(name, setting, settings)
    service = find_service(name, setting, settings.base_url, settings.api_key)
    bare = _openai_client(service, settings)
    always_thinks = service.model.lower() in service.preset.always_think
    most = REASONING_CAP if always_thinks else _cap_of(bare)
    room, output = _sizes(settings, service.preset.window, most)
    name = f"{service.provider}:{service.model}" if service.provider else service.model

    def capped(tokens: int) -> dict[str, Any]:
        # The client sends its cap as max_completion_tokens, which only OpenAI is sure to know.
        if service.provider == "openai":
            return {"max_completion_tokens": tokens}
        return {"extra_body": {"max_tokens": tokens} | _body(service, settings)}

    fields = {"max_tokens": output} if service.provider == "openai" else capped(output)
    client = _unstored(bare.model_copy(update=fields))
    higher_cap = _higher_cap(settings, room, output, capped)
    fetch_vocabulary_for(client)
    return ChatModel(client, name, room, chosen_by, service.key_setting, setting, higher_cap)


def _body(service: Endpoint, settings: ModelSettings) -> dict[str, Any]:
    return service.preset.body_for(service.model) | (settings.extra_body or {})


def _openai_client(service: Endpoint, settings: ModelSettings) -> BaseChatModel:
    from regulars.llm.compatible import CompatibleChat
    from regulars.llm.http import AnyLoopClient, sync_client

    official = service.provider == "openai"
    return CompatibleChat(
        model=service.model,
        base_url=service.base_url,
        api_key=service.key,
        temperature=settings.temperature,
        timeout=settings.timeout,
        max_retries=settings.retries,
        extra_body=_body(service, settings) or None,
        http_client=sync_client(settings.timeout, settings.deadline),
        http_async_client=AnyLoopClient(settings.timeout, settings.deadline),
        stream_usage=True,
        require_finish_signal=True,
        use_responses_api=None if official and service.base_url is None else False,
    )


def _through_langchain(name: str, setting: str, settings: ModelSettings) -> ChatModel:
    from langchain.chat_models import init_chat_model

    provider = name.partition(":")[0]
    names = _KEY_SETTINGS.get(provider, (f"{provider.upper()}_API_KEY",))
    key_setting = (
        "REGULARS_API_KEY" if settings.api_key else next(filter(variable, names), names[0])
    )
    key = settings.api_key.get_secret_value() if settings.api_key else variable(key_setting)
    options: dict[str, Any] = {"api_key": key, "temperature": settings.temperature}
    options = {option: value for option, value in options.items() if value is not None}
    options |= {"timeout": settings.timeout, "max_retries": settings.retries}
    cap_option = _CAP_OPTIONS.get(provider)
    if cap_option:
        options["require_finish_signal"] = True
    try:
        bare = init_chat_model(name, **options)
        room, output = _sizes(settings, _window_of(bare), _cap_of(bare))
        options |= {"max_tokens": output} | _extra_options(bare, settings.extra_body or {})
        client = init_chat_model(name, **options)
    except (ImportError, ValueError) as error:
        raise SettingsError(f"{setting}={name} cannot be used: {one_line(error, 200)}") from error
    higher_cap = _higher_cap(
        settings, room, output, lambda n: {cap_option: n} if cap_option else {}
    )
    return ChatModel(_unstored(client), name, room, setting, key_setting, setting, higher_cap)


def _unstored(client: BaseChatModel) -> BaseChatModel:
    """The client with `store` off, if it uses OpenAI's Responses API, where that is on unless sent.

    Other servers may refuse the field. A host's client that sets it, or relies on it, stays as is.
    """
    uses_responses = getattr(client, "_use_responses_api", None)
    if uses_responses is None or not uses_responses({"tools": [{"type": "function"}]}):
        return client
    is_chosen = vars(client).get("store") is not None or vars(client).get(
        "use_previous_response_id"
    )
    return client if is_chosen else client.model_copy(update={"store": False})


def _extra_options(client: BaseChatModel, body: dict[str, Any]) -> dict[str, Any]:
    """`EXTRA_BODY` as the client's own options, where it has them, and else as it sends JSON."""
    fields = type(client).model_fields
    if "extra_body" in fields:
        return {"extra_body": body} if body else {}
    others = {name: value for name, value in body.items() if name not in fields}
    if others and "anthropic" not in client._llm_type:
        raise ValueError(
            f"its client has no option {next(iter(others))!r}, which is in REGULARS_EXTRA_BODY"
        )
    own = {name: value for name, value in body.items() if name in fields}
    return own | ({"model_kwargs": {"extra_body": others}} if others else {})


def _window_of(client: BaseChatModel) -> int:
    return (client.profile or {}).get("max_input_tokens") or Preset().window


def _cap_of(client: BaseChatModel) -> int:
    profile = client.profile or {}
    wanted = REASONING_CAP if profile.get("reasoning_output") else USUAL_CAP
    return min(wanted, profile.get("max_output_tokens") or wanted)


def _higher_cap(
    settings: ModelSettings, room: int, output: int, capped: Callable[[int], dict[str, Any]]
) -> HigherCap:
    """Lets a reply have more of the window that its prompt leaves, unless a cap was set."""

    def options(prompt_tokens: int) -> dict[str, Any]:
        tokens = min(max(RAISED_CAP, 2 * output), room + output - prompt_tokens)
        return capped(tokens) if tokens > output else {}

    return same_cap if settings.output_tokens else options


def _sizes(settings: ModelSettings, usual_window: int, most: int) -> tuple[int, int]:
    """The room for the prompt, and for the reply."""
    window = settings.context_tokens or usual_window
    output = settings.output_tokens or min(most, window // 8)
    if output >= window:
        raise SettingsError("REGULARS_OUTPUT_TOKENS must be less than REGULARS_CONTEXT_TOKENS.")
    return window - output, output
