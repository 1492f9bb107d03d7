"""Scripts and style sheets. The large ones are compressed once, and not on the server's thread."""

import asyncio
import gzip
from functools import lru_cache
from pathlib import Path
from typing import Any

from bokeh.settings import settings
from panel.io.resources import DIST_DIR
from tornado.web import RequestHandler, StaticFileHandler

from campaign_kit.looks import screen_styles

from .answers import takes_gzip

UI = Path(__file__).parent.parent
STATIC = UI / "kit" / "static"


class _Own(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")

    def get_content_type(self) -> str:
        # Windows' registry often calls scripts plain text.
        return "text/javascript" if self.path.endswith(".js") else "text/css"


class _Looks(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/css")
        self.set_header("Cache-Control", "no-cache")
        self.write(screen_styles())


class _Library(RequestHandler):
    def initialize(self, folder: Path) -> None:
        self._folder = folder

    async def get(self, name: str) -> None:
        packed = takes_gzip(self)
        self.set_header("Content-Type", "text/javascript")
        self.set_header("Cache-Control", "max-age=31536000" if "v" in self.request.arguments else "no-cache")
        if packed:
            self.set_header("Content-Encoding", "gzip")
        self.write(await asyncio.to_thread(_contents, self._folder / name, packed))

    def compute_etag(self) -> None:
        return None


@lru_cache(maxsize=16)
def _contents(file: Path, packed: bool) -> bytes:
    return gzip.compress(file.read_bytes(), 6) if packed else file.read_bytes()


_BOKEH, _PANEL = r"js/bokeh(?:-gl|-widgets|-tables)?\.min\.js", r"panel\.min\.js"
STATIC_IN_USE = (
    _BOKEH,
    f"extensions/panel/{_PANEL}",
    r"extensions/panel/(?:css|bundled/theme)/[\w-]+\.css",
    r"extensions/panel/bundled/reactiveesm/[^/]+/dist/es-module-shims\.min\.js",
)
ASSETS: list[tuple[str, type[RequestHandler], dict[str, Any]]] = [
    (r"/kit/looks\.css", _Looks, {}),
    (r"/kit/(.*)", _Own, {"path": str(STATIC)}),
    (r"/styles/([\w/]+/style\.css)", _Own, {"path": str(UI)}),
    (f"/static/({_BOKEH})", _Library, {"folder": settings.bokehjs_path()}),
    (f"/static/extensions/panel/({_PANEL})", _Library, {"folder": DIST_DIR}),
]
