"""`python run.py bench [pages] [saving] [bots]`: all three unless some are named."""

import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rich import box
from rich.console import Console
from rich.table import Table

from . import bots, campaigns, pages, saving

PARTS = ("pages", "saving", "bots")


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - set(PARTS):
        sys.exit(f"There is no benchmark called {', '.join(sorted(unknown))}. There are: {', '.join(PARTS)}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}")
    figures = []
    with TemporaryDirectory() as name:
        scratch = Path(name)
        if wanted != ["bots"]:
            usual, large = campaigns.usual(scratch / "usual"), campaigns.large(scratch / "large")
            for part, module in (("pages", pages), ("saving", saving)):
                if part in wanted:
                    figures += module.figures(usual, large, scratch)
    if "bots" in wanted:
        figures += bots.figures()
    table = Table("what", "beside", "medians", "ratio (least–most)", "target", "", box=box.MARKDOWN)
    for figure in figures:
        table.add_row(*figure.cells())
    Console(width=200).print(table)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
