"""The book-keeper of a tabletop map campaign."""

from .campaign import Campaign
from .errors import CampaignError

__all__ = ["Campaign", "CampaignError"]
