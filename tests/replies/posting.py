"""An organiser's moves by post, and players who know only what their own message says."""

import re

from campaign_kit.keeper import Actor
from campaign_kit.publish import dispatch
from campaign_kit.rules.core.questions import asked
from tests.helpers import keeper_of

FIRST = "Boris, turn 1\narmy I: stay; challenge Clara\n\n"


def said(minute, who, text):
    return f"[20.10.2026, 12:{minute:02}] {who}: {text}\n"


def file(campaign, *messages):
    return "\n".join(campaign.organiser.take_replies("".join(messages), play=False))


def her(campaign):
    return Actor(keeper_of(campaign), organiser="")


def send_out(campaign):
    dispatch.send_out(her(campaign))


def letters(campaign, language="en"):
    return {each.reader.name: each.text for each in dispatch.Dispatch(keeper_of(campaign), language).letters}


def letter(campaign, name):
    return letters(campaign)[name]


def news(campaign):
    return "\n".join(dispatch.Dispatch(keeper_of(campaign), "en").news)


def questions(campaign, name=None):
    return [each for each in asked(campaign.state) if name in (None, campaign.state.name(each.player))]


def reply(campaign, name, *lines, play=True):
    text = "\n".join((f"{name}, turn {campaign.turn}", *lines))
    return campaign.organiser.take_replies(text, play=play)


def template_in(text):
    """The heading, and the lines to fill in. None if nothing is asked."""
    heading, *lines = text[text.rindex("\n\n") + 2 :].split("\n") if "\n\n" in text else [""]
    return (heading, lines) if re.fullmatch(r".+, turn \d+", heading) and lines else None


def options_in(text, number):
    """Those of a question, or of the one above that it follows."""
    above = text[
        : text.index(
            "\n", text.index("\n• ", text.index(f"Your question {number} — ", text.index("\nFor "))) + 1
        )
    ]
    if not above.rpartition("\n")[2].startswith(("• Options: ", "• As above")):
        return []
    listed = above.rpartition("• Options: ")[2].partition("\n")[0].partition(" — ")[0].split(" | ")
    return [each for each in listed if not each.endswith("on your page")]


def filled(line, text, names, random, winners):
    """One line of the template, as a player might answer it. `winners` is what the table saw, by battle."""
    name = template_in(text)[0].rpartition(", turn")[0]
    rivals = [each for each in names if each != name]
    if found := re.match(r"battle (\d+)", line):
        return line + winners(int(found[1]), name)
    if found := re.match(r"question (\d+)", line):
        return line + _answer(text, found[1], rivals, random)
    if found := re.match(r"army (\w+)", line):
        return line + _orders(text, found[1], rivals, random)
    return line + random.choice(("It rained.", "The ford held."))


def _answer(text, number, rivals, random):
    asked = text[text.index(f"Your question {number} — ", text.index("\nFor ")) :].partition("\n\n")[0]
    if "ally NAME" in asked:
        return f"enemy {random.choice(rivals)}; heroes Grim{random.randint(1, 9)}, Bold"
    if "Name hexes" in asked:
        return ", ".join(f"{random.choice('BCDE')}{random.randint(2, 5)}" for _ in range(3))
    if not (options := options_in(text, number)):
        return "Young Grim"
    is_ranked = "Others may get there first" in text and "may add" not in asked and "gold" not in asked
    return ", ".join(random.sample(options, min(len(options), random.randint(1, 3) if is_ranked else 1)))


def _orders(text, army, rivals, random):
    task = random.choice(("claim", "build mine", "build a fort", "nothing", "best"))
    if "have yet to act" in text:
        return task
    at = re.search(rf"Army {army} is at ([A-Z])(\d+)", text)
    move = f"to {at[1]}{max(int(at[2]) + random.choice((-2, -1, 1)), 1)}" if at else "stay"
    return "; ".join((move, *[f"challenge {random.choice(rivals)}"] * (random.random() < 0.4), task))
