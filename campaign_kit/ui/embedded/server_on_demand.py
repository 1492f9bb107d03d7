"""What an embedded view has in place of a server."""

from typing import Any

from campaign_kit.keeper import Actor
from campaign_kit.ui.notebook.serving import running_server, server_for
from campaign_kit.ui.server.rights import Caller, Rights


class ServerOnDemand:
    """Gives the maker's rights. Only a screen about phones and links starts the real one, on a port."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor

    def rights(self, caller: Caller) -> Rights:
        """Never the host's, who could close the campaign under the rest of the page."""
        actor = self.actor
        return Rights(
            actor.keeper, player=actor.player, organiser=actor.organiser, invited=True, member=actor.member
        )

    @property
    def changes(self) -> int:
        """The real server raises the keeper's with its own."""
        return self.actor.keeper.changes

    @property
    def shared(self) -> bool:
        server = running_server(self.actor.keeper)
        return server is not None and server.shared

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(server_for(self.actor.keeper), name)
