"""The book-keeper of a tabletop map campaign."""

from .analysis.comparison import compare
from .analysis.questions import Analysis
from .analysis.trials import play_trials
from .campaign import Campaign
from .campaign.simulation import simulate
from .errors import CampaignError

__all__ = ["Analysis", "Campaign", "CampaignError", "compare", "play_trials", "simulate"]
