"""A map and a Now card that one person has on one page are about the same decision and the same army."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakSet, WeakValueDictionary

import param

if TYPE_CHECKING:
    from bokeh.document import Document

    from campaign_kit.keeper import Actor
    from campaign_kit.ui.now import NowCard

_PICKS = ["chosen", "army", "tunnel", "where"]
_companies: WeakValueDictionary[object, WeakSet[NowCard]] = WeakValueDictionary()


def keep_company(card: NowCard, actor: Actor, document: Document) -> None:
    """All the cells of a notebook are one page."""
    cards = _companies.setdefault((actor, id(document) if document.session_context else None), WeakSet())

    def pass_on(*changes: param.parameterized.Event) -> None:
        for other in list(cards):
            if other is not card:
                other.param.update({name: getattr(card, name) for name in _PICKS})

    cards.add(card)
    card.param.watch(pass_on, _PICKS)
