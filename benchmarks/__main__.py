"""`python run.py bench [NAME…] [--keep FOLDER]`: every row, unless some parts or rows are named."""

import os
import platform
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from rich import box
from rich.console import Console
from rich.table import Table

from . import bots, campaigns, exports, pages, post, saving, visitors
from .figures import Figure
from .pressing import CHROMIUM

PARTS = {
    "pages": pages.ROWS,
    "regions": (),
    "visitors": tuple(visitors.ROWS),
    "exports": exports.ROWS,
    "post": (),
    "saving": (),
    "bots": (),
}


def main() -> None:
    known = [name for part, rows in PARTS.items() for name in (part, *rows)]
    parser = ArgumentParser("python run.py bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the played campaigns between runs")
    given = parser.parse_args()
    if unknown := ", ".join(sorted(set(given.names) - set(known))):
        parser.error(f"There is no benchmark called {unknown}. There are: {', '.join(known)}.")
    wanted = {row for name in given.names or PARTS for row in PARTS.get(name) or [name]}
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}")
    table = Table("what", "beside", "medians", "ratio (least–most)", "target", "", box=box.MARKDOWN)
    start = monotonic()
    try:
        with TemporaryDirectory() as scratch:
            for figure in _figures(wanted, Path(scratch), given.keep or Path(scratch)):
                print(f"{monotonic() - start:4.0f} s  {figure.what}", flush=True)
                table.add_row(*figure.cells())
    finally:
        Console(width=220).print(table)


def _figures(wanted: set[str], scratch: Path, kept: Path) -> Iterator[Figure]:
    kept.mkdir(parents=True, exist_ok=True)
    usual = cache(lambda: campaigns.usual(kept / "usual"))
    large = cache(lambda: campaigns.large(kept / "large"))
    if CHROMIUM is None and wanted & (in_browser := {*pages.ROWS, "regions", *visitors.ROWS}):
        print("THE BROWSER ROWS WERE NOT MEASURED: there is no `chromium-headless-shell` on PATH")
        wanted = wanted - in_browser
    if wanted & set(pages.ROWS):
        yield from pages.figures(usual(), large(), scratch, wanted)
    if "regions" in wanted:
        yield pages.regions_figure(usual(), campaigns.regions(kept / "regions"), scratch)
    if wanted & set(visitors.ROWS):
        yield from visitors.figures(large(), scratch, wanted)
    if "map" in wanted:
        yield exports.map_figure(usual())
    if "growth" in wanted:
        yield from exports.growth_figures(usual(), large())
    if "post" in wanted:
        yield from post.figures(usual(), scratch)
    if "saving" in wanted:
        yield from saving.figures(usual(), large(), scratch)
    if "bots" in wanted:
        yield from bots.figures()


if __name__ == "__main__":
    main()
