import pytest


@pytest.fixture(autouse=True)
def machine_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real Documents folder, or this computer's own settings."""
    home = tmp_path_factory.mktemp("machine")
    monkeypatch.setenv("CAMPAIGN_KIT_HOME", str(home))
    return home
