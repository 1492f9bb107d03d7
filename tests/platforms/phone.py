"""A player's evening in WebKit or Firefox. test_phones.py runs this in an empty network."""

import os
import sys
import time
from contextlib import closing
from pathlib import Path

from marionette_driver.marionette import Marionette
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from campaign_kit import Campaign
from campaign_kit.ui.server.network import local_name
from tests.browser.driving import SETTLED, Served
from tests.helpers import eventually
from tests.platforms.running import play_to, run

LAPTOP = "192.168.77.20"
STORY = "Мост держался до заката"


class Phone:
    """What the two drivers have in common."""

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        deadline, seen = time.monotonic() + 60, None
        while time.monotonic() < deadline:
            try:
                if seen := self.ask(expression):
                    return seen
            except Exception as error:  # as while the page reloads
                seen = error
            time.sleep(0.1)
        raise AssertionError(f"{expression} gave {seen}, on: {self.ask('document.body.innerText')}")

    def settle(self):
        assert self.until(f"({SETTLED})()") == "sound"
        self.until("!document.querySelector('.shield')")

    def find(self, selector):
        element = self.until(f"document.querySelector({selector!r})")
        self.ask(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        return element

    def press(self, selector):
        self.find(selector).click()
        self.settle()

    def screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder, f"{name}.png").write_bytes(self.picture())


class WebKit(Phone):
    def __init__(self, folder):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        self.driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver"))
        self.version, self.go, self.close = (
            self.driver.capabilities["browserVersion"],
            self.driver.get,
            self.driver.quit,
        )

    def tap(self, x, y):
        actions = ActionBuilder(self.driver)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def picture(self):
        return self.driver.get_screenshot_as_png()


class Firefox(Phone):
    def __init__(self, folder):
        self.driver = Marionette(
            bin="/usr/bin/firefox-esr", headless=True, gecko_log=str(folder / "firefox.log")
        )
        self.version = self.driver.start_session()["browserVersion"]
        self.go, self.close = self.driver.navigate, self.driver.cleanup

    def tap(self, x, y):
        self.driver.actions.sequence("pointer", "finger").pointer_move(x, y).click().perform()

    def picture(self):
        return self.driver.screenshot(format="binary", full=False)


# The map is some shadow roots deep. An army's banner would take the tap from its hex.
FREE_HEX = """(function within(root) {
    for (const hex of root.querySelectorAll(".glow[data-hex]")) {
        root.host.scrollIntoView({block: "center"});
        const box = hex.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        if (root.elementFromPoint(x, y) === hex) return [hex.dataset.hex, x, y];
    }
    for (const each of root.querySelectorAll("*")) {
        const found = each.shadowRoot && within(each.shadowRoot);
        if (found) return found;
    }
})(document)"""


def play(phone, served, folder, engine):
    def join(kind, form):
        player = play_to(served.campaign, kind)
        phone.go(served.url(player).replace("127.0.0.1", LAPTOP))
        phone.settle()
        phone.until(f"document.querySelector('#now').dataset.form === {form!r}")

    join("move_armies", "move")
    assert phone.ask("window.isSecureContext") is False
    offered = phone.ask(
        "document.querySelector('#stuck').content.querySelector('[data-by-name]')?.dataset.byName"
    )
    assert offered == local_name()
    armies = served.campaign.state.armies
    name, x, y = phone.until(FREE_HEX)
    phone.screenshot(f"{engine}-move")
    phone.tap(x, y)
    eventually(lambda: served.campaign.state.armies != armies)
    moved = [army for army in served.campaign.state.armies.values() if army.hex != armies[army.id].hex]
    assert [army.hex for army in moved] == [name]

    join("report", "report")
    phone.press("#now [data-key^=story] summary")
    phone.find("#now [name=story]").send_keys(STORY)
    served.stop()
    phone.until("document.querySelector('#offline').textContent")
    served.restart()
    phone.until("!('seen' in document.body.dataset)")
    phone.settle()
    assert phone.find("#now [name=story]").get_property("value") == STORY

    Image.effect_noise((1200, 900), 60).convert("RGB").save(photo := folder / "битва.jpg")
    phone.find("#now [name=photo]").send_keys(str(photo))
    phone.screenshot(f"{engine}-report")
    phone.press("#now form button.primary")
    phone.until("!document.querySelector('.upload, #now [data-key^=story]')")
    (battle,) = [each for each in served.campaign.state.battles.values() if each.story == STORY]
    assert all(side.result for side in battle.sides)
    with Image.open(next(served.campaign.folder.rglob(battle.photos[0]))) as kept:
        assert kept.size == (1200, 900)
    assert phone.ask("document.documentElement.scrollWidth <= innerWidth")


def main(engine, folder):
    os.environ["HOME"] = str(folder)
    run("ip", "link", "set", "lo", "up")
    run("ip", "address", "add", f"{LAPTOP}/32", "dev", "lo")
    campaign = Campaign.create(folder / "club", {"Ann": "Dwarfs", "Boris": "Bretonnia"}, seed=1)
    served = Served(campaign, folder / "home", lan=True)
    with closing({"webkit": WebKit, "firefox": Firefox}[engine](folder)) as phone:
        print(engine, phone.version)
        phone.driver.set_window_rect(width=450, height=900)
        play(phone, served, folder, engine)
    served.stop()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
