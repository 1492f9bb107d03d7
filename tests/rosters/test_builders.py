"""BattleScribe, New Recruit and Old World Builder, on small lists written for these tests."""

import copy
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign_kit.errors import CampaignError
from campaign_kit.rosters import read_roster, read_roster_file, roster_csv, roster_xlsx
from campaign_kit.rules.core.listings import Listing
from campaign_kit.sheets.files import MAX_BYTES, MAX_UNZIPPED_BYTES
from campaign_kit.words import say
from tests.helpers import zipped

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def pick(name, kind, number=1, points=0, *inside, role="", **more):
    costs = [{"name": " Pts", "value": points}, {"name": "Casting Dice", "value": 2}]
    categories = [{"name": "Hero", "primary": False}, {"name": role, "primary": True}]
    tree = {"costs": costs, "categories": categories, "selections": list(inside)}
    return {"name": name, "type": kind, "number": number, **tree, **more}


def roster(*units, allies=(), **more):
    force = {
        "catalogueName": "Marsh Folk",
        "forces": [{"selections": list(allies)}],
        "selections": list(units),
    }
    return {"name": "Host", "forces": [force], **more}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree):
    def element(tag, node):
        made = ElementTree.Element(f"{{http://www.battlescribe.net/schema/rosterSchema}}{tag}")
        for key, value in node.items():
            if isinstance(value, list):
                one = "category" if key == "categories" else key[:-1]
                ElementTree.SubElement(made, key).extend(element(one, each) for each in value)
            else:
                made.set(key, value if isinstance(value, str) else json.dumps(value))
        return made

    return ElementTree.tostring(element("roster", tree), "utf-8")


def as_rosz(tree):
    return zipped({"other name.ros": as_xml(tree), "__MACOSX/._other name.ros": b"\0"})


def entry(name, points=0, /, **more):
    return {"name_en": name, "points": points, **more}


def on(name, points=0, **more):
    return entry(name, points, active=True, **more)


def army(**sections):
    return {
        "name": "Host",
        "game": "g",
        "army": "marsh-folk",
        "armyComposition": "fen",
        "points": 9,
        **sections,
    }


HOST = roster(
    pick("Game size", "upgrade"),
    pick(
        " Fen  King ", "unit", 1, 0,
        pick("Fen King", "model", 1, 100, pick("Toad", "mount", 1, 40), pick("Scroll", "upgrade", 2, 50)),
        role="Lord", customName="Odo",
    ),
    pick(
        "Spears", "unit", 1, 5,
        pick("Spear", "model", 19, 95, pick("Shield", "upgrade", 19, 9.5)),
        pick("Captain", "model"), pick("Drummer", "crew", 1, 5),
        role="Core",
    ),
    pick("Rats", "unit", 1, 200, pick("20 Rats", "upgrade", 2), pick("2 Knives", "upgrade")),
    allies=[pick("Fog", "upgrade", 1, 40)],
)  # fmt: skip
GUARD = entry(
    "Guard {marsh folk}", 10, strength=5, name="The Damp",
    equipment=[on("Pike", 1, perModel=True), entry("Axe", 2)],
    command=[on("Banner", 5, magic={"selected": [entry("Reed Flag*", 25)]})],
)  # fmt: skip


@pytest.mark.parametrize("save", [as_xml, as_json, as_rosz])
def test_the_selection_tree(save):
    found = read_roster(save(HOST), "mistyped.csv")
    assert (found.name, found.race, found.points, found.warnings) == ("Host", "Marsh Folk", 544.5, ())
    assert found.units == (
        Listing("Fen King", 1, 190, "Lord", "Toad, 2 × Scroll", title="Odo", character=True),
        Listing("Spears", 20, 114.5, "Core", "Shield, Drummer"),
        Listing("Rats", 40, 200, equipment="2 Knives"),
        Listing("Fog", 1, 40),
    )


def test_a_stale_total_is_recomputed_and_reported():
    found = read_roster(as_json({**HOST, "costs": [{"name": "Point(s)", "value": 2000.0}]}))
    assert "total as 2000, but its units add up to 544.5" in say(*found.warnings)


def test_a_long_name_is_shortened_and_reported():
    found = read_roster(as_xml(roster(pick("x" * 150, "unit", 1, 5))))
    assert found.units[0].name == "x" * 100
    assert "shortened" in say(*found.warnings)


