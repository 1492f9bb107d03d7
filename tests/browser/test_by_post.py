"""The organiser only copies, pastes and presses. The players know only what she sends them."""

import re
import zipfile
from collections import Counter
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from campaign_kit import Campaign
from campaign_kit.analysis.simulation import bot_players
from tests.browser.test_accessibility import serious
from tests.campaign.club import cell, club, log, quiet_tables
from tests.replies.apps import APPS
from tests.replies.posting import filled, template_in

HASTY, ON_THE_PAGE, FICKLE, LATE, SILENT = 0, 1, 2, -2, -1  # seats at the table
MOST_PRESSES = 40
PLAY = "Play the month and send out the next"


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

    def pass_on(self, names, folder):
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
        self.tab.settle()

    def take_in(self, app):
        """The whole chat so far, with her own messages and the replies of other months."""
        self.paste(APPS[app](self.chat))

    def receipt(self):
        return "\n".join(self.copy(button) for button in self.page.locator("[data-copy^=receipt]").all())

    def play(self):
        asks = self.tab.button(PLAY).get_attribute("data-confirm")
        self.tab.press(self.tab.button(PLAY))
        if asks:
            self.tab.confirm()
        return asks or ""

    def marked(self, mark):
        return self.page.locator(f"#tray [data-mark={mark}]")


def result(state, number, name):
    """What happened at the table: the side with the first name in the alphabet won."""
    battle = next(each for each in state.battles.values() if each.number == number)
    first = min(battle.players, key=state.name)
    return "won" if any(first in team and name in map(state.name, team) for team in battle.teams) else "lost"


def typed(name, letter, names, random, seen):
    """The lines that end his message, filled in. None if it asks for nothing."""
    if not (template := template_in(letter)):
        return None
    heading, lines = template
    lines = [filled(line, letter, names, random, seen) for line in lines]
    rival = names[names.index(name) ^ 1]
    return [heading, *(re.sub(r"^(army I .*?: ).*", rf"\1stay; challenge {rival}", each) for each in lines)]


def tapped(name, page, file, seen):
    page.goto(file.as_uri())
    for battle in page.locator("[data-opening^=battle]").all():
        number = int(battle.get_attribute("data-opening").split()[1])
        battle.locator(f"[value={seen(number, name)}]").tap()
    for army in page.locator("[data-opening^=army]:has(.spot)").all():
        army.locator(".spot").first.tap()
    for question in page.locator("[data-opening^=question]").all():
        if (options := question.locator("[type=radio]")).count():
            options.first.tap()
        for place, choice in enumerate(question.locator("select").all(), 1):
            choice.select_option(index=min(place, choice.locator("option").count() - 1))
    return page.locator("#written").input_value().split("\n") if page.locator("#written").count() else None


def mistyped(reply):
    heading, first, *rest = reply
    return [heading, f"{first.partition(': ')[0]}: qwxz, zzkp", *rest]


@pytest.mark.long
@pytest.mark.parametrize(("system", "players"), [("badlands", 8), ("conquest", 6), ("mighty_empires", 6)])
def test_the_set_up_and_two_turns_by_dispatch_and_paste_alone(serve, open_tab, tmp_path, system, players):
    campaign = Campaign.create(tmp_path / "club", bot_players(players, 1), seed=1, system=system)
    names, random = [each.name for each in campaign.state.players.values()], Random(1)
    her, phone = Organiser(open_tab(serve(campaign).url())), open_tab(phone=True)
    presses, mistakes, heard, replied = Counter(), 0, set(), set()
    her.tab.press(her.tab.button("Send out"))

    for month in range(20):
        if (turn := 0 if campaign.phase == "setup" else campaign.turn) > 2:
            break
        folder, app = tmp_path / str(month), ("WhatsApp, Android", "Telegram")[month % 2]
        letters, seen = her.pass_on(names, folder), partial(result, campaign.state)
        heard |= {name for name in names if "this is what became of your reply" in letters[name]}
        replies = {name: typed(name, letters[name], names, random, seen) for name in names[:SILENT]}
        replies[names[ON_THE_PAGE]] = tapped(
            names[ON_THE_PAGE], phone.page, folder / f"{names[1]}.html", seen
        )
        replies = {name: reply for name, reply in replies.items() if reply and reply[1:]}
        first, afterwards = dict(replies), {}
        for name in replies.keys() & {names[HASTY], names[FICKLE], names[LATE]}:
            afterwards[name] = first.pop(name)
        if names[HASTY] in replies:
            first[names[HASTY]] = mistyped(replies[names[HASTY]])
        if names[FICKLE] in replies:
            first[names[FICKLE]] = typed(names[FICKLE], letters[names[FICKLE]], names, random, seen)

        position = campaign.state.steps, campaign.state.hexes
        for said in filter(None, (first, afterwards)):
            for name, reply in said.items():
                her.chat += [(f"{name} Smith", "\n".join(reply)), (f"{name} Smith", "gl hf 🎲")]
            her.take_in(app)
            if said is first and names[HASTY] in said:
                her.tab.screenshot(f"tray-{system}-{month}")
                mistakes += f"✗ {names[HASTY]} · " in her.receipt()
        assert her.marked("asked").all_inner_texts() == []
        assert (campaign.state.steps, campaign.state.hexes) == position
        replied |= set(replies)
        assert (names[SILENT] in her.play()) <= bool(template_in(letters[names[SILENT]]))
        presses[turn] += her.tab.presses
        her.tab.presses = 0

    state = campaign.state
    assert campaign.turn == 3 and mistakes >= 2 and heard == replied == set(names[:SILENT])
    assert system != "badlands" or max(presses[1], presses[2]) <= MOST_PRESSES
    for turn in (1, 2):
        battles = state.battles_of_turn(turn)
        assert len(battles) >= 2
        assert all(min(each.players, key=state.name) in each.winners for each in battles)
    absent = [line for line in log(campaign) if "Answered for the absent" in line]
    assert {line.split()[0] for line in absent} <= {names[SILENT]}


