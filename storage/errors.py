"""The errors that Regulars raises, grouped by who can fix them.

Each message is one line that names the cause.
"""

import errno
from collections.abc import Iterator
from contextlib import contextmanager


class RegularsError(RuntimeError):
    """The base of every error that Regulars raises on purpose."""


class SettingsError(RegularsError):
    """The operator must change a setting."""


class StorageError(RegularsError):
    """Storage failed or is damaged. The operator must check the home folder or its servers."""


class InputError(RegularsError, ValueError):
    """The caller must change what it passed."""


class NotYourThreadError(RegularsError, PermissionError):
    """The thread belongs to somebody else."""


class BusyError(RegularsError, TimeoutError):
    """Other work held a lock for too long. The caller may try again."""


def require_internal(present: bool, package: str, part: str) -> None:
    """Raise `SettingsError` unless a private `part` of a library that we rely on is `present`."""
    if not present:
        from importlib.metadata import version

        raise SettingsError(
            f"Regulars relies on {part}, which {package} {version(package)} does not have."
            " Install Regulars again, so that it gets a version that it knows."
        )


@contextmanager
def needing_extra(extra: str, setting: str) -> Iterator[None]:
    """Turn an `ImportError` in the block into an error that says how to install the extra."""
    try:
        yield
    except ImportError as error:
        raise SettingsError(
            f"{setting} needs the {extra} extra: {install_command(extra)}"
        ) from error


def install_command(extra: str) -> str:
    """Return the pip command that installs an optional extra's packages.

    It lists the packages themselves. Regulars is on no package index, so installing it by name
    would fetch a stranger's package.
    """
    from importlib.metadata import requires

    requirements = (line.partition(";") for line in requires("regulars") or ())
    packages = [package.strip() for package, _, marker in requirements if f'"{extra}"' in marker]
    return "pip install " + " ".join(f'"{package}"' for package in packages)


def one_line(error: BaseException, limit: int = 300) -> str:
    """Return the error's message on one line, truncated to `limit` characters."""
    return " ".join((str(error) or type(error).__name__).split())[:limit]


@contextmanager
def storage_errors() -> Iterator[None]:
    """Translate the libraries' errors for a full disk or a failed database to `StorageError`.

    A value that PostgreSQL cannot store becomes an `InputError`.
    """
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        sqlite_code = getattr(cause, "sqlite_errorname", "")
        is_disk_full = getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        if is_disk_full or sqlite_code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise StorageError(
                f"The disk is full or failing ({one_line(cause, 80)}), so this was not saved."
                " Free some space under REGULARS_HOME. What was saved before is intact."
            ) from error
        classes = {(cls.__module__, cls.__name__) for cls in type(cause).__mro__}
        if ("psycopg", "OperationalError") in classes:
            raise StorageError(
                f"The database failed ({one_line(cause, 160)}). Check REGULARS_DATABASE_URL."
            ) from error
        if ("psycopg", "DataError") in classes:
            raise InputError(f"The database cannot hold that: {one_line(cause, 100)}") from error
        raise
