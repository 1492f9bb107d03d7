"""Questions to put to a campaign, and bots to play one."""
