"""A second start, the desktop shortcut, and quitting."""

import os
import re
import shlex
import signal
import subprocess
import sys
import webbrowser
from contextlib import ExitStack

import pytest

from campaign_kit.ui.server import Server, network
from campaign_kit.ui.start import shortcut
from campaign_kit.ui.start.running import noted_as_running, running_copies
from campaign_kit.ui.start.terminal import serve
from tests.helpers import keeper_of, refusal
from tests.ui.clients import Client


@pytest.fixture
def start(monkeypatch, machine_home):
    """Returns the addresses of a running copy that it opened in a browser; none if it served by itself."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(network, "DEFAULT_PORT", 0)
    monkeypatch.setattr(Server, "run", lambda *_, browser: None)

    def start(folder=None, lan=False, port=None):
        monkeypatch.setattr(webbrowser, "open", (opened := []).append)
        serve(folder, lan=lan, port=port, browser=True)
        return opened

    return start


def test_a_second_start_shows_the_first_unless_it_asks_for_something_else(
    start, campaign, machine_home, tmp_path
):
    with ExitStack() as stack:
        first = Server(None, home=machine_home, port=0)
        stack.callback(first.stop)
        stack.enter_context(noted_as_running(first))
        assert start() == [first.organiser_url]
        first.open(keeper_of(campaign))
        assert start() == start(campaign.folder) == [first.organiser_url]
        assert start(tmp_path / "another") == start(lan=True) == start(port=0) == []
    assert start() == []


def test_a_copy_that_was_killed_is_not_shown_and_quit_ends_the_command(machine_home):
    command = [sys.executable, "-m", "campaign_kit", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
            (running,) = running_copies(machine_home)
            assert url.startswith(running.url)
            watcher, host = Client(running.url), Client(url)
            watcher.press("quit")
            assert "Quit Campaign Kit" in host.html
            host.press("quit")
            assert "Campaign Kit has stopped" in host.html
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()
    assert list(machine_home.glob("running/*.json"))  # the note stays, as it does after a crash
    assert running_copies(machine_home) == []


def test_a_notebook_s_server_is_not_quit(tmp_path):
    server = Server(None, home=tmp_path, port=0)
    host = Client(server.organiser_url)
    assert "Quit" not in host.html and host.press("quit")["problem"]
    server.stop()


@pytest.mark.skipif(os.name == "nt", reason="the shortcut for Windows is among the platform tests")
@pytest.mark.parametrize("system", ["darwin", "linux"])
def test_a_shortcut_runs_the_launcher(monkeypatch, tmp_path, system):
    (folder := tmp_path / "Иван's 100% $kit").mkdir()
    (folder / "start.sh").write_text("echo started")
    monkeypatch.setenv("CAMPAIGN_KIT_LAUNCHER", str(folder / "start.sh"))
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(shortcut, "user_desktop_path", lambda: tmp_path / "Desktop")
    assert refusal(shortcut.make_shortcut, tmp_path) == "launch.no_desktop"
    (tmp_path / "Desktop").mkdir()
    file = shortcut.make_shortcut(tmp_path)
    command = shlex.quote(str(file))
    if system == "linux":  # once unescaped, its quoting is the shell's
        command = re.search("^Exec=(.*)", file.read_text(encoding="utf-8"), re.MULTILINE)[1]
        command = command.replace("\\\\", "\\").replace("%%", "%")
    assert subprocess.check_output(command, shell=True, text=True) == "started\n"