def test_old_world_builder():
    saved = army(allies=[entry("Seer", 60, unitType="characters")], core=[GUARD], lords=[entry("King", 90)])
    found = read_roster(json.dumps(saved))
    assert (found.name, found.race, found.points) == ("Host", "Marsh Folk", 235)
    assert found.units == (
        Listing("King", 1, 90, "Lords", character=True),
        Listing("Guard", 5, 85, "Core", "Pike, Banner, Reed Flag", title="The Damp"),
        Listing("Seer", 1, 60, "Allies", character=True),
    )


RUNE = entry("Rune", 7, perModel=True, perModelPoints=2)
HOUNDS = [entry("Hound", 8, strength=3, armor=[on("Collar", 1, perModel=True)], options=[on("Horn", 4)])]


@pytest.mark.parametrize(
    ("unit", "models", "points"),
    [
        ({"strength": 0, "minimum": 3, "armor": [on("Mail", 2, perModel=True)]}, 3, 32),
        ({"strength": "6"}, 6, 60),
        ({"strength": None}, 1, 10),
        ({"mounts": [on("Toad", 9, options=[on("Barding", 2, perModel=True), entry("Wings", 50)])]}, 5, 69),
        ({"options": [on("Bows", 1, perModel=True, options=[on("Fire", 9)])]}, 5, 55),
        ({"options": [entry("Hag", 1, alwaysActive=True, armyComposition="x", options=[on("", 30)])]}, 5, 81),
        ({"options": [entry("Oath", 3, alwaysActive=True, armyComposition="fen")]}, 5, 53),
        ({"options": [entry("Oath", 3, alwaysActive=True, armyComposition="hill")]}, 5, 50),
        ({"army": "hill", "options": [entry("Oath", 3, alwaysActive=True, armyComposition="hill")]}, 5, 53),
        ({"options": [entry("Imp", 25, stackable=True, stackableCount=2)]}, 5, 100),
        ({"options": [on("Net", 9, stackable=True)]}, 5, 50),
        ({"command": [entry("Banner", 5, magic={"selected": [entry("Flag", 25)]})]}, 5, 50),
        ({"command": [on("Captain", 5, options=[on("Pistol", 3)])]}, 5, 58),
        ({"command": [on("Captain", 5, options=[on("Charms", 2, perModel=True)])]}, 5, 65),
        ({"command": GUARD["command"], "options": [on("Detachment")]}, 5, 50),
        ({"items": [{"selected": [RUNE, entry("Ale", 9, perUnitPoints=20, amount=2)]}]}, 5, 100),
        ({"unitType": "characters", "items": [{"selected": [RUNE]}]}, 5, 57),
        ({"mounts": [on("Wyrm", 90, requiredMagicItem="RUNE")]}, 5, 50),
        ({"mounts": [on("Wyrm", 90, requiredMagicItem="RUNE")], "items": [{"selected": [RUNE]}]}, 5, 150),
        ({"detachments": HOUNDS}, 8, 81),
        ({"detachments": HOUNDS, "detachmentsInUnitStr": True, "strength": 0, "points": 0}, 3, 31),
    ],
)  # fmt: skip
def test_old_world_builder_prices(unit, models, points):
    (found,) = read_roster(json.dumps(army(core=[{**entry("Guard", 10, strength=5), **unit}]))).units
    assert (found.models, found.points) == (models, points)


