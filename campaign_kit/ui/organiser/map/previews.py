"""Maps as plain pictures, for those that no campaign has yet."""

from campaign_kit.drawing import map_svg
from campaign_kit.markup import data_url
from campaign_kit.rules.core.state import State


def picture_as_url(picture: bytes) -> str:
    return data_url("png" if picture.startswith(b"\x89PNG") else "jpeg", picture) if picture else ""


def map_url(state: State, picture: bytes = b"", language: str = "en") -> str:
    """`picture` is the file of the club's own picture, if the map has one."""
    svg = map_svg(state, language, legend=False, picture=picture_as_url(picture) or None)
    return data_url("svg+xml", svg.encode())
