"""The screens, and the server that shows them."""
