import html
import re

import pytest

from campaign_kit.publish.battle_sheet import TEMPLATE, battle_sheet
from campaign_kit.rules.core.actions import Agree, ChooseUnit, battle_label
from campaign_kit.rules.core.edits.rosters import EditUnit, RemoveUnit
from campaign_kit.rules.core.fighting import declare, side_of
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.records import Lasting, Side
from campaign_kit.rules.core.tables import Note
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.ui.kit import render
from tests.rules.edits.mustered import HOSTILE, Muster
from tests.rules.scenario import AUTUMN, WINTER


def page(war, number=1, language="en"):
    battle = war.battle(number)
    return render(
        TEMPLATE, language, sheet=battle_sheet(war.state, battle), label=battle_label(war.state, battle.id)
    )


def words(war, number=1, language="en"):
    main = page(war, number, language).split("<main>")[1].split("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.sub("</?[bi]>", "", main))).split())


def test_the_sum_is_shown_with_each_bonus_and_the_cut():
    war = Muster().grant("Ann", "points 300").land("D2", "Boris", "fortress").clash()
    assert "Agreed points points 300 +300 Fields Must take part" in words(war)
    text = words(war.do(Agree(750)))
    assert "Hex D2: plains, fortress. It belongs to Boris." in text
    assert "Agreed points 750 points 300 +300 cut to 937, 25% above the smaller army −113 Fields 937" in text
    assert (
        "Old Guard Named Regiment 20 × Warriors: Shields, Musician 200 Points left for the rest 587" in text
    )
    assert "Spring: Mud and new growth" in text and "over the" not in text


@pytest.mark.parametrize(
    ("points", "roster", "named"), [(770, False, False), (769, True, False), (349, True, True)]
)
def test_too_large_a_roster_is_a_warning(points, roster, named):
    text = words(Muster().clash().do(Agree(points)))
    assert (f"The roster costs 770, which is {770 - points} over the {points} allowed." in text) == roster
    assert (f"cost 350 points, more than the agreed {points}." in text) == named


def test_an_absent_hero_is_named_and_not_paid_for():
    war = Muster()
    text = words(war.change(war.hero("Ann I"), status="captured").clash().do(Agree(700)))
    assert "Grim is absent: a prisoner." in text
    assert "Points left for the rest 500" in text and "The roster's points: 620." in text


@pytest.mark.parametrize(
    ("die", "told"), [(2, "The weather roll is 2. Blizzard"), (3, "The weather roll is 3. Clear")]
)
def test_the_winter_roll(die, told):
    war = Muster(turn=WINTER).clash().do(Agree(2000))
    assert "Roll a D6 before the battle. On 2 or less — Blizzard" in words(war)
    assert told in words(war.roll(die))


def test_storm_site_and_race():
    war = Muster(turn=AUTUMN, races={"Ann": "Vampire Counts", "Boris": "Bretonnia"})
    with war.editing() as game:
        game.edit(war.hex("H7"), site="Old Well", note="Mind the drop.")
        game.put(
            Lasting(
                game.new_id(), Effect("battle_note"), Note(Text("Old Well"), Text("Fog.")), "never", hex="H7"
            )
        )
    text = words(war.clash("H7").do(Agree(2000, storm=True)))
    for told in (
        "plains, Old Well",
        "Mind the drop.",
        "Old Well: Fog.",
        "gains 2 relics",
        "Citadel is overhead",
        "Hard to kill",
    ):
        assert told in text
    assert "Born in the saddle" not in text


def test_what_a_battle_leaves_behind_is_on_the_next_sheet_and_not_on_its_own():
    war = Muster(races={"Boris": "Skaven"}).arm("Ann I", 40).clash().report("Ann", lost=["Ann I", "Boris I"])
    war.roll(4, of="victor").do(ChooseUnit(war.unit("Cannon").id))
    war.roll(4, of="injury", by="Ann").roll(5, of="injury", by="Boris").roll(2, of="loser")
    war.finish_turn().grant("Ann", "battle_note").clash()
    marks = (
        "Haunted (inflicted by Boris, Skaven)",
        "Battle Honours (Cannon)",
        "Cracked Skull",
        "Thinned Ranks",
        "battle_note",
        "Sword: a found item",
    )
    assert [each for each in marks if each not in words(war, 2)] == []
    assert [each for each in marks if each in words(war, 1)] == []
    assert "Ночные кошмары (обидчик: Boris, Скавены)" in words(war, 2, "ru")
    war.do(RemoveUnit(war.unit("Cannon").id)).do(RemoveUnit(war.unit("Old Guard").id))
    assert "Battle Honours" not in words(war, 2) and "Old Guard" not in words(war, 2)
    assert "Old Guard" in words(war, 1)


def test_next_battle_effects_show_before_the_battles_open():
    war = (
        Muster().grant("Ann", "battle_note").land("B3", "Ann", "mine").place({"Ann I": "D2", "Boris I": "D2"})
    )
    war.begin("challenges").skip_to("mine")
    assert "battle_note" in words(war)


def test_teams_garrisons_and_stand_ins():
    war = Muster(players=3)
    with war.editing() as game:
        ann = side_of(game, war.id("Ann"), 0, war.army("Ann I").id)
        sides = ann, Side(war.id("Boris"), 0, stand_in="Eve"), Side(war.id("Clara"), 1, agreed=3000)
        declare(game, sides, agreed=1000, capped=False, rewards=(Effect("relics", 2),))
    text = words(war)
    assert "Ann + Boris v Clara" in text and "garrison · side 1 · played by Eve" in text
    assert "Fields 3000" in text and "25% limit does not apply" in text and "relics: +2" in text


def test_a_units_name_is_plain_text():
    war = Muster().clash()
    war.do(EditUnit(war.unit("Old Guard").id, "name", HOSTILE[1])).do(
        EditUnit(war.unit("Old Guard").id, "title", HOSTILE[0])
    )
    assert "<img" not in page(war) and all(name in words(war) for name in HOSTILE)
