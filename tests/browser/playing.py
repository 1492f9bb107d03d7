"""Plays the way a person would: by looking at the Now card, and clicking."""

from playwright.sync_api import expect

GLOWING = ".glow[data-hex]"
ON_SCREEN = """hexes => {
    hexes[0].getRootNode().host.scrollIntoView({block: "nearest"});
    return hexes.filter(hex => {
        const box = hex.getBoundingClientRect();
        return hex.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === hex;
    }).map(hex => hex.dataset.hex);
}"""


def now(tab):
    return tab.page.locator("#now")


def form_on_show(tab):
    return now(tab).get_attribute("data-form")


def tap_hex(tab, name):
    """A tap on the map is not a press that the page waits for, so wait for the card to change."""
    before = now(tab).inner_html()
    tab.press(tab.page.locator(f'[data-hex="{name}"]'))
    tab.page.wait_for_function("before => document.querySelector('#now').innerHTML !== before", arg=before)


def _tap_a_glowing_hex(tab):
    """One with no army, whose banner could take the tap, and not the last, which would be a double tap."""
    legal = now(tab).locator("select[name=hex] option").all_text_contents()
    expect(tab.page.locator(GLOWING)).to_have_count(len(legal))
    names = tab.page.locator(GLOWING).evaluate_all(ON_SCREEN)
    empty = [name for name in names if name != getattr(tab, "last_hex", None)]
    if empty:
        tab.last_hex = empty[(tab.presses * 7) % len(empty)]
        tap_hex(tab, tab.last_hex)
    else:
        if not now(tab).locator("[data-key=by-name][open]").count():
            tab.press(now(tab).locator("[data-key=by-name] summary"))
        tab.press(now(tab).locator("[data-key=by-name] button"))


def play_one(tab, *, challenge=True, moves=True, hero_lost=False):
    """Answer the decision on show, and say what form it had."""
    card, form = now(tab), form_on_show(tab)
    if form == "hex" or (form == "move" and moves):
        _tap_a_glowing_hex(tab)
    elif form == "move" or (form == "challenge" and not challenge and _passes(card).count()):
        tab.press(card.locator("[data-do=choose]").last)
    elif form == "roll":
        tab.press(card.locator("[data-do^=roll]").first)
    elif form == "report":
        if hero_lost and card.locator("[name=lost]").count():
            tab.press(card.locator("[name=lost]").last)
        tab.press(card.locator("form button.primary").first)
    elif form in ("buttons", "challenge", "expedition"):
        tab.press(card.locator("[data-do=choose]").first)
        if tab.page.locator("dialog.question[open]").count():  # the first may replace a building
            tab.confirm()
    else:
        tab.press(card.locator("form[data-do=answer] button").first)
    return form


def _passes(card):
    return card.locator("[data-do=choose][data-values*=Pass]")
