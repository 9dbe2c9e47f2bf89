"""Rotate a home's master key. It only wraps other keys, so no data is encrypted again."""

from contextlib import closing

from regulars.storage.database.sqlite import FILES
from regulars.storage.errors import InputError, storage_errors
from regulars.storage.home import Home
from regulars.storage.keys.master_key import WrongKeyError, rotate
from regulars.storage.settings import HomeSettings


def rotate_master_key(settings: HomeSettings) -> str:
    """Replace the master key, and return the new key's id.

    If the process is killed, either the old or the new key opens everything, and this can be rerun.
    """
    if not (settings.database_url or (settings.home.expanduser() / FILES[0]).exists()):
        raise InputError(f"{settings.home} holds no home. Check REGULARS_HOME.")
    if settings.master_key and settings.master_key == settings.new_master_key:
        raise InputError("REGULARS_NEW_MASTER_KEY is the key that is in use. Nothing was changed.")
    try:
        home = Home(settings, as_found=True)
    except WrongKeyError:
        # An interrupted rotation may already have switched to the new key.
        if not (settings.master_key and settings.new_master_key):
            raise
        settings = settings.model_copy(update={"master_key": settings.new_master_key})
        home = Home(settings, as_found=True)
    with closing(home), storage_errors():
        with home.locks.hold("home"):
            new_key_id = rotate(settings, home.path, home.database)
        home.upkeep.truncate_logs()
    return new_key_id
