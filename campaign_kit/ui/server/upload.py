"""The route by which a file's bytes come in, clear of the socket that keeps its tab alive."""

from tornado.web import HTTPError, RequestHandler, stream_request_body

from campaign_kit.errors import CampaignError
from campaign_kit.ui.kit.uploads import Upload, claim

_SLOWEST_BYTES_A_SECOND = 4000


@stream_request_body
class UploadRoute(RequestHandler):
    """A wrong ticket or length is refused before any of the body is read."""

    SUPPORTED_METHODS = ("PUT",)
    _upload: Upload

    def prepare(self) -> None:
        if (upload := claim(self.path_args[0])) is None:
            raise HTTPError(403)
        if self.request.headers.get("Content-Length", str(upload.missing)) != str(upload.missing):
            raise HTTPError(400)
        self._upload = upload
        connection = self.request.connection
        connection.set_max_body_size(upload.missing)  # type: ignore[union-attr]
        connection.set_body_timeout(60 + upload.missing / _SLOWEST_BYTES_A_SECOND)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        try:
            self._upload.add(chunk)
        except CampaignError:
            self.send_error(507)

    def put(self, ticket: str) -> None:
        if not self._finished:
            self.set_status(400 if self._upload.missing else 204)
