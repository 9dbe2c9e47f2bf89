"""Finding, making, checking and changing the key under which a home is encrypted."""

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


class WrongKeyError(SettingsError):
    """The home is under another master key than the one given."""


def given_key(settings: HomeSettings, folder: Path) -> bytes | None:
    if settings.master_key:
        return _decoded(settings.master_key.get_secret_value(), "REGULARS_MASTER_KEY")
    file = folder / KEY_FILE
    return _decoded(file.read_text(errors="replace"), str(file)) if file.exists() else None


def check_key(key: bytes | None, wanted: str | None, what: str, folder: Path) -> None:
    if wanted and (key is None or key_id(key) != wanted):
        found = f"the key given is {key_id(key)}" if key else "no key is given"
        raise WrongKeyError(
            f"{what} is encrypted under master key {wanted}, but {found}. Set REGULARS_MASTER_KEY"
            f" to that key, or put it in {folder / KEY_FILE}."
        )


def master_key(settings: HomeSettings, folder: Path, database: Database) -> bytes | None:
    """The home's master key, made if it needs one.

    None for a home that has never been encrypted, and is not to be. Hold the home's lock.
    """
    with database.begin() as connection:
        wanted = get_mark(connection, KEY_MARK)
        _finish_rotation(folder, wanted)
        key = given_key(settings, folder)
        check_key(key, wanted, f"The home {folder}", folder)
        if wanted is None and settings.encrypt:
            if key is None:
                key = _make(folder / KEY_FILE)
                notice = "A master key was made in %s. Keep a copy: nothing opens without it."
                log.warning(notice, folder / KEY_FILE)
            change_master(connection, b"", key)
    return key if wanted or settings.encrypt else None


def rotate(settings: HomeSettings, folder: Path, database: Database) -> str:
    """Change the master key in one transaction, and give the new one's id. Hold the home's lock.

    If the key is the home's file, the new one is on disk beside it first, and may be left to us.
    """
    old = master_key(settings, folder, database)
    if old is None:
        raise SettingsError("This home is not encrypted, so it has no master key to change.")
    given = settings.new_master_key
    new = _decoded(given.get_secret_value(), "REGULARS_NEW_MASTER_KEY") if given else None
    if not settings.master_key:
        new = _make(folder / NEXT_FILE, new)
    elif new is None:
        raise SettingsError(
            "The master key is in REGULARS_MASTER_KEY, so set REGULARS_NEW_MASTER_KEY to the new"
            " one. `openssl rand -base64 32 | tr +/ -_` makes one."
        )
    with database.begin() as connection:
        change_master(connection, old, new)
    _finish_rotation(folder, key_id(new))
    return key_id(new)


def _finish_rotation(folder: Path, wanted: str | None) -> None:
    file = folder / NEXT_FILE
    if file.exists() and key_id(_decoded(file.read_text(errors="replace"), str(file))) == wanted:
        file.replace(folder / KEY_FILE)


def _make(file: Path, key: bytes | None = None) -> bytes:
    key, draft = key or secrets.token_bytes(32), file.with_name("master.draft")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as out:
        out.write(base64.urlsafe_b64encode(key) + b"\n")
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)
    return key


def _decoded(text: str, source: str) -> bytes:
    try:
        key = base64.b64decode(text.strip().rstrip("=") + "=", altchars=b"-_", validate=True)
    except (binascii.Error, ValueError):
        key = b""
    if len(key) != 32:
        raise SettingsError(f"{source} is no master key: that is 32 bytes in URL-safe base64.")
    return key
