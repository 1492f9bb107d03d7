"""The campaign's own pictures, which anyone who can watch may see."""

from campaign_kit.errors import CampaignError
from campaign_kit.storage.pictures import picture_bytes
from campaign_kit.ui.kit import Download, Request, route


@route(r"/pictures/([\w.-]+)")
def picture(request: Request, name: str) -> Download | None:
    """A removed one stays in the folder for an undo, but is shown to nobody."""
    state = request.keeper.state
    is_map = state.about.picture and state.about.picture.file == name
    if not (is_map or any(name in battle.photos for battle in state.battles.values())):
        return None
    try:
        return Download(name, picture_bytes(request.keeper.folder, name), inline=True)
    except CampaignError:
        return None
