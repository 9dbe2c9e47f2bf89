"""Making a chat model's client, and explaining a provider's refusal."""

from dataclasses import dataclass
from typing import Any

from langchain_core.language_models import BaseChatModel

from regulars.memory.embeddings.providers import Preset, Service, find_service, provider_of
from regulars.memory.models.failures import failure_of
from regulars.memory.settings import MemorySettings
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.settings import variable

_KEY_SETTINGS = {
    "google_genai": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "mistralai": ("MISTRAL_API_KEY",),
}
"""Where a provider's key is not called after it."""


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


def given_model(client: BaseChatModel, settings: MemorySettings) -> ChatModel:
    name = getattr(client, "model_name", None) or getattr(client, "model", None)
    name = name if isinstance(name, str) else type(client).__name__
    return ChatModel(client, name, _sizes(settings, _window_of(client))[0], "the program")


def named_model(name: str, setting: str, settings: MemorySettings, chosen_by: str) -> ChatModel:
    if ":" in name and provider_of(name) is None and settings.base_url is None:
        return _through_langchain(name, setting, settings)
    service = find_service(name, setting, settings.base_url, settings.api_key)
    room, output = _sizes(settings, service.preset.window)
    name = f"{service.provider}:{service.model}" if service.provider else service.model
    client = _openai_client(service, settings, output)
    return ChatModel(client, name, room, chosen_by, service.key_setting, setting)


def _openai_client(service: Service, settings: MemorySettings, output: int) -> BaseChatModel:
    from regulars.memory.models.compatible import CompatibleChat
    from regulars.memory.models.http import AnyLoopClient, sync_client

    # The client sends its cap as max_completion_tokens, a name that only OpenAI is sure to know.
    official = service.provider == "openai"
    body = service.preset.body_for(service.model) | ({} if official else {"max_tokens": output})
    return CompatibleChat(
        model=service.model,
        base_url=service.base_url,
        api_key=service.key,
        temperature=settings.temperature,
        timeout=settings.timeout,
        max_retries=settings.retries,
        max_completion_tokens=output if official else None,
        extra_body=body | (settings.extra_body or {}) or None,
        http_client=sync_client(settings.timeout, settings.deadline),
        http_async_client=AnyLoopClient(settings.timeout, settings.deadline),
        stream_usage=True,
        require_finish_signal=True,
        use_responses_api=None if official and service.base_url is None else False,
    )


def _through_langchain(name: str, setting: str, settings: MemorySettings) -> ChatModel:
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
    try:
        bare = init_chat_model(name, **options)
        room, output = _sizes(settings, _window_of(bare))
        options |= {"max_tokens": output} | _extra_options(bare, settings.extra_body or {})
        client = init_chat_model(name, **options)
    except (ImportError, ValueError) as error:
        raise SettingsError(f"{setting}={name} cannot be used: {one_line(error, 200)}") from error
    return ChatModel(client, name, room, setting, key_setting, setting)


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


def _sizes(settings: MemorySettings, usual_window: int) -> tuple[int, int]:
    """The room for the prompt, and for the reply."""
    window = settings.context_tokens or usual_window
    output = settings.output_tokens or min(2048, window // 8)
    if output >= window:
        raise SettingsError("REGULARS_OUTPUT_TOKENS must be less than REGULARS_CONTEXT_TOKENS.")
    return window - output, output
