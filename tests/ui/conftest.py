import pytest

from campaign_kit import Campaign
from campaign_kit.ui.server import Server
from tests.helpers import keeper_of
from tests.ui import sampler  # noqa: F401  (adds its view and route)
from tests.ui.clients import Client
from tests.ui.screens import Screen, ids


@pytest.fixture
def campaign(tmp_path):
    players = {"Ann": "Skaven", "Boris": "Bretonnia", "Clara": "Dwarfs"}
    campaign = Campaign.create(tmp_path / "club", players=players, seed=1)
    yield campaign
    campaign.close()


@pytest.fixture
def server(campaign, tmp_path):
    server = Server(keeper_of(campaign), home=tmp_path / "home", port=0)
    yield server
    server.stop()


@pytest.fixture
def join(server):
    clients = []

    def connect(key=None, view="sampler"):
        """The host's tab, or with `key=""` a watcher's."""
        key = server.host.key if key is None else key
        clients.append(Client(f"{server.url}?view={view}&key={key}"))
        return clients[-1]

    yield connect
    for client in clients:
        client.socket.shutdown()


@pytest.fixture
def screen(join, server, campaign):
    """`screen()` is the organiser's dashboard, `screen("Ann")` a player's, and `screen("")` a watcher's."""
    server.set_lan(True)

    def open_(name=None):
        key = server.host.key if name is None else name and server.links.for_player(ids(campaign)[name]).token
        return Screen(join(key, view=""))

    return open_
