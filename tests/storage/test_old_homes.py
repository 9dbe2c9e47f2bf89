"""What any released version stored must open whole."""

import json
from contextlib import closing

import pytest
from sqlalchemy import text

from regulars.storage import StorageError
from regulars.storage.backups import restore
from regulars.storage.home import FORMAT, Home
from regulars.storage.settings import HomeSettings
from tests.conftest import say
from tests.homes.make import HERE, KEY, contents, open_on


def holds(found, stored):
    """A later version may add fields, and must lose none."""
    if isinstance(stored, dict):
        return all(name in found and holds(found[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_home_of_every_format_opens_whole_and_goes_on(home, version):
    restore(HomeSettings(home=home, master_key=KEY), HERE / f"format-{version}.zip")
    with open_on(home) as desk:
        found, stored = contents(desk), json.loads((HERE / f"format-{version}.json").read_bytes())
        assert [part for part in stored if not holds(found[part], stored[part])] == []
        assert "is cancelled" in desk.confirm(True, customer_id="ada", thread_id="asked").text
        assert "L" in say(desk, "我穿多大码", customer="小王").text
        assert "P100" in say(desk, "where is my parcel", customer=None, thread="guest").text
        assert say(desk, "hello?", customer="ada", thread="staff").with_staff


def test_tables_of_a_newer_version_are_refused_by_name(home):
    with closing(Home(HomeSettings(home=home))) as made, made.database.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '0099'"))
    with pytest.raises(StorageError, match="revision 0099"):
        Home(HomeSettings(home=home))
