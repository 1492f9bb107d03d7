"""Which files the dashboard does without. Their number matters too, since Explorer unzips slowly."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

# In these patterns a star also matches slashes.
_PYTHON_UNUSED = (
    "*.pdb", "*__pycache__*", "api-ms-*", "*/api-ms-*", "vcamp*", "vccorlib*", "pythonw.exe", "CACHEDIR.TAG",
    "conda-meta/*", "etc/*", "include/*", "libs/*", "Scripts/*", "share/*", "Tools/*", "Library/*",
    "Lib/ensurepip/*", "Lib/idlelib/*", "Lib/lib2to3/*", "Lib/pydoc_data/*", "Lib/test/*", "Lib/tkinter/*",
    "Lib/turtle*", "Lib/venv/*", "DLLs/*test*", "DLLs/_tkinter.pyd", "DLLs/xx*",
    "DLLs/_wmi.pyd",  # `platform` manages without it, and with it can hang
)  # fmt: skip
_PYTHON_USED = tuple(
    f"Library/bin/{name}.dll"
    for name in ("ffi-*", "libbz2", "libcrypto-*", "libexpat", "liblzma", "libssl-*", "sqlite3", "zlib*")
)

_PACKAGES_UNUSED = (
    ".lock", "bin/*", "etc/*", "share/*", "typings/*", "*/tests/*", "*.pyi", "*.lib", "*.h", "*.ts", "*.map",
    "*.dist-info/direct_url.json",  # it names a folder of whoever built the bundle
    "babel/locale-data/*", "bokeh/server/static/*", "panel/dist/*", "numpy/f2py/*",
)  # fmt: skip
_PACKAGES_USED = (
    "babel/locale-data/root.dat", "babel/locale-data/en.dat", "babel/locale-data/en_GB.dat",
    "babel/locale-data/en_001.dat", "babel/locale-data/en_US*.dat", "babel/locale-data/ru.dat",
    "babel/locale-data/LICENSE*", "bokeh/server/static/js/bokeh*.min.js", "panel/dist/panel.min.js",
    "panel/dist/css/*", "panel/dist/assets/*", "panel/dist/bundled/theme/*",
    "panel/dist/bundled/reactiveesm/*", "campaign_kit/*",
)  # fmt: skip


def python_needs(name: str) -> bool:
    return _among(name, _PYTHON_USED) or not _among(name, _PYTHON_UNUSED)


def dashboard_needs(name: str) -> bool:
    return _among(name, _PACKAGES_USED) or not _among(name, _PACKAGES_UNUSED)


def _among(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
