"""The agent's settings, on top of the shop's. `docs/settings.md` explains each."""

from typing import Annotated, Literal

from pydantic import Field, FilePath, PositiveInt, SecretStr
from pydantic_settings import NoDecode

from regulars.shop.settings import Commas, ShopSettings
from regulars.storage.settings import Url
from regulars.text.contacts import WHOLE_EMAIL

Origin = Annotated[str, Field(pattern=r"^https?://[A-Za-z0-9.-]+(:\d+)?$")]
SafeUrl = Annotated[str, Field(pattern=r"^(https://|http://127\.0\.0\.1[:/])\S+$")]
Address = Annotated[str, Field(pattern=WHOLE_EMAIL)]


class Settings(ShopSettings):
    reflection_model: str | None = None
    reply_check: Literal["full", "code"] = "full"
    tool_rounds: PositiveInt = 6
    tool_result_tokens: PositiveInt = 2000
    daily_tokens: PositiveInt = 20_000_000
    instructions: str = ""
    strict_confirmation: bool = False
    show_photos: bool = False
    extension: Annotated[str, Field(pattern=r"^[\w.]+:\w+$")] | None = None

    secret: Annotated[SecretStr, Field(min_length=16)] | None = None
    staff_password: Annotated[SecretStr, Field(min_length=8)] | None = None
    allowed_origins: Annotated[tuple[Origin, ...], NoDecode, Commas] = ()
    messages_per_minute: PositiveInt = 20
    push_key: Annotated[SecretStr, Field(min_length=16)] | None = None

    chatwoot_url: Url | None = None
    chatwoot_token: SecretStr | None = None
    chatwoot_secret: Annotated[SecretStr, Field(min_length=16)] | None = None
    chatwoot_account: PositiveInt = 1
    chatwoot_trust_identity: bool = False
    chatwoot_resolve_hours: Annotated[int, Field(ge=0, le=24 * 365)] = 24

    wechat_corp_id: str | None = None
    wechat_secret: SecretStr | None = None
    wechat_token: SecretStr | None = None
    wechat_aes_key: SecretStr | None = None
    wechat_url: Url = "https://qyapi.weixin.qq.com/cgi-bin"
    wechat_transfer: bool = True

    email_address: Address | None = None
    email_password: SecretStr | None = None
    email_token_url: SafeUrl | None = None
    email_client_id: str | None = None
    email_client_secret: SecretStr | None = None
    email_user: str | None = None
    email_imap_url: Annotated[str, Field(pattern=r"^imaps?://[\w.-]+(:\d{1,5})?/?$")] | None = None
    email_smtp_url: Annotated[str, Field(pattern=r"^smtps?://[\w.-]+(:\d{1,5})?/?$")] | None = None
    email_ca_file: FilePath | None = None
    email_auth_server: str | None = None
    email_approve: bool = False
    email_lists: Annotated[tuple[Address, ...], NoDecode, Commas] = ()
    email_forms: Annotated[tuple[Address, ...], NoDecode, Commas] = ()
