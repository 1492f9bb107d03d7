"""From a chat to what each line of each reply says. Nothing here changes a campaign."""
