"""A drawn map's places, one at a time, and the links of any map."""

from msgspec import UNSET, UnsetType

from ..actions import Edit
from ..draft import Draft
from ..geography import Link, Place, link_id
from ..graph import codes, folded
from ..layouts import check_geometry, check_size
from ..limits import clean_name
from ..messages import Refusal
from ..records import Hex, Point
from ..state import State


def _free_name(state: State, typed: str, own: str = "") -> str:
    if state.about.kind in ("hexes", "squares"):
        raise Refusal("places_are_numbered")
    name = clean_name(typed)
    if any(folded(state.atlas.called(key)) == folded(name) for key in state.hexes if key != own):
        raise Refusal("place_twice", name=name)
    return name


class AddPlace(Edit, frozen=True):
    """A disc, or with no map a card."""

    name: str
    point: Point = (0, 0)

    def apply(self, draft: Draft) -> None:
        place = Place(next(codes(draft.places.keys())), _free_name(draft, self.name), self.point)
        check_size(draft.about.kind, len(draft.hexes) + 1)
        check_geometry([place])
        draft.put(place)
        draft.put(Hex(place.id))
        draft.log("hexes_added", hexes=(place.id,))


class SetPlace(Edit, frozen=True):
    """`point` is where its disc is, or where in its shape its signs stand."""

    hex: str
    name: str | UnsetType = UNSET
    point: Point | UnsetType = UNSET

    def apply(self, draft: Draft) -> None:
        key = draft.find("hexes", self.hex).id
        was = draft.atlas.called(key)
        name = _free_name(draft, was if self.name is UNSET else self.name, key)
        point = draft.places[key].point if self.point is UNSET else self.point
        if (name, point) == (was, draft.places[key].point):
            raise Refusal("nothing_to_change")
        check_geometry([draft.edit(draft.places[key], name=name, point=point)])
        if name == was:
            draft.log("place_moved", hex=key)
        else:
            draft.log("place_renamed", was=was, name=name)


class SetLink(Edit, frozen=True):
    """Whether two places border each other, however near or far apart they lie."""

    hex: str
    other: str
    linked: bool = True

    def apply(self, draft: Draft) -> None:
        ends = draft.atlas.ordered(draft.find("hexes", each).id for each in (self.hex, self.other))
        one, other = ends
        if draft.about.kind == "territories":
            raise Refusal("no_borders")
        if one == other:
            raise Refusal("link_to_itself", hex=one)
        if (other in draft.atlas.neighbours(one)) == self.linked:
            raise Refusal("linked_already" if self.linked else "not_linked", hexes=ends)
        key, by_nature = link_id(one, other), other in draft.atlas.touching(one)
        touching = by_nature or (key in draft.links and draft.links[key].touching)
        if self.linked == by_nature and touching == by_nature:
            draft.drop(draft.links[key])
        else:
            draft.put(Link(key, touching, cut=not self.linked))
        draft.log("linked" if self.linked else "unlinked", hexes=ends)
