"""What the host sees while no campaign is open."""

from campaign_kit.ui.kit import View


class StartPage(View):
    template = "start.html"
