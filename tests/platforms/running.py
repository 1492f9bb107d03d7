import subprocess
from pathlib import Path

from tests.helpers import bots_play, keeper_of

ROOT = Path(__file__).parent.parent.parent


def run(*command, minutes=10, **options):
    """What it printed. It must succeed."""
    pipes = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, timeout=60 * minutes, **pipes, **options)
    said = done.stdout.decode(errors="replace")
    assert done.returncode == 0, said
    return said


def play_to(campaign, kind):
    """Bots play up to a step of this kind. Returns whose it is."""
    return bots_play(campaign, lambda each: keeper_of(each).pending[0].step.kind == kind).pending[0].player
