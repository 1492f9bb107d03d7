"""The campaign's own pictures, which anyone who can watch may see."""

from campaign_kit.errors import CampaignError
from campaign_kit.storage.pictures import picture_bytes
from campaign_kit.ui.kit import Download, Request, route


@route(r"/pictures/([\w.-]+)")
def picture(request: Request, name: str) -> Download | None:
    try:
        return Download(name, picture_bytes(request.keeper.folder, name), inline=True)
    except CampaignError:
        return None
