"""The screen of an open campaign."""

from campaign_kit.ui.kit import View


class Dashboard(View):
    template = "dashboard.html"
