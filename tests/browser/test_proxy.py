"""A browser, through real nginx with TLS, set up as the manual says."""

import io
import os
import re
import shutil
import socket
import subprocess
import textwrap
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from campaign_kit.words import say
from tests.browser.playing import play_one
from tests.helpers import eventually

MANUAL = Path(__file__).parents[2] / "docs" / "always-on.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def public(served, tmp_path):
    """The address at which nginx shows `served`."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if nginx is None or shutil.which("openssl") is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "there is no `nginx` or no `openssl`"
        )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    block = textwrap.dedent(re.search(r"```nginx\n(.*?) *```", MANUAL.read_text("utf-8"), re.S)[1])
    for theirs, ours in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("/etc/letsencrypt/live/war.example.org", str(tmp_path)),
        ("127.0.0.1:5006", f"127.0.0.1:{served.server.port}"),
    ):
        assert theirs in block
        block = block.replace(theirs, ours)
    folders = "".join(f"{name}_temp_path {tmp_path / name};" for name in TEMPORARY)
    settings = tmp_path / "nginx.conf"
    settings.write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {folders} {block} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", settings, "-e", "stderr"]) as process:
        try:
            eventually(lambda: is_listening(port))
            served.server.set_public_url(f"https://localhost:{port}")
            yield served.server.public_url
        finally:
            process.kill()


def test_a_club_plays_through_a_proxy_and_nobody_else_gets_in(served, public, open_tab):
    server = served.server
    stranger = open_tab(phone=True, language="ru", any_certificate=True)
    for key in (server.host.key, ""):
        assert stranger.page.goto(f"{public}?key={key}").status == 403
    expect(stranger.page.locator("main")).to_contain_text(say("server.link_needed", "ru"))
    stranger.screenshot("public-stranger")

    organiser = open_tab(server.link_url(server.links.add_organiser("Olga")), any_certificate=True)
    organiser.press(organiser.button("Organiser"))
    organiser.press(organiser.button("Phones and backups"))
    expect(organiser.button("Close the campaign")).to_have_count(0)
    organiser.screenshot("public-links")
    links = {}
    for name in (served.campaign.pending[0].player, "Watchers"):
        organiser.press(organiser.page.locator("#phones button", has_text=name))
        links[name] = organiser.page.locator("#code code").inner_text()
        assert links[name].startswith(f"{public}?key=")
    player, watcher = (open_tab(link, phone=True, any_certificate=True) for link in links.values())

    before = watcher.page.inner_text("main")
    play_one(player)
    assert served.campaign.revision == 1
    expect(watcher.page.locator("main")).not_to_have_text(before, use_inner_text=True)
    Image.new("RGB", (4, 4)).save(data := io.BytesIO(), "PNG")
    served.campaign.organiser.set_picture(data.getvalue())
    paths = [f"/pictures/{served.campaign.state.about.picture.file}", "/share/post.txt"]
    fetch = "paths => Promise.all(paths.map(path => fetch(path).then(answer => answer.status)))"
    assert watcher.page.evaluate(fetch, paths) == [200, 403]
    assert stranger.page.evaluate(fetch, paths) == [403, 403]
    with organiser.page.expect_download() as download:
        organiser.page.get_by_role("link", name="Download the campaign as a zip").click()
    assert download.value.path().read_bytes().startswith(b"PK")

    organiser.press(organiser.button("Revoke and make a new link")).confirm()
    expect(watcher.page.locator("main")).to_contain_text(say("server.link_revoked"))
    assert watcher.page.evaluate(fetch, paths) == [403, 403]
    assert organiser.page.locator("#code code").inner_text() != links["Watchers"]

    at_the_laptop = open_tab(served.url(), phone=True, language="ru")
    at_the_laptop.press(at_the_laptop.button("Организатор"))
    at_the_laptop.press(at_the_laptop.button("Телефоны и копии"))
    assert not at_the_laptop.scrolls_sideways()
    at_the_laptop.screenshot("public-host")
