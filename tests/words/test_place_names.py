import re
from string import Formatter

import pytest

from campaign_kit.rules.core.boards import territories
from campaign_kit.rules.core.messages import message
from campaign_kit.words import LANGUAGES, PLACE_FIELDS, catalogue, say, voice_of
from tests.rules.drawn import founded_on


@pytest.mark.parametrize(
    ("kind", "english", "russian"),
    [
        ("regions", "from Ashford to Old Ruins", "из региона Ashford в регион Old Ruins"),
        ("routes", "from Ashford to Old Ruins", "из пункта Ashford в пункт Old Ruins"),
        ("territories", "from Ashford to Old Ruins", "из района Ashford в район Old Ruins"),
    ],
)
def test_a_place_is_said_by_name_after_its_term(kind, english, russian):
    state, moved = founded_on(kind), message("log.moved", army="I", start="R1", hex="R2")
    assert say(moved, voice_of(state, "en")) == f"Army I marches {english}."
    assert say(moved, voice_of(state, "ru")) == f"Армия I идёт {russian}."
    assert say(moved, "ru") == "Армия I идёт с R1 на R2."


def test_a_player_who_is_called_like_a_code_keeps_his_name():
    voice = voice_of(founded_on("regions"), "en")
    assert say("log.claimed", voice, player="R4", hex="R4") == "R4 claims Dunmore."


def test_names_with_commas_are_listed_with_semicolons():
    state = founded_on(territories(["Paris, Texas", "Rome", "Oslo"]))
    english, russian = (voice_of(state, language) for language in LANGUAGES)
    assert say("log.hexes_added", english, hexes=("R1", "R2")) == "Added to the map: Paris, Texas; Rome."
    assert say("log.hexes_added", english, hexes=("R2", "R3")) == "Added to the map: Rome, Oslo."
    claims = next(key for key in catalogue() if catalogue()[key][0] == "claims {hexes}")
    assert say(claims, russian, hexes=("R2", "R3")) == "занимает районы Rome, Oslo"


def test_no_russian_preposition_stands_straight_before_a_name():
    fields = "|".join(PLACE_FIELDS)
    bare = re.compile(
        rf"(?<![«\w])(на|в|с|из|до|к|над|за|для|от|у|\[place\.(in|from)\]) \{{({fields})\}}", re.I
    )
    assert [key for key, (_, russian) in catalogue().items() if bare.search(russian)] == []


def test_a_drawn_maps_wording_stands_for_a_phrase_that_exists():
    twins = [key.removesuffix("_off_grid") for key in catalogue() if key.endswith("_off_grid")]
    assert "refusal.not_a_hex" in twins

    def fields(key):
        return {name for _, name, _, _ in Formatter().parse(catalogue()[key][0]) if name}

    assert [key for key in twins if fields(f"{key}_off_grid") - fields(key) - {"count"}] == []
