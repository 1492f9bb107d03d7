import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent


def run(*command, minutes=10, **options):
    """What it printed. It must succeed."""
    pipes = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, timeout=60 * minutes, **pipes, **options)
    said = done.stdout.decode(errors="replace")
    assert done.returncode == 0, said
    return said
