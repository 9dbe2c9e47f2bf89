"""Choose from the settings the model that answers customers, and the one that reflects."""

from langchain_core.language_models import BaseChatModel

from regulars.llm.clients import ChatModel, create_model, wrap_client
from regulars.llm.providers import PRESETS, provider_of
from regulars.llm.settings import ModelSettings
from regulars.storage.errors import SettingsError
from regulars.storage.settings import env_variable

__all__ = ["BUILT_IN", "ChatModel", "choose_model", "choose_reflection_model"]

BUILT_IN = "built-in"


def choose_model(settings: ModelSettings, given: BaseChatModel | None = None) -> ChatModel | None:
    """Return the model that answers customers, or None for the built-in responder.

    In order of preference: `given`, REGULARS_MODEL, and the one provider whose API key is set.
    """
    if given is not None:
        return wrap_client(given, settings)
    if settings.model == BUILT_IN:
        return None
    if settings.model:
        return create_model(settings.model, "REGULARS_MODEL", settings, "REGULARS_MODEL")
    providers_by_key = {
        preset.key: name
        for name, preset in PRESETS.items()
        if preset.key and env_variable(preset.key)
    }
    if len(providers_by_key) > 1:
        raise SettingsError(
            f"{' and '.join(providers_by_key)} are both set. Choose with REGULARS_MODEL."
        )
    if (
        (settings.base_url or settings.api_key)
        and not providers_by_key
        and settings.embeddings == "local"
    ):
        given_alone = "REGULARS_BASE_URL" if settings.base_url else "REGULARS_API_KEY"
        raise SettingsError(f"{given_alone} is set, but no model is. Set REGULARS_MODEL too.")
    if not providers_by_key:
        return None
    key_variable, provider = providers_by_key.popitem()
    return create_model(provider, "REGULARS_MODEL", settings, key_variable)


def choose_reflection_model(
    name: str | None, settings: ModelSettings, main: ChatModel | None
) -> ChatModel | None:
    """Return the model that summarises and reflects: `name`, or else `main`.

    None means that rules do that work instead.
    """
    setting = "REGULARS_REFLECTION_MODEL"
    if name is None:
        return main
    if name == BUILT_IN:
        return None
    main_provider = provider_of(settings.model or (main.name if main else ""))
    if ":" not in name and provider_of(name) is None and main_provider:
        name = f"{main_provider}:{name}"
    if main and provider_of(name) not in (None, main_provider):
        # Never send the main model's key or options to a different provider.
        settings = settings.model_copy(
            update={"base_url": None, "api_key": None, "extra_body": None}
        )
    return create_model(name, setting, settings, setting)
