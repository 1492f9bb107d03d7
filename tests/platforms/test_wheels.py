"""Every Python and system in the manual's table can install without a compiler."""

import re
import sys

import pytest

from tests.platforms.running import ROOT, run

TARGETS = {
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "Windows, ARM": "aarch64-pc-windows-msvc",
    "macOS, Intel": "x86_64-apple-darwin",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM": "aarch64-manylinux_2_28",
}


def pythons(text):
    ranges = re.findall(r"3\.(\d+) (?:to|до) 3\.(\d+)", text)
    return [f"3.{minor}" for first, last in ranges for minor in range(int(first), int(last) + 1)]


def promises():
    """Each system and Python, with the extras that it is said to have."""
    page = (ROOT / "docs" / "installing.md").read_text(encoding="utf-8")
    section = page.partition("## Pythons and systems")[2].partition("\n## ")[0]
    table = next(block for block in section.split("\n\n") if block.startswith("| system"))
    _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines() if line.startswith("| "))
    for system, dashboard, notebook, heic in rows:
        for python in pythons(dashboard):
            extras = {"notebook": notebook, "heic": heic}
            yield system, python, [name for name, cell in extras.items() if python in pythons(cell)]


@pytest.mark.parametrize(("system", "python", "extras"), list(promises()), ids=str)
def test_every_library_has_a_wheel(system, python, extras):
    target = ("--python-platform", TARGETS[system], "--python-version", python)
    wanted = ("pyproject.toml", *(f"--extra={each}" for each in extras))
    chosen = run(
        sys.executable, "-m", "uv", "pip", "compile", "--only-binary=:all:", *target, *wanted, cwd=ROOT
    )
    assert ("panel==" in chosen, "pi-heif==" in chosen) == (True, "heic" in extras)


@pytest.mark.parametrize("readme", ["README.md", "README.ru.md"])
def test_the_table_has_every_system_and_every_python_that_the_readme_names(readme):
    systems, versions, _ = zip(*promises(), strict=True)
    assert set(systems) == set(TARGETS)
    assert set(versions) == set(pythons((ROOT / readme).read_text(encoding="utf-8")))
