"""The dashboard and its parts as Panel components, for a cell or a page of the user's own."""

from .component import CampaignView, CardView, campaign_view

__all__ = ["CampaignView", "CardView", "campaign_view"]
