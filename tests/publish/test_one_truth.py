"""After any play, every page gives the same records, land and scores.

Set ONE_TRUTH_SEEDS, such as to 3-40, to run it longer.
"""

import io
import os
import re
from collections import Counter
from contextlib import suppress
from html import unescape
from pathlib import Path
from random import Random
from types import SimpleNamespace

import polars as pl
import pytest
from openpyxl import load_workbook

import campaign_kit
from campaign_kit import Analysis, CampaignError
from campaign_kit.analysis.simulation import bot_players
from campaign_kit.keeper.new import create_store
from campaign_kit.publish.chronicle.story import chapters
from campaign_kit.storage.beginning import beginning
from campaign_kit.ui.kit.templates import render
from campaign_kit.words import say, voice_of
from tests.campaign.random_edits import RandomEdits
from tests.helpers import bot_move, campaign_in, store_of
from tests.replies.posting import filled, letters, send_out, template_in
from tests.replies.test_any_route import winners_at
from tests.rules.drawn import games, store_on

SEEDS = range(*map(int, os.environ.get("ONE_TRUTH_SEEDS", "2").split("-")))
GAMES = ("badlands", "conquest", "mighty_empires")
STANDINGS = Path(campaign_kit.__file__).parent / "ui" / "dashboard" / "standings.html"


class Club:
    """It plays at random, and keeps its own note of who sat at each battle."""

    def __init__(self, campaign, random):
        self.campaign, self.random, self.sat, self.heirs = campaign, random, {}, iter(range(1000))

    def go_on(self):
        ways = {
            self.by_hand: 30, self.by_post: 3, self.by_paper: 3, self.hand_over: 1, self.correct: 3,
            self.edit_the_map: 3, self.campaign.undo: 1,
        }  # fmt: skip
        with suppress(CampaignError):
            self.random.choices(list(ways), ways.values())[0]()
        state = self.campaign.state
        self.sat = {
            battle.id: self.sat.get(battle.id) or {each: state.name(each) for each in battle.players}
            for battle in state.battles.values()
            if battle.settled
        }

    def by_hand(self):
        for _ in range(3):
            if self.campaign.pending:
                bot_move(self.campaign, self.random)

    def by_post(self):
        send_out(self.campaign)
        names = [each.name for each in self.campaign.state.players.values()]
        winners = winners_at(self.campaign, self.random)
        for text in filter(template_in, letters(self.campaign).values()):
            heading, blanks = template_in(text)
            lines = (filled(each, text, names, self.random, winners) for each in blanks)
            self.campaign.organiser.take_replies("\n".join((heading, *lines)), play=False)
        self.campaign.organiser.play_replies()

    def by_paper(self):
        if self.campaign.state.has("paper"):
            self.campaign.do(RandomEdits(self.campaign.state, self.random).paper())

    def hand_over(self):
        player = self.random.choice(list(self.campaign.state.players.values()))
        self.campaign.organiser.hand_over(player.name, f"Heir{next(self.heirs)}")

    def correct(self):
        self.campaign.do(edit := RandomEdits(self.campaign.state, self.random).correction())
        self.campaign.organiser.return_spoils(self.campaign.state.battles[edit.battle].number)

    def edit_the_map(self):
        organiser, random, state = self.campaign.organiser, self.random, self.campaign.state
        if state.is_drawn and random.random() < 0.5:
            one, other = map(state.atlas.called, random.sample(list(state.hexes), 2))
            random.choice(
                (
                    lambda: organiser.remove_hexes(one),
                    lambda: organiser.unlink(one, other),
                    lambda: organiser.set_place(one, name=f"New {one}"),
                )
            )()
        elif not state.is_drawn and random.random() < 0.7:
            organiser.resize_map(random.choice(("north", "west", "south", "east")), random.choice((-1, 1)))
        else:
            owner = random.choice([None, *(each.name for each in state.players.values())])
            organiser.set_hex(random.choice(list(state.hexes)), owner=owner)

    def records(self):
        """Won, drawn and lost, by the name of whoever has each empire now."""
        state, counted = self.campaign.state, Counter()
        for battle in filter(lambda each: each.played, state.battles.values()):
            counted.update((self.sat[battle.id][side.player], side.result) for side in battle.sides)
        names = (each.name for each in state.players.values())
        return {name: tuple(counted[name, result] for result in ("win", "draw", "loss")) for name in names}


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def table_rows(html):
    return [text_of(row) for row in re.findall(r"<tr.*?</tr>", html, re.DOTALL)[1:]]


def row_of(rows, name):
    return next(row for row in rows if re.match(rf"\d+\.? {name}\b", row))


