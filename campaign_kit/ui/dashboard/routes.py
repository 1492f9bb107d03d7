"""Importing these adds their routes and root views to the server."""

import campaign_kit.ui.battles.routes
import campaign_kit.ui.club.routes
import campaign_kit.ui.post.routes
import campaign_kit.ui.projector
import campaign_kit.ui.share.routes  # noqa: F401
