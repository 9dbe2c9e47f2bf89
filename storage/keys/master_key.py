"""Finding, making and checking the key under which a home is encrypted."""

import base64
import binascii
import hmac
import logging
import os
import secrets
from pathlib import Path

from regulars.storage.database.engine import Database
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.errors import SettingsError
from regulars.storage.settings import HomeSettings

log = logging.getLogger(__name__)

KEY_FILE = "master.key"
KEY_MARK = "master key"


def key_id(key: bytes) -> str:
    """A name for the key that gives nothing of it away."""
    return hmac.digest(key, b"regulars key id", "sha256").hex()[:12]


def given_key(settings: HomeSettings, folder: Path) -> bytes | None:
    if settings.master_key:
        return _decoded(settings.master_key.get_secret_value(), "REGULARS_MASTER_KEY")
    file = folder / KEY_FILE
    return _decoded(file.read_text(errors="replace"), str(file)) if file.exists() else None


def check_key(key: bytes | None, wanted: str | None, what: str, folder: Path) -> None:
    if wanted and (key is None or key_id(key) != wanted):
        found = f"the key given is {key_id(key)}" if key else "no key is given"
        raise SettingsError(
            f"{what} is encrypted under master key {wanted}, but {found}. Set REGULARS_MASTER_KEY"
            f" to that key, or put it in {folder / KEY_FILE}."
        )


def master_key(settings: HomeSettings, folder: Path, database: Database) -> bytes | None:
    """The home's master key, made if it needs one.

    None for a home that has never been encrypted, and is not to be. Hold the home's lock.
    """
    key = given_key(settings, folder)
    with database.begin() as connection:
        wanted = get_mark(connection, KEY_MARK)
        check_key(key, wanted, f"The home {folder}", folder)
        if wanted is None and settings.encrypt:
            key = key or _make(folder / KEY_FILE)
            set_mark(connection, KEY_MARK, key_id(key))
    return key


def _make(file: Path) -> bytes:
    key, draft = secrets.token_bytes(32), file.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as out:
        out.write(base64.urlsafe_b64encode(key) + b"\n")
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)
    log.warning("A master key was made in %s. Keep a copy: nothing opens without it.", file)
    return key


def _decoded(text: str, source: str) -> bytes:
    try:
        key = base64.b64decode(text.strip().rstrip("=") + "=", altchars=b"-_", validate=True)
    except (binascii.Error, ValueError):
        key = b""
    if len(key) != 32:
        raise SettingsError(f"{source} is no master key: that is 32 bytes in URL-safe base64.")
    return key
