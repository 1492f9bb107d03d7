"""The campaign's zip file, and the printable page of QR codes."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

from campaign_kit.storage.archive import write_archive
from campaign_kit.storage.files import saving
from campaign_kit.ui.kit import Download, Request, route
from campaign_kit.ui.kit.routes import LargeDownload

from . import codes  # noqa: F401  (adds its root view)


@route(r"/campaign\.zip", organiser=True, scripts=True)
def campaign_zip(request: Request) -> Download:
    with ExitStack() as stack, saving(Path(gettempdir())):
        file = stack.enter_context(TemporaryFile())
        write_archive(request.keeper.store, file)
        file.seek(0)
        stack.pop_all()
    return LargeDownload(f"{request.keeper.name}.zip", file=file)
