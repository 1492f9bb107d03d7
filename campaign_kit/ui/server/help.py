"""The manual. It holds nothing of any campaign, so it needs no link, and none has to be open."""

import asyncio

from campaign_kit.paths import shipped
from campaign_kit.ui.help.pages import PAGES, page_html

from .answers import Answer


class HelpPage(Answer):
    async def get(self, name: str) -> None:
        if name and name not in PAGES:
            return self.refuse(404, "server.not_found")
        return self.write(await asyncio.to_thread(page_html, name or PAGES[0], self.language))


class HelpPicture(Answer):
    async def get(self, name: str, kind: str) -> None:
        try:
            picture = await asyncio.to_thread((shipped("docs") / "pictures" / name).read_bytes)
        except OSError:
            return self.refuse(404, "server.not_found")
        self.set_header("Content-Type", f"image/{kind}")
        return self.write(picture)
