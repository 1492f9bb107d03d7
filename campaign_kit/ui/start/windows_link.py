"""A .lnk file, made by Windows' own shell. Its scripting object would lose letters outside the code page."""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import byref, c_int, c_void_p, c_wchar_p
from pathlib import Path
from typing import Any
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1
# Places in those two interfaces' tables of methods.
_QUERY, _RELEASE, _SAVE = 0, 2, 6
_SET_FOLDER, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 9, 11, 17, 20

if sys.platform == "win32":

    def save_link(file: Path, target: Path, arguments: str, icon: Path) -> None:
        """Raises OSError."""
        ole, link, saver = ctypes.oledll.ole32, c_void_p(), c_void_p()
        with ExitStack() as stack:
            ole.CoInitialize(None)
            stack.callback(ctypes.windll.ole32.CoUninitialize)
            ole.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK_W, byref(link))
            stack.callback(_call, link, _RELEASE)
            _call(link, _SET_PATH, c_wchar_p(str(target)))
            _call(link, _SET_ARGUMENTS, c_wchar_p(arguments))
            _call(link, _SET_FOLDER, c_wchar_p(str(target.parent)))
            _call(link, _SET_ICON, c_wchar_p(str(icon)), c_int(0))
            _call(link, _QUERY, ctypes.c_char_p(_I_PERSIST_FILE), ctypes.pointer(saver))
            stack.callback(_call, saver, _RELEASE)
            _call(saver, _SAVE, c_wchar_p(str(file)), c_int(True))

    def _call(interface: c_void_p, place: int, *arguments: Any) -> None:
        methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
        ctypes.WINFUNCTYPE(ctypes.HRESULT, c_void_p, *map(type, arguments))(methods[place])(
            interface, *arguments
        )
