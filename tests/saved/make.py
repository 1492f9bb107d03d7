"""Saves three campaigns of today's format beside this file: `python -m tests.saved.make`.

One is the demo, with an undo, orders in advance and a step of every kind open. The second is a club's own,
amid a round by post, with a correction to settle. The third is on a traced picture. Keep every released one.
"""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from campaign_kit import Campaign
from campaign_kit.rules.badlands.effects.heroes import die
from campaign_kit.rules.core.agenda import KINDS
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.fighting import declare
from campaign_kit.rules.core.players import enrol
from campaign_kit.rules.core.records import Army, Item, Lasting, Side
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.storage.journal import FORMAT
from campaign_kit.storage.store import Author
from tests.helpers import bots_play, commit, make_demo, store_of

HERE = Path(__file__).parent


def with_every_kind_open(state):
    draft = Draft(state, TableDice(()))
    me, rival = (draft.players[key] for key in (draft.smallest_first()[-1].id, draft.smallest_first()[-2].id))
    home, bare = draft.capital(me.id), draft.built(me.id, None)
    source = draft.tables["events"].note(draft.tables["events"].rows[0])
    draft.edit(rival, relics=2)
    draft.edit(draft.hexes[bare[0]], building="mine")
    ours, theirs, waiting, routed = (
        draft.put(Army(draft.new_id(), player.id, number, hex=where, removed=removed)).id
        for player, number, where, removed in (
            (me, 7, bare[1], False), (rival, 7, bare[1], False), (me, 8, None, False), (me, 9, None, True),
        )
    )  # fmt: skip
    hero, dead = [hero for hero in draft.heroes.values() if hero.player == me.id and hero.status != "dead"][
        :2
    ]
    die(draft, dead)
    draft.queue_next(None)
    draft.put(Lasting(draft.new_id(), Effect("challenge_anyone"), source, "turn", draft.turn, me.id))
    lump = draft.put(Lasting(draft.new_id(), Effect("points", 100), source, "turn", draft.turn, me.id))
    item = draft.put(Item(draft.new_id(), me.id, "", 30, draft.turn))
    battle = declare(draft, (Side(me.id, 0), Side(rival.id, 1)), hex=bare[1], agreed=1000, status="agreed")
    draft.aside("report", player=me.id, battle=battle.id)
    newcomer, settler = enrol(draft, "Newcomer", "Dwarfs"), enrol(draft, "Settler", "Skaven")
    for name in ("A1", "A2"):
        draft.edit(draft.hexes[name], owner=settler.id, building=None, impassable=False)
    draft.edit(draft.hexes["A3"], owner=None, building=None, impassable=False, start=True)
    table = next(name for name in draft.tables if "Omens" in name)
    special = {
        "roll_off": {"players": (me.id, rival.id)},
        "place_capital": {"player": newcomer.id},
        "place_mine": {"player": settler.id},
        "place_fortress": {"player": settler.id},
        "place_army": {"army": waiting},
        "refuge": {"army": routed},
        "swap_dice": {"word": "events", "numbers": (12, 21)},
        "keep_or_reroll": {"word": "injuries", "numbers": (3,)},
        "move_armies": {"armies": (ours,), "numbers": (2,)},
        "misdirect": {"armies": (theirs,), "numbers": (2,), "army": theirs},
        "expedition": {"armies": (ours,)},
        "stand_off": {"armies": (theirs,), "hex": bare[1]},
        "ransom": {"hex": home},
        "keep_hex": {"hex": bare[1], "numbers": (0,)},
        "mine": {"hex": bare[0]},
        "give_item": {"item": item.id},
        "assign_points": {"lasting": lump.id},
        "pick_army": {"battle": battle.id},
        "weather_roll": {"battle": battle.id},
        "now_forced_march": {"effect": Effect("forced_march")},
        "now_control_army": {"effect": Effect("control_army")},
        "amount": {"effect": Effect("points", 50, rolled=True)},
        "dictate_target": {"effect": Effect("dictate_challenge")},
        "gain_building": {"effect": Effect("gain_building", words=("monument",))},
        "mark_hex": {"effect": Effect("mark_hex", words=("razed",))},
        "rolled_event": {"word": "events", "numbers": (12,)},
        **{f"{when}_table": {"word": table, "battle": battle.id} for when in ("player", "turn", "battle")},
        **{kind: {"army": None} for kind in ("unit_honour", "unit_setback", "name_regiment")},
    }
    there = {step.kind for step in draft.steps.values()}
    for kind, details in KINDS.items():
        if (
            kind not in there
            and (details.roll or details.options)
            and "conquest" not in details.run.__module__
        ):
            usual = {"player": me.id, "other": rival.id, "army": ours, "hero": hero.id, "source": source}
            draft.aside(kind, **{**usual, "effect": Effect(kind, 1), **special.get(kind, {})})
    return draft.finish()


