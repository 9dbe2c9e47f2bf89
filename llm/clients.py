"""Create chat model clients, and size their prompts and replies.

A "cap" is the maximum number of tokens in a reply.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableBinding, RunnableWithFallbacks

from regulars.llm.caching import CacheHints, cache_hints_for
from regulars.llm.failures import Failure, classify_error
from regulars.llm.gpt import able_to_call_tools, talks_to_openai, without_server_storage
from regulars.llm.providers import Endpoint, Preset, find_endpoint, is_at_least, provider_of
from regulars.llm.settings import ModelSettings
from regulars.llm.vocabulary_download import fetch_vocabulary_for
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.settings import env_variable

_KEY_SETTINGS = {
    "google_genai": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "mistralai": ("MISTRAL_API_KEY",),
}
"""The API key variables of the providers that do not use `<PROVIDER>_API_KEY`."""
_CAP_OPTIONS = {"anthropic": "max_tokens", "google_genai": "max_output_tokens"}
"""The LangChain providers that always report why a reply ended, with each one's option for a cap.
"""

DEFAULT_CAP, REASONING_CAP = 2048, 16_384
"""The default caps. Providers count a model's reasoning as part of its reply."""
RAISED_CAP = 8192
"""The cap for retrying a reply that was cut off. Nearly every provider allows this many."""

HigherCap = Callable[[int], dict[str, Any]]
"""A function from a prompt's token count to the call options that raise the cap, or to {}."""


def same_cap(prompt_tokens: int) -> dict[str, Any]:
    """The `HigherCap` that never raises the cap."""
    return {}


@dataclass(frozen=True)
class ChatModel:
    """A configured chat model, and the settings that chose it."""

    client: BaseChatModel
    name: str
    room: int
    """The tokens available for a prompt: the context window minus the reply's cap."""
    chosen_by: str
    """What selected the model: a variable's name, or "the program" if a host passed it in."""
    key_setting: str = "the model's key"
    """The setting to name in an error about the API key."""
    name_setting: str = "REGULARS_MODEL"
    """The setting to name in an error about the model's name."""
    higher_cap: HigherCap = same_cap
    cap: int = DEFAULT_CAP
    cache_hints: CacheHints | None = None
    quota_is_a_rate: bool = False

    def failure(self, error: Exception) -> Failure:
        """Classify an error of this model's provider."""
        return classify_error(error, quota_is_a_rate=self.quota_is_a_rate)

    def misconfiguration(self, error: Exception) -> SettingsError | None:
        """Return a `SettingsError` if the provider's error means a wrong key or model name."""
        causes = {
            "key": f"The key for {self.name} was refused. Check {self.key_setting}.",
            "forbidden": f"The key may not use {self.name}."
            f" Check {self.key_setting} and {self.name_setting}.",
            "unknown_model": f"The provider does not know the model {self.name}."
            f" Check {self.name_setting}, and REGULARS_BASE_URL if it is set.",
        }
        cause = causes.get(self.failure(error))
        return SettingsError(cause) if cause else None


def wrap_client(client: BaseChatModel, settings: ModelSettings) -> ChatModel:
    """Wrap a client that the host passed in."""
    name = getattr(client, "model_name", None) or getattr(client, "model", None)
    name = name if isinstance(name, str) else type(client).__name__
    room, cap = _split_window(settings, _window_of(client), DEFAULT_CAP)
    fetch_vocabulary_for(client)
    client = _prepared(client)
    return ChatModel(
        client, name, room, "the program", cap=cap, cache_hints=cache_hints_for(client)
    )


def wrap_agent_model(client: object, settings: ModelSettings) -> ChatModel | None:
    """Wrap a host agent's model, without its bound tools, fallbacks or callbacks.

    Warns and returns None if there is no chat model inside `client`.
    """
    while isinstance(client, RunnableBinding | RunnableWithFallbacks):
        client = client.bound if isinstance(client, RunnableBinding) else client.runnable
    if not isinstance(client, BaseChatModel):
        warnings.warn(
            f"Memory cannot use the agent's model, a {type(client).__name__}."
            " Give MemoryManager.open a `model`.",
            stacklevel=1,
        )
        return None
    without_callbacks = (
        client.model_copy(update={"callbacks": None}) if client.callbacks else client
    )
    return wrap_client(without_callbacks, settings)


def create_model(name: str, setting: str, settings: ModelSettings, chosen_by: str) -> ChatModel:
    """Create the client for a name such as "provider:model", which came from `setting`."""
    if ":" in name and provider_of(name) is None and settings.base_url is None:
        return _through_langchain(name, setting, settings)
    endpoint = find_endpoint(name, setting, settings.base_url, settings.api_key)
    preset = endpoint.preset
    if (settings.temperature or 0) > preset.max_temperature:
        raise SettingsError(
            f"REGULARS_TEMPERATURE is too high: {name} takes at most {preset.max_temperature:g}."
        )
    uncapped = _openai_client(endpoint, settings)
    default_cap = REASONING_CAP if preset.always_thinks(endpoint.model) else _cap_of(uncapped)
    room, cap = _split_window(settings, preset.window, default_cap)
    is_openais = endpoint.provider == "openai" or is_at_least(endpoint.model, "gpt-5")
    name = f"{endpoint.provider}:{endpoint.model}" if endpoint.provider else endpoint.model

    def cap_options(tokens: int) -> dict[str, Any]:
        # The client sends its cap as max_completion_tokens, which only OpenAI is sure to know.
        if is_openais:
            return {"max_completion_tokens": tokens}
        return {"extra_body": {"max_tokens": tokens} | _extra_body(endpoint, settings)}

    fields = {"max_tokens": cap} if is_openais else cap_options(cap)
    client = _prepared(uncapped.model_copy(update=fields), at_openai=endpoint.base_url is None)
    fetch_vocabulary_for(client)
    return ChatModel(
        client,
        name,
        room,
        chosen_by,
        key_setting=endpoint.key_setting,
        name_setting=setting,
        higher_cap=_higher_cap(settings, room, cap, cap_options),
        cap=cap,
        cache_hints=cache_hints_for(client),
        quota_is_a_rate=preset.quota_is_a_rate,
    )


