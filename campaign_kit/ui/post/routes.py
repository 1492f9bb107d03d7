"""The files of the latest dispatch, which are the organiser's to hand out."""

from campaign_kit.ui.kit import Request, route
from campaign_kit.ui.kit.routes import Publication
from campaign_kit.words import say


@route(r"/post/(pages\.zip|map\.png)", organiser=True)
def dispatched(request: Request, file: str) -> Publication | None:
    kind, _, ending = file.partition(".")
    state = request.keeper.state
    name = say(f"send_out.file_{kind}", request.language, name=state.about.name[:50], turn=state.turn)
    return Publication(f"{name}.{ending}", ending=f"dispatch.{ending}") if state.post.revision else None
