"""Programs written for a release go on working. A release's record is never made again."""

import json
from pathlib import Path

import pytest

from tests.released.surface import surface

RECORDS = sorted(Path(__file__).parent.glob("*.json"))


def breaks(name, then, now):
    if now is None:
        return True
    if name.startswith("command "):
        return not set(then) <= set(now)
    if name.startswith("table "):
        return now[: len(then)] != then
    in_order = [each.rstrip("=") for each in then if not each.startswith("*")]
    return (
        [each.rstrip("=") for each in now[: len(in_order)]] != in_order
        or not {each.strip("*=") for each in then} <= {each.strip("*=") for each in now}
        or any(each not in then for each in now if not each.endswith("="))
    )


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.stem)
def test_every_name_argument_column_and_flag_of_a_release_is_still_there(record, tmp_path):
    now, released = surface(tmp_path / "war"), json.loads(record.read_text(encoding="utf-8"))
    assert {name: now.get(name) for name, then in released.items() if breaks(name, then, now.get(name))} == {}


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (["hex", "name=", "worth=", "*note=", "*reason="], False),
        (["hex=", "name=", "note="], False),
        (None, True),
        (["name=", "hex", "*note="], True),
        (["hex", "name", "*note="], True),
        (["hex", "name="], True),
        (["hex", "name=", "*note=", "*worth"], True),
    ],
)
def test_what_counts_as_a_break(now, broken):
    assert breaks("set_site", ["hex", "name=", "*note="], now) == broken
