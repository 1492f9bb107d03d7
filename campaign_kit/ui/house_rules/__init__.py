"""One form of all the house rules. A screen imports fields.html's `fields(rules)`, and reads it here."""

from campaign_kit.rules.house_rules import CHOICES, RANGES, HouseRules
from campaign_kit.ui.kit import Form

# What `fields` needs in a template's context; import it `with context`.
CONTEXT = {
    "rule_choices": CHOICES,
    "rule_groups": {
        "length": ("seasons", "turns_per_season", "victory", "victory_hexes", "finales"),
        "battles": ("battle_points", "one_battle_each", "repeat_challenges", "items_count_to_cap"),
        "land": ("cities", "capitals", "sieges", "defences_stack", "six_always_saves", "ally_truce"),
        "other": ("armies_reset", "citadel_edge", "players_type_dice"),
    },
}


def changed_rules(form: Form, rules: HouseRules) -> dict[str, object]:
    """The options that the form sets otherwise than `rules` does."""
    asked: dict[str, object] = {name: form.number(f"rule_{name}", *RANGES[name]) for name in RANGES}
    asked |= {name: form.choice(f"rule_{name}", among) for name, among in CHOICES.items()}
    return {name: value for name, value in asked.items() if value != getattr(rules, name)}
