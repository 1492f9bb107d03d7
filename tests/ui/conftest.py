import pytest

from campaign_kit.campaign import Campaign
from campaign_kit.ui.server import Server
from tests.ui import sampler  # noqa: F401  (adds its view and route)
from tests.ui.clients import Client


@pytest.fixture
def campaign(tmp_path):
    players = {"Ann": "Skaven", "Boris": "Bretonnia", "Clara": "Dwarfs"}
    campaign = Campaign.create(tmp_path / "club", players=players, seed=1)
    yield campaign
    campaign.close()


@pytest.fixture
def server(campaign, tmp_path):
    server = Server(campaign, home=tmp_path / "home", port=0)
    yield server
    server.stop()


@pytest.fixture
def join(server):
    clients = []

    def connect(key="", view="sampler"):
        clients.append(Client(f"{server.url}?view={view}&key={key}"))
        return clients[-1]

    yield connect
    for client in clients:
        client.socket.shutdown()
