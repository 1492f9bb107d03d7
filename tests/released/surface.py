"""What programs may rely on. `python -m tests.released.surface > FILE` records it for a release."""

import inspect
import json
import tempfile
from pathlib import Path

import typer

import campaign_kit
from campaign_kit import Analysis, simulate
from campaign_kit.cli import app


def surface(folder):
    """By name: a function's parameters, a table's columns or a command's flags, in their order."""
    found = {name: _parameters(getattr(campaign_kit, name)) for name in campaign_kit.__all__}
    found["Campaign"] = []  # only `create` and `open` make one
    with simulate(folder, players=3, turns=2) as campaign:
        seat, analysis = campaign.seat("Ann"), Analysis(campaign)
        held = {
            "campaign": campaign,
            "organiser": campaign.organiser,
            "seat": seat,
            "orders": seat.orders,
            "decision": campaign.pending[0],
            "battle": campaign.battles[0],
            "roll": campaign.rolls[0],
            "analysis": analysis,
            "answer": analysis.growth(),
        }
        for label, each in held.items():
            for name in (name for name in dir(each) if not name.startswith("_")):
                member = getattr(each, name)
                found[f"{label}.{name}"] = _parameters(member) if inspect.isroutine(member) else []
        for name, frame in campaign.frames.items():
            found[f"table {name}"] = [f"{column}: {kind}" for column, kind in frame.schema.items()]
    for name, command in typer.main.get_command(app).commands.items():
        found[f"command {name}"] = [flag for each in command.params for flag in each.opts]
    return found


def _parameters(function):
    """`*name` is given by name only, and `name=` may be left out."""
    return [
        "*" * (each.kind >= each.KEYWORD_ONLY)
        + each.name
        + "=" * (each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
        for each in inspect.signature(function).parameters.values()
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lines = (json.dumps({name: parts})[1:-1] for name, parts in surface(Path(scratch) / "war").items())
        print("{\n" + ",\n".join(lines) + "\n}")
