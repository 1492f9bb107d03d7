"""A Windows 10 of Wine's, in a folder of its own. It knows nothing of this user's home or Python."""

import os
import subprocess
from pathlib import Path

from tests.platforms.running import run

QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Wine:
    def __init__(self, folder):
        (home := folder / "home" / "Desktop").mkdir(parents=True)
        (home.parent / "Documents").mkdir()
        self.home, self.disk = home.parent, folder / "prefix" / "drive_c"
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.disk.parent),
            "WINEDEBUG": "-all",
            # No .NET, browser or debugger; and Microsoft's C library, which the bundle carries.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
        }
        self.disk.parent.mkdir()
        self.switch_on()
        self.run("winecfg", "-v", "win10")
        self._add_random_numbers(folder)

    def switch_on(self):
        """Wine's services would hold open the pipes of whichever program started them."""
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(command, env=self.variables, check=True, timeout=600, **QUIET)

    def pull_the_plug(self):
        """Ends the programs of this Windows, and no other's."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.variables, timeout=60, **QUIET)

    def path(self, file):
        return "C:\\" + str(Path(file).relative_to(self.disk)).replace("/", "\\")

    def run(self, *command, **options):
        return run("wine", *command, env=self.variables, **options)

    def double_click(self, file, *arguments):
        """From another folder, and with its output in a pipe."""
        return subprocess.Popen(
            ["wine", "cmd", "/c", "call", self.path(file), *arguments],
            env=self.variables,
            cwd=self.disk,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def _add_random_numbers(self, folder):
        """Libraries in Rust need a function that Windows 10 has, and Wine 8 has under an older name."""
        library = self.disk / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            (folder / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            run("x86_64-w64-mingw32-as", "-o", "empty.o", cwd=folder)
            run(
                "x86_64-w64-mingw32-ld",
                "--shared",
                "-e",
                "0",
                "-o",
                library,
                "empty.o",
                "random.def",
                cwd=folder,
            )
