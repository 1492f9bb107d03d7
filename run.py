"""Sets campaign-kit up in .venv, then starts it. Only the first run needs the internet.

python run.py [FOLDER] [--lan] [--port N] [--no-browser]    the dashboard
python run.py lab                                           the dashboard in JupyterLab
python run.py test [PYTEST ARGUMENTS]                       the linters and the tests
python run.py bench                                         the benchmarks
python run.py COMMAND ...                                   simulate, status, check, roster, export
"""

import hashlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

# The whole file keeps to syntax that old Pythons can read, so that they get this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"campaign-kit needs Python 3.11 or newer, and this is {sys.version_info[0]}.{sys.version_info[1]}.\n"
        "Для campaign-kit нужен Python 3.11 или новее.\n"
        "https://www.python.org/downloads/"
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.json"

COMMANDS = ("serve", "simulate", "status", "check", "roster", "export")
EXTRAS = {"lab": {"notebook"}, "test": {"notebook", "test"}, "bench": {"bench"}}
# Modules and not scripts: a script holds the path that the folder had when it was installed.
CHECKS = {
    "ruff check": ["-m", "ruff", "check"],
    "ruff format": ["-m", "ruff", "format", "--check"],
    "mypy": ["-m", "mypy"],
    "lint-imports": ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
    "pytest": ["-m", "pytest", "-n", "2", "--dist", "loadfile"],
}
# On a processor without AVX2, polars' usual build warns or crashes.
TRY_POLARS = ["-W", "error::RuntimeWarning", "-c", "import polars; polars.Series([1, 2]).sum()"]


def main(arguments: list[str]) -> int:
    command, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    prepare(EXTRAS.get(command, set()))
    if command == "test":
        return hand_over(["-m", "pytest", *rest], ROOT) if rest else check_everything()
    if command == "lab":
        return hand_over(["-m", "jupyterlab", str(ROOT / "notebooks" / "play.ipynb"), *rest], ROOT)
    if command == "bench":
        return hand_over(["-m", "benchmarks", *rest], ROOT)
    serve = [] if command in COMMANDS else ["serve"]
    return hand_over(["-m", "campaign_kit", *serve, *arguments], Path.cwd())


def prepare(wanted: set[str]) -> None:
    """Installs whatever is missing, and leaves a working install working if that fails."""
    if not works(["-c", "import pip"]):
        make_venv()
    stamp = read_stamp()
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = set(stamp.get("extras", []))
    usable = "recipe" in stamp and wanted <= installed
    if usable and stamp["recipe"] == recipe and not stamp.get("interrupted"):
        return
    tell(
        "Installing campaign-kit. This needs the internet and takes a few minutes, once.",
        "Идёт установка campaign-kit. Нужен интернет и несколько минут, только один раз.",
    )
    write_stamp({**stamp, "interrupted": True})
    extras = sorted(installed | wanted)
    if install(extras, afresh=bool(stamp.get("interrupted")), patient=not usable):
        write_stamp({"recipe": recipe, "extras": extras})
        return
    if "recipe" in stamp:
        write_stamp(stamp)
    if not usable:
        tell(
            "The installation failed; the reason is above. Check the internet connection and run this again.",
            "Установка не удалась, причина указана выше. Проверьте интернет и запустите ещё раз.",
        )
        sys.exit(1)
    tell(
        "The update failed, so starting with what is already installed.",
        "Обновить не удалось, поэтому запускается то, что уже установлено.",
    )


def make_venv() -> None:
    # Not sys.executable, which may be inside the folder that is about to be cleared.
    base = getattr(sys, "_base_executable", sys.executable)
    if subprocess.call([base, "-m", "venv", "--clear", str(VENV)]) != 0:
        tell(
            f"Could not make {VENV}. The folder must be writable, and Debian or Ubuntu needs python3-venv.",
            f"Не удалось создать {VENV}. Нужно право записи в папку, а в Debian и Ubuntu — python3-venv.",
        )
        sys.exit(1)


def install(extras: list[str], afresh: bool, patient: bool) -> bool:
    pip = ["-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    if not patient:
        pip += ["--retries", "0", "--timeout", "10"]
    # An interrupted pip can leave a package half written, yet listed as installed.
    mend = ["--ignore-installed"] if afresh else []
    project = ".[" + ",".join(extras) + "]" if extras else "."
    if run([*pip, *mend, "--editable", project]) != 0:
        return False
    return works(TRY_POLARS) or run([*pip, "polars[rtcompat]"]) == 0


def read_stamp() -> dict:
    try:
        return json.loads(STAMP.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return {}
    except ValueError:
        return {"interrupted": True}


def write_stamp(stamp: dict) -> None:
    STAMP.write_text(json.dumps(stamp), encoding="utf-8")


def check_everything() -> int:
    failed = []
    for name, arguments in CHECKS.items():
        print(f"\n== {name}", flush=True)
        if run(arguments) != 0:
            failed.append(name)
    print("\nFailed: " + ", ".join(failed) if failed else "\nAll checks passed.")
    return 1 if failed else 0


def environment() -> dict[str, str]:
    """This checkout comes first, so it goes on working, with no network, after its folder is moved."""
    variables = {**os.environ, "VIRTUAL_ENV": str(VENV)}
    for name, first in (("PATH", PYTHON.parent), ("PYTHONPATH", ROOT)):
        variables[name] = os.pathsep.join(filter(None, [str(first), os.environ.get(name)]))
    return variables


def run(arguments: list[str]) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=ROOT, env=environment())


def works(arguments: list[str]) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(arguments: list[str], folder: Path) -> int:
    """Ctrl+C goes to the program itself, which then has time to close its campaign."""
    os.chdir(folder)
    if os.name != "nt":
        os.execve(PYTHON, [str(PYTHON), *arguments], environment())
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([str(PYTHON), *arguments], env=environment())


def tell(english: str, russian: str) -> None:
    print(english, russian, sep="\n", file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
