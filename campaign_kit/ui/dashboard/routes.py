"""Importing these adds their routes and root views to the server."""
