"""`python run.py bench [NAME…]`: every row, unless some parts or rows are named."""

import os
import platform
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from rich import box
from rich.console import Console
from rich.table import Table

from . import bots, campaigns, pages, post, saving, visitors
from .figures import Figure
from .pressing import CHROMIUM

PARTS = {"pages": pages.ROWS, "visitors": tuple(visitors.ROWS), "saving": (), "post": (), "bots": ()}


def main(names: list[str]) -> None:
    known = [name for part, rows in PARTS.items() for name in (part, *rows)]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no benchmark called {', '.join(sorted(unknown))}. There are: {', '.join(known)}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}")
    table = Table("what", "beside", "medians", "ratio (least–most)", "target", "", box=box.MARKDOWN)
    with TemporaryDirectory() as scratch:
        for figure in _figures({row for name in names for row in PARTS.get(name) or [name]}, Path(scratch)):
            table.add_row(*figure.cells())
    Console(width=200).print(table)


def _figures(wanted: set[str], scratch: Path) -> Iterator[Figure]:
    usual = cache(lambda: campaigns.usual(scratch / "usual"))
    large = cache(lambda: campaigns.large(scratch / "large"))
    if CHROMIUM is None and wanted & (in_browser := {*pages.ROWS, *visitors.ROWS}):
        print("THE BROWSER ROWS WERE NOT MEASURED: there is no `chromium` on PATH")
        wanted = wanted - in_browser
    if wanted & set(pages.ROWS):
        yield from pages.figures(usual(), large(), scratch, wanted)
    if wanted & set(visitors.ROWS):
        yield from visitors.figures(large(), scratch, wanted)
    if "saving" in wanted:
        yield from saving.figures(usual(), large(), scratch)
    if "post" in wanted:
        yield from post.figures(usual(), scratch)
    if "bots" in wanted:
        yield from bots.figures()


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
