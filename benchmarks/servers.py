"""The pages that the browser is timed on, each served by a process of its own."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def served(what: Path | None) -> Iterator[tuple[str, int]]:
    """The address and the process id of a campaign's server, or with None of the bare page's."""
    command = [sys.executable, "-m", __name__, *([str(what)] if what else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        yield process.stdout.readline().strip(), process.pid
        # Leaving closes the server's input, which stops it.


def _serve_campaign(folder: Path) -> None:
    from campaign_kit.keeper import Keeper
    from campaign_kit.ui.server import Server

    with closing(Keeper.open(folder)) as keeper:
        server = Server(keeper, home=folder.parent / "home", port=0)
        print(server.organiser_url, flush=True)
        sys.stdin.read()
        server.stop()


def _serve_bare() -> None:
    import panel as pn
    import param
    from bokeh.server.views.ws import WSHandler
    from tornado.ioloop import IOLoop

    # As on our own server, so that neither page waits for TCP to gather up small frames.
    opened = WSHandler.open

    def open_without_delay(socket: WSHandler) -> None:
        socket.set_nodelay(True)
        opened(socket)

    WSHandler.open = open_without_delay  # type: ignore[method-assign]

    class Counter(param.Parameterized):
        presses = param.Integer(0)

    counter = Counter()

    def page() -> pn.Column:
        label = pn.pane.Str("0", css_classes=["label"])
        button = pn.widgets.Button(
            name="Press", on_click=lambda _: counter.param.update(presses=counter.presses + 1)
        )
        counter.param.watch(lambda event: label.param.update(object=str(event.new)), "presses")
        return pn.Column(button, label)

    loop = IOLoop.current()
    server = pn.serve(
        page,
        port=0,
        address="127.0.0.1",
        loop=loop,
        start=False,
        show=False,
        verbose=False,
        compress_response=True,
    )
    server.start()
    print(f"http://localhost:{server.port}/", flush=True)
    loop.run_sync(lambda: loop.run_in_executor(None, sys.stdin.read))


if __name__ == "__main__":
    _serve_campaign(Path(sys.argv[1])) if sys.argv[1:] else _serve_bare()