def _prepared(client: BaseChatModel, *, at_openai: bool = False) -> BaseChatModel:
    """Return the client with what OpenAI's models need. `at_openai` spares looking at its URL."""
    at_openai = at_openai or talks_to_openai(client)
    return without_server_storage(able_to_call_tools(client, at_openai=at_openai))


def _extra_body(endpoint: Endpoint, settings: ModelSettings) -> dict[str, Any]:
    """Return the extra JSON for each request: the provider's, overridden by the settings'."""
    return endpoint.preset.body_for(endpoint.model) | (settings.extra_body or {})


def _openai_client(endpoint: Endpoint, settings: ModelSettings) -> BaseChatModel:
    from regulars.llm.http import AnyLoopClient, sync_client
    from regulars.llm.openai_compatible import CompatibleChat

    is_openai = endpoint.provider == "openai"
    return CompatibleChat(
        model=endpoint.model,
        base_url=endpoint.base_url,
        api_key=endpoint.key,
        temperature=settings.temperature,
        timeout=settings.timeout,
        max_retries=settings.retries,
        extra_body=_extra_body(endpoint, settings) or None,
        http_client=sync_client(settings.timeout, settings.deadline),
        http_async_client=AnyLoopClient(settings.timeout, settings.deadline),
        stream_usage=True,
        require_finish_signal=True,
        use_responses_api=None if is_openai and endpoint.base_url is None else False,
    )


def _through_langchain(name: str, setting: str, settings: ModelSettings) -> ChatModel:
    """Create the client of a provider that has no preset, with LangChain's `init_chat_model`."""
    from langchain.chat_models import init_chat_model

    provider = name.partition(":")[0]
    key_variables = _KEY_SETTINGS.get(provider, (f"{provider.upper()}_API_KEY",))
    key_setting = (
        "REGULARS_API_KEY"
        if settings.api_key
        else next(filter(env_variable, key_variables), key_variables[0])
    )
    key = settings.api_key.get_secret_value() if settings.api_key else env_variable(key_setting)
    options: dict[str, Any] = {"api_key": key, "temperature": settings.temperature}
    options = {option: value for option, value in options.items() if value is not None}
    options |= {"timeout": settings.timeout, "max_retries": settings.retries}
    cap_option = _CAP_OPTIONS.get(provider)
    if cap_option:
        options["require_finish_signal"] = True
    try:
        uncapped = init_chat_model(name, **options)
        room, cap = _split_window(settings, _window_of(uncapped), _cap_of(uncapped))
        options |= {"max_tokens": cap} | _extra_options(uncapped, settings.extra_body or {})
        client = _prepared(init_chat_model(name, **options))
    except (ImportError, ValueError) as error:
        raise SettingsError(f"{setting}={name} cannot be used: {one_line(error, 200)}") from error
    higher_cap = _higher_cap(settings, room, cap, lambda n: {cap_option: n} if cap_option else {})
    hints = cache_hints_for(client)
    return ChatModel(client, name, room, setting, key_setting, setting, higher_cap, cap, hints)


def _extra_options(client: BaseChatModel, body: dict[str, Any]) -> dict[str, Any]:
    """Convert REGULARS_EXTRA_BODY into constructor options for this client's class.

    A client with an `extra_body` option takes it whole. Otherwise each entry must be one of the
    client's own options, except that Anthropic's can send the rest as raw JSON.
    """
    fields = type(client).model_fields
    if "extra_body" in fields:
        return {"extra_body": body} if body else {}
    unknown = {name: value for name, value in body.items() if name not in fields}
    if unknown and "anthropic" not in client._llm_type:
        raise ValueError(
            f"its client has no option {next(iter(unknown))!r}, which is in REGULARS_EXTRA_BODY"
        )
    supported = {name: value for name, value in body.items() if name in fields}
    return supported | ({"model_kwargs": {"extra_body": unknown}} if unknown else {})


def _window_of(client: BaseChatModel) -> int:
    return (client.profile or {}).get("max_input_tokens") or Preset().window


def _cap_of(client: BaseChatModel) -> int:
    profile = client.profile or {}
    wanted = REASONING_CAP if profile.get("reasoning_output") else DEFAULT_CAP
    return min(wanted, profile.get("max_output_tokens") or wanted)


def _higher_cap(
    settings: ModelSettings, room: int, cap: int, cap_options: Callable[[int], dict[str, Any]]
) -> HigherCap:
    """Return a `HigherCap` that gives a reply more of the window that its prompt leaves free.

    A cap that the operator set is never raised.
    """

    def options(prompt_tokens: int) -> dict[str, Any]:
        tokens = min(max(RAISED_CAP, 2 * cap), room + cap - prompt_tokens)
        return cap_options(tokens) if tokens > cap else {}

    return same_cap if settings.output_tokens else options


def _split_window(settings: ModelSettings, usual_window: int, default_cap: int) -> tuple[int, int]:
    """Divide the context window, and return (tokens for the prompt, cap for the reply)."""
    window = settings.context_tokens or usual_window
    cap = settings.output_tokens or min(default_cap, window // 8)
    if cap >= window:
        raise SettingsError("REGULARS_OUTPUT_TOKENS must be less than REGULARS_CONTEXT_TOKENS.")
    return window - cap, cap
