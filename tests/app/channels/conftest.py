import pytest

from regulars.storage.work import worker


@pytest.fixture(autouse=True)
def _work_only_when_flushed(monkeypatch):
    monkeypatch.setattr(worker, "POLL_SECONDS", 3600)
