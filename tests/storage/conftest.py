import pytest

from campaign_kit.storage.store import Store
from tests.storage.made_up import opening


@pytest.fixture
def store(tmp_path):
    opened = Store.create(tmp_path / "клуб #1 100%", opening(), [])
    yield opened
    opened.close()
