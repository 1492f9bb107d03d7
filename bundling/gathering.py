"""Fetches Python for Windows, and installs packages for it without running it."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import rattler

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"


class NotFetched(Exception):
    pass


def fetch_python(folder: Path, version: str = PYTHON) -> None:
    async def install() -> None:
        packages = await rattler.solve(
            ["conda-forge"], [f"python {version}.*"], platforms=["win-64", "noarch"]
        )
        await rattler.install(packages, folder, platform=rattler.Subdir("win-64"), show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors have no class in common
        raise NotFetched(f"Python could not be fetched from conda-forge: {error}") from error


def licences(python: Path) -> dict[str, Path]:
    """Of Python and the libraries under it. Conda leaves them in its cache."""
    found = {}
    for record in (python / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        found[package["name"]] = Path(package["extracted_package_dir"], "info", "licenses")
    return found


def install_for_windows(folder: Path, *requirements: str) -> None:
    # pip would read the requirements' markers for this system, and not for Windows.
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    command += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    command += ["--only-binary", ":all:", "--link-mode", "copy", "--target", str(folder)]
    if subprocess.call([*command, *requirements], cwd=ROOT) != 0:
        raise NotFetched("The libraries could not be installed for Windows; the reason is above.")


def build_wheel(folder: Path) -> Path:
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(folder)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        raise NotFetched(done.stderr)
    return next(folder.glob("*.whl"))
