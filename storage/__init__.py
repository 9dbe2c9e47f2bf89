"""The home folder and what is kept in it. Only the errors are public."""

from regulars.storage.errors import (
    BusyError,
    InputError,
    NotYourThreadError,
    RegularsError,
    SettingsError,
    StorageError,
)

__all__ = [
    "BusyError",
    "InputError",
    "NotYourThreadError",
    "RegularsError",
    "SettingsError",
    "StorageError",
]
