"""Load, create, check and rotate a home's master key."""

import base64
import binascii
import logging
import os
import secrets
from pathlib import Path

from regulars.storage.database.engine import Database
from regulars.storage.database.marks import get_mark
from regulars.storage.errors import SettingsError
from regulars.storage.keys.keyring import KEY_MARK, change_master, key_id
from regulars.storage.settings import HomeSettings

log = logging.getLogger(__name__)

KEY_FILE = "master.key"
NEXT_FILE = "master.key.next"
"""Holds the new key while a rotation is in progress."""


class WrongKeyError(SettingsError):
    """The home is encrypted under a different master key from the configured one."""


def configured_key(settings: HomeSettings, folder: Path) -> bytes | None:
    """Return the master key from REGULARS_MASTER_KEY, or else from the home's key file."""
    if settings.master_key:
        return _parse_key(settings.master_key.get_secret_value(), "REGULARS_MASTER_KEY")
    file = folder / KEY_FILE
    return _parse_key(file.read_text(errors="replace"), str(file)) if file.exists() else None


def check_key(key: bytes | None, expected_id: str | None, what: str, folder: Path) -> None:
    """Raise `WrongKeyError` unless `key` has the id `expected_id`, if one is expected."""
    if expected_id and (key is None or key_id(key) != expected_id):
        problem = f"the key given is {key_id(key)}" if key else "no key is given"
        raise WrongKeyError(
            f"{what} is encrypted under master key {expected_id}, but {problem}."
            f" Set REGULARS_MASTER_KEY to that key, or put it in {folder / KEY_FILE}."
        )


def master_key(settings: HomeSettings, folder: Path, database: Database) -> bytes | None:
    """Return the home's master key, creating one if needed. The caller must hold the home's lock.

    Returns None if the home has never been encrypted and encryption is off.
    """
    with database.begin() as connection:
        expected_id = get_mark(connection, KEY_MARK)
        _finish_rotation(folder, expected_id)
        key = configured_key(settings, folder)
        check_key(key, expected_id, f"The home {folder}", folder)
        if expected_id is None and settings.encrypt:
            if key is None:
                key = _write_key_file(folder / KEY_FILE)
                notice = "A master key was made in %s. Keep a copy: nothing opens without it."
                log.warning(notice, folder / KEY_FILE)
            change_master(connection, b"", key)
    return key if expected_id or settings.encrypt else None


def rotate(settings: HomeSettings, folder: Path, database: Database) -> str:
    """Change the master key in one transaction, and return the new key's id.

    If the key is kept in the home's key file, the new one is first written beside it, and is
    generated unless the settings give one. The caller must hold the home's lock.
    """
    old = master_key(settings, folder, database)
    if old is None:
        raise SettingsError("This home is not encrypted, so it has no master key to change.")
    configured = settings.new_master_key
    new = (
        _parse_key(configured.get_secret_value(), "REGULARS_NEW_MASTER_KEY") if configured else None
    )
    if not settings.master_key:
        new = _write_key_file(folder / NEXT_FILE, new)
    elif new is None:
        raise SettingsError(
            "The master key is in REGULARS_MASTER_KEY, so set REGULARS_NEW_MASTER_KEY to the new"
            " one. `openssl rand -base64 32 | tr +/ -_` makes one."
        )
    with database.begin() as connection:
        change_master(connection, old, new)
    _finish_rotation(folder, key_id(new))
    return key_id(new)


def _finish_rotation(folder: Path, expected_id: str | None) -> None:
    """Make the next key file the current one, if the database already uses its key."""
    file = folder / NEXT_FILE
    if (
        file.exists()
        and key_id(_parse_key(file.read_text(errors="replace"), str(file))) == expected_id
    ):
        file.replace(folder / KEY_FILE)


def _write_key_file(file: Path, key: bytes | None = None) -> bytes:
    """Atomically write `key`, or a new random one, to a private file, and return it."""
    key = key or secrets.token_bytes(32)
    draft = file.with_name("master.draft")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as out:
        out.write(base64.urlsafe_b64encode(key) + b"\n")
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)
    return key


def _parse_key(text: str, source: str) -> bytes:
    try:
        key = base64.b64decode(text.strip().rstrip("=") + "=", altchars=b"-_", validate=True)
    except (binascii.Error, ValueError):
        key = b""
    if len(key) != 32:
        raise SettingsError(f"{source} is no master key: that is 32 bytes in URL-safe base64.")
    return key
