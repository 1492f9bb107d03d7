"""A shortcut on the desktop that starts the program the way it was started this time."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

from PIL import Image
from platformdirs import user_desktop_path

from campaign_kit.errors import CampaignError
from campaign_kit.storage.files import saving, write_atomically

_NAME = "Campaign Kit"
_ICON = Path(__file__).with_name("icon.png")


def make_shortcut(home: Path) -> Path:
    desktop = user_desktop_path()
    if not desktop.is_dir():
        raise CampaignError("launch.no_desktop", folder=str(desktop))
    with saving(desktop):
        if sys.platform == "win32":
            from .windows_link import save_link

            link, (target, *arguments) = desktop / f"{_NAME}.lnk", _command()
            save_link(link, Path(target), subprocess.list2cmdline(arguments), _icon_for_windows(home))
            return link
        if sys.platform == "darwin":
            return _program(desktop / f"{_NAME}.command", "#!/bin/sh", f"exec {shlex.join(_command())}")
        return _program(
            desktop / "campaign-kit.desktop",
            "[Desktop Entry]",
            "Type=Application",
            f"Name={_NAME}",
            f"Exec={' '.join(map(_desktop_word, _command()))}",
            f"Icon={_ICON}",
            "Terminal=true",
        )


def _command() -> list[str]:
    launcher = os.environ.get("CAMPAIGN_KIT_LAUNCHER", "")
    if not Path(launcher).is_file():
        return [sys.executable, "-m", "campaign_kit", "serve"]
    # Unzipping may have cost a script its right to be run.
    return [launcher] if sys.platform == "win32" else ["sh", launcher]


def _program(file: Path, *lines: str) -> Path:
    write_atomically(file, os.fsencode("".join(f"{line}\n" for line in lines)))
    file.chmod(0o755)
    return file


def _desktop_word(word: str) -> str:
    """A desktop entry unescapes its command twice: as a value, and then as arguments."""
    quoted = "".join(f"\\{letter}" if letter in '"`$\\' else letter for letter in word)
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'


def _icon_for_windows(home: Path) -> Path:
    with Image.open(_ICON) as picture:
        picture.save(icon := io.BytesIO(), "ICO")
    write_atomically(file := home / "campaign-kit.ico", icon.getvalue())
    return file
