"""One form of all the house rules. A screen imports fields.html's `fields(rules)`, and reads it here."""

from campaign_kit.rules.core.house_rules import HouseRules
from campaign_kit.ui.kit import Form


def changed_rules(form: Form, rules: HouseRules) -> dict[str, object]:
    """The options that the form sets otherwise than `rules` does."""
    _, ranges, choices = rules.declared()
    asked: dict[str, object] = {
        name: form.number(f"rule_{name}", *ranges[name]) for name in ranges if rules.matters(name)
    }
    asked |= {
        name: form.choice(f"rule_{name}", among) for name, among in choices.items() if rules.matters(name)
    }
    sent = set(form)
    for name, among in rules.lists().items():
        if places := [field for place in range(len(among)) if (field := f"rule_{name}_{place}") in sent]:
            asked[name] = tuple(dict.fromkeys(filter(None, map(form.text, places))))
    return {name: value for name, value in asked.items() if value != getattr(rules, name)}
