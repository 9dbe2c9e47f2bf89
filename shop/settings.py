"""The shop's settings, which extend the memory settings. `docs/settings.md` explains each."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    SecretStr,
)
from pydantic_settings import NoDecode

from regulars.memory.settings import MemorySettings
from regulars.shop.catalog.currencies import currency_codes
from regulars.storage.settings import Url
from regulars.text.locales import SOURCE
from regulars.text.locales.codes import usual_spelling

ShopifyChange = Literal["cancel", "address", "return"]


def _split_commas(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _currency_code(given: str) -> str:
    code = given.strip().upper()
    if code not in currency_codes():
        raise ValueError("give an ISO 4217 code, such as USD, EUR or CNY")
    return code


Commas = BeforeValidator(_split_commas)
"""Parses a list from a setting such as "cancel, address"."""


class ShopSettings(MemorySettings):
    shop_name: str = ""
    language: Annotated[str, AfterValidator(usual_spelling)] = SOURCE
    tone: str = ""
    time_zone: ZoneInfo | None = None
    currency: Annotated[str, AfterValidator(_currency_code)] | None = None
    return_days: NonNegativeInt = 7
    product_url: Annotated[str, Field(pattern=r"^https?://.*\{id\}")] | None = None

    webhook_url: Url | None = None
    webhook_secret: SecretStr | None = None
    webhook_format: Literal["json", "slack", "feishu", "dingtalk", "wecom"] | None = None
    hand_off_minutes: PositiveFloat = 10

    service_timeout: PositiveFloat = 10

    shopify_shop: str | None = None
    shopify_token: SecretStr | None = None
    shopify_client_id: str | None = None
    shopify_client_secret: SecretStr | None = None
    shopify_changes: Annotated[frozenset[ShopifyChange], NoDecode, Commas] = frozenset()

    kuaidi100_customer: str | None = None
    kuaidi100_key: SecretStr | None = None
    kuaidi100_url: Url = "https://poll.kuaidi100.com/poll/query.do"
    track17_key: SecretStr | None = None
    track17_url: Url = "https://api.17track.net/track/v2.4"
