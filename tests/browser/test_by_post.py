"""The organiser only copies, pastes and presses. The players know only what she sends them."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.analysis.simulation import bot_players
from tests.browser.test_accessibility import serious
from tests.campaign.club import club, log, quiet_tables
from tests.helpers import bots_play, keeper_of
from tests.replies.apps import APPS

ON_THE_PAGE, LATE, SILENT = (1, 4), 6, 7  # seats at the table
MOST_PRESSES = 40


class Organiser:
    """Each copy and paste is a press. She has no way to type."""

    def __init__(self, tab):
        self.tab, self.page, self.chat = tab, tab.page, []
        tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.press(tab.button("Share"))

    def copy(self, button):
        self.tab.press(button)
        self.chat.append(("The organiser", self.page.evaluate("navigator.clipboard.readText()")))
        return self.chat[-1][1]

    def save(self, link):
        with self.page.expect_download() as saved:
            self.tab.press(self.page.get_by_role("link", name=link).first)
        return saved.value.path()

    def send_out(self, names, folder):
        self.tab.press(self.tab.button("Send out"))
        for button in self.page.locator("[data-copy^=news]").all():
            self.copy(button)
        self.save("Save the map")
        with zipfile.ZipFile(self.save("Save all pages")) as pages:
            pages.extractall(folder)
        return {name: self.copy(self.tab.button(f"Copy: {name}")) for name in names}

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")
        self.tab.presses += 1
        self.page.wait_for_selector("#replies-preview, #take-in .problem")
        self.tab.settle()

    def take_in(self, app):
        """The whole chat so far, with her own messages and the replies of other months."""
        self.paste(APPS[app](self.chat))
        assert self.page.locator("[data-fate=refused], [data-fate=asked]").all_inner_texts() == []
        self.tab.press(self.tab.button("Take them in"))
        return "\n".join(self.copy(button) for button in self.page.locator("[data-copy^=receipt]").all())


def result(name, rivals):
    return "won" if name < rivals else "lost"


def typed(name, letter, names):
    """The lines that end his message, filled in as a hasty thumb would."""
    heading, *lines = letter[letter.rindex("\n\n") + 2 :].split("\n")
    for at, line in enumerate(lines):
        if found := re.match(r"battle \d+ \(v (.*)\)", line):
            lines[at] += f"{result(name, found[1]).title()}, 1500 pts"
        elif found := re.match(r"question (\d+)", line):
            options = re.search(rf"question {found[1]} .*\n• (?:Options: (.+?)(?: \| | — |$))?", letter, re.M)
            lines[at] += options[1] or "Young Grim"
        elif line.startswith("army I "):
            lines[at] += f"Stay, challenge {names[names.index(name) ^ 1].lower()}"
        elif line.startswith("army II "):
            lines[at] += "stay; build a mine"
    return "\n".join((heading, *lines)) if lines and heading.startswith(name) else "nothing for me, then"


def tapped(name, page, file):
    page.goto(file.as_uri())
    for battle in page.locator("[data-opening^=battle]").all():
        rivals = re.search(r"\(v (.*)\)", battle.get_attribute("data-opening"))[1]
        battle.locator(f"[value={result(name, rivals)}]").tap()
        battle.locator("[name=fallen]").first.tap()
    for army in page.locator("[data-opening^=army]:has(.spot)").all():
        army.locator(".spot").first.tap()
    for question in page.locator("[data-opening^=question]").all():
        if (options := question.locator("[type=radio]")).count():
            options.first.tap()
        elif question.locator("select").count():
            question.locator("select").select_option(index=1)
    return page.locator("#written").input_value() if page.locator("#written").count() else "all quiet"


@pytest.mark.long
def test_two_turns_of_eight_players_by_dispatch_and_paste_alone(serve, open_tab, tmp_path):
    campaign = Campaign.create(tmp_path / "club", bot_players(8, 1), seed=1)
    bots_play(campaign, lambda _: campaign.phase != "setup")
    names, start = [each.name for each in campaign.state.players.values()], campaign.revision
    her, phone = Organiser(open_tab(serve(campaign).url())), open_tab(phone=True)

    for turn, app in ((1, "WhatsApp, Android"), (2, "Telegram")):
        for exchange in ("orders", "results"):
            assert campaign.turn == turn
            folder = tmp_path / f"{turn}-{exchange}"
            letters = her.send_out(names, folder)
            for seat, name in enumerate(names[:LATE]):
                on_page = seat in ON_THE_PAGE
                reply = tapped(name, phone.page, folder / f"{name}.html") if on_page else None
                her.chat += [(name, reply or typed(name, letters[name], names)), (name, "gl hf 🎲")]
            late = (names[LATE], typed(names[LATE], letters[names[LATE]], names))
            if exchange == "orders":
                assert f"Still to reply: {names[LATE]}, {names[SILENT]}." in her.take_in(app)
            her.chat.append(late)
            assert f"✓ {names[LATE]} · " in her.take_in(app)
            her.tab.press(her.tab.button("Answer for the absent"))
        assert campaign.turn == turn + 1
        assert her.tab.presses <= MOST_PRESSES
        her.tab.presses = 0

    state, said = campaign.state, log(campaign, start)
    for turn in (1, 2):
        battles = state.battles_of_turn(turn)
        assert len(battles) >= 3
        for battle in battles:
            assert state.name(*battle.winners) == min(map(state.name, battle.players))
        assert any(battle.agreed == 1500 for battle in battles)
    assert any(side.heroes_lost for battle in state.battles.values() for side in battle.sides)
    for name in names:
        assert (f"{name}'s orders for turn 2 came by post, sealed." in said) == (name != names[SILENT])
    assert any("For the absent" in line for line in said)


@pytest.fixture
def sent_out(tmp_path):
    with club(tmp_path / "club", turn=2, phase="events") as campaign:
        quiet_tables(campaign)
        campaign.organiser.set_player("Clara", name="<img src=x>")
        campaign.organiser.add_battle(["Ann", "Boris"], hex="D2", points=2000)
        yield campaign


def test_a_preview_is_sealed_and_outlives_a_reload_and_one_undo_takes_all_back(sent_out, serve, open_tab):
    served = serve(sent_out)
    her = Organiser(open_tab(served.url()))
    tab, page, preview = her.tab, her.page, her.page.locator("#replies-preview")
    expect(page.get_by_label("Copy any stretch")).to_be_hidden()
    tab.press(tab.button("Send out"))
    her.paste("only talk")
    expect(page.locator("#take-in .problem")).to_contain_text("There is no reply here")

    chat = [
        (
            "Ann Smith",
            "Ann, turn 2\narmy I: to C3\narmy II: to Eh5\nbattle 1: won\nstory 1: <script>x()</script>",
        ),
        ("Боря", "Boris, ход 2\nбитва 1: победа\nвыкуп: до 2"),
        ("<b>C</b>", "<img src=x>, turn 1\narmy I: to J3"),
        ("Zed", "Zed, turn 2\narmy I: stay"),
    ]
    before = sent_out.state
    tab.upload("[name=export]", "WhatsApp Chat.zip", APPS["WhatsApp, iPhone, zip"](chat[:2]))
    page.locator("#share-post").focus()
    her.paste(APPS["Discord"](chat[1:]))
    expect(preview).to_contain_text("4 replies found")
    expect(preview).to_be_in_viewport()
    page.reload()
    tab.settle()
    for words in ("1 army, sealed", "<script>x()</script>", "sent by <b>C</b>", "reports it differently"):
        expect(preview).to_contain_text(words)
    assert "C3" not in preview.inner_html() and sent_out.state == before
    assert serious(tab, "replies") == []
    tab.press(tab.button("Open the orders").first).confirm()
    expect(preview).to_contain_text("go to C3")
    assert "opened Ann's orders" in log(sent_out)[-1]
    tab.press(page.get_by_label("Take them for turn 2"))
    tab.screenshot("replies-preview", full_page=False)
    tab.press(tab.button("Take them in"))
    assert "The organiser takes them for turn 2" in her.copy(tab.button("Copy the receipt"))
    assert len(keeper_of(sent_out).orders.handed_in(2)) == 2
    tab.screenshot("replies-receipt", full_page=False)

    phone = open_tab(served.url(), phone=True, language="ru")
    phone.press(phone.button("Поделиться"))
    phone.upload("[name=export]", "result.json", APPS["Telegram, JSON"](chat))
    expect(phone.page.locator("#replies-preview")).to_contain_text("Ничего нового")
    tab.press(tab.button("Undo"))
    expect(tab.button("Copy the receipt")).to_have_count(0)
    assert sent_out.state == before and keeper_of(sent_out).orders.handed_in(2) == {}
    expect(phone.page.locator("#replies-preview")).to_contain_text("1 армия, запечатано")
    assert not phone.scrolls_sideways()
    phone.page.locator("#take-in").scroll_into_view_if_needed()
    phone.screenshot("replies-phone", full_page=False)
