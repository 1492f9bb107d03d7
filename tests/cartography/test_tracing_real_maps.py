"""Tracing other people's maps. Each has a file of its `taps`, and of the `borders` that its makers list."""

import json
import os
from pathlib import Path

import pytest

from campaign_kit.cartography.tracing import trace
from campaign_kit.storage.pictures import prepared_picture

if not os.environ.get("REAL_MAPS"):
    pytest.skip("REAL_MAPS does not name a folder of real maps", allow_module_level=True)
FOLDER = Path(os.environ["REAL_MAPS"])


@pytest.mark.parametrize(("name", "share"), [("outlines", 0.95), ("painted", 0.85)])
def test_the_borders_are_those_that_its_makers_list(name, share):
    truth = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    taps = {place: [[tap]] for place, tap in truth["taps"].items()}
    layout = trace(*prepared_picture((FOLDER / f"{name}.jpg").read_bytes()), taps)
    names = {plot.hex: plot.name for plot in layout.plots}
    found = {frozenset(names[end] for end in link.ends) for link in layout.links}
    true = set(map(frozenset, truth["borders"]))
    assert len(found & true) >= share * len(true)
    assert len(found & true) >= share * len(found)
