"""The map in a page: pans, zooms, takes taps, and is sent only what changed."""

from .component import HexMap

__all__ = ["HexMap"]
