import re
from pathlib import Path

import pytest
from msgspec.structs import asdict

from campaign_kit.rules.badlands.house_rules import BadlandsRules
from campaign_kit.rules.core.system import SYSTEMS
from campaign_kit.words import catalogue
from tests.rules.scenario import refused

GROUPS, RANGES, CHOICES = BadlandsRules.declared()
LISTS = BadlandsRules.lists()


def word(value):
    if isinstance(value, tuple):
        return ", ".join(value)
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def test_a_switch_may_be_set_with_yes_and_no():
    assert BadlandsRules().changed(sieges="yes", ally_truce="no") == BadlandsRules(
        sieges=True, ally_truce=False
    )


@pytest.mark.parametrize(
    ("wrong", "why"),
    [({"siege": True}, "unknown_option"), ({"cities": 1}, "bad_option"), ({"seasons": 0}, "bad_number")],
)
def test_a_wrong_name_or_value_is_refused(wrong, why):
    with refused(why):
        BadlandsRules().changed(**wrong)


def test_the_rules_page_has_every_house_rule_with_its_values_and_default():
    def values(name):
        return (
            "–".join(map(str, RANGES[name]))
            if name in RANGES
            else ", ".join(map(word, (CHOICES | LISTS)[name]))
        )

    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \| (.+?) \|", page.partition("## House rules")[2], re.MULTILINE)
    assert sorted(rows) == sorted(
        (name, values(name), word(v)) for name, v in asdict(BadlandsRules()).items()
    )


def form_words(rules):
    (groups, ranges, choices), lists = rules.declared(), rules.lists()
    values = [f"{name}_{word(value)}" for name, among in choices.items() for value in among]
    names = (*ranges, *choices, *lists)
    return {
        *(f"house_rule_group.{group}" for group in groups),
        *(f"{section}.{name}" for section in ("house_rule", "house_rule_about") for name in names),
        *(f"{section}.{each}" for section in ("house_rule_value", "house_rule_meaning") for each in values),
        *(f"house_rule_value.{name}_{each}" for name, listed in lists.items() for each in listed),
    }


def test_every_house_rule_has_the_words_that_its_form_needs():
    needed = set().union(*(form_words(system.options) for system in SYSTEMS.values()))
    assert {key for key in catalogue() if key.startswith("house_rule") and "_no_seasons" not in key} == needed
