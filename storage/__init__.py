"""Databases, encryption keys, vector indexes and background jobs. Only the errors are public."""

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
