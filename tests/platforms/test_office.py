"""LibreOffice reads the workbook, and writes what it saw as one CSV file for each sheet."""

import csv

from campaign_kit import simulate
from tests.platforms.running import run

# Commas, quotes, UTF-8, values as they are shown, every sheet.
AS_CSV = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
STORY = '=1+1, said "Иван"\nи ушёл'


def shown(value):
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def test_libreoffice_sees_the_values_of_the_flat_tables(tmp_path):
    with simulate(tmp_path / "club", players=4, turns=3) as campaign:
        campaign.organiser.set_player("Ann", name="007")
        campaign.organiser.add_member("Boris", "Лена")
        campaign.organiser.correct_battle(1, story=STORY, date="2025-03-09")
        campaign.export(tmp_path / "war.xlsx")
        frames = dict(campaign.frames)
    assert STORY in frames["battles"]["story"]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", AS_CSV, "war.xlsx", cwd=tmp_path)

    assert {file.stem.removeprefix("war-") for file in tmp_path.glob("*.csv")} == set(frames)
    for name, frame in frames.items():
        with (tmp_path / f"war-{name}.csv").open(encoding="utf-8", newline="") as file:
            seen = list(csv.reader(file))
        assert seen == [frame.columns, *([*map(shown, row)] for row in frame.iter_rows())], name
