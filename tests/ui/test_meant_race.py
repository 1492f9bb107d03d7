import pytest

from campaign_kit.storage.table_files import shipped_tables


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Chaos", ["Beastmen", "Chaos Dwarfs", "Daemons of Chaos", "Warriors of Chaos"]),
        ("хаос", ["Beastmen", "Chaos Dwarfs", "Daemons of Chaos", "Warriors of Chaos"]),
        ("Эльфы", ["Dark Elves", "High Elves", "Wood Elves"]),
        ("Skavn", ["Skaven"]),
        ("Dwarfs", []),
        ("Fimir", []),
        ("", []),
    ],
)
def test_a_name_that_is_part_of_others_or_a_slip_resembles_them(typed, meant):
    assert [row.name.en for row in shipped_tables()["races"].resembling(typed)] == meant


@pytest.mark.parametrize("form", ["join", "change", "hand_over"])
@pytest.mark.parametrize(("picked", "bonus"), [("Warriors of Chaos", "Warriors of Chaos"), ("*", "")])
def test_the_people_forms_ask_which_army_is_meant(screen, campaign, form, picked, bonus):
    tab, typed, revision = (
        screen().open("organiser", "people"),
        {"name": "Zoe", "race": "Хаос"},
        campaign.revision,
    )
    assert "Warriors of Chaos" in tab.attempt(form, typed)["problem"]
    assert campaign.revision == revision and "Does “Хаос” have a race bonus?" in tab.text
    tab.press(form, typed | {"race_meant": picked})
    assert [(p.race, p.bonus) for p in campaign.state.players.values() if p.name == "Zoe"] == [
        ("Хаос", bonus)
    ]
    assert "have a race bonus?" not in tab.text