def by_the_book(folder):
    with make_demo(folder) as campaign:
        campaign.organiser.set_building("monument")
        campaign.organiser.set_mark("razed")
        campaign.organiser.add_table("Omens", ["A comet", "A crow"], die="D6", when="battle")
        campaign.organiser.add_note("Taken back")
        campaign.undo()
        campaign.organiser.add_note("Kept", reason="To be saved")
        campaign.seat("Ann").orders.give({"Ann I": {"to": "E5"}})
        campaign.seat("Ann").orders.set_standing(ransom=2)
        campaign.organiser.take_replies(
            f"Boris, turn {campaign.turn}\nretreat: home\narmy I: cliam\nswap: never\nwhat else?", play=False
        )
        state = with_every_kind_open(campaign.state)
        commit(store_of(campaign), state, (), kind="edit", action="EveryKind", author=Author())


def a_clubs_own(folder):
    with Campaign.create(
        folder, ["Red", "Blue", "Green", "Grey"], seed=1, system="mighty_empires"
    ) as campaign:
        organiser = campaign.organiser
        organiser.add_member("Red", "Ann", race="Skaven")
        organiser.set_alliance("The League", ["Red", "Blue"])
        organiser.set_house_rules(tie_breaks=["wins", "between"])
        organiser.add_counter("fame")
        organiser.set_count("Red", "fame", 50)
        organiser.set_building("monument", worth=2)
        organiser.set_mark("razed", sign="flame")
        organiser.mark_hex("C4", "razed")
        organiser.set_site("C3", "The Great Town", worth=2)
        organiser.set_sizes({1: 500, 3: 1000})
        organiser.add_table("Scenarios", ["Pitched battle", "Ambush"], die="D6", when="battle")
        bots_play(campaign, lambda _: (campaign.turn, campaign.phase) == (2, "battles"))
        won = next(each for each in campaign.battles if each.turn == 1 and each.winners)
        assert organiser.correct_battle(won.number, played=False)
        campaign.dispatch(folder.with_name("out"))
        battle = next(each for each in campaign.battles if each.turn == 2 and "Red" in each.players)
        organiser.take_replies(
            f"[25.12.2026, 21:04] Ann: Ann, turn 2\nbattle {battle.number}: won; score 15-5"
        )


def on_a_picture(folder):
    picture = Image.new("RGB", (900, 500), "lightblue")
    names = ("Libya", "Egypt", "Chad", "Sudan", "Île Noire", "Нубия")
    corners = {name: (150 + 200 * (at % 3), 80 + 170 * (at // 3)) for at, name in enumerate(names)}
    for x, y in corners.values():
        ImageDraw.Draw(picture).rectangle((x, y, x + 200, y + 170), "tan", "black", 3)
    picture.save(file := folder.with_name("picture.png"))
    with Campaign.create(folder, ["Ann", "Boris"], seed=1, system="conquest") as campaign:
        organiser = campaign.organiser
        organiser.trace_map(
            file, {name: (x + 99, y + 80) for name, (x, y) in corners.items()}, outside=[(20, 20)]
        )
        organiser.set_campaign(look="plain")
        organiser.link("Libya", "Нубия")
        organiser.unlink("Libya", "Egypt")
        organiser.set_place("Chad", name="Tibesti")
        bots_play(campaign, lambda _: campaign.turn == 2)


def main():
    for ending, make in (("", by_the_book), ("-club", a_clubs_own), ("-picture", on_a_picture)):
        target = HERE / f"format-{FORMAT}{ending}.zip"
        with TemporaryDirectory() as scratch, zipfile.ZipFile(target, "x") as saved:
            make(folder := Path(scratch) / "saved")
            for file in sorted(folder.rglob("*")):
                name = file.relative_to(folder)
                if file.is_file() and name.parts[0] != "backups" and not file.name.startswith("."):
                    saved.write(file, name, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
