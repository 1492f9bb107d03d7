"""Replies by post: writing one to fill in, finding them in a chat, and taking them into a campaign."""