@pytest.fixture
def sent_out(tmp_path):
    with club(tmp_path / "club", turn=2, phase="events") as campaign:
        quiet_tables(campaign)
        campaign.organiser.set_player("Clara", name="<img src=x>")
        campaign.organiser.add_battle(["Ann", "Boris"], hex="D2", points=2000)
        yield campaign


CHAT = [
    (
        "Ann Smith",
        "Ann, turn 2\narmy I: to C3\narmy II: stay; chalenge Boris\narmy III: to Z99\nbattle 1: won\n"
        "story 1: <script>x()</script>\nIt rained all day.",
    ),
    ("Боря", "Boris, ход 2\nбитва 1: победа\nвыкуп: до 2"),
    ("Ann Smith", "<img src=x>, turn 2\narmy I: to J3"),
    ("Zed", "Zed, turn 2\narmy I: stay"),
    ("Боря", "we went over the sheet <b>again</b>, and it is the other way round"),
    ("Боря", "and if nobody minds I would have the lads make for J3 this month"),
]


def test_the_tray_is_sealed_outlives_a_reload_and_is_played_by_one_press(sent_out, serve, open_tab):
    served = serve(sent_out)
    her = Organiser(open_tab(served.url()))
    tab, page, tray = her.tab, her.page, her.page.locator("#tray")
    expect(page.get_by_label("Copy any stretch")).to_be_hidden()
    tab.press(tab.button("Send out"))
    her.paste("only talk")
    expect(page.locator("#take-in .problem")).to_contain_text("There is no reply here")

    position = sent_out.state.steps
    tab.upload("[name=export]", "WhatsApp Chat.zip", APPS["WhatsApp, iPhone, zip"](CHAT[:2]))
    page.locator("#share-post").focus()
    her.paste(APPS["Discord"](CHAT[1:]))
    expect(tray).to_be_in_viewport()
    page.reload()
    tab.settle()
    for words in ("1 army, sealed", "<script>x()</script>", "Ann Smith", "The reports differ", "Zed"):
        expect(tray).to_contain_text(words)
    expect(tray.locator(".replies-talk")).to_contain_text("the sheet <b>again</b>")
    assert not re.search("C3|Z99|J3", tray.inner_text() + her.receipt()) and sent_out.state.steps == position
    assert "Z99" in her.copy(tab.button("Copy the reason for Ann"))
    assert serious(tab, "replies") == []
    tab.screenshot("tray")

    phone = open_tab(served.url(), phone=True, language="ru")
    phone.press(phone.button("Поделиться"))
    expect(phone.page.locator("#tray")).to_contain_text("1 армия, запечатано")
    assert not phone.scrolls_sideways()
    phone.screenshot("tray-phone")

    for label in ("Read it as “challenge”", "Add it to the story", "Take it as <img src=x>'s"):
        tab.press(tab.button(label))
    tab.press(tab.button("Open the orders").first).confirm()
    expect(tray).to_contain_text("go to C3")
    assert "opened Ann's orders" in log(sent_out)[-1]
    tab.press(tab.button("Set it aside").last)
    expect(her.marked("refused")).to_have_count(1)
    tab.screenshot("tray-mended")

    before = tray.inner_text()
    assert "Boris" in her.play()
    assert cell(sent_out, "armies", "hex", army="Ann I") == "C3"
    tab.screenshot("tray-played")
    assert "army I — played." in her.copy(tab.button("Copy: Ann"))
    tab.press(tab.button("Undo"))
    assert sent_out.state.steps == position and tray.inner_text() == before


def test_she_is_told_of_an_heir_whom_the_dispatch_never_reached(sent_out, serve, open_tab):
    her = Organiser(open_tab(serve(sent_out).url()))
    her.tab.press(her.tab.button("Send out"))
    sent_out.organiser.hand_over("Boris", "Fiona")
    expect(her.tab.button(PLAY)).to_have_attribute(
        "data-confirm", re.compile("Changed since the dispatch: Fiona")
    )
