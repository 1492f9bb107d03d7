"""The campaign's zip file, and the printable page of QR codes."""

from campaign_kit.storage.archive import archive
from campaign_kit.ui.kit import Download, Request, route

from . import codes  # noqa: F401  (adds its root view)


@route(r"/campaign\.zip", organiser=True, scripts=True)
def campaign_zip(request: Request) -> Download:
    return Download(f"{request.keeper.name}.zip", archive(request.keeper.store))
