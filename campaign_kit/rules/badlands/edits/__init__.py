"""The edits of what only this game has: armies on the map, heroes and their items."""
