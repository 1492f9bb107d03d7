"""Importing these adds their routes and root views to the server."""

import campaign_kit.ui.battles.routes  # noqa: F401
