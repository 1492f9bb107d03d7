"""The `campaign-kit` command. Heavy parts are imported by the command that needs them."""

import gc
import json
import os
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from campaign_kit.campaign import Campaign
from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.words import Voice, say, voice_of

app = typer.Typer(
    help="The book-keeper of a tabletop map campaign.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Folder = Annotated[Path, typer.Argument(help="The campaign's folder.", show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]


@app.command()
def serve(
    folder: Annotated[Path | None, typer.Argument(help="The campaign's folder.", show_default=False)] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The port to listen on.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The HTTPS address of a proxy or a tunnel that leads here."),
    ] = None,
) -> None:
    """Show the dashboard, or with no campaign yet the start page."""
    from campaign_kit.ui.start.terminal import serve

    gc.freeze()  # Bokeh collects garbage as each tab closes, and would go through every library each time
    serve(folder, lan=lan, port=port, browser=not no_browser, public_url=public_url)


@app.command()
def simulate(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.", show_default=False)],
    players: Annotated[int, typer.Option(help="How many bots play.")] = 8,
    seed: Annotated[int, typer.Option(help="The same seed gives the same war.")] = 1,
    turns: Annotated[int | None, typer.Option(help="Stop after this many turns.")] = None,
    system: Annotated[str, typer.Option(help="The game: badlands, conquest or mighty_empires.")] = "badlands",
) -> None:
    """Have bots play a campaign into a new folder."""
    from campaign_kit.analysis.simulation import play_into

    play_into(folder, players, seed, turns, None, system)
    status(folder)


@app.command()
def status(folder: Folder, as_json: AsJson = False) -> None:
    """Show the turn, the phase, the standings and who is waited for."""
    from campaign_kit.publish.summary import summary

    with closing(Keeper.open(folder, read_only=True)) as keeper:
        now, voice = summary(keeper), voice_of(keeper.state, "en")
    _warn_of_rivals(folder)
    if as_json:
        print(json.dumps(now, indent=2))
    else:
        _print_status(now, voice)


@app.command()
def check(folder: Folder) -> None:
    """Verify the journal and the CSV tables. Exits with 0 if all is sound."""
    from campaign_kit.storage.copies import conflict_files
    from campaign_kit.storage.store import Store, check
    from campaign_kit.storage.table_files import read_tables

    problems = check(folder)
    if not problems or os.path.isdir(folder / "tables"):  # noqa: PTH112  (Path's own can raise)
        system = None
        if not problems:
            with closing(Store.open(folder, read_only=True)) as store:
                system = store.state.about.system
        problems += read_tables(folder, system)[1]
    for problem in problems:
        print(say(problem), file=sys.stderr)
    if problems:
        raise typer.Exit(1)
    print("The journal and the tables are sound.")
    for file in conflict_files(folder):
        print(f"{file.name} looks like a sync client's copy. It adds no play that can be read.")


@app.command()
def restore(
    folder: Folder,
    name: Annotated[str | None, typer.Argument(help="From the list, or such as turn-3.")] = None,
) -> None:
    """Go back to a backup, or choose between histories. With no name, list them."""
    _warn_of_loss(folder)
    if name is None:
        print("\n".join(map(str, Campaign.backups(folder))) or say("start.no_backups"))
    else:
        Campaign.restore(folder, name).close()
        status(folder)


@app.command()
def roster(
    file: Annotated[Path, typer.Argument(help="A list builder's file, or a table.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Read an army list, and show its units and points."""
    from campaign_kit.rosters import read_roster_file

    army = read_roster_file(file)
    for warning in army.warnings:
        print(say(warning), file=sys.stderr)
    if as_json:
        units = [{"name": unit.name, "models": unit.models, "points": unit.points} for unit in army.units]
        print(json.dumps({"name": army.name, "points": army.points, "units": units}, indent=2))
    else:
        print(f"{army.name or file.name}: {army.points} points")
        _print_table(("Unit", "Models", "Points"), ((u.name, u.models, u.points) for u in army.units))


@app.command()
def export(
    folder: Folder,
    out: Annotated[
        Path,
        typer.Argument(
            help="The file to write. Its ending says what: .html the chronicle, .svg, .png or .geojson the "
            "map, .xlsx all tables, .txt, .md or .bbcode the status post, .orders.html the order forms.",
            show_default=False,
        ),
    ],
    language: Annotated[str, typer.Option(metavar="en|ru", help="English or Russian.")] = "en",
) -> None:
    """Publish the chronicle, the map, the tables, the status post or the order forms."""
    with Campaign.open(folder, read_only=True) as campaign:
        print(f"Saved {campaign.export(out, language)}")
    _warn_of_rivals(folder)


@app.command()
def dispatch(
    folder: Folder,
    out: Annotated[Path, typer.Argument(help="The folder to write in.", show_default=False)],
    language: Annotated[str, typer.Option(metavar="en|ru", help="Of the news.")] = "en",
) -> None:
    """Send the month out by post: the news and its map, and a message and a page for each player."""
    from campaign_kit.keeper.post import is_current

    with closing(Keeper.open(folder, read_only=True)) as keeper:
        is_sent = is_current(keeper.store.history)  # then it can be written while the campaign is served
    try:
        campaign = Campaign.open(folder, read_only=is_sent)
    except CampaignError as error:
        if error.message.key.startswith("storage.locked"):
            raise CampaignError("send_out.served", folder=str(folder)) from None
        raise
    with campaign:
        print(f"Saved in {campaign.dispatch(out, language)}")
    _warn_of_rivals(folder)


def _warn_of_loss(folder: Path) -> None:
    from campaign_kit.storage.backups import loss

    if lost := loss(folder):
        print(say(lost), file=sys.stderr)


def _warn_of_rivals(folder: Path) -> None:
    from campaign_kit.storage.backups import choices

    _warn_of_loss(folder)
    if choices(folder):
        print(f'{say("rescue.differ")} See: campaign-kit restore "{folder}"', file=sys.stderr)


def _print_status(now: dict[str, Any], voice: Voice) -> None:
    phase = "over" if now["over"] else say(f"phase.{now['phase']}", voice).lower()
    turn = f"turn {now['turn']} of {now['turns']}" if now["turns"] else f"turn {now['turn']}"
    print(f"{now['name']}: {', '.join(filter(None, (turn, now['season'], phase)))}")
    race = ("race",) if any(row["race"] for row in now["standings"]) else ()
    shown = ("place", "player", *race, *now["columns"])
    headings = (voice.term("places") if key == "hexes" else key.replace("_", " ") for key in shown)
    _print_table(
        (*map(str.capitalize, headings), "W-D-L"),
        ((*map(row.get, shown), "{won}-{drawn}-{lost}".format_map(row)) for row in now["standings"]),
    )
    for name, score in now["alliances"].items():
        print(f"{name}: {score}")
    if now["over"]:
        print(f"Winner: {', '.join(now['winners'])}")
    for decision in now["pending"]:
        print(f"Waiting: {decision['prompt']}")


def _print_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(*(Column(heading, overflow="fold") for heading in headings))
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))  # Text, so that a name is not read as markup
    Console().print(table)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console that lacks a name's letters still prints the rest
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="campaign-kit")
    except CampaignError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
