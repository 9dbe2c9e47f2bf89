"""Errors, split by who can mend them. Each message is one line that names the cause."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager


class RegularsError(RuntimeError):
    """The base of every error that Regulars raises on purpose."""


class SettingsError(RegularsError):
    """The operator must change a setting."""


class StorageError(RegularsError):
    """The operator must look at the home folder."""


class InputError(RegularsError, ValueError):
    """The caller must change what it passed."""


class NotYourThreadError(RegularsError, PermissionError):
    """The thread belongs to somebody else."""


class BusyError(RegularsError, TimeoutError):
    """Other work held a lock for too long. The caller may try again."""


def require(present: bool, package: str, part: str) -> None:
    """Refuse to start on a library that has lost a private part on which Regulars relies."""
    if not present:
        from importlib.metadata import version

        raise SettingsError(
            f"Regulars relies on {part}, which {package} {version(package)} does not have."
            " Install Regulars again, so that it gets a version that it knows."
        )


@contextmanager
def needing_extra(extra: str, setting: str) -> Iterator[None]:
    """Raise a failed import in this block as the command that installs the extra."""
    try:
        yield
    except ImportError as error:
        raise SettingsError(
            f"{setting} needs the {extra} extra: {install_command(extra)}"
        ) from error


def install_command(extra: str) -> str:
    """The command that installs an extra's own packages.

    It does not name Regulars, which is on no index: that name would fetch a stranger's package.
    """
    from importlib.metadata import requires

    listed = (line.partition(";") for line in requires("regulars") or ())
    packages = [package.strip() for package, _, marker in listed if f'"{extra}"' in marker]
    return "pip install " + " ".join(f'"{package}"' for package in packages)


def one_line(error: BaseException, limit: int = 300) -> str:
    return " ".join((str(error) or type(error).__name__).split())[:limit]


@contextmanager
def storage_errors() -> Iterator[None]:
    """Raise a full disk or a lost database, in whichever library's words, as a `StorageError`."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        sqlite = getattr(cause, "sqlite_errorname", "")
        full = getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        if full or sqlite.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise StorageError(
                f"The disk is full or failing ({one_line(cause, 80)}), so this was not saved."
                " Free some space under REGULARS_HOME. What was saved before is intact."
            ) from error
        kinds = {(kind.__module__, kind.__name__) for kind in type(cause).__mro__}
        if ("psycopg", "OperationalError") in kinds:
            raise StorageError(
                f"The database failed ({one_line(cause, 160)}). Check REGULARS_DATABASE_URL."
            ) from error
        if ("psycopg", "DataError") in kinds:
            raise InputError(f"The database cannot hold that: {one_line(cause, 100)}") from error
        raise
