"""Things to print, post and keep."""
