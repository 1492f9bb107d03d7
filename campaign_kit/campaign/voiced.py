"""Errors reach a script in the campaign's own terms."""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any

from campaign_kit.errors import CampaignError, reword
from campaign_kit.keeper import Actor


class Voiced:
    """Acts for somebody. A CampaignError from any public method of a subclass is reworded on its way out."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, method in list(vars(cls).items()):
            if isfunction(method) and not name.startswith("_"):
                setattr(cls, name, _rewording(method))


def _rewording(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(self: Voiced, /, *arguments: object, **keywords: object) -> Any:
        try:
            return method(self, *arguments, **keywords)
        except CampaignError as error:
            reword(error, self._actor.keeper.state)
            raise

    return call
