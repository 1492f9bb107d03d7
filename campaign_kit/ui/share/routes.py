"""The exports as downloads. They hold nothing that a watcher cannot see on the screen."""

from campaign_kit.ui.kit import Request, route
from campaign_kit.ui.kit.routes import Publication
from campaign_kit.words import say


@route(r"/share/(map\.(?:svg|png|geojson)|chronicle\.html|tables\.xlsx|orders\.html|post\.(?:txt|md|bbcode))")
def shared_file(request: Request, file: str) -> Publication:
    kind, _, ending = file.partition(".")
    state = request.keeper.state
    name = say(f"share.file_{kind}", request.language, name=state.about.name[:50], turn=state.turn)
    return Publication(
        f"{name}.{ending}", inline="open" in request.query, ending=file if kind == "orders" else ending
    )
