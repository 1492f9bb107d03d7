import sys

import pytest

from tests.platforms.running import ROOT, run


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_a_player_moves_reports_uploads_and_reconnects_without_a_secure_context(engine, tmp_path):
    # Browsers trust loopback. In a network of its own, which leads nowhere, the server has a Wi-Fi's address.
    apart = ("unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child")
    player = (sys.executable, "-m", "tests.platforms.phone", engine, tmp_path)
    print(run(*apart, "timeout", "240", "xvfb-run", "--auto-servernum", *player, cwd=ROOT))
