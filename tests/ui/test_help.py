import re
from html import unescape
from urllib.error import HTTPError
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from campaign_kit.paths import shipped
from campaign_kit.ui.help import help_url
from campaign_kit.ui.help.pages import PAGES
from campaign_kit.ui.help.topics import FOR_ORGANISERS, FOR_PLAYERS
from campaign_kit.ui.server import Server
from campaign_kit.words import LANGUAGES


@pytest.fixture(scope="module")
def fetch(tmp_path_factory):
    """With no key, from a server that has no campaign open."""
    server, kept = Server(None, home=tmp_path_factory.mktemp("home"), port=0), {}

    def get(address):
        address = address.partition("#")[0]
        if address not in kept:
            with build_opener(ProxyHandler({})).open(urljoin(server.url, address)) as answer:
                kept[address] = answer.read().decode(errors="replace")
        return kept[address]

    yield get
    server.stop()


def leads_somewhere(fetch, address):
    heading = unquote(urlsplit(address).fragment)
    return fetch(address) and (not heading or f'id="{heading}"' in fetch(address))


def help_on(screen):
    (address,) = re.findall(r'href="(/help/[^"]*)"', "".join(screen.views.values()))
    return unescape(address)


@pytest.mark.parametrize("language", LANGUAGES)
def test_help_for_every_screen_is_at_a_heading(fetch, language):
    for organiser, screens in ((True, FOR_ORGANISERS), (False, FOR_PLAYERS)):
        for address in (help_url(name, language, organiser=organiser) for name in screens):
            assert "#" in address and leads_somewhere(fetch, address), address


def test_every_tab_and_section_has_its_own_help(screen):
    organiser, player, shown = screen(), screen("Ann"), {}
    for tab in (values["tab"] for _, values, _ in player.controls("open_tab")):
        assert help_on(player.open(tab)).replace("?language=en", "") == f"/help/{FOR_PLAYERS[tab]}"
        shown[tab] = help_on(organiser.open(tab))
    for _, values, _ in organiser.open("organiser").controls("open_section"):
        shown[f"organiser/{values['tab']}"] = help_on(organiser.open("organiser", values["tab"]))
    assert {name: address.replace("?language=en", "") for name, address in shown.items()} == {
        name: f"/help/{topic}" for name, topic in FOR_ORGANISERS.items() if not name.startswith("start/")
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_and_picture_works_without_the_internet(fetch, language):
    for name in PAGES:
        here = f"/help/{name}?language={language}"
        for kind, link in re.findall(r' (href|src)="((?!data:)[^"]*)"', fetch(here)):
            if kind == "src" or not link.startswith("https:"):
                address = urljoin(here, unescape(link))
                assert address.startswith("/") and leads_somewhere(fetch, address), f"{name}: {link}"


def test_a_page_is_in_the_readers_language_where_it_can_be(fetch):
    assert '<article lang="ru">' in fetch("/help/player?language=ru")
    assert "только на английском" not in fetch("/help/player?language=ru")
    assert '<article lang="en">' in fetch("/help/data?language=ru")
    assert "только на английском" in fetch("/help/data?language=ru")


def test_the_contents_list_every_page():
    assert sorted(PAGES) == sorted(page.stem for page in shipped("docs").glob("*.md"))


@pytest.mark.parametrize("address", ["nothing", "player.md", "pictures/nothing.png", "pictures/../player.md"])
def test_what_is_not_in_the_manual_is_not_found(fetch, address):
    with pytest.raises(HTTPError, match="404"):
        fetch(f"/help/{address}")
