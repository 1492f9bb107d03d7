"""The portable zip under Wine, which is not Windows, but runs Windows' builds of Python and the libraries."""

import io
import re
import shutil
import sys
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from bundling.archive import LAUNCHER, PATH_FILE
from bundling.gathering import install_for_windows
from campaign_kit import Campaign
from tests.browser.playing import form_on_show, play_one
from tests.platforms.running import ROOT, play_to, run
from tests.platforms.wine import Wine

SUITE = ("tests/storage", "tests/saved", "tests/test_cli.py")


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    wine = Wine(tmp_path_factory.mktemp("wine"))
    yield wine
    wine.pull_the_plug()
    shutil.rmtree(wine.disk)


@pytest.fixture(scope="module")
def unzipped(wine, tmp_path_factory):
    file = tmp_path_factory.mktemp("bundle") / "kit.zip"
    print(run(sys.executable, "-m", "bundling", file, cwd=ROOT))
    with zipfile.ZipFile(file) as archive:
        archive.extractall(folder := wine.disk / "Иван Петров" / "kit (1)")
    file.unlink()
    return folder


def start(wine, launcher):
    """The process, and the organiser's link that it prints."""
    process, said = wine.double_click(launcher, "--no-browser"), ""
    process.stdin.close()
    for line in process.stdout:
        said += line
        if link := re.search(r"http://127\S+", line):
            return process, link[0]
    pytest.fail(said)


def where_armies_stand(folder):
    with Campaign.open(folder, read_only=True) as campaign:
        return {army.id: army.hex for army in campaign.state.armies.values()}


class TestBundle:
    def test_a_move_survives_a_restart(self, wine, unzipped, open_tab):
        folder = wine.home / "Documents" / "campaign-kit" / "Война в горах"
        with Campaign.create(folder, {"Иван": "Dwarfs", "Ann": "Skaven"}, seed=1) as campaign:
            play_to(campaign, "move_armies")
        before = where_armies_stand(folder)

        first, link = start(wine, unzipped / LAUNCHER)
        tab, lacking = open_tab(), []
        tab.page.on("response", lambda answer: answer.status >= 400 and lacking.append(answer.url))
        tab.goto(link).press("#recent [data-do=open]")
        assert form_on_show(tab) == "move"
        play_one(tab)
        tab.screenshot("wine-dashboard")
        card = tab.page.locator("#now").inner_text()

        second, same_link = start(wine, unzipped / LAUNCHER)
        assert (second.wait(timeout=60), same_link) == (0, link)

        wine.pull_the_plug()
        first.wait(timeout=60)
        wine.switch_on()
        moved = where_armies_stand(folder)
        assert len(moved.items() - before.items()) == 1
        again, link = start(wine, unzipped / LAUNCHER)
        tab.goto(link).press("#recent [data-do=open]")
        expect(tab.page.locator("#now")).to_have_text(card, use_inner_text=True)

        # Nothing that a screen needs has been trimmed away.
        for language in ("ru", "en"):
            tab.press(f"[data-language={language}]")
            for button in tab.page.locator("nav.tabs").first.locator("button:visible").all():
                tab.press(button)
        for address in ("/help/organiser?language=ru", "/help/pictures/dashboard-ru.webp"):
            assert tab.page.evaluate("async (address) => (await fetch(address)).ok", address)
        assert lacking == []

        tab.press(tab.button("Organiser")).press(tab.button("Phones and backups"))
        tab.press(tab.button("Close the campaign"))
        tab.press(tab.button("Make a desktop shortcut"))
        (shortcut,) = wine.home.glob("Desktop/*.lnk")
        tab.screenshot("wine-start")
        tab.button("Quit Campaign Kit").click()
        expect(tab.page.get_by_role("heading", name="Campaign Kit has stopped")).to_be_visible()
        assert again.wait(timeout=60) == 0
        tab.screenshot("wine-stopped")
        assert "Campaign Kit.cmd" in shortcut.read_bytes().replace(b"\0", b"").decode("latin-1")

    def test_every_export_and_a_phone_s_photograph(self, wine, unzipped):
        (work := wine.disk / "exports").mkdir()
        shutil.copy(ROOT / "tests" / "storage" / "sideways.heic", work)
        script = """
from pathlib import Path
from campaign_kit import simulate
from campaign_kit.storage.pictures import shrink
with simulate("club", players=3, turns=1) as campaign:
    for ending in ("html", "png", "xlsx", "txt", "orders.html"):
        campaign.export(f"out.{ending}", "ru")
Path("photo.jpg").write_bytes(shrink(Path("sideways.heic").read_bytes()))
"""
        (work / "export.py").write_text(script)
        wine.run(unzipped / "python" / "python.exe", "export.py", cwd=work)
        for name, kind in (("out.png", "PNG"), ("photo.jpg", "JPEG")):
            assert Image.open(io.BytesIO((work / name).read_bytes())).format == kind
        assert "Ход 1" in (work / "out.html").read_text(encoding="utf-8")

    @pytest.mark.parametrize(
        ("files", "advice"),
        [
            (["bundling/launcher.cmd"], "Unzip it first"),
            (["Start-Windows.cmd"], "Unzip it first"),
            (["Start-Windows.cmd", "run.py"], "https://www.python.org/downloads/"),
        ],
    )
    def test_a_launcher_says_what_is_missing(self, wine, tmp_path, files, advice):
        (folder := wine.disk / "Загрузки" / tmp_path.name).mkdir(parents=True)
        launcher, *_ = [shutil.copy(ROOT / file, folder) for file in files]
        process = wine.double_click(launcher)
        assert advice in process.communicate("\n", timeout=60)[0]
        assert process.returncode == 1


class TestSuite:
    def test_storage_and_commands(self, wine, unzipped):
        """On the bundle's own Python and libraries, which are lent pytest."""
        work, path_file = wine.disk / "suite", unzipped / PATH_FILE
        shutil.copytree(ROOT / "tests", work / "tests", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", work)
        # The tests copy folders with a function that Wine 8 lacks. Without it Python copies by itself.
        (work / "conftest.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
        install_for_windows(work, "pytest", "hypothesis")
        shipped = path_file.read_bytes()
        path_file.write_bytes(shipped + wine.path(work).encode())
        try:
            said = wine.run(
                unzipped / "python" / "python.exe", "-m", "pytest", "-q", *SUITE, cwd=work, minutes=20
            )
        finally:
            path_file.write_bytes(shipped)
        print(said)
        assert int(re.search(r"(\d+) passed", said)[1]) > 100
