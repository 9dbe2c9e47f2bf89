"""Databases, encryption keys, vector indexes and background jobs. Only the errors are public.

A *home* is one installation's data folder and databases, and `Home` holds them open. An *owner* is
the customer or guest whose data it is. A *host* is a program that embeds Regulars.
"""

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
