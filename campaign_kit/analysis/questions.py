"""The questions that clubs ask, each answered with a chart."""

import polars as pl

from campaign_kit.errors import CampaignError
from campaign_kit.looks import look_of
from campaign_kit.words import say, voice_of

from . import charts, queries
from .charts import Chart, Row, number
from .played import Played

_HEXES_SHOWN = 10


class Analysis:
    """Each method reads the campaign as it is then, and gives a chart whose `frame` holds the numbers."""

    def __init__(self, campaign: Played, language: str | None = None) -> None:
        if not isinstance(campaign, Played):
            raise CampaignError("argument.campaign", value=repr(campaign)[:60])
        self._campaign, self._language = campaign, language or campaign.language

    def growth(self) -> Chart:
        """turn, player, hexes, relics, the gain in score over three turns, and the score, from the start."""
        frame = queries.growth(self._campaign.frames)
        points: dict[str, list[tuple[int, int]]] = {}
        figures = {}
        for turn, player, gain, score in frame.select("turn", "player", "gain", "score").iter_rows():
            points.setdefault(player, []).append((turn, score))
            figures[player] = f"{score} ({number(gain, self._language, '+g')})" if gain else str(score)
        name = "growth" if (frame["score"] == frame["hexes"]).all() else "growth_by_score"
        shape = charts.lines(points)
        return self._draw("lines", name, frame, colours=self._colours(), figures=figures, **shape)

    def head_to_head(self) -> Chart:
        """player, opponent, wins, draws, losses."""
        frame = queries.head_to_head(self._campaign.frames)
        records = {row[:2]: row[2:] for row in frame.iter_rows()}
        fought = set(frame["player"])
        playing = {each.name for each in self._campaign.state.players.values() if not each.left}
        colours = {name: colour for name, colour in self._colours().items() if name in fought | playing}
        return self._draw("matrix", "head_to_head", frame, colours=colours, records=records)

    def members(self) -> Chart:
        """member, player, played, won, drawn, lost: the records of the teams' members, best first."""
        frame, colours = queries.members(self._campaign.frames), self._colours()
        rows = [
            Row(name, [won], f"{won}–{drawn}–{lost}", team, colours[team])
            for name, team, _, won, drawn, lost in frame.iter_rows()
        ]
        return self._draw("bars", "members", frame, **charts.bars(rows))

    def points_edge(self) -> Chart:
        """edge, battles, the larger army's wins, their share, and its interval from low to high."""
        frame = queries.points_edge(self._campaign.frames)
        rows = [
            Row(self._say(f"edge_{edge}"), ends, f"{ends[0]:.0%}", self._say("won_of", wins=wins, battles=of))
            for edge, of, wins, *ends in frame.iter_rows()
        ]
        return self._draw("ranges", "points_edge", frame, **charts.ranges(rows, 0.5, "{:.0%}".format))

    def contested_hexes(self) -> Chart:
        """hex, battles, conquests, total. The chart shows the first ten."""
        frame = queries.contested_hexes(self._campaign.frames)
        rows = [
            Row(
                self._campaign.state.atlas.called(name),
                (battles, conquests),
                str(total),
                f"= {battles} + {conquests}",
            )
            for name, battles, conquests, total in frame.head(_HEXES_SHOWN).iter_rows()
        ]
        key = self._say("battles"), self._say("conquests")
        return self._draw("bars", "contested_hexes", frame, **charts.bars(rows, key))

    def mine_yields(self) -> Chart:
        """player, points (or gold, where mines pay that), relics, rolls."""
        frame, colours = queries.mine_yields(self._campaign.frames), self._colours()
        state = self._campaign.state
        detail = "mine_detail" if state.has("relics") else "mine_rolls"
        rows = [
            Row(name, [paid], str(paid), self._say(detail, rolls=rolls, relics=relics), colours[name])
            for name, paid, relics, rolls in frame.iter_rows()
        ]
        return self._draw(
            "bars", "mine_gold" if state.has("gold") else "mine_yields", frame, **charts.bars(rows)
        )

    def dice_luck(self) -> Chart:
        """player, dice, their mean, its interval from low to high, and a verdict: low, fair or high."""
        frame, colours = queries.dice_luck(self._campaign.frames), self._colours()
        rows = [
            Row(
                name,
                ends,
                number(ends[0], self._language, ".2f"),
                self._say("dice", count=n),
                colours.get(name, ""),
            )
            for name, n, *ends, _ in frame.iter_rows()
        ]
        findings = [
            self._say(f"dice_{verdict}", players=names)
            for verdict in ("low", "high")
            if (names := frame.filter(verdict=verdict)["player"].to_list())
        ]
        finding = " ".join(findings) or (self._say("dice_fair") if rows else "")
        shape = charts.ranges(rows, queries.FAIR_DIE, lambda value: number(value, self._language))
        return self._draw("ranges", "dice_luck", frame, finding, **shape)

    def _say(self, key: str, **values: object) -> str:
        return say(f"chart.{key}", voice_of(self._campaign.state, self._language), **values)

    def _colours(self) -> dict[str, str]:
        players = self._campaign.state.players.values()
        present = {player.name: player.colour for player in players}
        former = {holder.name: player.colour for player in players for holder in player.former}
        colours = present | {name: colour for name, colour in former.items() if name not in present}
        return {name: look_of(self._campaign.state).colour(colour) for name, colour in colours.items()}

    def _draw(self, kind: str, name: str, frame: pl.DataFrame, finding: str = "", **shape: object) -> Chart:
        title, note = self._say(name), self._say(f"{name}_note")
        voice = voice_of(self._campaign.state, self._language)
        return charts.draw(kind, title, note, frame, voice, finding, **shape)
