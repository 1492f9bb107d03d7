"""The package as others get it: built, and installed away from the checkout."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from campaign_kit.rules.badlands import BADLANDS

ROOT = Path(__file__).parent.parent
READ_BATTLES = """
import sys, campaign_kit, polars as pl
from pathlib import Path
assert Path(campaign_kit.__file__).resolve().is_relative_to(Path(sys.prefix).resolve()), campaign_kit.__file__
battles = pl.read_parquet("club/battles.parquet")
print(battles["player"].n_unique(), battles["turn"].n_unique() > 6, "win" in battles["result"].to_list())
"""
READ_HELP = """
from campaign_kit.ui.help.pages import page_html
print('<article lang="ru">' in page_html("player", "ru"))
"""


def run(*command, folder):
    outside = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
    done = subprocess.run(command, cwd=folder, env=outside, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode(errors="replace")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("campaign_kit", "docs", "tables"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, folder=source)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def repository(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    run("git", "init", folder=source)
    run("git", "add", ".", folder=source)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", *author, "commit", "-m", "Everything", folder=source)
    return f"git+{source.as_uri()}"


def test_the_wheel_has_all_that_the_package_reads(source, wheel):
    with zipfile.ZipFile(wheel) as archive:
        inside = set(archive.namelist())
    files = [path for path in (source / "campaign_kit").rglob("*") if path.is_file()]
    assert {path.relative_to(source).as_posix() for path in files} - inside == set()
    assert {f"campaign_kit/tables/{name}.csv" for name in tuple(BADLANDS.tables)} <= inside
    manual = [path for path in (source / "docs").rglob("*") if path.is_file()]
    assert {f"campaign_kit/{path.relative_to(source).as_posix()}" for path in manual} <= inside
    assert {".toml", ".ttf", ".js", ".css"} <= {Path(name).suffix for name in inside}
    assert any(name.endswith("/LICENSE") and ".dist-info/" in name for name in inside)


@pytest.mark.parametrize("origin", ["wheel", "repository"])
def test_an_installed_copy_plays_a_campaign_that_polars_reads(origin, request, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": str(home), "platbase": str(home)})
    python, scripts = Path(paths["scripts"]) / "python", Path(paths["scripts"])
    # This lends the dependencies. It does not lend the checkout, as .pth files in a lent folder are not read.
    (Path(paths["purelib"]) / "lent.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-cache-dir")
    run(python, "-m", "pip", "install", *offline, request.getfixturevalue(origin), folder=tmp_path)

    run(scripts / "campaign-kit", "simulate", "club", "--players", "8", "--seed", "1", folder=tmp_path)
    assert run(python, "-c", READ_BATTLES, folder=tmp_path).split() == ["8", "True", "True"]
    assert run(python, "-c", READ_HELP, folder=tmp_path).split() == ["True"]