ENTITIES = '<!DOCTYPE roster [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
REFUSED = {
    "army_list.damaged": [as_xml(HOST)[:-20], as_json(HOST)[:-20], b"// May\n" + as_json(HOST)],
    "file.damaged": [as_rosz(HOST)[:-20], '{"roster": ' + "9" * 5000 + "}"],
    "army_list.catalogue": ["<catalogue/>", zipped({"a.gst": "<gameSystem/>"}), '{"catalogue": {}}'],
    "file.entities": [ENTITIES, ENTITIES.encode("utf-16"), zipped({"a.ros": ENTITIES})],
    "file.too_large": [b" " * (MAX_BYTES + 1)],
    "file.unzips_too_large": [zipped({"a.ros": bytes(MAX_UNZIPPED_BYTES + 1)})],
    "army_list.too_deep": [
        "[" * 100_000,
        "<roster>" + "<forces><force>" * 20_000 + "</force></forces>" * 20_000 + "</roster>",
        '{"roster":' + '{"forces":[' * 200 + "]}" * 200 + "}",
    ],
    "army_list.too_many_parts": ["<roster>" + "<a/>" * 300_001],
    "army_list.too_many_units": [as_json(roster(*[pick("a", "unit")] * 501)), "Unit,Points" + "\na,1" * 501],
    "army_list.not_one_list": [zipped({"a.ros": "", "b.ros": ""})],
    "army_list.unknown_format": ['{"a": 1}', "[]", "<!DOCTYPE html><html>", '<svg xmlns="x"/>'],
    "army_list.no_units": ["<roster/>", json.dumps(army()), "Unit,Points"],
    "army_list.nameless": [as_json(roster(pick(" ", "unit")))],
    "army_list.wrong_value": ['{"roster": []}', as_xml(roster(pick("a", "unit", "many")))],
    "army_list.points_range": [
        as_json(roster(pick("a", "unit", 1, each))) for each in (-1, 1e9, float("nan"))
    ],
    "army_table.not_a_roster": ["Dear Ann,\nsee you on Friday."],
}


@pytest.mark.parametrize("key", REFUSED)
def test_refusals(key):
    for data in REFUSED[key]:
        with pytest.raises(CampaignError) as caught:
            read_roster(data)
        assert caught.value.message.key == key
        assert caught.value.say("ru") != str(caught.value)


def test_files(tmp_path):
    (tmp_path / "Май.owb.json").write_text(json.dumps(army(name="", core=[GUARD])), encoding="utf-16")
    assert read_roster_file(tmp_path / "Май.owb.json").name == "Май"
    for path in (tmp_path, tmp_path / "absent.ros"):
        with pytest.raises(CampaignError, match="no file"):
            read_roster_file(path)


def is_read_soundly_or_refused(data):
    try:
        units = read_roster(data).units
    except CampaignError as error:
        return bool(error.say("ru"))
    return read_roster(roster_csv(units)).units == units


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@seeded
@given(
    st.sampled_from([{"roster": HOST}, army(core=[{**GUARD, "detachments": HOUNDS}])]),
    st.sampled_from([None, True, -1, 2.5, 10**400, float("inf"), "", "x", "\ud800\0", [], [1], {}, [{}]]),
    st.data(),
)
def test_any_value_anywhere(document, value, data):
    document = copy.deepcopy(document)
    node, key = data.draw(st.sampled_from(list(places(document))))
    node[key] = value
    assert is_read_soundly_or_refused(json.dumps(document))


UNITS = [Listing("Копья", 20, 200)]


@seeded
@given(
    st.sampled_from([as_xml(HOST), as_json(HOST), as_rosz(HOST), roster_csv(UNITS), roster_xlsx(UNITS)]),
    st.data(),
)
def test_any_bytes_anywhere(saved, data):
    place, patch = data.draw(st.integers(0, len(saved))), data.draw(st.binary(min_size=1, max_size=4))
    assert is_read_soundly_or_refused(saved[:place] + patch + saved[place + len(patch) :])


@seeded
@given(
    st.lists(
        st.lists(st.tuples(st.integers(1, 40), st.integers(0, 500)), min_size=1, max_size=3),
        min_size=1,
        max_size=4,
    )
)
def test_costs_are_added_and_never_multiplied(units):
    tree = roster(
        *(pick("Unit", "unit", 1, 0, *(pick("Model", "model", *row) for row in rows)) for rows in units)
    )
    expected = [tuple(map(sum, zip(*rows, strict=True))) for rows in units]
    for save in (as_xml, as_json):
        assert [(unit.models, unit.points) for unit in read_roster(save(tree)).units] == expected


def test_settings_and_blocks_that_are_typed_as_units():
    oath = pick("Oath", "unit", 1, 0, pick("To the reeds", "upgrade"))
    newts = pick("Newts", "unit", 1, 0, pick("10 Newts", "unit", 3, 90))
    found = read_roster(as_xml(roster(oath, newts, pick("Summoned Fog", "unit", role="Rare"))))
    assert found.units == (Listing("Newts", 30, 90), Listing("Summoned Fog", 1, 0, "Rare"))