def check_the_present(club, folder):
    campaign, records = club.campaign, club.records()
    state = campaign.state
    hexes = Counter(state.name(place.owner) for place in state.hexes.values())
    scores = {each.name: state.size(each.id) for each in state.players.values()}
    chronicle = campaign.export(folder / "out.html").read_text(encoding="utf-8")
    in_chronicle = table_rows(chronicle.partition('class="standings"')[2].partition("</table>")[0])
    on_screen = table_rows(render(STANDINGS, "en", state=state, visit=SimpleNamespace(player=None)))
    post = campaign.export(folder / "out.txt").read_text(encoding="utf-8")
    for name, (won, drawn, lost) in records.items():
        figures = (
            f"{scores[name]} {hexes[name]}" if any(scores[n] != hexes[n] for n in scores) else hexes[name]
        )
        standing = campaign.standings.filter(player=name).select("won", "drawn", "lost", "hexes", "score")
        assert standing.row(0) == (won, drawn, lost, hexes[name], scores[name])
        assert re.search(rf" {figures} (\d+ )*{won}–{drawn}–{lost}$", row_of(in_chronicle, name))
        record = f"W {won} · D {drawn} · L {lost} " if won + drawn + lost else ""
        assert f" {record}{figures}" in row_of(on_screen, name) and bool(record) == (
            "W " in row_of(on_screen, name)
        )
        line = next(each for each in post.split("\n") if re.search(rf"\d\. {name}\b.*—", each))
        assert say("game.hexes", voice_of(state, "en"), count=hexes[name]) in line
        assert (f"won {won}, drawn {drawn}, lost {lost}" in line) == bool(record)
        results = campaign.frames["battles"].filter(player=name)["result"].to_list()
        assert tuple(map(results.count, ("win", "draw", "loss"))) == (won, drawn, lost)
        assert campaign.frames["players"].filter(player=name)["hexes"].item() == hexes[name]


def check_the_past(campaign):
    frames, state = campaign.frames, campaign.state
    owned = Counter(frames["ownership"].select("turn", "owner").rows())
    standings = frames["standings"].select("turn", "player", "hexes", "score").rows()
    assert [(turn, name, owned[turn, name]) for turn, name, *_ in standings] == [
        each[:3] for each in standings
    ]
    told = {
        (chapter.turn, state.name(each.player), each.hexes, each.score)
        for chapter in chapters(store_of(campaign).history)
        for each in chapter.scores
    }
    charted = set(Analysis(campaign).growth().frame.select("turn", "player", "hexes", "score").rows())
    # The chronicle has no table for the moment at which a latecomer got his land.
    first = store_of(campaign).history.kept_state(beginning(store_of(campaign).history).revision)
    late = {each.name for each in state.players.values() if not first.empire(each.id)}
    starts = {min(row for row in charted if row[1] == name) for name in late & {row[1] for row in charted}}
    assert set(standings) <= charted <= told | starts
    assert not standings or 0 in {turn for turn, *_ in charted}


def check_the_workbook(campaign, folder):
    book = load_workbook(io.BytesIO(campaign.export(folder / "out.xlsx").read_bytes()), read_only=True)
    voice = voice_of(campaign.state, "en")
    for name in ("standings", "ownership", "beginning", "battles"):
        headings, *rows = book[name].iter_rows(values_only=True)
        terms = {"hex": voice.term("place"), "hexes": voice.term("places")}
        own = {terms.get(each, each): each for each in campaign.frames[name].columns}
        columns = [own[each] for each in headings]
        plain = [each for each in columns if each not in ("opponents", "table_rows", "date")]
        cells = [tuple(row[columns.index(each)] for each in plain) for row in rows]
        named = campaign.frames[name].with_columns(pl.col("^hex$").replace(voice.place_names))
        assert cells == named.select(plain).rows()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_every_page_tells_the_same(tmp_path, game, seed):
    players, rules = bot_players(4, seed), {"victory_size": 0} if game == "mighty_empires" else {}
    store = create_store(tmp_path / "club", players, seed=seed, system=game, house_rules=rules, durable=False)
    check_every_page(store, tmp_path, game, seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("kind", "game", "rules"), games())
def test_and_so_on_a_drawn_map(tmp_path, kind, game, rules, seed):
    endless = {"victory_size": 0} if game == "mighty_empires" else {}
    store = store_on(tmp_path / "club", kind, game, bot_players(3, seed), seed, **rules, **endless)
    check_every_page(store, tmp_path, game, seed)


def check_every_page(store, tmp_path, game, seed):
    with campaign_in(store) as campaign:
        club = Club(campaign, Random(seed))
        for _ in range(2):
            for _ in range(70 if game == "badlands" else 25):
                club.go_on()
            check_the_present(club, tmp_path)
            check_the_past(campaign)
        check_the_workbook(campaign, tmp_path)
        assert campaign.state.standings and club.sat
