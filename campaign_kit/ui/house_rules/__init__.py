"""One form of all the house rules. A screen imports fields.html's `fields(rules)`, and reads it here."""

from campaign_kit.rules.core.house_rules import CHOICES, GROUP_OF, RANGES, HouseRules
from campaign_kit.ui.kit import Form

# What `fields` needs in a template's context; import it `with context`.
CONTEXT = {
    "rule_choices": CHOICES,
    "rule_groups": {
        group: [name for name in GROUP_OF if GROUP_OF[name] == group] for group in GROUP_OF.values()
    },
}


def changed_rules(form: Form, rules: HouseRules) -> dict[str, object]:
    """The options that the form sets otherwise than `rules` does."""
    asked: dict[str, object] = {name: form.number(f"rule_{name}", *RANGES[name]) for name in RANGES}
    asked |= {name: form.choice(f"rule_{name}", among) for name, among in CHOICES.items()}
    return {name: value for name, value in asked.items() if value != getattr(rules, name)}
