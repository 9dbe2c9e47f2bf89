"""The storage settings, read from keyword arguments, the environment and `.env`, in that order."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from regulars.storage.errors import SettingsError

PREFIX = "REGULARS_"

Url = Annotated[str, Field(pattern=r"^https?://\S+$")]


class HomeSettings(BaseSettings):
    """Where a home is kept, and how it is encrypted. `docs/settings.md` explains each field."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    home: Path = Path(".regulars")
    encrypt: bool = True
    master_key: SecretStr | None = None
    new_master_key: SecretStr | None = None
    database_url: SecretStr | None = None
    store_url: SecretStr | None = None
    index: Literal["chroma", "sql", "faiss", "pinecone"] = "chroma"
    chroma_url: Url | None = None
    pinecone_host: Annotated[str, Field(pattern=r"^(https?://)?[\w.:-]+/?$")] | None = None
    pinecone_api_key: SecretStr | None = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Skip a source that has none of our variables, since asking it for each field is slow."""
        return init_settings, *filter(_has_our_variables, (env_settings, dotenv_settings))

    @classmethod
    def load(cls, **overrides: Any) -> Self:
        """Read the settings. A keyword that is None overrides nothing."""
        if unknown := sorted(overrides.keys() - cls.model_fields.keys()):
            raise SettingsError(f"There is no setting named {unknown[0]!r}.")
        try:
            return cls(**{name: value for name, value in overrides.items() if value is not None})
        except ValidationError as error:
            first_error = error.errors()[0]
            name = f"REGULARS_{first_error['loc'][0]}".upper()
            is_secret = name.endswith(
                ("KEY", "SECRET", "TOKEN", "PASSWORD", "DATABASE_URL", "STORE_URL")
            )
            shown_value = "that" if is_secret else repr(first_error["input"])
            raise SettingsError(f"{name} cannot be {shown_value}: {first_error['msg']}.") from None


def _has_our_variables(source: PydanticBaseSettingsSource) -> bool:
    names = source.env_vars if isinstance(source, EnvSettingsSource) else ()
    return any(name.upper().startswith(PREFIX) for name in names)


def env_variable(name: str) -> str | None:
    """Read another program's variable, such as a provider's key, from the environment or `.env`."""
    return os.environ.get(name) or dotenv_values(".env").get(name) or None
