"""Errors, split by who can mend them. Each message is one line that names the cause."""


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


def one_line(error: BaseException, limit: int = 300) -> str:
    return " ".join((str(error) or type(error).__name__).split())[:limit]
