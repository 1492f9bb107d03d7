import gc

import pytest


@pytest.fixture(autouse=True, scope="session")
def _away_from_home(tmp_path_factory):
    """No test reads or writes the real Documents folder, or this computer's own settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CAMPAIGN_KIT_HOME", str(tmp_path_factory.mktemp("machine")))
        yield


@pytest.fixture
def machine_home(tmp_path_factory, monkeypatch):
    """An empty one, for a test that looks into it."""
    home = tmp_path_factory.mktemp("machine")
    monkeypatch.setenv("CAMPAIGN_KIT_HOME", str(home))
    return home


def pytest_configure(config):
    # The same filter as in ui/kit/surface.py, which pytest drops before each test.
    config.addinivalue_line("filterwarnings", "ignore:reference already known")


def pytest_collection_finish():
    # Bokeh collects all garbage as each tab closes, and would go through every library and test each time.
    gc.collect()
    gc.freeze()
